#include "diff/maths/equations.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"
#include "diff/maths/functions.h"
#include "diff/maths/likeness.h"
#include "diff/maths/results.h"
#include "diff/names.h"
#include "diff/scopes.h"

namespace ascdrift::diff::maths {
namespace {

using expr::SymbolKind;
using expr::Term;
using graph::Claim;

constexpr std::size_t kMostEquations = 60;
constexpr std::size_t kMostEntriesFollowed = 64;
constexpr std::size_t kMostComparisons = 400;
constexpr int kDeepestDefinition = 6;
constexpr std::size_t kLongestShownValue = 160;

struct Equation {
  const Claim* claim = nullptr;
  /// With the other equations put in; then with the named numbers too, if that changes it.
  std::vector<Term> readings;
  bool isPart = false;  ///< Another equation uses it.
};

/// What all the entries of one dtype store.
struct DtypePath {
  std::vector<const graph::Entry*> entries;
  std::vector<Result> results;
};

/// A tiling field that the host works out from attributes alone stands for that work.
Term overAttributes(const graph::KernelGraph& code, const Term& value) {
  return expr::substitute(value, [&](const Term& symbol) -> std::optional<Term> {
    std::set<Term> sent;
    for (const graph::Tiling& tiling : code.tilings) {
      for (const graph::Definition& write : tiling.results) {
        if (symbol.isSymbol(SymbolKind::Field) && write.kind == graph::ValueKind::Field &&
            write.name == symbol.name()) {
          sent.insert(write.value);
        }
      }
    }
    const auto isAttribute = [](const Term& one) { return one.isSymbol(SymbolKind::Attribute); };
    const bool isPlain = sent.size() == 1 && isComputable(*sent.begin()) &&
                         sent.begin()->mentions(SymbolKind::Attribute) &&
                         std::ranges::all_of(expr::symbolsOf(*sent.begin()), isAttribute);
    return isPlain ? std::optional(*sent.begin()) : std::nullopt;
  });
}

class EquationCheck {
 public:
  EquationCheck(Context& context, const std::vector<const Claim*>& claims) : context_(context) {
    for (const graph::Entry* entry : context.entries()) {
      follow(*entry);
    }
    for (const Claim* claim : claims) {
      equations_.push_back({claim});
    }
    const auto isArgument = [&](const Term& symbol) {
      return arguments_.contains(nameKey(symbol.name()));
    };
    for (Equation& equation : equations_) {
      for (const bool withNumbers : {false, true}) {
        const Term reading =
            overArguments(expanded(*equation.claim, withNumbers, kDeepestDefinition));
        if (isComputable(reading) && reading.mentions(SymbolKind::Name) &&
            !contains(equation.readings, reading)) {
          equation.readings.push_back(reading);
        }
      }
      // In a folder of several kernels, the input of one may be named like the output of another.
      const Term& written = equation.claim->value;
      if (!equation.readings.empty() && !contains(equation.readings, written) &&
          isComputable(written) && std::ranges::all_of(expr::symbolsOf(written), isArgument)) {
        equation.readings.push_back(written);
      }
    }
  }

  void run() {
    for (const Equation& equation : equations_) {
      const Result* same = nullptr;
      for (const auto& [dtypes, path] : paths_) {
        same = same != nullptr ? same : agreeingIn(path, equation);
      }
      if (same != nullptr) {
        context_.confirm(*equation.claim, same->place);
      }
      for (const auto& [dtypes, path] : paths_) {
        if (const Result* other = contradictionIn(path, equation, same)) {
          report(*equation.claim, *other);
          break;
        }
      }
    }
  }

 private:
  void follow(const graph::Entry& entry) {
    DtypePath& path = paths_[dtypesOf(entry)];
    path.entries.push_back(&entry);
    const bool isRead = entry.complete && ++followed_ <= kMostEntriesFollowed;
    for (Result& result : isRead ? resultsOf(entry) : std::vector<Result>(1)) {
      result.value = overAttributes(context_.code(), result.value);
      outputs_.insert(result.output);
      if (std::ranges::none_of(path.results, [&](const Result& known) {
            return known.output == result.output && known.value == result.value;
          })) {
        path.results.push_back(std::move(result));
      }
    }
    for (const graph::Buffer& buffer : entry.buffers) {
      arguments_.insert(nameKey(buffer.parameter));
    }
  }

