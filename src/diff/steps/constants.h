#pragma once

#include <map>
#include <string>

#include "diff/context.h"

namespace ascdrift::diff::steps {

/// The names that have one value in all the code, so that a document may write either.
class Constants {
 public:
  explicit Constants(const Context& context);

  /// The term with those names replaced.
  expr::Term filled(const expr::Term& term) const;
  /// The same for each argument and loop bound of pseudocode.
  graph::Block filled(graph::Block steps) const;
  /// The value of a kernel's variable that is only ever given one; else unknown.
  expr::Term variable(const std::string& name) const;

 private:
  /// Unknown for a name with several values.
  std::map<std::string, expr::Term> constants_;
  std::map<std::string, expr::Term> variables_;
};

}  // namespace ascdrift::diff::steps
