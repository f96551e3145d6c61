#pragma once

#include "ascdrift/graph/kernel_graph.h"
#include "extract/host/program.h"

namespace ascdrift::extract::host {

/// Adds the operator's OpDefs and graph prototypes, and a gap for what they leave unclear.
void readInterfaces(const Program& program, graph::KernelGraph& graph);

}  // namespace ascdrift::extract::host
