// Terms as polynomials over whatever is not a sum or a product.
#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "ascdrift/expr/solver.h"
#include "expr/node.h"

namespace ascdrift::expr {
namespace {

using Monomial = std::vector<Term>;  // Sorted factors; none for the constant part.
using Polynomial = std::map<Monomial, std::int64_t>;

constexpr std::size_t kMostMonomials = 64;
constexpr std::int64_t kLargestCoefficient = std::int64_t{1} << 48;

Polynomial constantPolynomial(std::int64_t value) {
  return value == 0 ? Polynomial{} : Polynomial{{{}, value}};
}

std::int64_t wrappedProduct(std::int64_t left, std::int64_t right) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) * right);
}

void addMonomial(Polynomial& sum, const Monomial& monomial, std::int64_t coefficient) {
  std::int64_t& total = sum[monomial];
  total = static_cast<std::int64_t>(static_cast<std::uint64_t>(total) + coefficient);
  if (total == 0) {
    sum.erase(monomial);
  }
}

Polynomial plus(Polynomial sum, const Polynomial& other, std::int64_t factor = 1) {
  for (const auto& [monomial, coefficient] : other) {
    addMonomial(sum, monomial, wrappedProduct(coefficient, factor));
  }
  return sum;
}

Term termOf(const Polynomial& polynomial) {
  Term sum = integer(0);
  for (const auto& [monomial, coefficient] : polynomial) {
    Term product = integer(coefficient);
    for (const Term& factor : monomial) {
      product = binary(Op::Mul, product, factor);
    }
    sum = binary(Op::Add, sum, product);
  }
  return sum;
}

Polynomial atom(const Term& term) {
  if (const auto value = term.asInteger()) {
    return constantPolynomial(*value);
  }
  return {{{term}, 1}};
}

Polynomial times(const Polynomial& left, const Polynomial& right) {
  if (left.size() * right.size() > kMostMonomials) {
    return atom(binary(Op::Mul, termOf(left), termOf(right)));
  }
  Polynomial product;
  for (const auto& [first, firstCoefficient] : left) {
    for (const auto& [second, secondCoefficient] : right) {
      Monomial merged;
      std::merge(first.begin(), first.end(), second.begin(), second.end(),
                 std::back_inserter(merged));
      addMonomial(product, merged, wrappedProduct(firstCoefficient, secondCoefficient));
    }
  }
  return product;
}

bool hasModestCoefficients(const Polynomial& polynomial) {
  return std::all_of(polynomial.begin(), polynomial.end(), [](const auto& part) {
    return part.second > -kLargestCoefficient && part.second < kLargestCoefficient;
  });
}

/// Moves the whole multiples of `divisor` out of `dividend`, and returns how many there were.
Polynomial takeWholeMultiples(Polynomial& dividend, const Polynomial& divisor) {
  if (divisor.size() > 1) {
    const bool contained = std::all_of(divisor.begin(), divisor.end(), [&](const auto& part) {
      const auto found = dividend.find(part.first);
      return part.first.empty() || (found != dividend.end() && found->second == part.second);
    });
    if (contained) {
      dividend = plus(dividend, divisor, -1);
    }
    return constantPolynomial(contained ? 1 : 0);
  }
  const auto& [unit, step] = *divisor.begin();
  Polynomial whole;
  for (const auto& [monomial, coefficient] : dividend) {
    if (step <= 0 || !std::includes(monomial.begin(), monomial.end(), unit.begin(), unit.end())) {
      continue;
    }
    Monomial rest;
    std::set_difference(monomial.begin(), monomial.end(), unit.begin(), unit.end(),
                        std::back_inserter(rest));
    addMonomial(whole, rest, coefficient / step - (coefficient % step < 0 ? 1 : 0));
  }
  if (whole.size() > kMostMonomials) {
    return {};
  }
  dividend = plus(dividend, times(whole, divisor), -1);
  return whole;
}

class Normaliser {
 public:
  const Polynomial& of(const Term& term) {
    if (const auto known = done_.find(term); known != done_.end()) {
      return known->second;
    }
    return done_.emplace(term, converted(term)).first->second;
  }

 private:
  Polynomial converted(const Term& term) {
    const auto parts = term.operands();
    switch (term.op()) {
      case Op::Real:
        return convertedReal(term);
      case Op::Add:
        return plus(of(parts[0]), of(parts[1]));
      case Op::Sub:
        return plus(of(parts[0]), of(parts[1]), -1);
      case Op::Mul:
        return times(of(parts[0]), of(parts[1]));
      case Op::Div:
        return quotient(of(parts[0]), of(parts[1]));
      case Op::CeilDiv:
        return quotient(plus(plus(of(parts[0]), of(parts[1])), constantPolynomial(-1)),
                        of(parts[1]));
      case Op::Mod:
        return plus(of(parts[0]), roundedDown(of(parts[0]), of(parts[1])), -1);
      case Op::Shl:
      case Op::Shr:
      case Op::BitAnd:
        return convertedBits(term);
      case Op::Min:
      case Op::Max:
        return extreme(term.op(), parts[0], parts[1]);
      case Op::Ite:
        return convertedChoice(term);
      default:
        return withNormalOperands(term);
    }
  }

