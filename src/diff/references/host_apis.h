#pragma once

#include "diff/context.h"

namespace ascdrift::diff::references {

/// The host's APIs and the toolkit's macros leave no step, so only their names can be looked for.
/// Reports those that a design uses and the operator's own code does not.
void reportUnusedHostApis(Context& context);

}  // namespace ascdrift::diff::references
