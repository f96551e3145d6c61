#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/prose/facts.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// A smaller number in a comparison is a count or a flag, not a threshold.
constexpr std::int64_t kLeastThreshold = 16;

/// "TilingKey is always 0", "tilingKey 0/1/2".
void claimKeys(const Sentence& sentence, std::size_t index) {
  std::size_t at = index + 1;
  bool only = sentence.at(sentence.before(index)).cue == Cue::Only;
  for (; sentence.at(at).isAny({Cue::Copula, Cue::Only, Cue::Filler}) ||
         sentence.at(at).isAny({"=", "==", ":", "("});
       ++at) {
    only = only || sentence.at(at).cue == Cue::Only;
  }
  if (!parseInteger(sentence.at(at).text) ||
      sentence.at(at + 1).isAny({"-", "~", "个", "种", "路"})) {
    return;
  }
  const std::uint32_t group = sentence.reading().newGroup();
  const std::vector<std::string> dtypes = valuesOf(sentence.clause(at), Cue::Dtype);
  const std::size_t end = sentence.listEnd(at);
  for (std::size_t each = at; each < end; ++each) {
    if (const auto key = parseInteger(sentence.at(each).text)) {
      graph::Claim& claim = sentence.claim("tiling-key", std::to_string(*key), each);
      claim.group = group;
      claim.closed = only;
      claim.scope.when.clear();
      claim.scope.dtypes = end == at + 1 && dtypes.size() == 1 ? dtypes : claim.scope.dtypes;
    }
  }
}

/// A template key's parameter: an upper-case name where keys are spoken of.
void claimKeyParameter(const Sentence& sentence, std::size_t index) {
  const Token& name = sentence.at(index);
  const bool set = sentence.at(index + 1).is("=");
  // "Key B: float16, MODE=1" is one of the combinations that the key can have.
  const bool combination = set && sentence.about(Topic::Keys) && index > sentence.label().size() &&
                           !sentence.label().empty();
  graph::Claim& claim = sentence.claim("tiling-key", name.text, index, combination);
  if (const auto dtypes = valuesOf(sentence.tokens(), Cue::Dtype);
      combination && dtypes.size() == 1) {
    claim.scope.dtypes = dtypes;
  }
  if (set) {
    const auto test = formulaAt(sentence.tokens().subspan(index), sentence.reading().vocabulary(),
                                Equals::Compares);
    claim.value = test && test->isCondition() ? test->term : expr::Term();
  }
}

bool hasThreshold(const expr::Term& term) {
  const auto operands = term.operands();
  return term.asInteger().value_or(0) >= kLeastThreshold ||
         std::any_of(operands.begin(), operands.end(), hasThreshold);
}

/// Returns the length of the comparison that starts at `index`, or 0.
std::size_t claimComparison(const Sentence& sentence, std::size_t index) {
  // "`laneCount=1` uses its own path" has a case for its subject.
  const bool picks = index == 0 && sentence.at(1).is("=") && sentence.at(0).code != 0 &&
                     sentence.at(3).code == 0 && sentence.at(3).isAny({Cue::Use, Cue::Case});
  const bool condition =
      picks || sentence.mood(index) == Mood::Condition || sentence.about(Topic::Scenarios);
  const Tokens rest = sentence.tokens().subspan(index);
  const auto test =
      formulaAt(rest, sentence.reading().vocabulary(), condition ? Equals::Compares : Equals::Ends);
  if (!test || !test->isCondition() || tokenAt(rest, test->length).isAny({">", "%"}) ||
      sentence.at(index - 1).isAny({"=", "?"})) {
    return test ? test->length : 0;
  }
  const Tokens words = rest.first(test->length);
  const auto name =
      std::find_if(words.begin(), words.end(), [](const Token& t) { return t.isName(); });
  if (name == words.end() || name->isAny({Cue::Key, Cue::Metric}) ||
      (!hasThreshold(test->term) && !(condition && name->text.size() > 2))) {
    return test->length;
  }
  const bool firm = condition && hasThreshold(test->term) && !sentence.about(Topic::Parameters);
  graph::Claim& claim = sentence.claim(
      "scenario-branch", name->text, index + static_cast<std::size_t>(name - words.begin()), firm);
  claim.value = test->term;
  claim.valueRange = sentence.reading().range(spanOf(words));
  claim.scope.when.clear();
  return test->length;
}

/// "For > 1024 elements", where the quantity has no name.
void claimBareThreshold(const Sentence& sentence, std::size_t index) {
  const auto number = parseInteger(sentence.at(index).text);
  const bool decides =
      hasCue(sentence.tokens(), Cue::Pipeline) || sentence.mood(index) == Mood::Condition;
  if (number.value_or(0) >= kLeastThreshold && decides && !sentence.at(index + 1).is("%")) {
    Frame frame = sentence.frame();
    frame.scope.when.clear();
    frame.tentative = frame.tentative || !hasCue(sentence.tokens(), Cue::Pipeline);
    frame.margin = false;
    sentence.reading()
        .claim(frame, "scenario-branch", std::to_string(*number), sentence.at(index).span)
        .value = expr::integer(*number);
  }
}

}  // namespace

void claimBranches(const Sentence& sentence) {
  const bool ofKeys = sentence.about(Topic::Keys) || hasCue(sentence.tokens(), Cue::Key);
  std::vector<std::string> scenarios;
  std::size_t readUpTo = 0;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    const bool holds = sentence.mood(index) <= Mood::Condition;
    if (token.cue == Cue::Scenario &&
        (sentence.denies(index) || (holds && !hasCue(sentence.clause(index), Cue::Negation))) &&
        !contains(scenarios, token.value)) {
      const Tokens clause = sentence.clause(index);
      const bool firm =
          !token.weak && (hasCue(clause, Cue::Support) || sentence.about(Topic::Scenarios));
      scenarios.push_back(token.value);
      sentence.claim("scenario-branch", token.value, index, firm).scope.when.clear();
    }
    if (!holds) {
      continue;
    }
    if (token.cue == Cue::Key) {
      claimKeys(sentence, index);
    } else if (ofKeys && token.cue == Cue::None && token.isName() && isUpperCaseName(token.text) &&
               hasSubstring(token.text, "_")) {
      claimKeyParameter(sentence, index);
    } else if (index >= readUpTo &&
               (token.isName() || token.kind == TokenKind::Number || token.is("("))) {
      const std::size_t length = claimComparison(sentence, index);
      readUpTo = index + (token.is("(") && length == 0 ? 0 : length);
      if (sentence.at(index - 1).isAny({">", ">=", "<", "<="})) {
        claimBareThreshold(sentence, index);
      }
    }
  }
}

}  // namespace ascdrift::design
