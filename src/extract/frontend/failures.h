#pragma once

#include "ascdrift/graph/analysis.h"
#include "extract/frontend/unit.h"

/// How a parse that went wrong is told, on the kernel's side and the host's alike.
namespace ascdrift::extract::frontend {

/// Under `--verbose`.
void logErrors(const Unit& unit);
graph::Gap limitGap(Text reason, const SourceRange& range);

}  // namespace ascdrift::extract::frontend
