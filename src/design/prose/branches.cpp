#include "design/prose/branches.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/prose/facts.h"
#include "design/prose/phrases.h"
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

/// A template key's parameter: an upper-case name, or a mode that is set, where keys are spoken of.
void claimKeyParameter(const Sentence& sentence, std::size_t index) {
  const Token& name = sentence.at(index);
  const bool set = sentence.at(index + 1).is("=");
  // "Key B: float16, MODE=1" is one of the combinations that the key can have.
  const bool combination = set && sentence.about(Topic::Keys) && index > sentence.label().size() &&
                           !sentence.label().empty();
  graph::Claim& claim = sentence.claim("tiling-key", name.text, index, combination);
  const bool labels = set && index < sentence.label().size();
  if (const auto dtypes = valuesOf(labels ? sentence.label() : sentence.tokens(), Cue::Dtype);
      (combination || labels) && dtypes.size() == 1) {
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
  if (!test || !test->isCondition()) {
    // A remark in brackets, or a list with slashes, only looks like a formula.
    return test && !sentence.at(index).is("(") && !sentence.at(index + 1).is("/") ? test->length
                                                                                  : 0;
  }
  if (tokenAt(rest, test->length).isAny({">", "%"}) || sentence.at(index - 1).isAny({"=", "?"})) {
    return test->length;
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

bool isCodeLike(const Token& token) {
  return token.isName() && token.cue == Cue::None &&
         (token.code != 0 || partsOfName(token.text).size() > 1);
}

/// "`rows` must not exceed 4096", "mode 等于 1". Returns its length, or 0.
std::size_t claimWordedComparison(const Sentence& sentence, std::size_t index) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const Token& name = sentence.at(index);
  std::size_t at = index + 1;
  for (int words = 0; words < 3; ++words) {
    const std::size_t modal = listedAt(vocabulary, sentence.tokens(), at, "modal").length;
    const bool leads = listedAt(vocabulary, sentence.tokens(), at + modal, "relation.") ||
                       !listedAt(vocabulary, sentence.tokens(), at, "relation.");
    at += leads ? modal : 0;
  }
  const ListedPhrase relation = listedAt(vocabulary, sentence.tokens(), at, "relation.");
  const Tokens rest = sentence.tokens().subspan(std::min(at + relation.length, sentence.size()));
  const auto bound = relation && tokenAt(rest, 0).kind == TokenKind::Number
                         ? formulaAt(rest, vocabulary)
                         : std::nullopt;
  const bool condition = sentence.mood(index) == Mood::Condition || sentence.at(index - 1).is("(");
  if (!bound || !bound->term.asInteger() || (relation.value == "==" && !condition) ||
      (!sentence.chinese() && !isCodeLike(name))) {
    return 0;
  }
  const bool firm = sentence.mood(index) == Mood::Condition && isCodeLike(name) &&
                    hasThreshold(bound->term) && !sentence.about(Topic::Parameters);
  graph::Claim& claim = sentence.claim("scenario-branch", name.text, index, firm);
  claim.value =
      comparisonOf(relation.value, expr::symbol(expr::SymbolKind::Name, name.text), bound->term);
  claim.valueRange = sentence.reading().range(spanOf(rest.first(bound->length)));
  claim.scope.when.clear();
  return at + relation.length + bound->length - index;
}

/// "The `Fast` path", "tanh 模式", "`layout` selects ...": only the code can show that it is a
/// case.
void claimCaseName(const Sentence& sentence, std::size_t index) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const Token& name = sentence.at(index);
  if (name.text.size() < 3 || name.math || sentence.at(index - 1).is("-") ||
      vocabulary.lists("keyword", name.text) || sentence.at(index + 1).isAny({"(", ".", "="})) {
    return;
  }
  const bool marked = sentence.chinese() || name.code != 0 || isUpperCaseName(name.text) ||
                      partsOfName(name.text).size() > 1 || sentence.at(index + 1).is("mode");
  const bool isMode = marked && (name.cue == Cue::None || name.weak) &&
                      listedAt(vocabulary, sentence.tokens(), index + 1, "mode-word");
  const auto chooses = [&] {
    const bool labels = index == 0 && sentence.label().size() == 1;
    return !hasCue(sentence.tokens(), Cue::Negation) &&
           listedAmong(vocabulary, labels ? sentence.tokens() : sentence.clause(index), "choosing");
  };
  if (isMode || (isCodeLike(name) && chooses())) {
    graph::Claim& claim = sentence.claim("scenario-branch", name.text, index, false);
    claim.owner = isMode ? "mode" : "switch";
    claim.scope.when.clear();
  }
}

/// "A tail needs no care". Once it is said to be handled, a negation is about something else.
bool isDeniedAfter(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  const auto negation = std::find_if(clause.begin(), clause.end(),
                                     [](const Token& token) { return token.cue == Cue::Negation; });
  return negation != clause.end() && !listedAmong(sentence.reading().vocabulary(),
                                                  Tokens(clause.begin(), negation), "handling");
}

/// "Inputs of up to 1024 elements take the short path", with the number at `index`.
bool choosesPathBySize(const Sentence& sentence, std::size_t index) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  const auto says = [&](Tokens tokens, std::string_view list) {
    return static_cast<bool>(listedAmong(vocabulary, tokens, list));
  };
  const Tokens clause = sentence.clause(index);
  const Token& next = sentence.at(index + 1);
  // The vocabulary joins "each core takes" and "每个核" into one token.
  const auto opensWithEach = [&](const Token& token) {
    constexpr std::size_t kHanBytes = 3;
    const std::string_view text = token.text;
    return vocabulary.lists("each", text.substr(0, isHan(text) ? kHanBytes : text.find(' ')));
  };
  // A size of each core or tile follows from other numbers, and so does one that is worked out.
  const bool isPlain = !next.isAny({"*", "×", "/", "+", "-", "K", "M", "万"}) &&
                       vocabulary.listOf("bytes.", next.text).empty() &&
                       std::ranges::none_of(clause, opensWithEach);
  return isPlain && !sentence.frame().margin && sentence.mood(index) != Mood::Hedged &&
         says(clause, "element-count") && says(sentence.tokens(), "path-word");
}

