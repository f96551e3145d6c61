#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/values/conditions.h"
#include "diff/values/definitions.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::constant_value {
namespace {

using expr::Op;
using expr::Term;
using graph::ValueKind;
using values::Site;

/// A fraction is right if the code's value rounds to the digits that were written.
bool roundsTo(double coded, double written) {
  const std::string digits = fmt::format("{}", written);
  const std::size_t point = digits.find('.');
  const bool plain = point != std::string::npos && !hasSubstring(digits, "e");
  const double halfStep = plain ? 0.5 * std::pow(0.1, digits.size() - point - 1) : 0;
  const double slack = std::clamp(halfStep, std::abs(written) * 1e-6, std::abs(written) * 0.01);
  return std::abs(coded - written) <= slack;
}

bool isSame(const Term& stated, const Term& coded) {
  if (stated.asInteger() && coded.asInteger()) {
    // A 32-bit mask may be written as unsigned on one side.
    return stated == coded || *stated.asInteger() == static_cast<std::uint32_t>(*coded.asInteger());
  }
  if (stated.asReal() && coded.asReal()) {
    return roundsTo(*coded.asReal(), *stated.asReal());
  }
  if (stated.op() == Op::Call && coded.op() == Op::Call) {
    return std::equal(stated.operands().begin(), stated.operands().end(), coded.operands().begin(),
                      coded.operands().end(), isSame);
  }
  return coded.isWord() && stated.operands().empty() &&
         sameName(values::lastPart(stated.name()), coded.name());
}

/// Whether the value is, or may be, the stated one. A length that is lowered for small inputs
/// still has its documented value.
bool canBe(const Term& coded, const Term& stated) {
  const auto parts = coded.operands();
  if (coded.op() == Op::Ite) {
    return canBe(parts[1], stated) || canBe(parts[2], stated);
  }
  if (coded.op() == Op::Min) {
    return canBe(parts[0], stated) || canBe(parts[1], stated);
  }
  return isSame(stated, coded);
}

/// The values that it can have, if they are all fixed and of the kind that was stated.
std::vector<Term> fixedValuesOf(const Term& coded, const Term& stated) {
  if (coded.op() == Op::Call && stated.op() == Op::Call) {
    const auto parts = coded.operands();
    const bool comparable = parts.size() == stated.operands().size() &&
                            std::all_of(parts.begin(), parts.end(), values::isConstant);
    return comparable ? std::vector{coded} : std::vector<Term>{};
  }
  std::vector<Term> constants = values::constantsOf(coded);
  const bool sameKind = std::all_of(constants.begin(), constants.end(), [&](const Term& value) {
    return value.isWord() ? stated.isWord() : stated.asReal().has_value();
  });
  return sameKind ? constants : std::vector<Term>{};
}

bool isDeclaredConstant(const Site& site) {
  return site->kind == ValueKind::Constant || site->kind == ValueKind::Macro ||
         site->kind == ValueKind::TemplateArgument || site->kind == ValueKind::Alias;
}

class ConstantCheck {
 public:
  explicit ConstantCheck(Context& context)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        claims_(context.claims("constant-value")) {}

  void run() {
    std::vector<const graph::Claim*> open;
    for (const graph::Claim* claim : claims_) {
      if (const auto place = placeOfValue(*claim)) {
        context_.confirm(*claim, *place);
        confirmed_.insert(values::variableKey(claim->subject));
        rightLines_.emplace(claim->range.file, claim->range.line);
      } else {
        open.push_back(claim);
      }
    }
    for (const graph::Claim* claim : open) {
      judge(*claim);
    }
  }

 private:
  Term statedValue(const graph::Claim& claim) const {
    return expr::substitute(
        claim.value, [&](const Term& symbol) { return definitions_.constantNamed(symbol.name()); });
  }

  std::vector<Site> sitesOf(const graph::Claim& claim) const {
    std::vector<Site> sites = definitions_.meantBy(claim.subject);
    // `n` in a sentence is the constant `N`, whatever locals are called `n`.
    if (std::none_of(sites.begin(), sites.end(), isDeclaredConstant)) {
      for (const Site& site : definitions_.named(claim.subject)) {
        if (values::isConstant(site->value)) {
          sites.push_back(site);
        }
      }
    }
    std::erase_if(sites, [&](const Site& site) { return !values::appliesTo(site, claim.scope); });
    return sites;
  }

