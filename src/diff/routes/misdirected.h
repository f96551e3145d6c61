#pragma once

#include "diff/context.h"

namespace ascdrift::diff::routes {

/// An output that the kernel binds to a tensor and never touches, while it stores into an input.
void reportMisdirectedStores(Context& context);

}  // namespace ascdrift::diff::routes
