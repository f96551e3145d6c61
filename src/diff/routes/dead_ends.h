#pragma once

#include "diff/context.h"

namespace ascdrift::diff::routes {

/// Where the design has loads and stores: an input queue or an operand of the cube that is read and
/// never filled, and an output queue that is filled and never read.
void reportDeadEnds(Context& context);

}  // namespace ascdrift::diff::routes
