#pragma once

#include <string>
#include <string_view>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract::frontend {

/// Fills the graph's `files` and `identifiers`, from the operator's own sources and then from
/// every other file that was read.
void indexIdentifiers(const project::Operator& op, Workspace& workspace, graph::KernelGraph& graph);

/// Whether the identifier stands in the text outside comments, strings and `#if 0`.
bool mentions(const std::string& text, std::string_view identifier);

}  // namespace ascdrift::extract::frontend
