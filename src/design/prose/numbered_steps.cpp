#include "design/prose/numbered_steps.h"

#include <algorithm>
#include <utility>

#include "design/code/calls.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kFewestSteps = 2;
/// A longer item explains more than one step, so its place in the list proves little.
constexpr std::size_t kLongestStep = 24;

}  // namespace

void NumberedSteps::addItem(const Frame& frame, const Block& block, Tokens item,
                            std::size_t firstClaim) {
  const bool calls =
      reading_.vocabulary().lists("calling", tokenAt(item, 0).text) && tokenAt(item, 1).code != 0 &&
      std::ranges::any_of(
          item, [&](const Token& token) { return token.is("(") && token.code == item[1].code; });
  if (!block.numbered && !calls) {
    return finishBelow(block.depth - 1);
  }
  lists_.resize(block.depth);
  List& list = lists_.back();
  // Two Chinese characters make a word.
  const auto characters =
      static_cast<std::size_t>(std::ranges::count(item, TokenKind::Han, &Token::kind));
  const bool isTerse = calls || item.size() - (characters / 2) <= kLongestStep;
  for (std::size_t index = firstClaim; index < reading_.claims.size(); ++index) {
    const graph::Claim& claim = reading_.claims[index];
    if ((claim.rule != "api-mapping" && claim.rule != "sync-pairing") || claim.tentative ||
        claim.alternative || !claim.scope.when.empty()) {
      continue;
    }
    const auto name =
        std::find_if(item.begin(), item.end(), [&](const Token& t) { return t.is(claim.subject); });
    const Mention mention = name == item.end()
                                ? Mention{}
                                : mentionAt(item, static_cast<std::size_t>(name - item.begin()));
    if (mention.api != nullptr && mention.api->effect != catalog::Effect::Query) {
      if (list.steps.empty()) {
        list.frame = frame;
        list.first = name->span;
      }
      list.terseSteps += isTerse ? 1 : 0;
      list.steps.push_back({claim.range, operationOf(reading_, mention, "")});
    }
    return;
  }
}

void NumberedSteps::finishBelow(std::size_t depth) {
  for (; lists_.size() > depth; lists_.pop_back()) {
    List& list = lists_.back();
    if (list.steps.size() < kFewestSteps) {
      continue;
    }
    list.frame.statement = reading_.source().line(reading_.source().lineOf(list.first.begin));
    graph::Claim& claim = reading_.claim(
        list.frame, "pseudocode", std::get<graph::Operation>(list.steps[0].node).api, list.first);
    claim.tentative = claim.tentative || 2 * list.terseSteps <= list.steps.size();
    claim.detail = graph::Pseudocode{.steps = std::move(list.steps), .elided = true};
  }
}

}  // namespace ascdrift::design
