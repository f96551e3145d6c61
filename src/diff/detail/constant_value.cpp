#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/conditions.h"
#include "diff/values/fixed_values.h"
#include "diff/values/mentions.h"
#include "diff/values/spelling.h"
#include "diff/values/unnamed_numbers.h"
#include "diff/values/words.h"

namespace ascdrift::diff::constant_value {
namespace {

using expr::Op;
using expr::Term;
using graph::ValueKind;
using values::canBe;
using values::isDeclaredConstant;
using values::isWrittenAsMember;
using values::Site;

/// `FLAG=1`, as it would be given to the build; in `FLAG=1|2` the 1 is only the first choice.
bool isWrittenAsOption(const graph::Claim& claim) {
  const std::string option = claim.subject + "=" + values::shown(claim.value);
  return hasSubstring(claim.quote, option) && !hasSubstring(claim.quote, option + "|");
}

/// A worked example rounds, and may take the chip's memory to be a little smaller or larger.
bool isNear(const Term& stated, const Term& coded) {
  constexpr double kLargestRounding = 0.2;
  const double ours = stated.asReal().value_or(0);
  return std::abs(ours - coded.asReal().value_or(0)) <= kLargestRounding * ours;
}

class ConstantCheck {
 public:
  explicit ConstantCheck(Context& context)
      : context_(context), definitions_(context.shared<values::Definitions>()) {
    for (const graph::Declaration& declared : context.code().declarations) {
      if (declared.kind == graph::NameKind::Function && declared.name != declared.owner) {
        helpers_.insert(declared.name);
      }
    }
    for (const graph::Entry& entry : context.code().entries) {
      helpers_.erase(entry.name);
    }
    for (const graph::Tiling& tiling : context.code().tilings) {
      helpers_.erase(tiling.name);
    }
  }