  std::optional<SourceRange> placeOfValue(const graph::Claim& claim) const {
    const Term stated = statedValue(claim);
    const std::vector<Site> sites = sitesOf(claim);
    for (const Site& site : sites) {
      if (canBe(values::withinScope(definitions_.valueOf(site), claim.scope), stated)) {
        return site->range;
      }
    }
    // A helper's `N` is its own, and no reason to look no further.
    const auto settles = [&](const Site& site) {
      return values::isConstant(site->value) && !isHelpersLetter(site);
    };
    if (std::any_of(sites.begin(), sites.end(), settles)) {
      return std::nullopt;
    }
    if (const auto place = placeOfMember(claim, stated)) {
      return place;
    }
    return placeOfLongerName(claim, stated);
  }

  bool isHelpersLetter(const Site& site) const {
    const auto& declarations = context_.code().declarations;
    const auto& entries = context_.code().entries;
    const auto isScope = [&](const auto& named) {
      return named.name == values::lastPart(site->scope);
    };
    const auto isFunction = [&](const graph::Declaration& declared) {
      return declared.kind == graph::NameKind::Function && declared.name != declared.owner &&
             isScope(declared);
    };
    return site->name.size() <= 2 && site->side == graph::Side::Kernel &&
           std::none_of(entries.begin(), entries.end(), isScope) &&
           std::any_of(declarations.begin(), declarations.end(), isFunction);
  }

  /// `FLAG=1`, as it would be given to the build; in `FLAG=1|2` the 1 is only the first choice.
  static bool isWrittenAsOption(const graph::Claim& claim) {
    const std::string option = claim.subject + "=" + values::shown(claim.value);
    return hasSubstring(claim.quote, option) && !hasSubstring(claim.quote, option + "|");
  }

  /// A member of an API's parameter struct.
  std::optional<SourceRange> placeOfMember(const graph::Claim& claim, const Term& stated) const {
    std::optional<SourceRange> place;
    if (!context_.code().identifiers.contains(claim.subject)) {
      return place;
    }
    for (const graph::Entry* entry : context_.entries(claim.scope)) {
      graph::forEachDistinctOperation(
          entry->body, [&](const graph::Step& step, const graph::Operation& call, const auto&) {
            for (const graph::Operand& operand : call.operands) {
              const auto member = operand.members.find(claim.subject);
              if (!place && member != operand.members.end() && canBe(member->second, stated)) {
                place = step.range;
              }
            }
          });
    }
    return place;
  }

  /// `K = 6` for `K_UNFOLD`, `TILE_LEN = 2048` for `POLAR_TILE_LEN`.
  std::optional<SourceRange> placeOfLongerName(const graph::Claim& claim,
                                               const Term& stated) const {
    const std::vector<std::string> words = wordsOf(claim.subject);
    if (words.empty() || std::abs(stated.asReal().value_or(0)) <= 2) {
      return std::nullopt;
    }
    for (const Site& site : definitions_.all()) {
      if (!isDeclaredConstant(site) || !isSame(stated, site->value)) {
        continue;
      }
      const std::vector<std::string> own = wordsOf(site->name);
      if (std::search(own.begin(), own.end(), words.begin(), words.end()) != own.end() ||
          matchNames(claim.subject, site->name) != NameMatch::None) {
        return site->range;
      }
    }
    return std::nullopt;
  }

  /// Whether the words give one of several settings or an example, and not the code's value.
  bool isOneSetting(const graph::Claim& claim, const std::vector<Site>& sites) const {
    if (claim.form == graph::Form::Yaml) {
      return false;
    }
    if (values::quotesListedWord(claim.quote, "quote.other-setting") ||
        (sites.front()->kind == ValueKind::Macro && isWrittenAsOption(claim))) {
      return true;
    }
    if (values::quotesListedWord(claim.quote, "quote.default")) {
      return false;
    }
    if (!claim.scope.when.empty() || !context_.understands(claim.scope)) {
      return true;
    }
    if (!confirmed_.contains(values::variableKey(claim.subject))) {
      return false;
    }
    const bool fixed = std::all_of(sites.begin(), sites.end(), [](const Site& site) {
      return site->kind == ValueKind::Constant;
    });
    return claim.tentative || !fixed;
  }

