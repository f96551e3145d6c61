#pragma once

#include <ostream>
#include <random>
#include <string_view>

#include "ascdrift/expr/term.h"

/// Lets tests write terms as formulas.
namespace ascdrift::expr {

inline void PrintTo(const Term& term, std::ostream* out) { *out << toString(term); }

inline Term name(std::string_view text) { return symbol(SymbolKind::Name, text); }
inline Term operator+(const Term& left, const Term& right) { return binary(Op::Add, left, right); }
inline Term operator-(const Term& left, const Term& right) { return binary(Op::Sub, left, right); }
inline Term operator*(const Term& left, const Term& right) { return binary(Op::Mul, left, right); }
inline Term operator/(const Term& left, const Term& right) { return binary(Op::Div, left, right); }
inline Term operator%(const Term& left, const Term& right) { return binary(Op::Mod, left, right); }
inline Term equal(const Term& left, const Term& right) { return binary(Op::Eq, left, right); }
inline Term less(const Term& left, const Term& right) { return binary(Op::Lt, left, right); }
inline Term ceilDiv(const Term& left, const Term& right) {
  return binary(Op::CeilDiv, left, right);
}

/// A random term over `leaves`. Operands of And, Or and Not are conditions.
inline Term randomTerm(std::minstd_rand& random, const std::vector<Term>& leaves, int depth,
                       bool condition = false) {
  const auto part = [&](bool truth) { return randomTerm(random, leaves, depth - 1, truth); };
  if (!condition && depth <= 0) {
    return random() % 2 == 0 ? leaves[random() % leaves.size()] : integer(random() % 4);
  }
  const std::vector<Op> conditions{Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::And, Op::Or, Op::Not};
  const std::vector<Op> values{Op::Add, Op::Sub, Op::Mul, Op::Min, Op::Max, Op::Ite, Op::Ite};
  const Op op = (condition ? conditions : values)[random() % (depth <= 0 ? 4 : 7)];
  if (op == Op::Not) {
    return negation(part(true));
  }
  if (op == Op::Ite) {
    return expr::apply(op, {part(true), part(false), part(false)});
  }
  const bool connects = op == Op::And || op == Op::Or;
  return expr::apply(op, {part(connects), part(connects)});
}

}  // namespace ascdrift::expr
