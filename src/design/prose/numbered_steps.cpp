#include "design/prose/numbered_steps.h"

#include <algorithm>
#include <utility>

#include "design/code/calls.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kFewestSteps = 2;
/// A longer item explains more than one step, so its place in the list proves little.
constexpr std::size_t kLongestStep = 20;

}  // namespace

void NumberedSteps::addItem(const Frame& frame, Tokens item, std::size_t firstClaim) {
  terse_ = terse_ && item.size() <= kLongestStep;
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
      if (steps_.empty()) {
        frame_ = frame;
        first_ = name->span;
      }
      steps_.push_back({claim.range, operationOf(reading_, mention, "")});
    }
    return;
  }
}

void NumberedSteps::finish() {
  if (steps_.size() >= kFewestSteps) {
    frame_.statement = reading_.source().line(reading_.source().lineOf(first_.begin));
    graph::Claim& claim = reading_.claim(frame_, "pseudocode",
                                         std::get<graph::Operation>(steps_[0].node).api, first_);
    claim.tentative = claim.tentative || !terse_;
    claim.detail = graph::Pseudocode{.steps = std::move(steps_), .elided = true};
  }
  steps_.clear();
  terse_ = true;
}

}  // namespace ascdrift::design
