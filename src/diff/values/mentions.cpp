#include "diff/values/mentions.h"

#include <algorithm>

#include "diff/values/words.h"

namespace ascdrift::diff::values {

Mentions::Mentions(const Context& context) {
  for (const graph::Document& document : context.spec().documents) {
    for (const std::string& name : document.names) {
      keys_.insert(variableKey(name));
    }
  }
  for (const graph::Claim& claim : context.spec().claims) {
    keys_.insert(variableKey(claim.subject));
  }
}

bool Mentions::has(std::string_view name) const { return keys_.contains(variableKey(name)); }

const graph::Claim* firm(Context& context, const graph::Claim* claim) {
  if (!claim->tentative) {
    return claim;
  }
  graph::Claim copy = *claim;
  copy.tentative = false;
  return &context.derive(std::move(copy));
}

bool hasDesign(const Context& context) {
  const auto& documents = context.spec().documents;
  return std::any_of(documents.begin(), documents.end(), [](const graph::Document& document) {
    return document.role == graph::DocumentRole::Design;
  });
}

}  // namespace ascdrift::diff::values