  bool isInput(const std::string& name) const {
    return arguments_.contains(nameKey(name)) &&
           std::ranges::none_of(outputs_, [&](const auto& one) { return sameName(one, name); });
  }

  /// Marks the equations that it puts in. A name with two definitions has no known value.
  Term expanded(const Claim& claim, bool withNumbers, int depth) {
    return expr::substitute(claim.value, [&](const Term& symbol) -> std::optional<Term> {
      std::vector<const Claim*> definitions;
      for (Equation& other : equations_) {
        if (other.claim->subject == symbol.name() && symbol.name() != claim.subject &&
            other.claim->range.file == claim.range.file &&
            (other.claim->value.asReal() ? withNumbers : !isInput(symbol.name()))) {
          other.isPart = true;
          definitions.push_back(other.claim);
        }
      }
      if (definitions.empty() || (withNumbers && isInput(symbol.name()))) {
        return std::nullopt;
      }
      const bool isClear = definitions.front()->quote == definitions.back()->quote && depth > 0 &&
                           ++expansions_ <= kMostComparisons;
      return isClear ? expanded(*definitions.back(), withNumbers, depth - 1) : Term();
    });
  }

  /// A framework's names for the first and the second of two inputs.
  Term overArguments(const Term& formula) const {
    std::vector<std::string> inputs;
    for (const graph::Interface& declared : context_.code().interfaces) {
      for (const graph::Parameter& parameter : declared.parameters) {
        if (&declared == &context_.code().interfaces.front() &&
            parameter.direction == graph::Direction::Input) {
          inputs.push_back(parameter.name);
        }
      }
    }
    const std::vector<std::string>& names = words().orderedNames;
    const auto isUsed = [&](const std::string& name) {
      return !isInput(name) &&
             contains(expr::symbolsOf(formula), expr::symbol(SymbolKind::Name, name));
    };
    if (inputs.size() != names.size() || !std::ranges::all_of(names, isUsed)) {
      return formula;
    }
    return expr::substitute(formula, [&](const Term& symbol) {
      const auto at =
          static_cast<std::size_t>(std::ranges::find(names, symbol.name()) - names.begin());
      return at < names.size() ? expr::symbol(SymbolKind::Name, inputs[at]) : symbol;
    });
  }

  Fit fit(const Term& reading, const Term& value) {
    const auto [known, isNew] = fits_.try_emplace({reading, value}, Fit::Unclear);
    if (isNew && !value.isUnknown() && fits_.size() <= kMostComparisons) {
      known->second = fitOf(reading, value);
    }
    return known->second;
  }

  bool agrees(const Equation& equation, const Result& result) {
    return std::ranges::any_of(equation.readings, [&](const Term& reading) {
      return fit(reading, result.value) == Fit::Agreeing;
    });
  }

  const Result* agreeingIn(const DtypePath& path, const Equation& equation) {
    const auto same = std::ranges::find_if(
        path.results, [&](const Result& result) { return agrees(equation, result); });
    return same == path.results.end() ? nullptr : &*same;
  }

  /// Whether the formula and the value are over the same things, so that a difference is drift.
  bool isComparable(const Term& reading, const Term& value) const {
    const std::vector<Term> variables = expr::symbolsOf(reading);
    const std::vector<Term> symbols = expr::symbolsOf(value);
    const auto count = [&](SymbolKind kind) {
      return std::ranges::count_if(symbols, [&](const Term& one) { return one.isSymbol(kind); });
    };
    const bool takesAliases = std::ranges::none_of(words().gradientWords, [&](const auto& word) {
      return hasSubstring(toLower(context_.inputs().op.name), word);
    });
    const auto inputs = std::ranges::count_if(variables, [&](const Term& variable) {
      return isInput(variable.name()) || (takesAliases && variables.size() == symbols.size() &&
                                          contains(words().inputNames, nameKey(variable.name())));
    });
    const auto attributes = count(SymbolKind::Attribute);
    return count(SymbolKind::Name) + attributes == std::ssize(symbols) &&
           symbols.size() <= variables.size() && inputs + attributes == std::ssize(variables);
  }

