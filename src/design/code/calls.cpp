#include "design/code/calls.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "design/formula/formula.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

using catalog::ArgumentRole;
using catalog::Effect;

constexpr std::size_t kLongestQualifier = 8;

/// A method where there is a receiver, else the plain function of the tensor dialect.
const catalog::Api* apiMeant(std::string_view name, bool hasReceiver) {
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(name);
  const auto rank = [&](const catalog::Api* api) {
    return (api->owner.empty() == hasReceiver ? 2 : 0) +
           (api->dialect == catalog::Dialect::Tensor ? 0 : 1) + (api->owner == "Hccl" ? 2 : 0);
  };
  const auto best = std::min_element(
      apis.begin(), apis.end(), [&](const auto* a, const auto* b) { return rank(a) < rank(b); });
  return best == apis.end() ? nullptr : *best;
}

std::string firstValue(const std::vector<Tokens>& arguments, Cue cue) {
  for (const Tokens argument : arguments) {
    if (const std::vector<std::string> values = valuesOf(argument, cue); !values.empty()) {
      return values.front();
    }
  }
  return {};
}

/// The variable that an argument is spelled with: `xGm` of `pipe.xGm[offset]`.
std::string variableOf(Tokens argument) {
  std::size_t at = tokenAt(argument, 0).is("&") ? 1 : 0;
  while (tokenAt(argument, at + 1).isAny({".", "::"}) && tokenAt(argument, at + 2).isName() &&
         !tokenAt(argument, at + 3).isAny({"(", "<"})) {
    at += 2;
  }
  const bool whole = at + 1 == argument.size() || tokenAt(argument, at + 1).isAny({"[", "."});
  return whole && tokenAt(argument, at).isName() ? argument[at].text : std::string();
}

/// Whether one of the arguments is a number, a truth value or an enumerator.
bool hasConstant(const std::vector<Tokens>& arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [](Tokens argument) {
    const Token& last = tokenAt(argument, argument.size() - 1);
    return last.kind == TokenKind::Number || last.isAny({"true", "false"}) ||
           (last.isName() && isUpperCaseName(last.text));
  });
}

/// The tier that a variable is named for: `xGm`, `l1A`, `UB`.
catalog::Tier tierNamedBy(const std::string& variable) {
  std::vector<catalog::Tier> tiers;
  for (const std::string& part : partsOfName(variable)) {
    if (const auto tier = catalog::parseTier(toUpper(part))) {
      tiers.push_back(*tier);
    }
  }
  return tiers.size() == 1 ? tiers.front() : catalog::Tier::Unknown;
}

}  // namespace

expr::Term termOf(const Reading& reading, Tokens argument) {
  const std::optional<Formula> formula = wholeFormula(argument, reading.vocabulary());
  // "1/3" is a fraction or a choice, and no division of integers.
  const bool isFolded = formula && formula->term.asInteger() && splitAt(argument, "/").size() > 1;
  return formula && !isFolded ? formula->term : expr::Term();
}

Mention mentionAt(Tokens tokens, std::size_t index) {
  Mention mention{.name = &tokens[index], .end = index + 1};
  std::size_t start = index - (tokenAt(tokens, index - 1).is("template") ? 1 : 0);
  for (std::size_t parts = 0;
       parts < kLongestQualifier && tokenAt(tokens, start - 1).isAny({"::", "."}) &&
       !tokens[start].spaced && start >= 2;
       ++parts, start -= 2) {
    const Token& outer = tokens[start - 2];
    if (tokens[start - 1].is(".") && mention.receiver.empty()) {
      mention.receiver = outer.text;
    }
    mention.qualifier = outer.isName() ? outer.text : mention.qualifier;
  }
  const auto enclosed = [&](std::string_view bracket, std::vector<Tokens>& parts) {
    const Token& next = tokenAt(tokens, mention.end);
    const std::size_t close =
        next.is(bracket) && (!next.spaced || (next.code != 0 && bracket == "("))
            ? closingBracket(tokens, mention.end)
            : mention.end;
    if (close == mention.end || next.code != mention.name->code) {
      return false;
    }
    parts = splitAt(tokens.subspan(mention.end + 1, close - mention.end - 1), ",");
    mention.end = close + 1;
    return true;
  };
  enclosed("<", mention.templateArguments);
  mention.called = enclosed("(", mention.arguments);
  // "S2.Fetch" is a part of the stage S2, and no method.
  if (!mention.called && startsUpperCase(mention.receiver)) {
    mention.receiver.clear();
  }
  mention.api = apiMeant(mention.name->text, !mention.receiver.empty());
  return mention;
}

