#pragma once

#include "extract/kernel/harvest.h"
#include "extract/kernel/source_view.h"

namespace ascdrift::extract::kernel {

/// Declares the macros of the operator's own files, and defines those that are arithmetic.
void defineMacros(SourceView& source, Harvest& harvest);

}  // namespace ascdrift::extract::kernel
