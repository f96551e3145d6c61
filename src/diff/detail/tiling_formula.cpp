#include <algorithm>
#include <optional>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/values/formulas.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling_formula {
namespace {

using expr::Answer;
using values::FormulaMatch;
using values::Site;

/// A name with more assignments than this is a common word, not one value.
constexpr std::size_t kMostAssignments = 24;

/// One of each assignment, however often it runs. A tiling's result only repeats them.
std::vector<Site> assignmentsOf(Context& context, const graph::Claim& claim) {
  std::vector<Site> sites = context.shared<values::Definitions>().meantBy(claim.subject);
  const bool onlyResults =
      std::all_of(sites.begin(), sites.end(), [](const Site& site) { return site.isResult; });
  std::set<std::tuple<SourceRange, graph::ValueKind, std::size_t>> seen;
  std::erase_if(sites, [&](const Site& site) {
    const std::size_t variant = site.tiling != nullptr ? site->value.hash() : 0;
    return (site.isResult && !onlyResults) || !values::appliesTo(site, claim.scope) ||
           !seen.emplace(site->range, site->kind, variant).second;
  });
  return sites;
}

/// `member = tiling.member` hands a value on, and says nothing of how it is computed.
bool handsOn(const Site& site) {
  if (site->value.isSymbol(expr::SymbolKind::Field)) {
    return true;
  }
  return site->asWritten.isSymbol(expr::SymbolKind::Name) &&
         values::variableKey(site->asWritten.name()) == values::variableKey(site->name);
}

void answerWithoutAssignment(Context& context, const graph::Claim& claim) {
  const auto& identifiers = context.shared<values::Identifiers>();
  const std::vector<expr::Term> names = expr::symbolsOf(claim.value);
  const bool aboutCode = identifiers.find(claim.subject) != nullptr ||
                         std::all_of(names.begin(), names.end(), [&](const expr::Term& name) {
                           return identifiers.find(name.name()) != nullptr;
                         });
  if ((!aboutCode || wordsOf(claim.subject).size() == 1) && claim.form != graph::Form::Yaml) {
    context.dismiss(claim);
  } else if (const graph::Gap* gap = values::gapInCode(context, claim.subject)) {
    context.cannotVerify(claim, *gap);
  } else {
    context.cannotVerify(claim, bilingual("the code that was read assigns nothing to `{}`",
                                          "已读取的代码没有给 `{}` 赋值", claim.subject));
  }
}

/// A gap in the assignment's own tiling or file, which could hide another assignment.
const graph::Gap* gapAround(const Context& context, const Site& site) {
  if (site.tiling != nullptr) {
    return site.tiling->complete ? nullptr : context.gapHiding(graph::GapArea::Tiling, site->name);
  }
  const graph::Gap* gap = context.gapHiding(graph::GapArea::Kernel, site->name);
  return gap != nullptr && gap->range.file == site->range.file ? gap : nullptr;
}

void reportDifference(Context& context, const graph::Claim& claim, const Site& site,
                      const FormulaMatch& match) {
  const expr::Comparison& comparison = match.comparison;
  context.report({.message = comparison.witness.empty() ? "differs" : "differs-for",
                  .claim = &claim,
                  .expected = values::shown(claim.value),
                  .actual = values::shown(expr::normalForm(site->value)),
                  .code = site->range,
                  .arguments = {{"code", values::shown(match.code)},
                                {"witness", expr::toString(comparison.witness)},
                                {"designed", values::shown(comparison.left)},
                                {"coded", values::shown(comparison.right)}},
                  .cause = "value:" + values::variableKey(claim.subject)});
}

void checkFormula(Context& context, const graph::Claim& claim) {
  const std::vector<Site> sites = assignmentsOf(context, claim);
  if (sites.empty()) {
    return answerWithoutAssignment(context, claim);
  }

  // An operator's mathematics is written in letters, which large kernels assign a hundred times.
  if (claim.tentative && sites.size() > kMostAssignments) {
    return context.dismiss(claim);
  }
  std::optional<std::pair<Site, FormulaMatch>> closest;
  const auto rank = [](const Site& site, const FormulaMatch& match) {
    return std::tuple(!handsOn(site), match.likeness, !values::isConstant(site->value),
                      match.comparison.same == Answer::Unsettled);
  };
  for (std::size_t index = 0; index < std::min(sites.size(), kMostAssignments); ++index) {
    const Site& site = sites[index];
    FormulaMatch match = values::matchFormula(context, claim, site);
    if (match.comparison.same == Answer::Yes) {
      return context.confirm(claim, site->range);
    }
    if (!closest || rank(site, match) > rank(closest->first, closest->second)) {
      closest = {site, std::move(match)};
    }
  }
  const auto& [site, match] = *closest;
  const graph::Gap* gap = gapAround(context, site);
  if (!match.unresolved.empty()) {
    context.cannotVerify(claim, bilingual("the code has no value named `{}`",
                                          "代码中没有名为 `{}` 的值", match.unresolved.front()));
  } else if (match.comparison.same == Answer::Unsettled || handsOn(site) ||
             sites.size() > kMostAssignments) {
    context.cannotVerify(claim, {"the two formulas could be shown neither equal nor different",
                                 "无法判定两个公式是否等价"});
  } else if (gap != nullptr) {
    context.cannotVerify(claim, *gap);
  } else {
    // Words that use the very names of a tiling's assignment are about that assignment.
    const bool isAboutIt = site.tiling != nullptr && match.likeness >= 0.5 &&
                           wordsOf(claim.subject).size() > 1 && !claim.value.operands().empty();
    reportDifference(context, isAboutIt ? *values::firm(context, &claim) : claim, site, match);
  }
}

}  // namespace

void check(Context& context) {
  for (const graph::Claim* claim : context.claims("tiling-formula")) {
    if (claim->value.hasUnknown()) {
      context.cannotVerify(*claim, {"the formula could not be read", "无法解析该公式"});
    } else {
      checkFormula(context, *claim);
    }
  }
}

}  // namespace ascdrift::diff::tiling_formula
