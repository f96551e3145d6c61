#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// The function that stands for a term too large to keep.
inline constexpr std::string_view kOpaque = "opaque";

struct Term::Node {
  Op op = Op::Unknown;
  SymbolKind kind = SymbolKind::Runtime;
  bool hasUnknown = false;
  std::uint16_t mentioned = 0;  ///< A bit for each `SymbolKind`.
  /// How many constants this is a choice among: 1 for a constant, 0 if it is no such choice.
  std::uint32_t choices = 0;
  std::size_t treeSize = 1;
  std::uint64_t hash = 0;
  std::int64_t bits = 0;            ///< An Integer's value, or a Real's representation.
  mutable std::uint64_t visit = 0;  ///< The latest search for symbols that came by.
  std::string name;
  std::vector<Term> operands;
};

struct TermAccess {
  static const Term::Node& node(const Term& term) { return term.node_ ? *term.node_ : nothing(); }
  static const Term::Node& nothing();
  /// Works out the cached members; folds nothing.
  static Term seal(Term::Node node);
};

/// The term as given, unless it is too large.
Term unfolded(Op op, std::vector<Term> operands, std::string_view name = {});

inline std::uint32_t choicesOf(const Term& term) { return TermAccess::node(term).choices; }
inline bool isConstant(const Term& term) { return choicesOf(term) == 1; }
/// Whether both surely have one value, which two unknowns need not.
inline bool isSameValue(const Term& left, const Term& right) {
  const Term::Node& first = TermAccess::node(left);
  return first.hash == TermAccess::node(right).hash && !first.hasUnknown && left == right;
}
/// Whether its value can only be 0 or 1.
bool isTruthValue(const Term& term);

Term foldArithmetic(Op op, const Term& left, const Term& right);
Term foldComparison(Op op, const Term& left, const Term& right);

}  // namespace ascdrift::expr
