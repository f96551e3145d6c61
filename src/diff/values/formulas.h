#pragma once

#include <set>
#include <string>

#include "diff/context.h"
#include "diff/values/definitions.h"

/// Holds a documented formula against one assignment in the code.
namespace ascdrift::diff::values {

struct FormulaMatch {
  expr::Comparison comparison;
  /// The assignment in the document's own names, as far as it can be put in them.
  Term code;
  /// Names of the formula for which neither the code nor the document has a value.
  std::vector<std::string> unresolved;
  /// From 0 to 1: how many of their names the two have in common.
  double likeness = 0;
};

/// The right-hand side with constants folded, and with each variable whose `variableKey` is not in
/// `kept` replaced by what was assigned to it.
Term spelledOut(const Definitions& definitions, const Site& site,
                const std::set<std::string>& kept);

FormulaMatch matchFormula(Context& context, const graph::Claim& claim, const Site& site);

}  // namespace ascdrift::diff::values
