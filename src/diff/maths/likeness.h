#pragma once

#include <cstdint>

#include "ascdrift/expr/term.h"

namespace ascdrift::diff::maths {

/// Later is closer.
enum class Fit : std::uint8_t {
  Apart,     ///< They differ nearly everywhere.
  HalfWay,   ///< They differ nearly everywhere on one side of zero.
  Unclear,   ///< They differ a little, in places, or only where an approximation may give way.
  Agreeing,  ///< They are the same wherever the formula is defined, but for rounding.
};

/// Works a formula and a kernel's value out at fixed points. Where the value's symbols all have the
/// formula's names, these pair them; else the best pairing counts, if they have equally many.
Fit fitOf(const expr::Term& formula, const expr::Term& value);

}  // namespace ascdrift::diff::maths
