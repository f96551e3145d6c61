#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/values/definitions.h"

/// Follows the variables of an assignment back to what was assigned to them.
namespace ascdrift::diff::values {

/// Terms that stand for variables, by `variableKey`. Such a variable is not followed.
using KeptNames = std::map<std::string, Term>;

/// As deep as variables are ever followed.
constexpr int kEveryStep = 8;

class Speller {
 public:
  Speller(const Definitions& definitions, graph::Scope scope)
      : definitions_(definitions), scope_(std::move(scope)) {}

  /// The right-hand side, with variables followed for `depth` steps and constants folded.
  Term spell(const Site& site, const KeptNames& kept, int depth);
  /// What the variable holds after the assignment, whether or not that ran.
  Term spellOutcome(const Site& site, const KeptNames& kept);
  /// The names that the right-hand side uses, the nearest first, through all its variables.
  std::vector<std::string> namesBehind(const Site& site);

  Term valueOf(const Site& site) const;
  /// Unknown if nothing that `user` can see assigns the name.
  const Term& valueAt(std::string_view name, const Site& user);

 private:
  struct Reach {
    std::vector<Site> sites;  ///< The last that surely ran, and those that may have run since.
    Term value;
  };

  const Reach& reachOf(std::string_view name, const Site& user);
  Term spellTerm(const Term& written, const Site& user, const KeptNames& kept, int depth);
  Term spellVariable(const std::string& name, const Site& user, const KeptNames& kept, int depth);
  Term spellGuard(const Site& site, const KeptNames& kept, int depth);

  const Definitions& definitions_;
  graph::Scope scope_;
  std::map<std::pair<std::string, const graph::Definition*>, Reach> reaches_;
  int stepsLeft_ = 0;
};

/// Whether the host replaces the assignment's value, or hands the kernel another under its name,
/// before anything has read it.
bool isOverridden(const Definitions& definitions, const Site& site);

}  // namespace ascdrift::diff::values
