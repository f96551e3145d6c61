#pragma once

#include "extract/build/build_facts.h"
#include "extract/build/cmake_script.h"

namespace ascdrift::extract::build {

/// The macro among `facts` that chooses a scenario, with the numbers that its help text and the
/// build's complaints about it list.
Scenarios scenariosOf(const BuildFacts& facts, const CmakeTrace& trace);

}  // namespace ascdrift::extract::build
