// Folding of arithmetic, and the dispatch over operators. A term that has been folded folds to
// itself, so that it can be stored as its parts and rebuilt.
#include <algorithm>
#include <cmath>
#include <utility>

#include "ascdrift/expr/integers.h"
#include "ascdrift/expr/term.h"
#include "expr/node.h"

namespace ascdrift::expr {
namespace {

constexpr std::uint32_t kMostCombinedChoices = 64;

std::optional<double> combinedReals(Op op, double left, double right) {
  switch (op) {
    case Op::Add:
      return left + right;
    case Op::Sub:
      return left - right;
    case Op::Mul:
      return left * right;
    case Op::Min:
      return std::min(left, right);
    case Op::Max:
      return std::max(left, right);
    case Op::Div:
    case Op::CeilDiv:
      if (right == 0) {
        return std::nullopt;
      }
      return op == Op::Div ? left / right : std::ceil(left / right);
    default:
      return std::nullopt;
  }
}

std::optional<Term> combinedNumbers(Op op, const Term& left, const Term& right) {
  if (left.op() == Op::Integer && right.op() == Op::Integer) {
    const auto value = combinedIntegers(op, *left.asInteger(), *right.asInteger());
    return value ? integer(*value) : unknown("undefined arithmetic");
  }
  if (!left.asReal() || !right.asReal()) {
    return std::nullopt;
  }
  const auto value = combinedReals(op, *left.asReal(), *right.asReal());
  return value ? real(*value) : unknown("undefined arithmetic");
}

std::optional<Term> withRightConstant(Op op, const Term& left, std::int64_t right) {
  switch (op) {
    case Op::Mul:
      if (right == 0) {
        return integer(0);
      }
      [[fallthrough]];
    case Op::Div:
    case Op::CeilDiv:
      return right == 1 ? std::optional(left) : std::nullopt;
    case Op::Mod:
      return right == 1 ? std::optional(integer(0)) : std::nullopt;
    case Op::BitAnd:
      return right == 0 ? std::optional(integer(0)) : std::nullopt;
    case Op::Min:
    case Op::Max:
      return std::nullopt;
    default:
      return right == 0 ? std::optional(left) : std::nullopt;
  }
}

std::optional<Term> withIdentity(Op op, const Term& left, const Term& right) {
  if (const auto value = right.asInteger()) {
    return withRightConstant(op, left, *value);
  }
  if (const auto value = left.asInteger()) {
    const bool commutes =
        op == Op::Add || op == Op::Mul || op == Op::BitAnd || op == Op::BitOr || op == Op::BitXor;
    if (commutes) {
      return withRightConstant(op, right, *value);
    }
    if (*value == 0 && op != Op::Sub && op != Op::Min && op != Op::Max) {
      return left;
    }
  }
  if (isSameValue(left, right)) {
    if (op == Op::Sub || op == Op::Mod || op == Op::BitXor) {
      return integer(0);
    }
    if (op == Op::Min || op == Op::Max || op == Op::BitAnd || op == Op::BitOr) {
      return left;
    }
  }
  if (op == Op::Sub && left.op() == Op::Add) {
    if (isSameValue(left.operands()[0], right)) {
      return left.operands()[1];
    }
    if (isSameValue(left.operands()[1], right)) {
      return left.operands()[0];
    }
  }
  return std::nullopt;
}

/// `(a + 2) - 3` is `a - 1`, and `(a * 2) * 3` is `a * 6`.
std::optional<Term> withConstantsJoined(Op op, const Term& left, const Term& right) {
  if (!right.asInteger() || left.operands().size() != 2 || !left.operands()[1].asInteger()) {
    return std::nullopt;
  }
  const Term& base = left.operands()[0];
  const Term& inner = left.operands()[1];
  if (op == Op::Mul && left.op() == Op::Mul) {
    return binary(op, base, binary(op, inner, right));
  }
  const auto isSum = [](Op candidate) { return candidate == Op::Add || candidate == Op::Sub; };
  if (!isSum(op) || !isSum(left.op())) {
    return std::nullopt;
  }
  const Term offset = binary(op, binary(left.op(), integer(0), inner), right);
  if (*offset.asInteger() >= 0) {
    return binary(Op::Add, base, offset);
  }
  return binary(Op::Sub, base, binary(Op::Sub, integer(0), offset));
}

/// An operation on choices among constants is again such a choice.
std::optional<Term> overChoices(Op op, const Term& left, const Term& right) {
  const std::uint32_t combined = choicesOf(left) * choicesOf(right);
  if (combined <= 1) {
    return std::nullopt;
  }
  if (combined > kMostCombinedChoices && !isConstant(left) && !isConstant(right)) {
    return std::nullopt;
  }
  if (left.op() == Op::Ite) {
    const auto parts = left.operands();
    return ite(parts[0], binary(op, parts[1], right), binary(op, parts[2], right));
  }
  const auto parts = right.operands();
  return ite(parts[0], binary(op, left, parts[1]), binary(op, left, parts[2]));
}

}  // namespace

Term foldArithmetic(Op op, const Term& left, const Term& right) {
  if (auto folded = combinedNumbers(op, left, right)) {
    return *folded;
  }
  if (auto folded = withIdentity(op, left, right)) {
    return *folded;
  }
  if (auto folded = withConstantsJoined(op, left, right)) {
    return *folded;
  }
  return unfolded(op, {left, right});
}

Term binary(Op op, const Term& left, const Term& right) {
  if (op == Op::And) {
    return both(left, right);
  }
  if (op == Op::Or) {
    return either(left, right);
  }
  const bool compares = op >= Op::Eq && op <= Op::Le;
  if (!compares && (op < Op::Add || op > Op::BitXor)) {
    return unknown("malformed term");
  }
  if (auto folded = overChoices(op, left, right)) {
    return *folded;
  }
  return compares ? foldComparison(op, left, right) : foldArithmetic(op, left, right);
}

Term apply(Op op, std::vector<Term> operands) {
  if (operands.empty() && (op == Op::And || op == Op::Or)) {
    return boolean(op == Op::And);
  }
  if (op == Op::Ite && operands.size() == 3) {
    return ite(operands[0], operands[1], operands[2]);
  }
  if (op == Op::Not && operands.size() == 1) {
    return negation(operands[0]);
  }
  if (op == Op::BitNot && operands.size() == 1) {
    if (const auto value = operands[0].asInteger()) {
      return integer(~*value);
    }
    return unfolded(op, operands);
  }
  if (operands.empty() || op < Op::Add || op > Op::Or) {
    return unknown("malformed term");
  }
  Term result = operands[0];
  for (std::size_t index = 1; index < operands.size(); ++index) {
    result = binary(op, result, operands[index]);
  }
  return result;
}

}  // namespace ascdrift::expr
