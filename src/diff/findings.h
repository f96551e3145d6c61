#pragma once

#include <vector>

#include "diff/context.h"

namespace ascdrift::diff {

/// One finding for one cause, with fingerprints and quoted lines, the costliest first.
std::vector<result::Finding> findingsOf(const std::vector<Drift>& drifts, const Inputs& inputs);

}  // namespace ascdrift::diff
