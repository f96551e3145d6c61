#pragma once

#include <functional>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// The term, then each part of each operand.
inline void forEachPart(const Term& term, const std::function<void(const Term&)>& visit) {
  visit(term);
  for (const Term& part : term.operands()) {
    forEachPart(part, visit);
  }
}

}  // namespace ascdrift::expr
