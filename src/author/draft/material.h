#pragma once

#include <set>
#include <string>
#include <vector>

#include "ascdrift/author/draft.h"
#include "author/draft/facts.h"

namespace ascdrift::author {

/// A fact as one branch has it. The scope is empty if all have it so.
template <class Fact>
struct OfBranch {
  graph::Scope scope;
  Fact fact;
};

/// All that the writers put into words.
struct Material {
  std::string name;
  HostFacts host;
  KernelFacts kernel;
  std::vector<graph::KeyParameter> keyParameters;
  std::vector<OfBranch<BufferPlan>> buffers;
  std::vector<OfBranch<std::string>> charts;  ///< In mermaid.
  std::vector<OfBranch<std::vector<std::string>>> pseudocode;
  std::vector<std::string> paths;  ///< Between tiers: "GM -> DataCopy -> UB".
  std::vector<Text> unread;
  /// Lines of an earlier try that a check did not bear out.
  std::set<std::string> withdrawn;
};

std::string writeMarkdown(const Material& material, const DraftOptions& options);
std::string writeYaml(const Material& material, Language language);

/// "vector", "cube", "mix"; or empty.
std::string_view nameOf(graph::CoreKind kind);

}  // namespace ascdrift::author
