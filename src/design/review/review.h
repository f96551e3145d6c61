#pragma once

#include <vector>

#include "ascdrift/graph/spec_graph.h"

/// What follows from claims taken together.
namespace ascdrift::design {

/// Weighs one document's claims against each other. Where it gives a name several values, or both
/// bans and calls an API, the weaker statements are about some case that was not understood.
void settleClaims(std::vector<graph::Claim>& claims, std::vector<graph::Remark>& faults);

/// Sets aside the prose that a YAML design restates.
void applyYamlOverrides(graph::SpecGraph& spec);

/// Adds the faults that a design has whatever its code does.
void findFaults(graph::SpecGraph& spec);

}  // namespace ascdrift::design
