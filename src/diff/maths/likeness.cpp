#include "diff/maths/likeness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <vector>

#include "ascdrift/support/strings.h"
#include "diff/maths/functions.h"
#include "diff/names.h"

namespace ascdrift::diff::maths {
namespace {

using expr::Term;

constexpr std::size_t kMostPermuted = 4;
constexpr int kPointsInARange = 12;
/// Shares of the value: within the first it is the same, and beyond the second it is another.
constexpr double kRounding = 2e-3;
constexpr double kPlainError = 6e-2;
constexpr double kNegligible = 1e-4;

struct Range {
  double least = 0;
  double most = 0;
  bool isNear = false;  ///< Near zero, where any approximation holds.
};

constexpr std::array<Range, 6> kRanges = {{{0.15, 0.9, true},
                                           {-0.9, -0.15, true},
                                           {-0.9, 0.9, true},
                                           {1.1, 8, false},
                                           {-8, -1.1, false},
                                           {-8, 8, false}}};

/// Spread evenly, and the same in every run: each variable steps by a root of its own.
double coordinateOf(int point, std::size_t variable, const Range& range) {
  const double stride = std::sqrt(std::numbers::pi * static_cast<double>(variable + 2));
  return range.least + (std::fmod(stride * (point + 1), 1.0) * (range.most - range.least));
}

struct Tally {
  int defined = 0;
  int same = 0;
  int other = 0;

  bool tells() const { return 2 * defined >= kPointsInARange; }
  bool differs() const { return tells() && 4 * other >= 3 * defined; }
};

/// `partners[i]` is the value's symbol for the formula's `variables[i]`.
Tally tallyOver(const Range& range, const Term& formula, const std::vector<Term>& variables,
                const Term& value, const std::vector<Term>& partners) {
  Tally tally;
  for (int point = 0; point < kPointsInARange; ++point) {
    std::map<Term, double> documented;
    std::map<Term, double> coded;
    for (std::size_t index = 0; index < variables.size(); ++index) {
      // A threshold or a scale is small and positive.
      const bool isScalar = partners[index].op() == expr::Op::Symbol &&
                            !partners[index].isSymbol(expr::SymbolKind::Name);
      documented[variables[index]] = coded[partners[index]] =
          coordinateOf(point, index, isScalar ? kRanges.front() : range);
    }
    const double expected = valueAt(formula, documented);
    if (std::isfinite(expected)) {
      const double error = std::abs(valueAt(value, coded) - expected);
      ++tally.defined;
      tally.same += error <= (kRounding * std::abs(expected)) + kNegligible ? 1 : 0;
      tally.other += error > (kPlainError * std::abs(expected)) + kNegligible ? 1 : 0;
    }
  }
  return tally;
}

/// A kernel has no cause to approximate it.
bool isPiecewiseRational(const Term& formula) {
  const Function* function =
      formula.op() == expr::Op::Call ? functionNamed(formula.name()) : nullptr;
  return (function == nullptr || contains(words().exactFunctions, function->name)) &&
         std::ranges::all_of(formula.operands(), isPiecewiseRational);
}

Fit fitWhenPaired(const Term& formula, const std::vector<Term>& variables, const Term& value,
                  const std::vector<Term>& partners) {
  bool agrees = true;
  bool tells = false;
  int telling = 0;
  int differing = 0;
  for (const Range& range : kRanges) {
    const Tally tally = tallyOver(range, formula, variables, value, partners);
    agrees = agrees && tally.same == tally.defined;
    tells = tells || tally.tells();
    if (tally.tells() && (range.isNear || telling == 0 || isPiecewiseRational(formula))) {
      ++telling;
      differing += tally.differs() ? 1 : 0;
    }
  }
  if (agrees && tells) {
    return Fit::Agreeing;
  }
  return differing == 0 ? Fit::Unclear : differing < telling ? Fit::HalfWay : Fit::Apart;
}

/// A variable that the value does not use gets no symbol.
std::optional<std::vector<Term>> partnersByName(const std::vector<Term>& variables,
                                                const std::vector<Term>& symbols) {
  std::vector<Term> partners(variables.size());
  for (const Term& symbol : symbols) {
    const auto same = std::ranges::find_if(
        variables, [&](const Term& variable) { return sameName(variable.name(), symbol.name()); });
    if (same == variables.end()) {
      return std::nullopt;
    }
    partners[static_cast<std::size_t>(same - variables.begin())] = symbol;
  }
  return partners;
}

}  // namespace

Fit fitOf(const Term& formula, const Term& value) {
  const std::vector<Term> variables = expr::symbolsOf(formula);
  std::vector<Term> symbols = expr::symbolsOf(value);
  if (const auto partners = partnersByName(variables, symbols)) {
    return fitWhenPaired(formula, variables, value, *partners);
  }
  if (symbols.size() != variables.size() || symbols.size() > kMostPermuted) {
    return Fit::Unclear;
  }
  Fit best = fitWhenPaired(formula, variables, value, symbols);
  while (best != Fit::Agreeing && std::ranges::next_permutation(symbols).found) {
    best = std::max(best, fitWhenPaired(formula, variables, value, symbols));
  }
  return best;
}

}  // namespace ascdrift::diff::maths
