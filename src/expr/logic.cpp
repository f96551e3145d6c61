// Folding of conditions. Any value serves as a condition: it holds when it is not zero.
#include <utility>

#include "ascdrift/expr/term.h"
#include "expr/node.h"

namespace ascdrift::expr {
namespace {

/// Looking for one condition in another takes the product of their sizes.
constexpr std::size_t kMostSearchWork = 20000;

bool isComparison(const Term& term) { return term.op() >= Op::Eq && term.op() <= Op::Le; }

std::optional<bool> comparedConstants(Op op, const Term& left, const Term& right) {
  const auto compared = [op](auto first, auto second) {
    if (op == Op::Eq || op == Op::Ne) {
      return (first == second) == (op == Op::Eq);
    }
    return op == Op::Lt ? first < second : first <= second;
  };
  if (left.asInteger() && right.asInteger()) {
    return compared(*left.asInteger(), *right.asInteger());
  }
  if (left.asReal() && right.asReal()) {
    return compared(*left.asReal(), *right.asReal());
  }
  if (left.isWord() && right.isWord() && (op == Op::Eq || op == Op::Ne)) {
    return (left.name() == right.name()) == (op == Op::Eq);
  }
  return std::nullopt;
}

bool areOpposites(const Term& left, const Term& right) {
  if (left.op() == Op::Not) {
    return isSameValue(left.operands()[0], right);
  }
  if (right.op() == Op::Not) {
    return isSameValue(right.operands()[0], left);
  }
  if (!isComparison(left) || !isComparison(right) || left.op() == right.op()) {
    return false;
  }
  const bool orders = left.op() >= Op::Lt;
  if (orders != (right.op() >= Op::Lt)) {
    return false;
  }
  return isSameValue(left.operands()[0], right.operands()[orders ? 1 : 0]) &&
         isSameValue(left.operands()[1], right.operands()[orders ? 0 : 1]);
}

/// What `subject == constant` says of a comparison of that subject with another constant.
std::optional<bool> truthGivenEquality(const Term& condition, const Term& equality) {
  const Term& subject = equality.operands()[0];
  const Term& value = equality.operands()[1];
  if (!isComparison(condition) || !isConstant(value)) {
    return std::nullopt;
  }
  const auto sides = condition.operands();
  if (isSameValue(sides[0], subject)) {
    return comparedConstants(condition.op(), value, sides[1]);
  }
  if (isSameValue(sides[1], subject)) {
    return comparedConstants(condition.op(), sides[0], value);
  }
  return std::nullopt;
}

/// What `fact` being `factHolds` plainly says of `condition`, taken whole.
std::optional<bool> lookUpTruth(const Term& condition, const Term& fact, bool factHolds) {
  if (isSameValue(condition, fact)) {
    return factHolds;
  }
  if (areOpposites(condition, fact)) {
    return !factHolds;
  }
  if (fact.op() == Op::Not) {
    return lookUpTruth(condition, fact.operands()[0], !factHolds);
  }
  if (fact.op() == (factHolds ? Op::Eq : Op::Ne)) {
    return truthGivenEquality(condition, fact);
  }
  if (fact.op() != (factHolds ? Op::And : Op::Or)) {
    return std::nullopt;
  }
  if (const auto truth = lookUpTruth(condition, fact.operands()[1], factHolds)) {
    return truth;
  }
  return lookUpTruth(condition, fact.operands()[0], factHolds);
}

std::optional<bool> truthGiven(const Term& condition, const Term& fact, bool factHolds) {
  if (condition.treeSize() * fact.treeSize() > kMostSearchWork) {
    return isSameValue(condition, fact) ? std::optional(factHolds) : std::nullopt;
  }
  if (const auto truth = lookUpTruth(condition, fact, factHolds)) {
    return truth;
  }
  if (condition.op() == Op::Not) {
    const auto truth = truthGiven(condition.operands()[0], fact, factHolds);
    return truth ? std::optional(!*truth) : std::nullopt;
  }
  if (condition.op() != Op::And && condition.op() != Op::Or) {
    return std::nullopt;
  }
  const bool decisive = condition.op() == Op::Or;
  const auto first = truthGiven(condition.operands()[0], fact, factHolds);
  if (first == decisive) {
    return first;
  }
  const auto second = truthGiven(condition.operands()[1], fact, factHolds);
  return second == decisive || first ? second : std::nullopt;
}

Term connected(Op op, const Term& left, const Term& right) {
  // The value of an operand at which the other one matters.
  const bool neutral = op == Op::And;
  if (left.asInteger() && right.asInteger()) {
    return boolean(left.isTrue() == neutral ? right.isTrue() : !neutral);
  }
  if (left.asInteger()) {
    return left.isTrue() == neutral ? right : boolean(!neutral);
  }
  if (right.asInteger()) {
    return right.isTrue() == neutral ? left : boolean(!neutral);
  }
  if (const auto truth = truthGiven(right, left, neutral)) {
    return *truth == neutral ? left : boolean(!neutral);
  }
  if (const auto truth = truthGiven(left, right, neutral)) {
    return *truth == neutral ? right : boolean(!neutral);
  }
  // Where the two arms of a branch meet again: `(p && c) || (p && !c)` is `p`.
  const Op dual = neutral ? Op::Or : Op::And;
  if (left.op() == dual && right.op() == dual && left.operands()[0] == right.operands()[0] &&
      areOpposites(left.operands()[1], right.operands()[1])) {
    return left.operands()[0];
  }
  return unfolded(op, {left, right});
}

/// The arm of a choice without the nested choices that the outer condition settles.
Term armGiven(const Term& arm, const Term& condition, bool holds) {
  if (arm.op() != Op::Ite) {
    return arm;
  }
  const auto truth = truthGiven(arm.operands()[0], condition, holds);
  return truth ? armGiven(arm.operands()[*truth ? 1 : 2], condition, holds) : arm;
}

Term asTruthValue(const Term& condition) {
  return isTruthValue(condition) ? condition : binary(Op::Ne, condition, integer(0));
}

}  // namespace

bool isTruthValue(const Term& term) { return term.op() >= Op::Eq && term.op() <= Op::Not; }

Term foldComparison(Op op, const Term& left, const Term& right) {
  if (const auto truth = comparedConstants(op, left, right)) {
    return boolean(*truth);
  }
  if (isSameValue(left, right)) {
    return boolean(op == Op::Eq || op == Op::Le);
  }
  if (op == Op::Eq || op == Op::Ne) {
    if (isConstant(left) && !isConstant(right)) {
      return foldComparison(op, right, left);
    }
    if (const auto value = right.asInteger(); value && isTruthValue(left)) {
      if (*value != 0 && *value != 1) {
        return boolean(op == Op::Ne);
      }
      return (*value == 1) == (op == Op::Eq) ? left : negation(left);
    }
  }
  return unfolded(op, {left, right});
}

Term both(const Term& left, const Term& right) { return connected(Op::And, left, right); }
Term either(const Term& left, const Term& right) { return connected(Op::Or, left, right); }

Term negation(const Term& condition) {
  if (const auto value = condition.asReal()) {
    return boolean(*value == 0);
  }
  const auto parts = condition.operands();
  switch (condition.op()) {
    case Op::Not:
      return parts[0];
    case Op::Eq:
      return unfolded(Op::Ne, {parts[0], parts[1]});
    case Op::Ne:
      return unfolded(Op::Eq, {parts[0], parts[1]});
    case Op::Lt:
      return unfolded(Op::Le, {parts[1], parts[0]});
    case Op::Le:
      return unfolded(Op::Lt, {parts[1], parts[0]});
    default:
      return unfolded(Op::Not, {condition});
  }
}

Term ite(const Term& condition, const Term& then, const Term& otherwise) {
  if (const auto value = condition.asReal()) {
    return *value != 0 ? then : otherwise;
  }
  if (condition.op() == Op::Not) {
    return ite(condition.operands()[0], otherwise, then);
  }
  const Term yes = armGiven(then, condition, true);
  const Term no = armGiven(otherwise, condition, false);
  if (yes == no) {
    return yes;
  }
  const auto isBit = [](const Term& arm) { return arm.isFalse() || arm.asInteger() == 1; };
  if (isBit(yes) && isBit(no)) {
    return yes.isTrue() ? asTruthValue(condition) : negation(condition);
  }
  if (isBit(yes) && isTruthValue(no)) {
    return asTruthValue(yes.isTrue() ? either(condition, no) : both(negation(condition), no));
  }
  if (isBit(no) && isTruthValue(yes)) {
    return asTruthValue(no.isTrue() ? either(negation(condition), yes) : both(condition, yes));
  }
  return unfolded(Op::Ite, {condition, yes, no});
}

}  // namespace ascdrift::expr