  static Polynomial convertedReal(const Term& term) {
    const double value = *term.asReal();
    const bool whole = std::abs(value) < kLargestCoefficient && value == std::floor(value);
    return whole ? constantPolynomial(static_cast<std::int64_t>(value)) : atom(term);
  }

  Polynomial convertedBits(const Term& term) {
    const Term& value = term.operands()[0];
    const auto bits = term.operands()[1].asInteger();
    if (!bits) {
      return withNormalOperands(term);
    }
    if (term.op() != Op::BitAnd) {
      if (*bits < 0 || *bits > 40) {
        return withNormalOperands(term);
      }
      return of(binary(term.op() == Op::Shl ? Op::Mul : Op::Div, value,
                       integer(std::int64_t{1} << *bits)));
    }
    // A mask that was 32 bits wide has its upper half clear.
    const auto mask = static_cast<std::uint64_t>(*bits);
    const std::uint64_t cleared = mask >> 31 == 1 ? ~mask & 0xffffffffU : ~mask;
    if (cleared < kLargestCoefficient && std::has_single_bit(cleared + 1)) {
      return roundedDown(of(value), constantPolynomial(static_cast<std::int64_t>(cleared + 1)));
    }
    if (mask < kLargestCoefficient && std::has_single_bit(mask + 1)) {
      return of(binary(Op::Mod, value, integer(*bits + 1)));
    }
    return withNormalOperands(term);
  }

  Polynomial convertedChoice(const Term& term) {
    const Term& condition = term.operands()[0];
    const Term& then = term.operands()[1];
    const Term& otherwise = term.operands()[2];
    const auto sides = condition.operands();
    if (condition.op() == Op::Lt || condition.op() == Op::Le) {
      if (of(sides[0]) == of(then) && of(sides[1]) == of(otherwise)) {
        return extreme(Op::Min, then, otherwise);
      }
      if (of(sides[1]) == of(then) && of(sides[0]) == of(otherwise)) {
        return extreme(Op::Max, then, otherwise);
      }
    }
    if (condition.op() == Op::Ne) {
      return of(ite(negation(condition), otherwise, then));
    }
    if (condition.op() == Op::Eq && sides[0].op() == Op::Mod && sides[1].isFalse() &&
        plus(of(otherwise), of(then), -1) == constantPolynomial(1)) {
      const auto division = sides[0].operands();
      const Polynomial rest = plus(of(then), of(binary(Op::Div, division[0], division[1])), -1);
      return plus(of(binary(Op::CeilDiv, division[0], division[1])), rest);
    }
    if (of(then) == of(otherwise)) {
      return of(then);
    }
    return withNormalOperands(term);
  }

  Polynomial extreme(Op op, const Term& left, const Term& right) {
    const Term first = termOf(of(left));
    const Term second = termOf(of(right));
    if (first == second) {
      return of(left);
    }
    return atom(binary(op, std::min(first, second), std::max(first, second)));
  }

  Polynomial withNormalOperands(const Term& term) {
    if (term.operands().empty()) {
      return atom(term);
    }
    std::vector<Term> operands;
    for (const Term& operand : term.operands()) {
      operands.push_back(termOf(of(operand)));
    }
    return atom(term.op() == Op::Call ? call(term.name(), std::move(operands))
                                      : expr::apply(term.op(), std::move(operands)));
  }

  Polynomial roundedDown(const Polynomial& value, const Polynomial& step) {
    return times(quotient(value, step), step);
  }

  static Polynomial quotient(Polynomial dividend, Polynomial divisor) {
    if (divisor.empty() || !hasModestCoefficients(dividend) || !hasModestCoefficients(divisor)) {
      return atom(binary(Op::Div, termOf(dividend), termOf(divisor)));
    }
    const Polynomial whole = takeWholeMultiples(dividend, divisor);
    if (dividend.empty()) {
      return whole;
    }
    std::int64_t common = 0;
    for (const auto& part : dividend) {
      common = std::gcd(common, part.second);
    }
    for (const auto& part : divisor) {
      common = std::gcd(common, part.second);
    }
    for (auto& part : dividend) {
      part.second /= common;
    }
    for (auto& part : divisor) {
      part.second /= common;
    }
    const Term rest = termOf(dividend);
    const auto inner = rest.operands();
    if (rest.op() != Op::Div) {
      return plus(whole, atom(binary(Op::Div, rest, termOf(divisor))));
    }
    // Two floor divisions in a row are one, by the product.
    const Term product = termOf(times(Normaliser().of(inner[1]), divisor));
    return plus(whole, atom(binary(Op::Div, inner[0], product)));
  }

  std::unordered_map<Term, Polynomial> done_;
};

}  // namespace

Term normalForm(const Term& term) {
  if (term.hasUnknown()) {
    return term;
  }
  return termOf(Normaliser().of(term));
}

}  // namespace ascdrift::expr
