#include "ascdrift/expr/solver.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "ascdrift/support/strings.h"
#include "expr/node.h"
#include "expr/search.h"

namespace ascdrift::expr {
namespace {

/// What formulas take for granted: the symbols that they reckon with, and their divisors.
struct Premises {
  std::set<Term> sizes;
  std::set<Term> divisors;

  void gather(const Term& term) {
    const bool reckons = term.op() >= Op::Add && term.op() <= Op::Shr;
    if (term.op() >= Op::Div && term.op() <= Op::CeilDiv && !isConstant(term.operands()[1])) {
      divisors.insert(term.operands()[1]);
    }
    if (term.isSymbol(SymbolKind::Shape)) {
      sizes.insert(term);
    }
    for (const Term& operand : term.operands()) {
      const bool counts = operand.op() == Op::Symbol && !operand.isSymbol(SymbolKind::Core);
      if (reckons && counts) {
        sizes.insert(operand);
      }
      gather(operand);
    }
  }

  bool isPositive(const Term& term) const {
    return sizes.contains(term) || divisors.contains(term) || term.isSymbol(SymbolKind::Platform);
  }

  /// Drops the guards against empty sizes and zero divisors that helpers put around a division.
  Term withoutGuards(const Term& term) const {
    const auto parts = term.operands();
    if (parts.empty()) {
      return term;
    }
    if (term.op() >= Op::Eq && term.op() <= Op::Le) {
      if (parts[1].isFalse() && isPositive(parts[0])) {
        return boolean(term.op() == Op::Ne);
      }
      if (parts[0].isFalse() && isPositive(parts[1])) {
        return boolean(term.op() != Op::Eq);
      }
    }
    std::vector<Term> operands;
    for (const Term& part : parts) {
      operands.push_back(withoutGuards(part));
    }
    return term.op() == Op::Call ? call(term.name(), std::move(operands))
                                 : expr::apply(term.op(), std::move(operands));
  }

  Term condition(const Term& about) const {
    Term all = boolean(true);
    for (const Term& symbol : symbolsOf(about)) {
      if (sizes.contains(symbol)) {
        all = both(all, binary(Op::Lt, integer(0), symbol));
      }
    }
    for (const Term& divisor : divisors) {
      const Term positive = binary(Op::Lt, integer(0), withoutGuards(divisor));
      if (all.treeSize() + positive.treeSize() < 300) {
        all = both(all, positive);
      }
    }
    return all;
  }
};

bool hasFraction(const Term& term) {
  return term.op() == Op::Real ||
         std::any_of(term.operands().begin(), term.operands().end(), hasFraction);
}

}  // namespace

Term evaluate(const Term& term, const Assignment& assignment) {
  return substitute(term, [&](const Term& symbol) -> std::optional<Term> {
    const auto found = assignment.find(symbol);
    if (found == assignment.end()) {
      return std::nullopt;
    }
    return found->second;
  });
}

std::string toString(const Assignment& assignment) {
  std::vector<std::string> parts;
  for (const auto& [symbol, value] : assignment) {
    parts.push_back(toString(symbol) + " = " + toString(value));
  }
  return join(parts, ", ");
}

Solution satisfy(const Term& condition) {
  if (!mayHold(condition)) {
    return {.answer = Answer::No};
  }
  if (auto example = findExample(condition)) {
    return {Answer::Yes, std::move(*example)};
  }
  if (hasFraction(condition)) {
    return {};
  }
  Solution solution = solveOverIntegers(condition);
  if (solution.answer != Answer::Yes) {
    return solution;
  }
  // Z3 gives calls and unknowns whatever value suits it.
  if (!evaluate(condition, solution.witness).isTrue()) {
    return {};
  }
  return {Answer::Yes, shrink(condition, std::move(solution.witness))};
}

Comparison compare(const Term& left, const Term& right, const Term& assumption) {
  if (left.hasUnknown() || right.hasUnknown()) {
    return {};
  }
  if (left == right) {
    return {.same = Answer::Yes};
  }
  Premises premises;
  premises.gather(left);
  premises.gather(right);
  const Term first = premises.withoutGuards(left);
  const Term second = premises.withoutGuards(right);
  if (isSameValue(normalForm(first), normalForm(second))) {
    return {.same = Answer::Yes};
  }

  const Term differ = both(assumption, binary(Op::Ne, first, second));
  Solution solution = satisfy(both(premises.condition(differ), differ));
  if (solution.answer == Answer::No) {
    return {.same = Answer::Yes};
  }
  if (solution.answer == Answer::Unsettled) {
    return {};
  }
  return {.same = Answer::No,
          .witness = solution.witness,
          .left = evaluate(first, solution.witness),
          .right = evaluate(second, solution.witness)};
}

}  // namespace ascdrift::expr
