#pragma once

#include <string>

#include "ascdrift/graph/steps.h"

namespace ascdrift::diff::protocol {

/// Whether `entry` is as `sibling`, but with a helper that works on the queue left empty, and
/// nothing in its place.
bool leavesAStageEmpty(const graph::Entry& entry, const graph::Entry& sibling,
                       const std::string& queue);

}  // namespace ascdrift::diff::protocol
