#pragma once

#include <map>
#include <string>
#include <vector>

#include "ascdrift/author/draft.h"
#include "author/draft/facts.h"

namespace ascdrift::author {

/// A fact as one branch has it. The scope is empty if all have it so.
template <class Fact>
struct OfBranch {
  graph::Scope scope;
  std::string title;  ///< The scope, and what else tells the branch from the others.
  Fact fact;
};

/// All that the writers put into words.
struct Material {
  std::string name;
  HostFacts host;
  KernelFacts kernel;
  std::vector<TilingFact> tilings;
  ScenarioFacts scenarios;
  std::vector<OfBranch<BufferPlan>> buffers;
  std::vector<OfBranch<std::string>> charts;  ///< In mermaid.
  std::vector<OfBranch<std::vector<std::string>>> pseudocode;
  std::vector<std::string> paths;  ///< Between tiers: "GM -> DataCopy -> UB".
  std::vector<Text> openPoints;    ///< What was not read, and what is left out.
  /// Lines of an earlier try that a check did not bear out, with what it said.
  std::map<std::string, Text> withdrawn;
};

std::string writeMarkdown(const Material& material, const DraftOptions& options);
std::string writeYaml(const Material& material, Language language);

/// "vector", "cube", "mix"; or empty.
std::string_view nameOf(graph::CoreKind kind);

}  // namespace ascdrift::author
