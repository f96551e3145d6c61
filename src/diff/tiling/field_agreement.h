#pragma once

#include "diff/context.h"

namespace ascdrift::diff::tiling {

/// Reports fields that are read and never written or written and never read, and structs that the
/// host and the kernel declare differently.
void checkFieldAgreement(Context& context);

}  // namespace ascdrift::diff::tiling
