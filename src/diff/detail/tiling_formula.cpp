#include <algorithm>
#include <deque>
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
using expr::SymbolKind;
using expr::Term;
using values::FormulaMatch;
using values::FormulaPair;
using values::Site;

/// A name with more assignments than this is a common word, not one value.
constexpr std::size_t kMostAssignments = 24;
/// Of formulas and assignments that one audit holds against each other.
constexpr int kMostPairs = 1500;

/// `member = tiling.member` hands a value on, and says nothing of how it is computed.
bool handsOn(const Site& site) {
  return site->value.isSymbol(SymbolKind::Field) ||
         (site->asWritten.isSymbol(SymbolKind::Name) &&
          values::variableKey(site->asWritten.name()) == values::variableKey(site->name));
}

/// One of each assignment, however often it runs. A tiling's result counts where it joins several.
void dropRepeats(std::vector<Site>& sites, const graph::Scope& scope) {
  // The host's reading of a line knows what ran before it.
  std::stable_partition(sites.begin(), sites.end(),
                        [](const Site& site) { return site.tiling != nullptr; });
  std::set<SourceRange> onHost;
  std::set<std::tuple<SourceRange, graph::ValueKind, std::size_t>> seen;
  std::erase_if(sites, [&](const Site& site) {
    if (site.tiling != nullptr) {
      onHost.insert(site->range);
    }
    const bool varies = site.tiling != nullptr || values::isConstant(site->value);
    return !values::appliesTo(site, scope) ||
           (site.tiling == nullptr && onHost.contains(site->range)) ||
           !seen.emplace(site->range, site->kind, varies ? site->value.hash() : 0).second;
  });
}

class FormulaCheck {
 public:
  FormulaCheck(Context& context, const graph::Claim& claim, int& pairsLeft)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        claim_(claim),
        speller_(definitions_, claim.scope),
        pairsLeft_(pairsLeft) {}

  void run() {
    std::vector<Site> sites = isNamed() ? assignmentsOfSubject() : std::vector<Site>{};
    // An operator's mathematics is written in letters, which large kernels assign a hundred times.
    if (claim_.tentative && sites.size() > kMostAssignments) {
      return context_.dismiss(claim_);
    }
    const bool bySubject = !sites.empty();
    if (!bySubject) {
      sites = assignmentsOfSameNames();
    }
    for (const Site& site : sites) {
      if (pairs_.size() == kMostAssignments || --pairsLeft_ < 0) {
        return context_.cannotVerify(claim_,
                                     {"too many assignments could be meant", "可能对应的赋值过多"});
      }
      FormulaPair& pair = pairs_.emplace_back(context_, speller_, claim_, site);
      if (!bySubject && !isMeant(pair)) {
        pairs_.pop_back();
      } else if (pair.agrees()) {
        return confirm(site);
      }
    }
    bySubject ? judgeClosest() : judgeWithoutName();
  }

 private:
  bool isNamed() const { return claim_.owner != "unnamed"; }
  bool isUpdate() const {
    return contains(expr::symbolsOf(claim_.value), values::nameTerm(claim_.subject));
  }

  std::vector<Site> assignmentsOfSubject() const {
    std::vector<Site> sites = definitions_.meantBy(claim_.subject);
    std::erase_if(sites, [&](const Site& site) {
      return site->kind == graph::ValueKind::BlockDim && values::isWrittenAsMember(claim_);
    });
    // A value that is updated in place is a loop's own, and a name like it is something else.
    // Two letters, as in `sK`, fit too many names.
    if (sites.empty() && wordsOf(claim_.subject).size() > 1 && claim_.subject.size() > 2 &&
        !isUpdate()) {
      sites = definitions_.namedLoosely(claim_.subject);
    }
    dropRepeats(sites, claim_.scope);
    // What a special case assigns, such as 0 for an empty input, fits any formula there.
    const auto isSpecial = [&](const Site& site) {
      bool stated = expr::symbolsOf(claim_.value).empty();
      values::forEachPart(claim_.value,
                          [&](const Term& part) { stated = stated || part == site->value; });
      return !stated && values::isConstant(site->asWritten) && values::isConstant(site->value) &&
             (site->value.isFalse() || site->condition.mentions(SymbolKind::Shape));
    };
    if (!std::all_of(sites.begin(), sites.end(), isSpecial)) {
      std::erase_if(sites, isSpecial);
    }
    if (sites.size() <= kMostAssignments) {
      std::erase_if(sites,
                    [&](const Site& site) { return values::isOverridden(definitions_, site); });
    }
    return sites;
  }