graph::Claim& claimApi(Reading& reading, const Frame& frame, const Mention& mention) {
  const Effect effect = mention.api == nullptr ? Effect::Unknown : mention.api->effect;
  const Token& name = *mention.name;
  if (effect >= Effect::Alloc && effect <= Effect::Free) {
    graph::Claim& claim =
        reading.claim(frame, "queue-protocol",
                      mention.receiver.empty() ? name.text : mention.receiver, name.span);
    claim.owner = mention.receiver.empty() ? "" : name.text;
    return claim;
  }
  if (effect >= Effect::SetFlag && effect <= Effect::CrossCoreWait) {
    graph::Claim& claim = reading.claim(frame, "sync-pairing", name.text, name.span);
    claim.owner = firstValue(mention.templateArguments, Cue::Event);
    const std::vector<Tokens>& pipes =
        mention.templateArguments.empty() ? mention.arguments : mention.templateArguments;
    if (effect == Effect::Barrier && pipes.size() == 1 && !pipes[0].empty() &&
        pipes[0].back().text.starts_with("PIPE_")) {
      claim.owner = pipes[0].back().text;
    }
    if (mention.arguments.size() == 1 && effect != Effect::Barrier) {
      claim.value = termOf(reading, mention.arguments.front());
    }
    return claim;
  }
  graph::Claim& claim = reading.claim(frame, "api-mapping", name.text, name.span);
  claim.owner = parseInteger(frame.owner) ? "" : frame.owner;
  if (mention.api != nullptr &&
      (hasConstant(mention.arguments) || hasConstant(mention.templateArguments))) {
    claim.detail = graph::Pseudocode{.steps = {{claim.range, operationOf(reading, mention, "")}}};
  }
  return claim;
}

graph::Operation operationOf(const Reading& reading, const Mention& mention,
                             std::string_view result) {
  const catalog::Api& api = *mention.api;
  graph::Operation operation{.api = api.name,
                             .effect = api.effect,
                             .dialect = api.dialect,
                             .unit = api.unit,
                             .roundMode = firstValue(mention.arguments, Cue::RoundMode)};
  const bool yields = api.effect == Effect::Compute || api.effect == Effect::Cast ||
                      api.effect == Effect::Copy || api.effect == Effect::Matmul;
  if (!result.empty() && yields) {
    operation.operands.push_back({.role = ArgumentRole::Write, .name = std::string(result)});
  }
  std::size_t position = operation.operands.size();
  if (!mention.receiver.empty()) {
    operation.operands.push_back({.name = mention.receiver});
  }
  for (const Tokens argument : mention.arguments) {
    const ArgumentRole role =
        position < api.arguments.size() ? api.arguments[position] : ArgumentRole::Other;
    const std::string name = variableOf(argument);
    operation.operands.push_back({.role = role,
                                  .name = name,
                                  .tier = tierNamedBy(name),
                                  .value = termOf(reading, argument)});
    ++position;
  }
  for (const Tokens argument : mention.templateArguments) {
    const Token& last = tokenAt(argument, argument.size() - 1);
    const bool word = last.isName() && (last.cue != Cue::None || last.text.starts_with("PIPE_"));
    operation.templateArguments.push_back(
        word ? expr::word(last.cue == Cue::Dtype ? last.value : last.text)
             : termOf(reading, argument));
  }
  return operation;
}

}  // namespace ascdrift::design
