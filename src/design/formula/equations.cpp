#include "design/formula/equations.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "design/formula/mathematics.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kShortestFormula = 7;

bool isApproximateSign(const Token& token) { return token.isAny({"≈", "\\approx"}); }
bool isEqualsSign(const Token& token) {
  return token.isAny({"=", "←"}) || isApproximateSign(token);
}

/// The stretches that could each be one formula: a span, a line or a row, up to any punctuation.
std::vector<Tokens> formulaRunsOf(Tokens tokens) {
  std::vector<Tokens> runs;
  std::size_t start = 0;
  int depth = 0;
  bool chooses = false;
  const auto endBefore = [&](std::size_t at, std::size_t next) {
    if (at > start) {
      runs.push_back(tokens.subspan(start, at - start));
    }
    start = next;
    depth = 0;
    chooses = false;
  };
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool runsOn = depth > 0 || token.isAny({"+", "-", "*", "/", "=", "?", ":"}) ||
                        tokenAt(tokens, at - 1).isAny({"+", "-", "*", "/", "="});
    if (token.code != tokenAt(tokens, at - 1).code || (token.startsLine && !runsOn)) {
      endBefore(at, at);
    }
    depth += (token.isAny({"(", "["}) ? 1 : 0) - (token.isAny({")", "]"}) ? 1 : 0);
    chooses = chooses || token.is("?");
    const bool parts = token.isAny({";", ",", ".", "。", "、"}) || (token.is(":") && !chooses);
    if ((parts && depth <= 0) || (token.kind == TokenKind::Han && !token.math)) {
      endBefore(at, at + 1);
    }
  }
  endBefore(tokens.size(), tokens.size());
  return runs;
}

/// `a = b = c` has three; a sign in brackets is a test.
std::vector<Tokens> sidesOfEquation(Tokens run) {
  std::vector<Tokens> sides;
  std::size_t start = 0;
  for (std::size_t at = 0; at < run.size(); ++at) {
    if (run[at].isAny({"(", "["})) {
      at = closingBracket(run, at);
    } else if (isEqualsSign(run[at])) {
      sides.push_back(run.subspan(start, at - start));
      start = at + 1;
    }
  }
  sides.push_back(run.subspan(start));
  return sides;
}

/// "y = x, x > 0" holds for some elements only.
bool isProviso(Tokens run) {
  return std::ranges::none_of(run, isEqualsSign) &&
         std::ranges::any_of(run, [](const Token& t) { return t.isAny({"<", "<=", ">", ">="}); });
}

}  // namespace

void claimEquations(Reading& reading, const Frame& frame, Tokens tokens) {
  const std::vector<Tokens> runs = formulaRunsOf(tokens);
  Frame own = frame;
  own.form = graph::Form::Formula;
  // Under any heading, an equation for each element of the result is the operator's.
  const auto givesEachResult = [&](Tokens run) {
    const Tokens left = sidesOfEquation(run).front();
    const auto name = definedName(left, reading.vocabulary());
    return run[0].code != 0 && left.size() < run.size() && name && *name != spell(left) &&
           !left.back().is(")") && reading.vocabulary().lists("result-name", *name);
  };
  const bool isOfMath = frame.topics.has(Topic::Math) || std::ranges::any_of(runs, givesEachResult);
  own.tentative = frame.tentative || frame.apiLayer || !isOfMath;
  if (const auto proviso = std::ranges::find_if(runs, isProviso); proviso != runs.end()) {
    own.scope.when = spell(*proviso);
  }
  // Beside an approximation, a formula that is given no name may be the one that was built.
  const auto isUnnamedFormula = [&](Tokens run) {
    return run.size() >= kShortestFormula && std::ranges::none_of(run, isEqualsSign) &&
           realValueOf(run, reading.vocabulary());
  };
  own.tentative = own.tentative || (std::ranges::any_of(tokens, isApproximateSign) &&
                                    std::ranges::any_of(runs, isUnnamedFormula));
  std::optional<std::string> name;
  for (const Tokens run : runs) {
    const std::vector<Tokens> sides = sidesOfEquation(run);
    if (sides.size() < 2 || (!run.front().math && !isOfMath)) {
      continue;
    }
    // A row that opens with the sign goes on from the one above.
    name = sides[0].empty() ? name : definedName(sides[0], reading.vocabulary());
    own.statement = spanOf(run);
    bool isRead = false;
    for (std::size_t side = 1; name && side < sides.size(); ++side) {
      if (const auto value = realValueOf(sides[side], reading.vocabulary())) {
        reading.claim(own, "pseudocode", *name, spanOf(sides[side])).value = *value;
        isRead = true;
      }
    }
    if (!isRead && run.front().code != 0 && isOfMath) {
      reading.claim(own, "pseudocode", name.value_or("formula"), own.statement).tentative = true;
    }
  }
}

}  // namespace ascdrift::design