  /// Where the code has no such name, the formula's own names must show which assignment is meant.
  std::vector<Site> assignmentsOfSameNames() const {
    std::vector<Site> sites;
    for (const Term& name : expr::symbolsOf(claim_.value)) {
      if (wordsOf(name.name()).size() > 1 && !claim_.value.operands().empty()) {
        const std::vector<Site>& users = definitions_.readersOf(name.name());
        sites.insert(sites.end(), users.begin(), users.end());
      }
    }
    std::erase_if(sites, [](const Site& site) { return site->asWritten.operands().empty(); });
    dropRepeats(sites, claim_.scope);
    sites.resize(std::min(sites.size(), kMostAssignments));
    return sites;
  }

  bool isMeant(const FormulaPair& pair) const {
    return pair.boundNames() >= 2 || (pair.allBound() && claim_.value.treeSize() > 3);
  }

  void confirm(const Site& site) {
    // `TOTAL = ROWS * COLS` gives a constant, however it is written.
    const bool isConstant = values::isDeclaredConstant(site) && values::isConstant(site->value) &&
                            claim_.subject == toUpper(claim_.subject) &&
                            claim_.form != graph::Form::Yaml;
    if (isNamed() && !isConstant) {
      return context_.confirm(claim_, site->range);
    }
    graph::Claim named = claim_;
    named.subject = isNamed() ? claim_.subject : values::lastPart(site->name);
    named.rule = isNamed() ? "constant-value" : claim_.rule;
    context_.dismiss(claim_);
    context_.confirm(context_.derive(std::move(named)), site->range);
  }

  /// Only a ceiling that has become a floor is sure to be the same computation gone wrong.
  void judgeWithoutName() {
    bool roundsUp = false;
    values::forEachPart(claim_.value, [&](const Term& part) {
      roundsUp = roundsUp || part.op() == expr::Op::CeilDiv;
    });
    for (FormulaPair& pair : pairs_) {
      const FormulaMatch match = roundsUp && pair.allBound() && pair.site().tiling != nullptr
                                     ? pair.difference()
                                     : FormulaMatch{};
      if (match.onlyRounding && match.comparison.same == Answer::No &&
          values::gapInCode(context_) == nullptr) {
        graph::Claim named = claim_;
        named.subject = isNamed() ? claim_.subject : values::lastPart(pair.site()->name);
        named.tentative = false;
        context_.dismiss(claim_);
        return report(context_.derive(std::move(named)), pair.site(), match);
      }
    }
    const auto& identifiers = context_.shared<values::Identifiers>();
    const std::vector<Term> names = expr::symbolsOf(claim_.value);
    const bool aboutCode = identifiers.find(claim_.subject) != nullptr ||
                           std::all_of(names.begin(), names.end(), [&](const Term& name) {
                             return identifiers.find(name.name()) != nullptr;
                           });
    if ((!aboutCode || wordsOf(claim_.subject).size() == 1) && claim_.form != graph::Form::Yaml) {
      context_.dismiss(claim_);
    } else if (const graph::Gap* gap = values::gapInCode(context_, claim_.subject)) {
      context_.cannotVerify(claim_, *gap);
    } else {
      context_.cannotVerify(claim_, bilingual("the code that was read assigns nothing to `{}`",
                                              "已读取的代码没有给 `{}` 赋值", claim_.subject));
    }
  }

  /// A gap in the assignment's own tiling or file, which could hide another assignment.
  const graph::Gap* gapAround(const Site& site) const {
    if (site.tiling != nullptr) {
      return site.tiling->complete ? nullptr
                                   : context_.gapHiding(graph::GapArea::Tiling, site->name);
    }
    const graph::Gap* gap = context_.gapHiding(graph::GapArea::Kernel, site->name);
    return gap != nullptr && gap->range.file == site->range.file ? gap : nullptr;
  }

  /// A number stands where the formula should, in a tiling that other inputs do change.
  bool isFixed(const Site& site) const {
    const auto isLiteral = [](const FormulaPair& pair) {
      return pair.site().tiling == nullptr ? handsOn(pair.site())
                                           : pair.site()->value.asInteger().has_value();
    };
    const auto followsShape = [](const graph::Definition& result) {
      return result.value.mentions(SymbolKind::Shape);
    };
    return site.tiling != nullptr && site->asWritten.operands().empty() &&
           !claim_.value.operands().empty() && !claim_.tentative &&
           std::all_of(pairs_.begin(), pairs_.end(), isLiteral) &&
           std::any_of(site.tiling->results.begin(), site.tiling->results.end(), followsShape);
  }