  bool isOfOutput(const Equation& equation, const Result& result) const {
    return outputs_.size() == 1 || result.output.empty() ||
           matchNames(equation.claim->subject, result.output) != NameMatch::None;
  }

  /// Another equation for the whole result, as against a part, a number or a remark.
  static bool isRival(const Equation& other, const Claim& claim) {
    return !other.isPart && !other.claim->value.asReal() && other.claim->quote != claim.quote;
  }

  /// A result that no equation explains, where every result is known and none is this equation's.
  const Result* contradictionIn(const DtypePath& path, const Equation& equation,
                                const Result* metElsewhere) {
    const Claim& claim = *equation.claim;
    const bool isMetElsewhere = metElsewhere != nullptr;
    const auto isBuilt = [&](const auto* entry) { return isBuiltFor(*entry, claim.scope); };
    if (claim.tentative || equation.isPart || std::ranges::none_of(path.entries, isBuilt) ||
        !claim.scope.variants.empty()) {
      return nullptr;
    }
    std::vector<const Equation*> rivals;
    bool isSole = claim.scope.when.empty();
    for (const Equation& other : equations_) {
      if (!isMetElsewhere && isRival(other, claim)) {
        rivals.push_back(&other);
        isSole = isSole && !equation.readings.empty() &&
                 agrees(other, {.value = equation.readings.front()});
      }
    }
    const Fit closest = isSole || isMetElsewhere ? Fit::HalfWay : Fit::Apart;
    const Result* unexplained = nullptr;
    for (const Result& result : path.results) {
      if (!isOfOutput(equation, result)) {
        continue;
      }
      if (result.value.isUnknown() || agrees(equation, result)) {
        return nullptr;
      }
      if (std::ranges::any_of(equations_,
                              [&](const Equation& other) { return agrees(other, result); })) {
        continue;
      }
      const auto isOther = [&](const Term& reading) {
        const bool isLikeTheMet =
            isMetElsewhere && expr::symbolsOf(metElsewhere->value) == expr::symbolsOf(result.value);
        return (isLikeTheMet || isComparable(reading, result.value)) &&
               fit(reading, result.value) <= closest;
      };
      // A rival that cannot be compared may be the very formula of this value.
      const auto isOpen = [&](const Equation* rival) {
        return std::ranges::none_of(rival->readings, [&](const Term& reading) {
          return isComparable(reading, result.value);
        });
      };
      if (std::ranges::none_of(equation.readings, isOther) || std::ranges::any_of(rivals, isOpen)) {
        return nullptr;
      }
      unexplained = &result;
    }
    return unexplained;
  }

  void report(const Claim& claim, const Result& result) {
    context_.report(
        {.message = "other-result",
         .claim = &claim,
         .anchor = "formula of " + result.output,
         .expected = claim.quote,
         .actual = "other-result",
         .code = result.place,
         .arguments = {{"output", result.output},
                       {"coded", shorten(expr::toString(result.value), kLongestShownValue)}},
         .cause = "formula"});
  }

  Context& context_;
  std::vector<Equation> equations_;
  std::map<std::vector<std::string>, DtypePath> paths_;
  std::set<std::string> arguments_;
  std::set<std::string> outputs_;
  std::map<std::pair<Term, Term>, Fit> fits_;
  std::size_t followed_ = 0;
  std::size_t expansions_ = 0;
};

}  // namespace

bool isEquation(const Claim& claim) {
  return claim.rule == "pseudocode" && claim.form == graph::Form::Formula &&
         std::holds_alternative<std::monostate>(claim.detail);
}

void answerEquations(Context& context) {
  std::vector<const Claim*> claims = context.claims("pseudocode");
  std::erase_if(claims, [](const Claim* claim) { return !isEquation(*claim); });
  const auto isWorkable = [](const Claim* claim) {
    return isComputable(claim->value) && claim->value.mentions(SymbolKind::Name);
  };
  if (claims.size() <= kMostEquations && std::ranges::any_of(claims, isWorkable)) {
    EquationCheck(context, claims).run();
  }
}

}  // namespace ascdrift::diff::maths
