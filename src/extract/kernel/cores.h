#pragma once

#include <vector>

#include "ascdrift/graph/steps.h"
#include "extract/kernel/entry_builder.h"

/// The compiler builds a mixed kernel once for each kind of core. Where the two builds differ, each
/// is read by itself, and they are joined as the two arms of a test of `isAiv`.
namespace ascdrift::extract::kernel {

/// False if the declared type gives the kernel no core of that kind.
bool runsOn(const graph::KernelType& type, bool vectorCore);

/// A buffer that both halves set up alike is one buffer. The result has no configurations.
graph::Entry joinCores(graph::Entry vector, graph::Entry cube, BodyPool& bodies);

/// Pairs the halves by entry and configuration. A half that tests no key serves every key.
std::vector<graph::Entry> joinCores(const std::vector<graph::Entry>& vector,
                                    const std::vector<graph::Entry>& cube, BodyPool& bodies);

}  // namespace ascdrift::extract::kernel
