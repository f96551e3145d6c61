#pragma once

#include <string>

#include "ascdrift/catalog/rules.h"

namespace ascdrift::catalog {

/// The rule's page in Markdown, under its summary, layer and severity. In Chinese it has the short
/// explanation and the examples.
std::string explainRule(const Rule& rule, Language language);

/// Every rule and its summary, by layer.
std::string listRules(Language language);

}  // namespace ascdrift::catalog
