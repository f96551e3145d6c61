#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// A line of a plan that is drawn up in a fence: "inQueue (VECIN): 2 * tile * 4B", "Total = 48 KB".
/// False if it is no such line.
bool claimPlanLine(Reading& reading, const Frame& frame, Tokens line);

}  // namespace ascdrift::design
