#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/prose/facts.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestChain = 8;

bool isVariable(const Reading& reading, const Token& token) {
  return token.isName() && !reading.vocabulary().lists("keyword", token.text) &&
         (token.isAny({Cue::None, Cue::Workspace, Cue::Split}) ||
          (token.cue == Cue::Plain && partsOfName(token.text).size() > 1));
}

/// A name that only code would have, or a dimension's capital.
bool looksDefined(const Token& token) {
  return isUpperCaseName(token.text) || partsOfName(token.text).size() > 1 || token.code != 0;
}

void claimValue(Reading& reading, Frame frame, const Token& name, const Formula& formula, Span where) {
  const bool constant = formula.isNumber() || (formula.term.isWord() && isUpperCaseName(name.text));
  const bool compound = partsOfName(name.text).size() > 1;
  if (formula.term.isWord() && !constant) {
    return;
  }
  frame.tentative = frame.tentative || !looksDefined(name) || (!constant && !compound) ||
                    frame.topics.hasAny({Topic::Math, Topic::Parameters});
  frame.form = name.math ? graph::Form::Formula : frame.form;
  graph::Claim& claim = reading.claim(frame, constant ? "constant-value" : "tiling-formula", name.text, name.span);
  claim.value = formula.term;
  claim.valueRange = reading.range(where);
}

/// "[m, n, k] are [1024, 640, 256]"
std::size_t claimTuple(const Sentence& sentence, std::size_t open) {
  const Tokens tokens = sentence.tokens();
  const std::size_t close = closingBracket(tokens, open);
  std::size_t second = close + 1;
  while (sentence.at(second).isAny({Cue::Copula, Cue::Only, Cue::Default, Cue::Filler}) || sentence.at(second).is("=")) {
    ++second;
  }
  const std::size_t end = sentence.at(second).is(sentence.at(open).text) ? closingBracket(tokens, second) : second;
  if (close == open || second == close + 1 || end == second) {
    return open;
  }
  const std::vector<Tokens> names = splitAt(tokens.subspan(open + 1, close - open - 1), ",");
  const std::vector<Tokens> values = splitAt(tokens.subspan(second + 1, end - second - 1), ",");
  for (std::size_t index = 0; index < names.size() && names.size() == values.size(); ++index) {
    if (names[index].size() == 1 && names[index][0].isName() && values[index].size() == 1) {
      Token name = names[index][0];
      name.code = 1;
      claimDefinition(sentence.reading(), sentence.frame(), name, values[index]);
    }
  }
  return end;
}

/// Where the value of the name at `index` starts: after "=", "is", "defaults to", or in brackets.
std::size_t valueStart(const Sentence& sentence, std::size_t index) {
  const Token& name = sentence.at(index);
  std::size_t at = index + 1;
  if (sentence.at(at).isAny({"=", "←"})) {
    return at + 1;
  }
  const bool upper = isUpperCaseName(name.text) && hasSubstring(name.text, "_");
  if (upper && sentence.at(at).is("(") && sentence.at(at).code == 0 && sentence.at(at + 2).is(")")) {
    return sentence.at(at + 1).kind == TokenKind::Number ? at + 1 : 0;
  }
  if (!looksDefined(name) || name.text.size() < 2) {
    return 0;
  }
  const bool labelled = sentence.label().size() == 1 && index == 0;
  at += labelled || (sentence.at(at).is("(") && sentence.at(at + 1).cue == Cue::Default) ? 1 : 0;
  bool said = labelled;
  for (; sentence.at(at).isAny({Cue::Copula, Cue::Only, Cue::Default, Cue::Filler}); ++at) {
    said = said || sentence.at(at).cue != Cue::Filler;
  }
  const auto value = said ? formulaAt(sentence.tokens().subspan(std::min(at, sentence.size())), sentence.reading().vocabulary())
                          : std::nullopt;
  const bool stated = value && (value->isNumber() ? !labelled || at + value->length + 2 >= sentence.size()
                                                  : value->length > 2 && !labelled && !value->isCondition());
  return stated ? at : 0;
}

