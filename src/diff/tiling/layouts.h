#pragma once

#include "diff/context.h"

namespace ascdrift::diff::tiling {

/// Reports a struct of the kernel's own whose fields lie elsewhere, or have other types, than those
/// of the struct that the host fills.
void checkLayout(Context& context, const graph::TilingStruct& ofKernel);

}  // namespace ascdrift::diff::tiling
