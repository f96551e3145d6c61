#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/values/conditions.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::scenario_branch {
namespace {

using expr::Op;
using expr::SymbolKind;
using expr::Term;
using result::FindingKind;
using values::ConditionMatch;
using values::Test;

constexpr std::int64_t kLeastSizeThreshold = 16;

/// Whether a length is not the same for every tile and core.
bool varies(const Term& length) {
  bool uneven = false;
  values::forEachPart(length, [&](const Term& part) {
    uneven = uneven || part.op() == Op::Ite || part.op() == Op::Min || part.op() == Op::Mod;
  });
  return uneven || length.mentions(SymbolKind::Counter);
}

class ScenarioCheck {
 public:
  explicit ScenarioCheck(Context& context)
      : context_(context),
        definitions_(context.shared<values::Definitions>()),
        conditions_(context.shared<values::Conditions>()) {}

  void checkClaim(const graph::Claim& claim) {
    if (claim.negated) {
      context_.dismiss(claim);
    } else if (!values::wordList("scenario." + claim.subject).empty()) {
      checkScenario(claim);
    } else if (const auto number = claim.value.asInteger()) {
      checkThreshold(claim, *number);
    } else {
      checkCondition(claim);
    }
  }

  /// The kernel's switches that a host attribute sets, and that no document names.
  void reportUndocumented() {
    const auto& mentions = context_.shared<values::Mentions>();
    for (const Test& test : conditions_.all()) {
      const std::vector<Term> symbols = expr::symbolsOf(test.value);
      if (test.onHost || symbols.size() != 1 || !symbols[0].isSymbol(SymbolKind::Field)) {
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
      const bool isFlag = value.op() >= Op::Eq && value.op() <= Op::Not;
      if (isFlag || values::constantsOf(value).size() > 1) {
        return expr::symbolsOf(value);
      }
    }
    return {};
  }

  /// A value, a test, a helper or an API whose name belongs to the scenario.
  std::optional<SourceRange> placeByName(const graph::Claim& claim, bool& lengthsVary) const {
    const std::string list = "scenario." + claim.subject;
    const auto belongs = [&](const std::string& name) { return values::hasListedWord(name, list); };
    std::optional<SourceRange> place;
    for (const graph::Entry* entry : context_.entries(claim.scope)) {
      graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto&) {
        const auto* helper = std::get_if<graph::Helper>(&step.node);
        const auto* call = std::get_if<graph::Operation>(&step.node);
        if (place) {
          return;
        }
        if ((helper != nullptr && (belongs(helper->name) || belongs(helper->owner))) ||
            (call != nullptr &&
             (belongs(call->api) || (claim.subject == "tail" && hasVaryingLength(*call))))) {
          place = step.range;
        }
        lengthsVary = lengthsVary || (call != nullptr && hasUnreadLength(*call));
      });
    }
    if (place) {
      return place;
    }
    for (const Test& test : conditions_.all()) {
      for (const Term& symbol : expr::symbolsOf(test.written)) {
        if (!test.rejects && belongs(symbol.name())) {
          return test.range;
        }
      }
    }
    for (const values::Site& site : definitions_.all()) {
      if (belongs(site->name)) {
        return site->range;
      }
    }
    return std::nullopt;
  }

  static std::vector<Term> lengthsOf(const graph::Operation& call) {
    std::vector<Term> lengths;
    for (const graph::Operand& operand : call.operands) {
      if (call.effect != catalog::Effect::Copy || !operand.tensors.empty()) {
        continue;
      }
      if (operand.members.empty()) {
        lengths.push_back(operand.value);
      }
      for (const auto& [name, value] : operand.members) {
        lengths.push_back(value);
      }
    }
    return lengths;
  }

  static bool hasVaryingLength(const graph::Operation& call) {
    const std::vector<Term> lengths = lengthsOf(call);
    return std::any_of(lengths.begin(), lengths.end(), varies);
  }

  static bool hasUnreadLength(const graph::Operation& call) {
    const std::vector<Term> lengths = lengthsOf(call);
    return call.certainty == graph::Certainty::Implied ||
           call.dialect != catalog::Dialect::Tensor ||
           std::any_of(lengths.begin(), lengths.end(),
                       [](const Term& length) { return length.hasUnknown(); });
  }

  /// A test of whether the input, or a core's share of it, is empty.
  const Test* testOfEmptiness(bool rejecting) const {
    for (const Test& test : conditions_.all()) {
      const auto threshold = values::thresholdOf(test.written);
      const bool equality = test.written.op() == Op::Eq || test.written.op() == Op::Ne;
      const bool againstZero =
          threshold ? threshold->bound == 1 : equality && test.written.operands()[1].isFalse();
      if (!againstZero || test.rejects != rejecting) {
        continue;
      }
      const Term& tested = threshold ? threshold->value : test.written.operands()[0];
      const bool ofSize = test.onHost ? test.value.mentions(SymbolKind::Shape)
                                      : test.value.mentions(SymbolKind::Field);
      if (tested.op() == Op::Symbol && (ofSize || values::hasListedWord(tested.name(), "whole")) &&
          !values::hasListedWord(tested.name(), "not-a-size")) {
        return &test;
      }
    }
    return nullptr;
  }

