#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diff/context.h"
#include "diff/values/terms.h"

namespace ascdrift::diff::values {

/// A definition, and where it runs.
struct Site {
  const graph::Definition* definition = nullptr;
  const graph::Tiling* tiling = nullptr;  ///< Null for constants and for kernel code.
  std::size_t order = 0;                  ///< Within its tiling; results come last.
  bool isResult = false;

  const graph::Definition* operator->() const { return definition; }
};

/// Every value that the code gives a name, by that name.
class Definitions {
 public:
  explicit Definitions(const Context& context);

  const std::vector<Site>& all() const { return all_; }
  /// But for case, underscores and holders.
  const std::vector<Site>& named(std::string_view name) const;
  /// What a document means by the name: those spelt exactly so if there are any, and the core
  /// count, the workspace or the key for their usual names.
  std::vector<Site> meantBy(std::string_view name) const;
  /// Those of the one name that differs from it only in abbreviations and affixes.
  std::vector<Site> namedLoosely(std::string_view name) const;
  /// The definitions whose right-hand sides use the name.
  const std::vector<Site>& readersOf(std::string_view name) const;
  /// One of each declared constant's values.
  const std::vector<Site>& constants() const { return constants_; }
  std::vector<Site> ofKind(graph::ValueKind kind) const;
  /// The number of cores that each tiling ends with.
  std::vector<Site> coreCounts() const;
  /// Whether the name gets no other value than zero anywhere else.
  bool isOnlyOne(const Site& site) const;
  /// The definitions of `name` that the code at `user` may see, in the order in which they run.
  std::vector<Site> reaching(std::string_view name, const Site& user) const;
  /// The value of a name that has one constant value in all the code.
  std::optional<Term> constantNamed(std::string_view name) const;

  /// Its value; of a macro, with the constants that it names filled in.
  Term valueOf(const Site& site, int depth = 0) const;

  /// A kernel's term with the fields and the core count as that tiling sets them.
  Term onHost(const Term& term, const graph::Tiling& tiling) const;

  /// Holds where the tiling does not refuse its input.
  const Term& acceptedBy(const graph::Tiling& tiling) const;

 private:
  void add(const Site& site);
  std::optional<Term> constantNamed(std::string_view name, int depth) const;

  std::vector<Site> all_;
  std::map<std::string, std::vector<Site>> byKey_;
  std::vector<Site> constants_;
  mutable std::optional<std::map<std::string, std::vector<Site>>> readers_;
  std::map<const graph::Tiling*, std::map<std::string, Term, std::less<>>> results_;
  mutable std::map<const graph::Tiling*, Term> accepted_;
};

bool isDeclaredConstant(const Site& site);
/// Whether a definition can apply to the chips and dtypes of a statement.
bool appliesTo(const Site& site, const graph::Scope& scope);
/// The term for the first of the statement's dtypes, and for its chip if it has just one.
Term withinScope(const Term& term, const graph::Scope& scope);
/// A gap that could hide the name on either side, or null.
const graph::Gap* gapInCode(const Context& context, std::string_view name = {});
/// Whether the code has an identifier with that name, but for case and underscores.
class Identifiers {
 public:
  explicit Identifiers(const Context& context);
  /// Null if there is none.
  const SourceRange* find(std::string_view name) const;

 private:
  std::map<std::string, const SourceRange*> byKey_;
};

}  // namespace ascdrift::diff::values