void claimTarget(const Sentence& sentence, std::size_t index) {
  const std::size_t start = index + 2;
  const bool bounded = sentence.at(index + 1).isAny({"=", "<=", "<", ":"}) || sentence.at(index + 1).cue == Cue::Copula;
  const std::size_t number = sentence.at(start).isAny({"<=", "<"}) ? start + 1 : start;
  if (!bounded || sentence.at(number).kind != TokenKind::Number) {
    return;
  }
  const Vocabulary& vocabulary = sentence.reading().vocabulary();
  Token digits = sentence.at(number);
  std::string unit = sentence.at(number + 1).text + (sentence.at(number + 2).is("s") ? "s" : "");
  if (const std::size_t letters = digits.text.find_first_of("ums"); letters != std::string::npos) {
    unit = digits.text.substr(letters);
    digits.text.resize(letters);
  }
  const auto value = formulaAt(Tokens(&digits, 1), vocabulary);
  const std::string& metric = sentence.at(index).value;
  const auto factor = metric == "time" ? parseInteger(vocabulary.listOf("microseconds.", unit)) : 1;
  if (value && value->isNumber() && factor) {
    graph::Claim& claim = sentence.claim("evidence", metric, index);
    claim.value = *factor == 1 ? value->term : expr::real(*value->term.asReal() * static_cast<double>(*factor));
    claim.valueRange = sentence.reading().range(digits.span);
  }
}

}  // namespace

std::size_t claimDefinition(Reading& reading, const Frame& frame, const Token& name, Tokens value) {
  std::size_t at = 0;
  bool haveFormula = false;
  std::optional<Formula> number;
  Span numberSpan;
  for (std::size_t link = 0; link < kLongestChain && at < value.size(); ++link) {
    const std::optional<Formula> formula = formulaAt(value.subspan(at), reading.vocabulary());
    if (!formula) {
      break;
    }
    const Tokens words = value.subspan(at, formula->length);
    const Token& next = tokenAt(value, at + formula->length);
    // What goes on in words, or lists further values, was not read in full.
    const bool cut = (next.code != 0 && next.code == words[0].code && !next.startsLine &&
                      !next.isAny({"=", ",", ";", ")", "}", ">"})) ||
                     next.isAny({"|", "/", "*", "×", "+", "%", "~", "..", "...", "^", "@"}) ||
                     ((next.cue == Cue::Or || next.isAny({",", "、"})) &&
                      tokenAt(value, at + formula->length + 1).kind == TokenKind::Number && formula->isNumber() &&
                      !tokenAt(value, at + formula->length + 1).spaced == !next.spaced);
    if (cut) {
      break;
    }
    // In "a = b = 8" the middle is a name of its own.
    const bool alias = formula->length == 1 && words[0].isName() && (next.is("=") || words[0].code == 0);
    if (formula->isNumber()) {
      number = formula;
      numberSpan = spanOf(words);
    } else if (!haveFormula && !alias) {
      claimValue(reading, frame, name, *formula, spanOf(words));
      haveFormula = true;
    }
    at += formula->length;
    if (!next.is("=")) {
      break;
    }
    ++at;
  }
  if (number) {
    Frame worked = frame;
    // The number after a formula is often one worked example of it.
    worked.tentative = frame.tentative || (haveFormula && !isUpperCaseName(name.text));
    claimValue(reading, worked, name, *number, numberSpan);
  }
  return at;
}

void claimValues(const Sentence& sentence) {
  Reading& reading = sentence.reading();
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Token& token = sentence.at(index);
    if (!sentence.affirms(index)) {
      continue;
    }
    if (token.cue == Cue::Metric) {
      claimTarget(sentence, index);
    } else if (token.isAny({"[", "("}) && sentence.at(index + 2).is(",")) {
      index = claimTuple(sentence, index);
    } else if (isVariable(reading, token) && !sentence.at(index - 1).isAny({"/", "*", "+", "-", "%", "×"})) {
      // "bytes(float32) = ..." defines the name for one dtype.
      const std::size_t close = sentence.at(index + 1).is("(") ? closingBracket(sentence.tokens(), index + 1) : index;
      const bool typed = close > index + 1 && sentence.at(index + 2).cue == Cue::Dtype && sentence.at(close + 1).is("=");
      const std::size_t start = typed ? close + 2 : valueStart(sentence, index);
      if (start == 0 || start >= sentence.size()) {
        continue;
      }
      Frame frame = sentence.frame();
      if (typed) {
        frame.scope.dtypes = valuesOf(sentence.tokens().subspan(index, close - index), Cue::Dtype);
      }
      // A value in a label, a heading or a call's brackets picks a case more often than it states one.
      const bool picks = index < sentence.label().size() && sentence.at(index + 1).is("=");
      frame.tentative = frame.tentative || picks || frame.form == graph::Form::Heading ||
                        sentence.mood(index) == Mood::Hedged || !frame.scope.when.empty() ||
                        sentence.at(index - 1).isAny({"(", "."}) ||
                        (sentence.at(start + 1).cue == Cue::Case || sentence.at(start + 2).cue == Cue::Case);
      claimDefinition(reading, frame, token, sentence.tokens().subspan(start));
    }
  }
}

}  // namespace ascdrift::design
