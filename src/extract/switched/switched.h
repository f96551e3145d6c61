#pragma once

#include <string>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract::switched {

/// Adds the needed work that a release build drops from one side's functions under `folder`.
/// `unit` is what `request` gave; it is parsed again only if a switch hides work from it.
void findSwitchedWork(frontend::Workspace& workspace, const frontend::ParseRequest& request,
                      const frontend::Unit& unit, graph::Side side, const std::string& folder,
                      graph::KernelGraph& graph);

}  // namespace ascdrift::extract::switched
