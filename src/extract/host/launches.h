#pragma once

#include <vector>

#include "extract/host/tiling_run.h"

namespace ascdrift::extract::host {

/// One tiling for each outermost function that leads to a launch, such as `main`.
std::vector<graph::Tiling> readLaunches(const Program& program, frontend::Workspace& workspace,
                                        const Target& target, RunFindings& findings);

}  // namespace ascdrift::extract::host
