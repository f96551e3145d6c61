#include <algorithm>
#include <optional>
#include <utility>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/splits/coverage.h"
#include "diff/values/mentions.h"
#include "diff/values/numbers.h"
#include "diff/values/scenarios.h"
#include "diff/values/splitting.h"
#include "diff/values/unnamed_numbers.h"
#include "diff/values/words.h"

namespace ascdrift::diff::scenario_branch {
namespace {

using expr::Op;
using expr::SymbolKind;
using expr::Term;
using result::FindingKind;
using values::ConditionMatch;
using values::Test;

class ScenarioCheck {
 public:
  explicit ScenarioCheck(Context& context)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        conditions_(context.shared<values::Conditions>()) {}

  void checkClaims(const std::vector<const graph::Claim*>& claims) {
    for (const graph::Claim* claim : claims) {
      if (claim->negated) {
        context_.dismiss(*claim);
      } else if (claim->owner.empty() && !values::wordList("scenario." + claim->subject).empty()) {
        checkScenario(*claim);
      } else if (claim->value.asInteger()) {
        deferThreshold(*claim, claim->value);
      } else if (claim->value.hasUnknown()) {
        checkName(*claim);
      } else {
        checkCondition(*claim);
      }
    }
    values::checkUnnamedNumbers(context_, thresholds_);
  }

  /// The kernel's switches that a host attribute sets, and that no document names.
  void reportUndocumented() {
    const auto& mentions = context_.shared<values::Mentions>();
    for (const Test& test : conditions_.all()) {
      if (test.onHost || test.value.treeSize() > 3) {
        continue;
      }
      const std::vector<Term> symbols = expr::symbolsOf(test.value);
      if (symbols.size() != 1 || !symbols[0].isSymbol(SymbolKind::Field)) {
        continue;
      }
      const std::string name(values::lastPart(symbols[0].name()));
      const std::vector<Term> sources = sourcesOfSwitch(symbols[0]);
      const auto isMentioned = [&](const Term& source) { return mentions.has(source.name()); };
      if (sources.empty() || mentions.has(name) ||
          std::any_of(sources.begin(), sources.end(), isMentioned)) {
        continue;
      }
      context_.report({.message = "undocumented",
                       .kind = FindingKind::Undocumented,
                       .subject = name,
                       .code = test.range,
                       .cause = "undocumented-branches"});
    }
  }

 private:
  /// What the host decides the field by, if it gives it one of a few values.
  std::vector<Term> sourcesOfSwitch(const Term& field) const {
    for (const graph::Tiling& tiling : context_.code().tilings) {
      const Term value = definitions_.onHost(field, tiling);
      const bool isFlag = expr::isTruthValue(value);
      if (isFlag || values::constantsOf(value).size() > 1) {
        return expr::symbolsOf(value);
      }
    }
    return {};
  }

  const splits::Shortfall* lostTail(const graph::Claim& claim) {
    if (!std::exchange(triedTail_, true)) {
      lostTail_ = splits::shortfallOfOddSize(context_);
    }
    return lostTail_ && context_.understands(claim.scope) ? &*lostTail_ : nullptr;
  }

  void checkScenario(const graph::Claim& claim) {
    const values::Handling handling = values::handlingOf(context_, claim);
    const bool servedAbove = claim.subject != "tail" && context_.code().hasApiLayer;
    const splits::Shortfall* left = claim.subject == "tail" ? lostTail(claim) : nullptr;
    if (left != nullptr) {
      context_.report({.message = "lost-tail",
                       .claim = values::firm(context_, &claim),
                       .code = left->place,
                       .arguments = left->arguments()});
    } else if (handling.place) {
      context_.confirm(claim, *handling.place);
    } else if (const graph::Gap* gap = values::gapInCode(context_, claim.subject)) {
      context_.cannotVerify(claim, *gap);
    } else if (servedAbove || claim.apiLayer) {
      context_.cannotVerify(claim, {"the API layer may handle it", "可能由 API 层处理"});
    } else if (handling.mayBeUnread || claim.subject == "transposed" ||
               context_.code().entries.empty()) {
      context_.cannotVerify(claim, {"a library may handle it", "可能由库代为处理"});
    } else {
      const Test* refusal =
          claim.subject == "empty" ? values::testOfEmptiness(conditions_, true) : nullptr;
      context_.report({.message = "missing-" + claim.subject,
                       .kind = FindingKind::Missing,
                       .claim = &claim,
                       .code = refusal ? refusal->range : context_.code().entries.front().range});
    }
  }

  /// "Above 1024 elements...": no name says which value is meant.
  void deferThreshold(const graph::Claim& claim, const Term& number) {
    graph::Claim unnamed = claim;
    unnamed.owner = "threshold";
    unnamed.value = number;
    context_.dismiss(claim);
    thresholds_.push_back(&context_.derive(std::move(unnamed)));
  }

