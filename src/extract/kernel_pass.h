#pragma once

#include "ascdrift/extract/extract.h"
#include "extract/build/build_facts.h"
#include "extract/frontend/workspace.h"
#include "extract/host/host.h"

namespace ascdrift::extract {

/// Reads each kernel file in each configuration that the graph's interfaces declare, and adds to
/// the graph all that is found, with a gap for all that is not.
void readKernels(const project::Operator& op, const Options& options,
                 const build::BuildFacts& build, const host::KernelSupport& support,
                 frontend::Workspace& workspace, graph::KernelGraph& graph);

}  // namespace ascdrift::extract