  /// Words that use the very names of an assignment are about that assignment. A kernel has many
  /// that are alike, and its choices rest on bounds that no formula shows.
  bool isAbout(const Site& site, const FormulaMatch& match) const {
    if (wordsOf(claim_.subject).size() == 1 || claim_.value.operands().empty()) {
      return false;
    }
    return site.tiling != nullptr ? match.likeness >= 0.5 || match.isSlip
                                  : match.likeness == 1 && claim_.value.op() != expr::Op::Ite &&
                                        claim_.scope.variants.empty();
  }

  void judgeClosest() {
    const auto rank = [](const FormulaPair& pair) {
      const Site& site = pair.site();
      return std::tuple(!site.isResult, !values::isConstant(site->value) || site.tiling != nullptr,
                        pair.likeness(), !values::isConstant(site->value), !handsOn(site),
                        site.tiling != nullptr);
    };
    FormulaPair& pair = *std::max_element(pairs_.begin(), pairs_.end(),
                                          [&](auto& a, auto& b) { return rank(a) < rank(b); });
    const Site& site = pair.site();
    const FormulaMatch match = pair.difference();
    const auto isAdjusted = [&](FormulaPair& other) {
      return other.mayComplete(site) || other.agreesUnadjusted() ||
             other.suppliesBoundOf(match.code);
    };
    // A correction that a document makes in one case is no step of the kernel's loops.
    const bool corrects = site.tiling == nullptr && claim_.form != graph::Form::Code && isUpdate();
    const bool differs = match.comparison.same == Answer::No && !corrects &&
                         std::none_of(pairs_.begin(), pairs_.end(), isAdjusted) &&
                         (site.tiling != nullptr || !handsOn(site)) &&
                         // A worked example may divide evenly, and so not care how it is rounded.
                         !(match.onlyRounding && claim_.alternative) &&
                         (claim_.owner != "rough" || (match.isSlip && !match.onlyRounding));
    const graph::Gap* gap = gapAround(site);
    // The constant of one scenario often bears the name of a field that all of them set.
    const bool mayBeAnothers = !claim_.scope.variants.empty() && values::isDeclaredConstant(site) &&
                               site->name != claim_.subject && hasSubstring(claim_.quote, "{");
    if (differs && mayBeAnothers) {
      context_.cannotVerify(claim_, bilingual("`{}` may be the value of another scenario",
                                              "`{}` 可能是另一场景的取值", site->name));
    } else if (gap != nullptr && (differs || isFixed(site))) {
      context_.cannotVerify(claim_, *gap);
    } else if (differs && site.tiling == nullptr &&
               values::isAssignedUnread(context_, site->name)) {
      context_.cannotVerify(claim_, values::whyUnread(claim_.subject));
    } else if (differs) {
      report(isAbout(site, match) ? *values::firm(context_, &claim_) : claim_, site, match);
    } else if (!match.unbound.empty() && isFixed(site)) {
      report(claim_, site, {.code = site->value});
    } else if (!match.unbound.empty()) {
      context_.cannotVerify(claim_, bilingual("the code has no value named `{}`",
                                              "代码中没有名为 `{}` 的值", match.unbound[0].name()));
    } else {
      context_.cannotVerify(claim_, {"the two formulas could be shown neither equal nor different",
                                     "无法判定两个公式是否等价"});
    }
  }

  void report(const graph::Claim& claim, const Site& site, const FormulaMatch& match) {
    const expr::Comparison& comparison = match.comparison;
    context_.report({.message = comparison.same != Answer::No ? "fixed"
                                : comparison.witness.empty()  ? "differs"
                                                              : "differs-for",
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

  Context& context_;
  const values::Definitions& definitions_;
  const graph::Claim& claim_;
  values::Speller speller_;
  int& pairsLeft_;
  std::deque<FormulaPair> pairs_;
};

}  // namespace

void check(Context& context) {
  int pairsLeft = kMostPairs;
  for (const graph::Claim* claim : context.claims("tiling-formula")) {
    if (claim->value.hasUnknown()) {
      context.cannotVerify(*claim, {"the formula could not be read", "无法解析该公式"});
    } else {
      FormulaCheck(context, *claim, pairsLeft).run();
    }
  }
}

}  // namespace ascdrift::diff::tiling_formula
