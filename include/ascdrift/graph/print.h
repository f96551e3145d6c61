#pragma once

#include <string>

#include "ascdrift/graph/kernel_graph.h"

namespace ascdrift::graph {

/// A listing for people: gaps, interfaces, tiling, and each entry's buffers and steps.
std::string toText(const KernelGraph& graph, Language language);
/// The steps of one entry, a line each.
std::string stepsToText(const Entry& entry);
/// The same facts for programs; `docs/kernel-graph.md` gives the fields.
std::string toJson(const KernelGraph& graph);

}  // namespace ascdrift::graph
