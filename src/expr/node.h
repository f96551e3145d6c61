#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "ascdrift/expr/parts.h"
#include "ascdrift/expr/term.h"

namespace ascdrift::expr {

/// The function that stands for a term too large to keep.
inline constexpr std::string_view kOpaque = "opaque";

struct TermAccess {
  static constexpr Term::Node kNothing{.hasUnknown = true};

  static const Term::Node& node(const Term& term) {
    return term.node_ != nullptr ? *term.node_ : kNothing;
  }
  /// Works out the cached members; folds nothing.
  static Term seal(const Term::Node& head, std::span<const Term> operands = {});
};

/// The term as given, unless it is too large. Only a Call has a `function`.
Term unfolded(Op op, std::span<const Term> operands, std::string_view function = {});
inline Term unfolded(Op op, std::initializer_list<Term> operands) {
  return unfolded(op, std::span(operands.begin(), operands.size()));
}

inline std::uint32_t choicesOf(const Term& term) { return TermAccess::node(term).choices; }
inline bool isConstant(const Term& term) { return choicesOf(term) == 1; }
/// Whether both surely have one value, which two unknowns need not.
inline bool isSameValue(const Term& left, const Term& right) {
  const Term::Node& first = TermAccess::node(left);
  return first.hash == TermAccess::node(right).hash && !first.hasUnknown && left == right;
}

Term foldArithmetic(Op op, const Term& left, const Term& right);
Term foldComparison(Op op, const Term& left, const Term& right);

}  // namespace ascdrift::expr
