#pragma once

#include <cstddef>
#include <cstdint>

#include "diff/steps/alignment.h"

/// Which step feeds which. It is told by names in pseudocode and by memory in the code, so a
/// renamed local changes nothing.
namespace ascdrift::diff::steps {

enum class Wiring : std::uint8_t {
  Same,     ///< Or it cannot be told.
  Swapped,  ///< The call takes the documented results, in another order.
  Cut,      ///< A documented result does not reach the call.
};

struct Feed {
  Wiring wiring = Wiring::Same;
  const Line* source = nullptr;  ///< The documented line whose result is at stake.
};

/// How the code feeds the placed line `index` of the pseudocode.
Feed feedOf(const Listing& pseudocode, const Listing& code, const Alignment& alignment,
            std::size_t index);

}  // namespace ascdrift::diff::steps
