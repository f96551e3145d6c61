#include "design/prose/numbers.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/formula/formula.h"
#include "design/prose/phrases.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kMostGlueWords = 4;
/// With more numbers than this in a sentence, one of them fits a constant by chance.
constexpr std::size_t kMostNearNumbers = 3;

struct LooseNumber {
  std::size_t index = 0;
  Formula formula;

  std::size_t end() const { return index + formula.length; }
  double size() const { return std::abs(*formula.term.asReal()); }
};

/// A number with its unit, which is no part of a formula, a list or a name's definition.
std::optional<LooseNumber> looseNumberAt(const Vocabulary& vocabulary, Tokens tokens,
                                         std::size_t index) {
  if (tokenAt(tokens, index).kind != TokenKind::Number) {
    return std::nullopt;
  }
  const bool grouped = tokenAt(tokens, index + 1).is(",") && !tokenAt(tokens, index + 2).spaced;
  const auto formula = formulaAt(
      tokens.subspan(index, std::min<std::size_t>(grouped ? 4 : 2, tokens.size() - index)),
      vocabulary);
  if (!formula || !formula->isNumber()) {
    return std::nullopt;
  }
  const Token& before = tokenAt(tokens, index - 1);
  const Token& after = tokenAt(tokens, index + formula->length);
  const bool computed = before.isAny({"*", "×", "/", "+", "%", "^", "~"}) ||
                        after.isAny({"*", "×", "/", "+", "%", "^", "~", "²"});
  const bool defined = before.isAny({"=", "("}) && tokenAt(tokens, index - 2).isName() &&
                       partsOfName(tokenAt(tokens, index - 2).text).size() > 1;
  return computed || defined ? std::nullopt : std::optional(LooseNumber{index, *formula});
}

/// What the nearest word says that the number is for; empty if none does.
std::string_view roleOfNumber(const Vocabulary& vocabulary, Tokens tokens,
                              const LooseNumber& number) {
  std::size_t after = number.end();
  for (std::size_t glued = 0; glued < kMostGlueWords; ++glued) {
    if (const ListedPhrase role = listedAt(vocabulary, tokens, after, "role-after.")) {
      return role.value;
    }
    after += listedAt(vocabulary, tokens, after, "number-glue").length;
  }
  std::size_t before = number.index;
  for (std::size_t glued = 0; glued < kMostGlueWords; ++glued) {
    if (const ListedPhrase role = listedBefore(vocabulary, tokens, before, "role-before.")) {
      return role.value;
    }
    before -= listedBefore(vocabulary, tokens, before, "number-glue").length;
  }
  return {};
}

void claimRole(Reading& reading, Frame frame, Tokens tokens, const LooseNumber& number,
               std::string_view role) {
  const bool whole = number.formula.term.asInteger().has_value();
  if (frame.margin || role.empty() || (role == "factor" ? whole : number.size() < 4)) {
    return;
  }
  // Elsewhere an alignment or a core count is as often the hardware's, or what callers must give.
  const bool designed = frame.topics.hasAny({Topic::Tiling, Topic::Buffers, Topic::Constants});
  const bool firm = role == "clamp" || role == "threshold" ||
                    (role == "tile" && !number.formula.inBytes) ||
                    (role == "alignment" && designed && number.size() != 32) ||
                    (role == "cores" && designed && hasCue(tokens, Cue::Use));
  frame.tentative = frame.tentative || !firm;
  const Span where = spanOf(tokens.subspan(number.index, number.formula.length));
  graph::Claim& claim =
      reading.claim(frame, "constant-value", expr::toString(number.formula.term), where);
  claim.owner = role;
  claim.value = number.formula.term;
}

/// "128 (`BLOCK`)" and "1 = `FULL`" give the number first.
bool isGivenFor(const Sentence& sentence, const LooseNumber& number, std::size_t name) {
  std::size_t at = number.end();
  while (at < name && sentence.reading().vocabulary().lists("elements", sentence.at(at).text)) {
    ++at;
  }
  const bool bracketed = sentence.at(at).is("(") && sentence.at(name + 1).is(")");
  const bool equated = sentence.at(at).is("=") &&
                       !sentence.at(name + 1).isAny({"*", "×", "/", "+", "-"}) &&
                       !sentence.at(number.index - 1).is("=");
  return at + 1 == name && !number.formula.inBytes && (bracketed || equated);
}

/// A constant that is named beside a number may well have it. The code alone can tell.
void claimNearNumbers(const Sentence& sentence, const std::vector<LooseNumber>& numbers) {
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& name = sentence.at(index);
    if (!name.isName() || name.cue != Cue::None || !isConstantName(name.text) ||
        !sentence.affirms(index) || sentence.at(index + 1).is("=") ||
        (sentence.at(index + 1).is("(") && sentence.at(index + 2).kind == TokenKind::Number)) {
      continue;
    }
    for (const LooseNumber& number : numbers) {
      const bool given = isGivenFor(sentence, number, index);
      const bool telling = number.size() > 2 || !number.formula.term.asInteger();
      if (given || (telling && numbers.size() <= kMostNearNumbers)) {
        graph::Claim& claim = sentence.claim("constant-value", name.text, index, given);
        claim.value = number.formula.term;
        claim.alternative = !given;
        claim.valueRange = sentence.reading().range(sentence.at(number.index).span);
      }
    }
  }
}

}  // namespace

bool isConstantName(std::string_view name) {
  const std::vector<std::string> parts = partsOfName(name);
  return parts.size() > 1 && (isUpperCaseName(name) || (parts[0] == "k" && name[1] != '_'));
}

void claimLooseNumbers(const Sentence& sentence) {
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  std::vector<LooseNumber> numbers;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const auto number = looseNumberAt(vocabulary, sentence.tokens(), index);
    if (!number) {
      continue;
    }
    if (sentence.mood(index) == Mood::Affirmed) {
      numbers.push_back(*number);
      claimRole(sentence.reading(), sentence.frame(), sentence.tokens(), *number,
                roleOfNumber(vocabulary, sentence.tokens(), *number));
    }
    index = number->end() - 1;
  }
  if (!numbers.empty()) {
    claimNearNumbers(sentence, numbers);
  }
}

void claimLabelledNumber(Reading& reading, const Frame& frame, Tokens label, Tokens cell) {
  const Vocabulary& vocabulary = reading.vocabulary();
  const auto number = looseNumberAt(vocabulary, cell, 0);
  if (number && wholeFormula(cell, vocabulary)) {
    claimRole(reading, frame, cell, *number,
              listedBefore(vocabulary, label, label.size(), "role-before.").value);
  }
}

}  // namespace ascdrift::design