  void run(const std::vector<const graph::Claim*>& claims) {
    std::vector<const graph::Claim*> open;
    for (const graph::Claim* claim : claims) {
      if (const auto place = placeOfValue(*claim)) {
        context_.confirm(*claim, *place);
        confirmed_.emplace(values::variableKey(claim->subject), &claim->scope);
        rightLines_.emplace(claim->range.file, claim->range.line);
        rightGroups_.insert(claim->group);
      } else if (claim->alternative) {
        context_.dismiss(*claim);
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

  Term codedValue(const Site& site, const graph::Claim& claim) const {
    return values::withinScope(values::withKnownFunctions(definitions_.valueOf(site)), claim.scope);
  }

  std::vector<Site> sitesOf(const graph::Claim& claim) const {
    std::vector<Site> sites = definitions_.meantBy(claim.subject);
    // `n` in a sentence is the constant `N`, whatever locals are called `n`.
    if (std::none_of(sites.begin(), sites.end(), isDeclaredConstant)) {
      for (const Site& site : definitions_.named(claim.subject)) {
        if (values::isConstant(site->value) && !site->value.isFalse()) {
          sites.push_back(site);
        }
      }
    }
    std::erase_if(sites, [&](const Site& site) {
      return !values::appliesTo(site, claim.scope) ||
             (values::isConstant(site->value) && values::isOverridden(definitions_, site));
    });
    return sites;
  }

  /// `K_STEP` for `K`, `MAX_TILE_LEN` for `tileLen`.
  std::vector<Site> constantsWithLongerName(const graph::Claim& claim) const {
    std::vector<Site> sites;
    const std::string start = toLower(claim.subject.substr(0, 2));
    for (const Site& site : definitions_.constants()) {
      const std::string& name = site->name;
      const bool meant = claim.subject.size() <= 2
                             ? name.starts_with(claim.subject + "_") ||
                                   name.ends_with("_" + toUpper(claim.subject)) ||
                                   name == "k" + toUpper(claim.subject)
                             : hasSubstring(toLower(name), start) &&
                                   (values::hasWordsOf(name, claim.subject) ||
                                    matchNames(claim.subject, name) != NameMatch::None);
      if (meant && !sameName(name, claim.subject) && !definitions_.valueOf(site).hasUnknown()) {
        sites.push_back(site);
      }
    }
    return sites;
  }

  std::optional<SourceRange> placeOfValue(const graph::Claim& claim) const {
    const Term stated = statedValue(claim);
    const auto placeAmong = [&](const std::vector<Site>& sites) -> std::optional<SourceRange> {
      const auto found = std::find_if(sites.begin(), sites.end(), [&](const Site& site) {
        const Term coded = codedValue(site, claim);
        return canBe(coded, stated) ||
               contains(values::fittedValuesOf(context_.code(), coded, claim.scope), stated);
      });
      return found == sites.end() ? std::nullopt : std::optional((*found)->range);
    };
    const std::vector<Site> sites = sitesOf(claim);
    // A helper's `N` is its own, and an argument has the value of one call or one build only.
    const auto settles = [&](const Site& site) {
      return values::isConstant(site->value) && !isHelpersLetter(site) &&
             (!isArgument(site) || (site->kind == ValueKind::Field && site.tiling != nullptr));
    };
    const bool handedIn = std::any_of(sites.begin(), sites.end(), [](const Site& site) {
      return site->kind == ValueKind::TemplateArgument;
    });
    std::optional<SourceRange> place = placeAmong(sites);
    if (place || claim.alternative ||
        (!handedIn && !isWrittenAsMember(claim) && !hasOtherStyle(claim, sites) &&
         std::any_of(sites.begin(), sites.end(), settles))) {
      return place;
    }
    place = placeOfDefault(claim, stated);
    place = place ? place : placeOfMember(claim, stated);
    const bool telling = std::abs(stated.asReal().value_or(3)) > 2 || stated.op() == Op::Real ||
                         wordsOf(claim.subject).size() > 1;
    const bool isCopyOfOne = std::any_of(sites.begin(), sites.end(), [&](const Site& site) {
      return !handedIn && isArgument(site) && values::isConstant(site->value);
    });
    return place || !telling || isCopyOfOne ? place : placeAmong(constantsWithLongerName(claim));
  }

  /// The document's `bufferNum` may be any of `BUFFER_NUM` and `BUFFER_NUM_FP32`.
  static bool hasOtherStyle(const graph::Claim& claim, const std::vector<Site>& sites) {
    return wordsOf(claim.subject).size() > 1 && std::ranges::none_of(sites, [&](const Site& site) {
             return values::lastPart(site->name).starts_with(claim.subject);
           });
  }

  static bool isArgument(const Site& site) {
    return site->kind == ValueKind::TemplateArgument ||
           (site->asWritten.isSymbol(expr::SymbolKind::Name) &&
            sameName(site->asWritten.name(), site->name));
  }

  bool isHelpersLetter(const Site& site) const {
    const bool passedIn =
        site->asWritten.isSymbol(expr::SymbolKind::Name) && site->name == toLower(site->name);
    return site->name.size() <= 2 && (passedIn || helpers_.contains(values::lastPart(site->scope)));
  }

  std::optional<SourceRange> placeOfDefault(const graph::Claim& claim, const Term& stated) const {
    for (const graph::Interface& declared : context_.code().interfaces) {
      for (const graph::Parameter& parameter : declared.parameters) {
        if (sameName(parameter.name, claim.subject) &&
            values::isStatedValue(stated, parameter.defaultValue)) {
          return parameter.range;
        }
      }
    }
    return std::nullopt;
  }

  /// A member of an API's parameter struct.
  std::optional<SourceRange> placeOfMember(const graph::Claim& claim, const Term& stated) const {
    std::optional<SourceRange> place;
    if (!context_.code().identifiers.contains(claim.subject) || claim.subject.size() <= 2) {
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

  /// `K = 32B` gives the size of a thing called K, and no value.
  static bool isSizeOfLetter(const graph::Claim& claim) {
    return claim.subject.size() == 1 &&
           hasSubstring(replaceAll(claim.quote, " ", ""),
                        claim.subject + "=" + values::shown(claim.value) + "B");
  }

  /// Whether the words give one of several settings or an example, and not the code's value.
  bool isOneSetting(const graph::Claim& claim, const std::vector<Site>& sites) const {
    if (claim.form == graph::Form::Yaml) {
      return false;
    }
    if (values::quotesListedWord(claim.quote, "quote.other-setting") || isSizeOfLetter(claim) ||
        (sites.front()->kind == ValueKind::Macro && isWrittenAsOption(claim))) {
      return true;
    }
    if (values::quotesListedWord(claim.quote, "quote.default")) {
      return false;
    }
    if (!claim.scope.when.empty() ||
        (!context_.understands(claim.scope) && !holdsForEveryVersion(claim))) {
      return true;
    }
    const auto [first, last] = confirmed_.equal_range(values::variableKey(claim.subject));
    if (std::none_of(first, last, [&](const auto& other) {
          return overlap(other.second->dtypes, claim.scope.dtypes);
        })) {
      return false;
    }
    const bool fixed = std::all_of(sites.begin(), sites.end(), [](const Site& site) {
      return site->kind == ValueKind::Constant && !isArgument(site);
    });
    return claim.tentative || !fixed;
  }

  /// What each version of a tutorial has, the one that was read has too.
  bool holdsForEveryVersion(const graph::Claim& claim) const {
    std::set<std::string> all;
    std::set<std::string> agreeing;
    for (const graph::Claim& other : context_.spec().claims) {
      all.insert(other.scope.variants.begin(), other.scope.variants.end());
      if (other.rule == claim.rule && other.subject == claim.subject &&
          other.value == claim.value) {
        agreeing.insert(other.scope.variants.begin(), other.scope.variants.end());
      }
    }
    return all.size() > 1 && agreeing == all;
  }

  bool standsBesideRightValue(const graph::Claim& claim) const {
    return rightLines_.contains({claim.range.file, claim.range.line}) ||
           (claim.group != 0 && rightGroups_.contains(claim.group));
  }

  /// The one constant that a name which the code lacks can mean.
  std::vector<Site> standInsOf(const graph::Claim& claim) const {
    std::vector<Site> sites = constantsWithLongerName(claim);
    const auto isRival = [&](const Site& site) {
      return site->name != sites.front()->name || site->kind == ValueKind::TemplateArgument ||
             context_.shared<values::Mentions>().has(site->name) ||
             values::hasListedWord(site->name, "qualifier") !=
                 values::hasListedWord(claim.subject, "qualifier");
    };
    const bool named =
        wordsOf(claim.subject).size() > 1 || (standsBesideRightValue(claim) && !sites.empty() &&
                                              sites.front()->name.starts_with(claim.subject + "_"));
    return named && std::none_of(sites.begin(), sites.end(), isRival) ? sites : std::vector<Site>{};
  }

  void judge(const graph::Claim& claim) {
    std::vector<Site> sites = sitesOf(claim);
    std::erase_if(sites, [&](const Site& site) {
      return isHelpersLetter(site) || (isDeclaredConstant(site) && site->value.hasUnknown()) ||
             (isWrittenAsMember(claim) && site->kind == ValueKind::Constant &&
              (site->scope.empty() || !hasSubstring(claim.quote, site->scope)));
    });
    const bool declared = std::any_of(sites.begin(), sites.end(), isDeclaredConstant);
    const bool onHost = std::any_of(sites.begin(), sites.end(),
                                    [](const Site& site) { return site.tiling != nullptr; });
    // The kernel's variable of that name holds what the host gave it.
    std::erase_if(sites, [&](const Site& site) {
      return declared ? !isDeclaredConstant(site) : onHost && site.tiling == nullptr;
    });
    sites = sites.empty() ? standInsOf(claim) : sites;
    if (sites.empty()) {
      return judgeUndefined(claim);
    }
    const Term stated = statedValue(claim);
    std::vector<Term> coded;
    for (const Site& site : sites) {
      const Term value = codedValue(site, claim);
      std::vector<Term> fixed = values::fixedValuesOf(value, stated);
      if (fixed.empty() && stated.asInteger()) {
        fixed = values::fittedValuesOf(context_.code(), value, claim.scope);
        if (std::ranges::any_of(fixed, [&](const Term& one) { return isNear(stated, one); })) {
          fixed.clear();
        }
      }
      if (fixed.empty()) {
        return judgeVariable(claim);
      }
      coded.insert(coded.end(), fixed.begin(), fixed.end());
    }
    sortUnique(coded);
    // A number as small as 1 confirms no name that is only like the code's.
    if (contains(coded, stated)) {
      return context_.cannotVerify(claim,
                                   bilingual("`{}` has that value, but may not be meant",
                                             "`{}` 取该值，但未必是文档所指", sites.front()->name));
    }
    if (isOneSetting(claim, sites)) {
      return context_.cannotVerify(
          claim, {"it seems to be one setting among several", "这似乎只是多种取值中的一种"});
    }
    const Site& first = sites.front();
    const graph::Gap* gap = values::gapInCode(context_, claim.subject);
    if (gap != nullptr && first->kind != ValueKind::Constant && first->kind != ValueKind::Macro) {
      return context_.cannotVerify(claim, *gap);
    }
    if (first->kind == ValueKind::Variable && values::isAssignedUnread(context_, first->name)) {
      return context_.cannotVerify(claim, values::whyUnread(claim.subject));
    }
    reportOtherValue(isAbout(claim, sites) ? *values::firm(context_, &claim) : claim, sites, coded);
  }

  /// The exact name of a constant can hardly be about something else; a letter, only if the values
  /// beside it are the code's. A variable is as good where an excerpt sets it, and the code only
  /// once.
  bool isAbout(const graph::Claim& claim, const std::vector<Site>& sites) const {
    const Site& first = sites.front();
    const bool isLetter = wordsOf(claim.subject).size() == 1;
    if (first->kind == ValueKind::Constant ||
        values::quotesListedWord(claim.quote, "quote.default")) {
      return isLetter ? standsBesideRightValue(claim) : first->name == claim.subject;
    }
    const auto isFirst = [&](const Site& site) {
      return site->range == first->range && !site->value.isFalse();
    };
    return claim.form == graph::Form::Code && first->kind == ValueKind::Variable && !isLetter &&
           first->name == claim.subject && first->scope != "main" && !isArgument(first) &&
           claim.scope.variants.empty() && !values::hasListedWord(claim.subject, "whole") &&
           (isWrittenAsMember(claim) || std::ranges::all_of(sites, isFirst));
  }

  bool hasRightValueNear(const graph::Claim& claim) const {
    constexpr std::uint32_t kNearLines = 6;
    const auto next = rightLines_.lower_bound(
        {claim.range.file, claim.range.line - std::min(claim.range.line, kNearLines)});
    return next != rightLines_.end() && next->first == claim.range.file &&
           next->second <= claim.range.line + kNearLines;
  }

  /// A value of a variable may name one of the cases that the code tells apart.
  void judgeVariable(const graph::Claim& claim) {
    const Term isCase = expr::binary(Op::Eq, values::nameTerm(claim.subject), claim.value);
    const values::ConditionMatch match = context_.shared<values::Conditions>().match(isCase);
    if (match.test == nullptr || match.test->rejects || claim.subject.size() <= 2) {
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
    const std::string_view name = values::lastPart(sites.front()->name);
    const bool countsBuffers = matchNames(claim.subject, "bufferNum") != NameMatch::None;
    Drift drift{
        .message = sameName(name, claim.subject) ? "differs" : "differs-as",
        .claim = &claim,
        .expected = values::shown(claim.value),
        .actual = values::shown(coded),
        .code = sites.front()->range,
        .arguments = {{"name", std::string(name)}},
        .cause = countsBuffers ? "buffer-count" : "value:" + values::variableKey(claim.subject)};
    for (const Site& site : sites) {
      drift.related.push_back(site->range);
    }
    if (coded.size() == 1 && values::isConstant(coded[0]) && claim.valueRange.known()) {
      drift.edits.push_back({claim.valueRange, drift.actual});
    }
    context_.report(std::move(drift));
  }

  void judgeUndefined(const graph::Claim& claim) {
    const bool inCode = context_.shared<values::Identifiers>().find(claim.subject) != nullptr;
    const graph::Gap* gap = values::gapInCode(context_, claim.subject);
    // A declaration is the code itself, where those around it are the code's.
    const bool isExcerpt = claim.form == graph::Form::Code && hasRightValueNear(claim) &&
                           wordsOf(claim.subject).size() > 1 &&
                           values::quotesListedWord(claim.quote, "quote.declaration") &&
                           constantsWithLongerName(claim).empty();
    if (inCode && gap == nullptr && claim.subject.size() > 2) {
      judgeVariable(claim);
    } else if (gap != nullptr) {
      context_.cannotVerify(claim, *gap);
    } else if ((claim.form == graph::Form::Yaml || isExcerpt) && !inCode) {
      context_.report({.message = "missing",
                       .kind = result::FindingKind::Missing,
                       .claim = &claim,
                       .expected = values::shown(claim.value),
                       .cause = "missing-constants"});
    } else {
      context_.cannotVerify(claim, bilingual("the code gives no value to `{}`",
                                             "代码没有给 `{}` 赋值", claim.subject));
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  std::set<std::string, std::less<>> helpers_;
  std::multimap<std::string, const graph::Scope*> confirmed_;
  std::set<std::pair<FileName, std::uint32_t>> rightLines_;
  std::set<std::uint32_t> rightGroups_;
};

}  // namespace

void check(Context& context) {
  std::vector<const graph::Claim*> named;
  std::vector<const graph::Claim*> unnamed;
  for (const graph::Claim* claim : context.claims("constant-value")) {
    (claim->owner.empty() ? named : unnamed).push_back(claim);
  }
  if (!named.empty()) {
    ConstantCheck(context).run(named);
  }
  values::checkUnnamedNumbers(context, unnamed);
}

}  // namespace ascdrift::diff::constant_value
