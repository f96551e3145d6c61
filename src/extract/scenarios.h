#pragma once

#include "ascdrift/extract/extract.h"
#include "extract/build/build_facts.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract {

/// Adds the scenarios that only the code names, and puts the default first. An option with no
/// default gets the first for one. None is left if the settings choose one.
void settleScenarios(const project::Operator& op, const Options& options,
                     frontend::Workspace& workspace, build::BuildFacts& build);

/// Adds what the host computes in the scenarios other than the default.
void readOtherHosts(const project::Operator& op, const project::FileSource& files,
                    frontend::Workspace& workspace, const Options& options, build::BuildFacts build,
                    graph::KernelGraph& graph);

}  // namespace ascdrift::extract
