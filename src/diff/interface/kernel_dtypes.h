#pragma once

#include "diff/context.h"

namespace ascdrift::diff::interface {

/// The `dtype-branch` claims of an operator with no OpDef, against the types of its kernels.
void checkKernelDtypes(Context& context);

}  // namespace ascdrift::diff::interface
