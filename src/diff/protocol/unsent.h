#pragma once

#include "ascdrift/graph/kernel_graph.h"

/// The arms of a kernel that no tiling data of its host leads into.
namespace ascdrift::diff::protocol {

/// Whether the test is false for the fixed values that every tiling gives its fields.
bool isRuledOutByHost(const graph::KernelGraph& code, const expr::Term& test);
/// Whether the step stands under such a test, wherever it is called from.
bool isNeverReached(const graph::KernelGraph& code, const graph::Entry& entry,
                    const graph::Step& step);

}  // namespace ascdrift::diff::protocol
