#pragma once

#include <set>
#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/host/program.h"

namespace ascdrift::extract::host {

/// Adds the macros of the operator's own files, but for those that the kernel's reader tells of.
void addMacros(const Program& program, const std::vector<std::string>& deviceFiles,
               graph::KernelGraph& graph);

/// Adds the declarations and the constants of the operator's host code.
void addNames(const Program& program, const std::set<const clang::FunctionDecl*>& reached,
              graph::KernelGraph& graph);

}  // namespace ascdrift::extract::host