/// "For > 1024 elements", where the quantity has no name.
void claimBareThreshold(const Sentence& sentence, std::size_t index) {
  const auto number = parseInteger(sentence.at(index).text);
  if (number.value_or(0) < kLeastThreshold || sentence.at(index + 1).is("%")) {
    return;
  }
  const ListedPhrase relation =
      listedBefore(sentence.reading().vocabulary(), sentence.tokens(), index, "relation.");
  const bool compared = sentence.at(index - 1).isAny({">", ">=", "<", "<="}) ||
                        (relation && relation.value.find_first_of("<>") == 0);
  const bool choosesPath = compared && choosesPathBySize(sentence, index);
  if (compared &&
      (choosesPath || hasCue(sentence.tokens(), Cue::Pipeline) ||
       sentence.mood(index) == Mood::Condition || !sentence.frame().scope.keys.empty())) {
    Frame frame = sentence.frame();
    frame.scope.keys.clear();
    frame.scope.when.clear();
    frame.tentative =
        frame.tentative || (!choosesPath && !hasCue(sentence.tokens(), Cue::Pipeline));
    frame.margin = false;
    sentence.reading()
        .claim(frame, "scenario-branch", std::to_string(*number), sentence.at(index).span)
        .value = expr::integer(*number);
  }
}

}  // namespace

void claimTests(Reading& reading, const Frame& frame, Tokens condition) {
  for (std::size_t index = 0; index < condition.size(); ++index) {
    const Token& name = condition[index];
    const bool starts =
        index == 0 || condition[index - 1].isAny({"(", "!", "&&", "||", "and", "or", "not"});
    if (!starts || !name.isName() || name.cue != Cue::None || name.text.size() < 3 ||
        reading.vocabulary().lists("keyword", name.text)) {
      continue;
    }
    constexpr std::size_t kLongestTest = 160;
    const Tokens rest = condition.subspan(index, std::min(condition.size() - index, kLongestTest));
    const auto end = std::find_if(rest.begin(), rest.end(), [](const Token& t) {
      return t.isAny({"&&", "||", "and", "or"});
    });
    const auto test = formulaAt(Tokens(rest.begin(), end), reading.vocabulary(), Equals::Compares);
    if (!test || (!test->isCondition() && test->length > 1)) {
      continue;
    }
    Frame doubted = frame;
    doubted.tentative = true;
    graph::Claim& claim = reading.claim(doubted, "scenario-branch", name.text, name.span);
    claim.value = test->isCondition() ? test->term : expr::Term();
    claim.owner = "switch";
    index += test->length;
  }
}

void claimBranches(const Sentence& sentence) {
  const bool ofKeys = sentence.about(Topic::Keys) || hasCue(sentence.tokens(), Cue::Key);
  std::vector<std::string> scenarios;
  std::size_t readUpTo = 0;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    const bool holds = sentence.mood(index) <= Mood::Condition;
    if (token.cue == Cue::Scenario &&
        (sentence.denies(index) || (holds && !isDeniedAfter(sentence, index))) &&
        !contains(scenarios, token.value)) {
      const Tokens clause = sentence.clause(index);
      const bool handled =
          token.value == "tail" && listedAmong(sentence.reading().vocabulary(), clause, "handling");
      const bool firm = !token.weak && (hasCue(clause, Cue::Support) || handled ||
                                        sentence.about(Topic::Scenarios));
      scenarios.push_back(token.value);
      sentence.claim("scenario-branch", token.value, index, firm).scope.when.clear();
    }
    if (!holds) {
      continue;
    }
    if (token.cue == Cue::Key) {
      claimKeys(sentence, index);
    } else if (ofKeys && token.cue == Cue::None && token.isName() &&
               ((isUpperCaseName(token.text) && hasSubstring(token.text, "_")) ||
                (token.text.ends_with("Mode") && sentence.at(index + 1).is("=")))) {
      claimKeyParameter(sentence, index);
    } else if (index >= readUpTo &&
               (token.isName() || token.kind == TokenKind::Number || token.is("("))) {
      const std::size_t length = claimComparison(sentence, index);
      readUpTo = index + length;
      if (!token.isName()) {
        claimBareThreshold(sentence, index);
      } else if (length <= 1) {
        readUpTo = index + claimWordedComparison(sentence, index);
        if (readUpTo == index) {
          claimCaseName(sentence, index);
        }
      }
    }
  }
}

}  // namespace ascdrift::design
