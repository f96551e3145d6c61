#include "author/branches.h"

#include "ascdrift/support/strings.h"

namespace ascdrift::author {
namespace {

/// Of the operator's first parameter that the configuration gives a dtype.
std::string leadingDtype(const graph::KernelGraph& code,
                         const graph::Configuration& configuration) {
  for (const graph::Interface& interface : code.interfaces) {
    for (const graph::Parameter& parameter : interface.parameters) {
      for (const auto& [name, dtype] : configuration.dtypes) {
        if (equalsIgnoringCase(name, parameter.name)) {
          return dtype;
        }
      }
    }
  }
  return configuration.dtypes.empty() ? "" : configuration.dtypes.begin()->second;
}

}  // namespace

graph::Scope exampleScope(const graph::KernelGraph& code, const graph::Entry& entry) {
  graph::Scope scope;
  if (entry.configurations.empty()) {
    return scope;
  }
  const graph::Configuration& own = entry.configurations.front();
  const std::string dtype = leadingDtype(code, own);
  for (const graph::Entry& other : code.entries) {
    for (const graph::Configuration& configuration : other.configurations) {
      if (!own.chips.empty() && configuration.chips != own.chips) {
        scope.chips = {own.chips.front()};
      }
      if (!dtype.empty() && scope.dtypes.empty() && leadingDtype(code, configuration) != dtype) {
        scope.dtypes = {dtype};
      }
      if (own.tilingKey && configuration.tilingKey != own.tilingKey) {
        scope.keys = {std::to_string(*own.tilingKey)};
      }
    }
  }
  return scope;
}

std::string describeScope(const graph::Scope& scope) {
  std::vector<std::string> parts = scope.chips;
  parts.insert(parts.end(), scope.dtypes.begin(), scope.dtypes.end());
  for (const std::string& key : scope.keys) {
    parts.push_back("TilingKey " + key);
  }
  parts.insert(parts.end(), scope.variants.begin(), scope.variants.end());
  return join(parts, ", ");
}

bool isWork(const graph::Operation& operation) {
  using catalog::Effect;
  return operation.effect == Effect::Compute || operation.effect == Effect::Cast ||
         operation.effect == Effect::Copy || operation.effect == Effect::Matmul;
}

}  // namespace ascdrift::author