  /// The field of that name, if the host sets it from an attribute that then decides nothing.
  const graph::Definition* idleSwitchNamed(const std::string& name) const {
    const graph::Definition* field = nullptr;
    for (const values::Site& site : definitions_.named(name)) {
      if (site.isResult && site->kind == graph::ValueKind::Field && !site->value.hasUnknown() &&
          !site->value.mentions(SymbolKind::Shape) &&
          (site->value.mentions(SymbolKind::Attribute) ||
           site->value.mentions(SymbolKind::Runtime))) {
        field = site.definition;
      }
    }
    const auto& kernel = context_.shared<values::Splitting>();
    if (field == nullptr || values::gapInCode(context_) != nullptr || !kernel.allRead ||
        kernel.bearsOnWork(name)) {
      return nullptr;
    }
    std::vector<Term> sources = expr::symbolsOf(field->value);
    // A launcher's other arguments only say whether this one was given.
    const auto own = std::ranges::find_if(sources, [&](const Term& one) {
      return values::variableKey(one.name()) == values::variableKey(name);
    });
    sources = own == sources.end() ? sources : std::vector{*own};
    const auto isSource = [&](const Term& symbol) { return contains(sources, symbol); };
    const auto dependsOnIt = [&](const values::Site& site) {
      return site.isResult && !sameName(site->name, field->name) &&
             (site->value.isUnknown() ||
              std::ranges::any_of(expr::symbolsOf(site->value), isSource));
    };
    const bool idle =
        std::none_of(definitions_.all().begin(), definitions_.all().end(), dependsOnIt) &&
        context_.code().tilings.size() == 1;
    return idle ? field : nullptr;
  }

  /// A mode by its name, or a value that is said to choose between cases.
  void checkName(const graph::Claim& claim) {
    const auto& names = context_.shared<values::CaseNames>();
    if (const SourceRange* place = names.find(claim.subject, claim.owner == "switch")) {
      return context_.confirm(claim, *place);
    }
    judgeUntested(claim);
  }

  /// The design takes a path by a value of the code's, at a number that the code has nowhere.
  bool isNeverTested(const graph::Claim& claim, std::int64_t number) const {
    const bool takesPath =
        claim.owner == "switch" ||
        (!claim.tentative && values::quotesListedWord(claim.quote, "quote.path"));
    return takesPath && number >= values::kLeastThreshold && wordsOf(claim.subject).size() > 1 &&
           !definitions_.named(claim.subject).empty() &&
           context_.shared<values::Identifiers>().find(claim.subject) != nullptr &&
           !context_.code().hasApiLayer && values::gapInCode(context_) == nullptr &&
           context_.understands(claim.scope) && !context_.shared<values::Numbers>().mayHave(number);
  }

  void checkCondition(const graph::Claim& claim) {
    const ConditionMatch match = conditions_.match(claim.value);
    if (match.outcome == ConditionMatch::Outcome::Same) {
      return context_.confirm(claim, match.test->range);
    }
    const graph::Gap* gap = match.test != nullptr && match.test->onHost
                                ? context_.gapHiding(graph::GapArea::Tiling, claim.subject)
                                : values::gapInCode(context_, claim.subject);
    if (match.outcome == ConditionMatch::Outcome::Different && gap == nullptr) {
      const std::string coded = std::to_string(values::thresholdOf(match.test->written)->written);
      // A letter may be the document's own notation; a longer name is the code's.
      const bool isAboutIt = wordsOf(claim.subject).size() > 1;
      return context_.report({.message = "threshold",
                              .claim = isAboutIt ? values::firm(context_, &claim) : &claim,
                              .expected = values::shown(match.stated),
                              .actual = coded,
                              .code = match.test->range,
                              .arguments = {{"test", values::shown(match.test->written)}},
                              .cause = "threshold:" + coded});
    }
    const auto threshold = values::thresholdOf(claim.value);
    if (threshold && isNeverTested(claim, threshold->written)) {
      return context_.report({.message = "no-test",
                              .kind = FindingKind::Missing,
                              .claim = values::firm(context_, &claim),
                              .expected = values::shown(claim.value),
                              .code = *context_.shared<values::Identifiers>().find(claim.subject)});
    }
    const bool ownName = context_.shared<values::CaseNames>().find(claim.subject, true) == nullptr;
    if (threshold && threshold->written >= values::kLeastThreshold && ownName &&
        claim.form != graph::Form::Yaml) {
      return deferThreshold(claim, expr::integer(threshold->written));
    }
    judgeUntested(claim);
  }

  void judgeUntested(const graph::Claim& claim) {
    const bool inCode = context_.shared<values::Identifiers>().find(claim.subject) != nullptr;
    const bool chooses =
        claim.owner == "switch" || claim.owner == "mode" || claim.value.op() == Op::Eq;
    if (const graph::Definition* field = chooses ? idleSwitchNamed(claim.subject) : nullptr) {
      context_.report({.message = "idle",
                       .kind = FindingKind::Missing,
                       .claim = values::firm(context_, &claim),
                       .code = field->range});
    } else if (const graph::Gap* gap = values::gapInCode(context_, claim.subject)) {
      context_.cannotVerify(claim, *gap);
    } else if (!inCode && claim.form == graph::Form::Yaml) {
      context_.report({.message = "missing", .kind = FindingKind::Missing, .claim = &claim});
    } else {
      context_.cannotVerify(claim, {"no test of the code could be matched with it",
                                    "未能在代码中找到与之对应的判断"});
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  const values::Conditions& conditions_;
  std::vector<const graph::Claim*> thresholds_;
  bool triedTail_ = false;
  std::optional<splits::Shortfall> lostTail_;
};

}  // namespace

void check(Context& context) {
  const std::vector<const graph::Claim*> claims = context.claims("scenario-branch");
  if (claims.empty() && !values::hasDesign(context)) {
    return;
  }
  ScenarioCheck scenarios(context);
  scenarios.checkClaims(claims);
  if (values::hasDesign(context)) {
    scenarios.reportUndocumented();
  }
}

}  // namespace ascdrift::diff::scenario_branch