  void checkScenario(const graph::Claim& claim) {
    bool mayBeUnread = false;
    std::optional<SourceRange> place;
    if (claim.subject == "empty") {
      if (const Test* test = testOfEmptiness(false)) {
        place = test->range;
      }
    }
    if (!place) {
      place = placeByName(claim, mayBeUnread);
    }
    const bool servedAbove = claim.subject != "tail" && context_.code().hasApiLayer;
    if (place) {
      context_.confirm(claim, *place);
    } else if (const graph::Gap* gap = values::gapInCode(context_, claim.subject)) {
      context_.cannotVerify(claim, *gap);
    } else if (servedAbove || claim.apiLayer) {
      context_.cannotVerify(claim, {"the API layer may handle it", "可能由 API 层处理"});
    } else if ((mayBeUnread && claim.subject != "empty") || claim.subject == "transposed" ||
               context_.code().entries.empty()) {
      context_.cannotVerify(claim, {"a library may handle it", "可能由库代为处理"});
    } else {
      const Test* refusal = claim.subject == "empty" ? testOfEmptiness(true) : nullptr;
      context_.report({.message = "missing-" + claim.subject,
                       .kind = FindingKind::Missing,
                       .claim = &claim,
                       .code = refusal ? refusal->range : context_.code().entries.front().range});
    }
  }

  /// "Above 1024 elements...": no name says which value is meant.
  void checkThreshold(const graph::Claim& claim, std::int64_t number) {
    std::map<std::int64_t, const Test*> others;
    for (const Test& test : conditions_.all()) {
      const auto threshold = values::thresholdOf(test.written);
      if (!threshold) {
        continue;
      }
      if (threshold->written == number || threshold->bound == number ||
          threshold->bound - 1 == number) {
        return context_.confirm(claim, test.range);
      }
      if (test.onHost && !test.rejects && threshold->written >= kLeastSizeThreshold &&
          threshold->value.op() == Op::Symbol &&
          values::hasListedWord(threshold->value.name(), "whole")) {
        others.emplace(threshold->written, &test);
      }
    }
    const auto hasNumber = [&](const values::Site& site) { return site->value == claim.value; };
    if (others.size() != 1 || values::gapInCode(context_, claim.subject) != nullptr ||
        std::any_of(definitions_.all().begin(), definitions_.all().end(), hasNumber)) {
      return context_.cannotVerify(
          claim, bilingual("no test of the code uses {}", "代码中没有判断用到 {}", number));
    }
    const auto& [coded, test] = *others.begin();
    const bool isOfBuffering = values::quotesListedWord(claim.quote, "quote.buffering");
    reportThreshold(isOfBuffering ? *values::firm(context_, &claim) : claim, claim.value, *test,
                    coded);
  }

  void reportThreshold(const graph::Claim& claim, const Term& stated, const Test& test,
                       std::int64_t coded) {
    context_.report({.message = "threshold",
                     .claim = &claim,
                     .expected = values::shown(stated),
                     .actual = std::to_string(coded),
                     .code = test.range,
                     .arguments = {{"test", values::shown(test.written)}},
                     .cause = "threshold:" + std::to_string(coded)});
  }

  void checkCondition(const graph::Claim& claim) {
    const ConditionMatch match =
        claim.value.hasUnknown() ? ConditionMatch{} : conditions_.match(claim.value);
    if (match.outcome == ConditionMatch::Outcome::Same) {
      return context_.confirm(claim, match.test->range);
    }
    const graph::Gap* gap = values::gapInCode(context_, claim.subject);
    if (match.outcome == ConditionMatch::Outcome::Different && gap == nullptr) {
      const std::int64_t coded = values::thresholdOf(match.test->written)->written;
      // A letter may be the document's own notation; a longer name is the code's.
      const bool isAboutIt = wordsOf(claim.subject).size() > 1;
      return reportThreshold(isAboutIt ? *values::firm(context_, &claim) : claim, match.stated,
                             *match.test, coded);
    }
    for (const Test& test : conditions_.all()) {
      for (const Term& symbol : expr::symbolsOf(test.written)) {
        if (claim.value.hasUnknown() && sameName(values::lastPart(symbol.name()), claim.subject)) {
          return context_.confirm(claim, test.range);
        }
      }
    }
    const bool inCode = context_.shared<values::Identifiers>().find(claim.subject) != nullptr;
    if (gap != nullptr) {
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
};

}  // namespace

void check(Context& context) {
  const std::vector<const graph::Claim*> claims = context.claims("scenario-branch");
  if (claims.empty() && !values::hasDesign(context)) {
    return;
  }
  ScenarioCheck scenarios(context);
  for (const graph::Claim* claim : claims) {
    scenarios.checkClaim(*claim);
  }
  if (values::hasDesign(context)) {
    scenarios.reportUndocumented();
  }
}

}  // namespace ascdrift::diff::scenario_branch
