// Satisfiability without arithmetic. Each compared value becomes a variable over the few cases that
// its comparisons tell apart, and the cases are searched.
#include <algorithm>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "ascdrift/expr/solver.h"
#include "ascdrift/support/strings.h"
#include "expr/node.h"

namespace ascdrift::expr {
namespace {

constexpr int kMostCaseSteps = 100000;

class CaseSearch {
 public:
  bool mayHold(const Term& condition) {
    const std::size_t root = add(condition, true);
    for (Variable& variable : variables_) {
      sortUnique(variable.cases);
    }
    return search(root);
  }

 private:
  struct Variable {
    std::vector<std::int64_t> cases;
    std::optional<std::int64_t> value;
  };

  /// With negations pushed to the leaves, so that what is not understood can simply hold.
  struct Formula {
    Op op = Op::Unknown;
    std::size_t first = 0;  ///< A formula; of a comparison, the variable.
    std::size_t second = 0;
    std::int64_t constant = 0;
    bool positive = true;
  };

  std::size_t push(Formula formula) {
    formulas_.push_back(formula);
    return formulas_.size() - 1;
  }

  std::size_t add(const Term& condition, bool positive) {
    if (--stepsLeft_ < 0) {
      return push({});
    }
    const auto parts = condition.operands();
    switch (condition.op()) {
      case Op::Not:
        return add(parts[0], !positive);
      case Op::And:
      case Op::Or:
        return push({.op = (condition.op() == Op::And) == positive ? Op::And : Op::Or,
                     .first = add(parts[0], positive),
                     .second = add(parts[1], positive)});
      case Op::Ite:
        return push({.op = Op::Or,
                     .first = push({Op::And, add(parts[0], true), add(parts[1], positive)}),
                     .second = push({Op::And, add(parts[0], false), add(parts[2], positive)})});
      case Op::Integer:
        return push({.op = Op::Integer, .positive = condition.isTrue() == positive});
      case Op::Eq:
      case Op::Ne:
        return addComparison(Op::Eq, parts[0], parts[1], (condition.op() == Op::Eq) == positive);
      case Op::Lt:
      case Op::Le:
        return addComparison(condition.op(), parts[0], parts[1], positive);
      default:
        return addComparison(Op::Eq, condition, integer(0), !positive);
    }
  }

  std::size_t addComparison(Op op, const Term& left, const Term& right, bool positive) {
    if (left.hasUnknown() || right.hasUnknown()) {
      return push({});
    }
    if (!isConstant(right) && (isConstant(left) || right < left)) {
      if (op == Op::Eq) {
        return addComparison(op, right, left, positive);
      }
      return addComparison(op == Op::Lt ? Op::Le : Op::Lt, right, left, !positive);
    }
    // The variable is the value itself, which word it is, or the sign of a difference.
    std::pair<Term, Term> key(left, right);
    std::int64_t constant = 0;
    if (right.asInteger()) {
      key.second = integer(0);
      constant = *right.asInteger();
    } else if (right.isWord() && op == Op::Eq) {
      key.second = word("");
      constant = words_.emplace(right.name(), words_.size()).first->second;
    }
    const std::size_t index = indices_.emplace(key, variables_.size()).first->second;
    variables_.resize(indices_.size());
    std::vector<std::int64_t>& cases = variables_[index].cases;
    cases.push_back(constant);
    if (constant > std::numeric_limits<std::int64_t>::min()) {
      cases.push_back(constant - 1);
    }
    if (constant < std::numeric_limits<std::int64_t>::max()) {
      cases.push_back(constant + 1);
    }
    return push({.op = op, .first = index, .constant = constant, .positive = positive});
  }

  /// Nothing if it depends on a variable that has no value yet; `open` is then such a variable.
  std::optional<bool> truthOf(std::size_t index, std::size_t& open) {
    --stepsLeft_;
    const Formula& formula = formulas_[index];
    if (formula.op == Op::Unknown || formula.op == Op::Integer) {
      return formula.positive;
    }
    if (formula.op == Op::And || formula.op == Op::Or) {
      const bool decisive = formula.op == Op::Or;
      std::size_t openSecond = 0;
      const auto second = truthOf(formula.second, openSecond);
      if (second == decisive) {
        return second;
      }
      const auto first = truthOf(formula.first, open);
      if (first == decisive || second) {
        return first;
      }
      open = openSecond;
      return std::nullopt;
    }
    const auto value = variables_[formula.first].value;
    if (!value) {
      open = formula.first;
      return std::nullopt;
    }
    const bool holds = *value == formula.constant
                           ? formula.op != Op::Lt
                           : formula.op != Op::Eq && *value < formula.constant;
    return holds == formula.positive;
  }

  bool search(std::size_t root) {
    if (stepsLeft_ < 0) {
      return true;
    }
    std::size_t open = 0;
    if (const auto truth = truthOf(root, open)) {
      return *truth;
    }
    Variable& variable = variables_[open];
    for (const std::int64_t value : variable.cases) {
      variable.value = value;
      if (search(root)) {
        return true;
      }
    }
    variable.value.reset();
    return false;
  }

  std::vector<Formula> formulas_;
  std::vector<Variable> variables_;
  std::map<std::pair<Term, Term>, std::size_t> indices_;
  std::map<std::string, std::int64_t> words_;
  int stepsLeft_ = kMostCaseSteps;
};

}  // namespace

bool mayHold(const Term& condition) {
  if (condition.asInteger()) {
    return condition.isTrue();
  }
  return CaseSearch().mayHold(condition);
}

}  // namespace ascdrift::expr
