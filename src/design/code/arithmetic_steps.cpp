#include "design/code/arithmetic_steps.h"

#include <algorithm>
#include <string>
#include <utility>

#include "ascdrift/expr/vector_api.h"
#include "design/formula/formula.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// Operands first, as they run.
void addSteps(const expr::Term& term, const SourceRange& range, graph::Block& steps) {
  for (const expr::Term& operand : term.operands()) {
    addSteps(operand, range, steps);
  }
  if (const catalog::Api* api = term.op() == expr::Op::Ite ? catalog::apisNamed("Select").front()
                                                           : expr::vectorApiOf(term)) {
    steps.push_back(
        {range, graph::Operation{.api = api->name, .effect = api->effect, .unit = api->unit}});
  }
}

/// Lengths, offsets and indices are worked out on the scalar unit.
bool isBookkeeping(const Vocabulary& vocabulary, const Token& token) {
  const std::vector<std::string> parts = partsOfName(token.text);
  return token.isAny({"%", "ceil", "floor", "sizeof"}) ||
         (token.isName() && std::any_of(parts.begin(), parts.end(), [&](const std::string& part) {
            return vocabulary.lists("measure-part", part) || vocabulary.lists("tile-part", part);
          }));
}

}  // namespace

void claimArithmeticSteps(Reading& reading, const Frame& frame,
                          const std::vector<Statement>& statements) {
  if (frame.topics.hasAny({Topic::Tiling, Topic::Buffers, Topic::Fields, Topic::Keys})) {
    return;
  }
  const Vocabulary& vocabulary = reading.vocabulary();
  graph::Block steps;
  Span first;
  for (const Statement& statement : statements) {
    const Tokens tokens = statement.tokens;
    const auto sign = std::find_if(tokens.begin(), tokens.end(),
                                   [](const Token& token) { return token.isAny({"=", "←"}); });
    if (statement.terminated || sign == tokens.begin() || sign == tokens.end() ||
        !tokens[0].isName() || vocabulary.lists("keyword", tokens[0].text) ||
        std::any_of(tokens.begin(), tokens.end(),
                    [&](const Token& token) { return isBookkeeping(vocabulary, token); })) {
      continue;
    }
    if (const auto value = wholeFormula(Tokens(sign + 1, tokens.end()), vocabulary)) {
      first = steps.empty() ? tokens[0].span : first;
      addSteps(value->term, reading.range(tokens[0].span), steps);
    }
  }
  if (steps.size() < 2) {
    return;
  }
  graph::Claim& claim =
      reading.claim(frame, "pseudocode", std::get<graph::Operation>(steps[0].node).api, first);
  claim.form = graph::Form::Formula;
  claim.tentative = true;
  claim.detail = graph::Pseudocode{.steps = std::move(steps), .elided = true};
}

}  // namespace ascdrift::design
