#pragma once

#include <vector>

#include "diff/context.h"

namespace ascdrift::diff::values {

/// Answers claims whose `owner` is a role of `Numbers`. One is refuted only where the code has
/// lost its number, and has just one other in that role that no claim accounts for.
void checkUnnamedNumbers(Context& context, const std::vector<const graph::Claim*>& claims);

}  // namespace ascdrift::diff::values
