#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// The comparisons and flags of an `if` in a fence.
void claimTests(Reading& reading, const Frame& frame, Tokens condition);

}  // namespace ascdrift::design
