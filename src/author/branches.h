#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/graph/spec_graph.h"

namespace ascdrift::author {

/// One chip, dtype and key for which the entry is built, where the operator has others too.
graph::Scope exampleScope(const graph::KernelGraph& code, const graph::Entry& entry);
/// "ascend910b, float16, TilingKey 1"; empty for no restriction.
std::string describeScope(const graph::Scope& scope);

/// It computes or copies.
bool isWork(const graph::Operation& operation);

/// Adds a value unless it is there, keeping the order.
template <class Value>
void addOnce(std::vector<Value>& values, const Value& value) {
  if (std::find(values.begin(), values.end(), value) == values.end()) {
    values.push_back(value);
  }
}

}  // namespace ascdrift::author
