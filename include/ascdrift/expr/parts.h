#pragma once

#include <functional>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// Whether its value can only be 0 or 1.
bool isTruthValue(const Term& term);

/// The term, then each part of each operand.
inline void forEachPart(const Term& term, const std::function<void(const Term&)>& visit) {
  visit(term);
  for (const Term& part : term.operands()) {
    forEachPart(part, visit);
  }
}

}  // namespace ascdrift::expr
