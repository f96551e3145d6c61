#pragma once

#include <vector>

#include "extract/build/build_facts.h"
#include "extract/host/tiling_run.h"

namespace ascdrift::extract::host {

struct RegisteredTilings {
  std::vector<graph::Tiling> tilings;
  /// False if the function, or the classes that it leaves the work to, are in no parsed file.
  bool found = false;
};

/// Runs the operator's registered tiling functions and tiling classes.
RegisteredTilings readTilings(const Program& program, const Target& target,
                              const build::BuildFacts& build, RunFindings& findings);

}  // namespace ascdrift::extract::host
