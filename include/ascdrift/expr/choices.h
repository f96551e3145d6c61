#pragma once

#include <optional>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// `a < b ? a : b` as `min(a, b)`, and `a < b ? b : a` as `max`; none for any other choice.
std::optional<Term> asMinOrMax(const Term& condition, const Term& then, const Term& otherwise);

}  // namespace ascdrift::expr
