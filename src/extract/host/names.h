#pragma once

#include <set>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/host/program.h"

namespace ascdrift::extract::host {

/// Adds the declarations, the constants and the macros of the operator's host code.
void addNames(const Program& program, const std::set<const clang::FunctionDecl*>& reached,
              graph::KernelGraph& graph);

}  // namespace ascdrift::extract::host
