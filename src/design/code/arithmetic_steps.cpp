#include "design/code/arithmetic_steps.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "design/formula/formula.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

using expr::Op;

/// The vector API that does the term's outermost operation, or null.
const catalog::Api* apiOf(const expr::Term& term) {
  static const std::map<Op, std::string> kOperators = {{Op::Add, "Add"}, {Op::Sub, "Sub"},
                                                       {Op::Mul, "Mul"}, {Op::Div, "Div"},
                                                       {Op::Min, "Min"}, {Op::Max, "Max"}};
  std::string name;
  if (const auto known = kOperators.find(term.op()); known != kOperators.end()) {
    name = known->second;
  } else if (term.op() == Op::Call && !term.name().empty() && !startsUpperCase(term.name())) {
    name = toUpper(term.name().substr(0, 1)) + term.name().substr(1);
  }
  for (const catalog::Api* api : catalog::apisNamed(name)) {
    if (api->effect == catalog::Effect::Compute) {
      return api;
    }
  }
  return nullptr;
}

/// Operands first, as they run.
void addSteps(const expr::Term& term, const SourceRange& range, graph::Block& steps) {
  for (const expr::Term& operand : term.operands()) {
    addSteps(operand, range, steps);
  }
  if (const catalog::Api* api = apiOf(term)) {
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