  void judge(const graph::Claim& claim) {
    std::vector<Site> sites = sitesOf(claim);
    std::erase_if(sites, [&](const Site& site) { return isHelpersLetter(site); });
    if (std::any_of(sites.begin(), sites.end(), isDeclaredConstant)) {
      std::erase_if(sites, [](const Site& site) { return !isDeclaredConstant(site); });
    }
    if (sites.empty()) {
      return judgeUndefined(claim);
    }
    const Term stated = statedValue(claim);
    std::vector<Term> coded;
    for (const Site& site : sites) {
      const auto fixed =
          fixedValuesOf(values::withinScope(definitions_.valueOf(site), claim.scope), stated);
      if (fixed.empty()) {
        return judgeVariable(claim);
      }
      coded.insert(coded.end(), fixed.begin(), fixed.end());
    }
    sortUnique(coded);
    if (isOneSetting(claim, sites)) {
      return context_.cannotVerify(
          claim, {"it seems to be one setting among several", "这似乎只是多种取值中的一种"});
    }
    const graph::Gap* gap = values::gapInCode(context_, claim.subject);
    if (gap != nullptr && sites.front()->kind != ValueKind::Constant &&
        sites.front()->kind != ValueKind::Macro) {
      return context_.cannotVerify(claim, *gap);
    }
    // The exact name of a constant can hardly be about something else; a letter, only if the
    // values beside it are the code's.
    const bool isAboutIt = (sites.front()->kind == ValueKind::Constant ||
                            values::quotesListedWord(claim.quote, "quote.default")) &&
                           sites.front()->name == claim.subject &&
                           (wordsOf(claim.subject).size() > 1 ||
                            rightLines_.contains({claim.range.file, claim.range.line}));
    reportOtherValue(isAboutIt ? *values::firm(context_, &claim) : claim, sites, coded);
  }

  /// A value of a variable may name one of the cases that the code tells apart.
  void judgeVariable(const graph::Claim& claim) {
    const Term isCase =
        expr::binary(Op::Eq, expr::symbol(expr::SymbolKind::Name, claim.subject), claim.value);
    const values::ConditionMatch match = context_.shared<values::Conditions>().match(isCase);
    if (match.test == nullptr || match.test->rejects || wordsOf(claim.subject).size() < 2) {
      return context_.cannotVerify(claim, bilingual("`{}` is no constant in the code",
                                                    "`{}` 在代码中不是常量", claim.subject));
    }
    graph::Claim scenario = claim;
    scenario.rule = "scenario-branch";
    context_.dismiss(claim);
    context_.confirm(context_.derive(std::move(scenario)), match.test->range);
  }

  void reportOtherValue(const graph::Claim& claim, const std::vector<Site>& sites,
                        const std::vector<Term>& coded) {
    Drift drift{.message = "differs",
                .claim = &claim,
                .expected = values::shown(claim.value),
                .actual = values::shown(coded),
                .code = sites.front()->range,
                .cause = countsBuffers(claim.subject)
                             ? "buffer-count"
                             : "value:" + values::variableKey(claim.subject)};
    for (const Site& site : sites) {
      drift.related.push_back(site->range);
    }
    if (coded.size() == 1 && values::isConstant(coded[0]) && claim.valueRange.known()) {
      drift.edits.push_back({claim.valueRange, drift.actual});
    }
    context_.report(std::move(drift));
  }

  static bool countsBuffers(const std::string& name) {
    return matchNames(name, "bufferNum") != NameMatch::None;
  }

  void judgeUndefined(const graph::Claim& claim) {
    const bool inCode = context_.shared<values::Identifiers>().find(claim.subject) != nullptr;
    if (const graph::Gap* gap = values::gapInCode(context_, claim.subject)) {
      context_.cannotVerify(claim, *gap);
    } else if (claim.form == graph::Form::Yaml && !inCode) {
      context_.report({.message = "missing",
                       .kind = result::FindingKind::Missing,
                       .claim = &claim,
                       .expected = values::shown(claim.value)});
    } else {
      context_.cannotVerify(claim, bilingual("the code gives no value to `{}`",
                                             "代码没有给 `{}` 赋值", claim.subject));
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  std::vector<const graph::Claim*> claims_;
  std::set<std::string> confirmed_;
  std::set<std::pair<FileName, std::uint32_t>> rightLines_;
};

}  // namespace

void check(Context& context) { ConstantCheck(context).run(); }

}  // namespace ascdrift::diff::constant_value
