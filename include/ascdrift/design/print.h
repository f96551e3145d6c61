#pragma once

#include <string>

#include "ascdrift/graph/spec_graph.h"

namespace ascdrift::design {

/// A claim on one line: `dtype-branch float16 of x`, `constant-value TILE = 4096 [on ascend950]`.
std::string toText(const graph::Claim& claim);

/// For each document: its claims by line, what was set aside and why, and its faults.
std::string toText(const graph::SpecGraph& spec, Language language);
std::string toJson(const graph::SpecGraph& spec, Language language);

}  // namespace ascdrift::design
