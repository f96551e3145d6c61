#pragma once

#include <cstdint>
#include <optional>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// An arithmetic operator or a comparison of two integers; none where C++ gives no result. It wraps
/// around as 64-bit unsigned arithmetic does: tiling keys and masks use every bit.
std::optional<std::int64_t> combinedIntegers(Op op, std::int64_t left, std::int64_t right);

}  // namespace ascdrift::expr
