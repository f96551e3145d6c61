#pragma once

#include <string>
#include <string_view>

#include "ascdrift/audit/workspace.h"
#include "audit/recorder.h"

/// The values that cross from a worker or lie in the cache, as bytes.
namespace ascdrift::audit {

std::string pack(const graph::KernelGraph& graph);
std::string pack(const Audited& audited);
std::string pack(const Reads& reads);

graph::KernelGraph unpackGraph(std::string_view bytes);
Audited unpackAudited(std::string_view bytes);
Reads unpackReads(std::string_view bytes);

/// All of an operator and of the options that can change its graph, or its result.
std::string packGraphInputs(const project::Operator& op, const project::Settings& settings);
std::string packResultInputs(const project::Operator& op, const design::ReadOptions& reading,
                             const diff::Options& diffing,
                             const std::vector<design::DocumentFile>& designs);

}  // namespace ascdrift::audit
