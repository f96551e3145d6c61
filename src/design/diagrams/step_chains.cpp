#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "design/code/calls.h"
#include "design/diagrams/chains.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kFewestArrowSteps = 3;

bool isSync(const Mention& mention) {
  return mention.api->effect >= catalog::Effect::SetFlag &&
         mention.api->effect <= catalog::Effect::CrossCoreWait;
}

class ChainReader {
 public:
  ChainReader(Reading& reading, const Frame& frame, Tokens tokens)
      : reading_(reading), frame_(frame), tokens_(tokens) {}

  void run() {
    readStages();
    if (splitAt(tokens_, "→").size() > 1) {
      const std::vector<Mention> steps =
          firstOfEachLink([&](std::size_t at) { return tokens_[at].is("→"); });
      if (steps.size() >= kFewestArrowSteps && !hasCue(tokens_, Cue::Tier)) {
        claim(steps, true);
      }
    } else if (!has("before") && !hasCue(tokens_, Cue::Or) && frame_.form == graph::Form::Prose) {
      readWords();
    }
  }

 private:
  /// "CopyIn, Compute and CopyOut" run in that order, however the sentence joins them.
  void readStages() {
    graph::Block steps;
    std::string order;
    Span first;
    for (const Token& token : tokens_) {
      const std::string_view stage = reading_.vocabulary().listOf("stage.", token.text);
      if (!stage.empty() && startsUpperCase(token.text)) {
        first = steps.empty() ? token.span : first;
        order += stage;
        steps.push_back(
            {reading_.range(token.span),
             graph::Helper{.name = token.text, .body = std::make_shared<const graph::Block>()}});
      }
    }
    if (order == "123") {
      reading_.claim(frame_, "pseudocode", reading_.source().text(first), first).detail =
          graph::Pseudocode{.steps = std::move(steps), .elided = true};
    }
  }

  /// Chinese words that are no phrase of the vocabulary come as single characters.
  bool says(std::string_view list, std::size_t at) const {
    const Vocabulary& vocabulary = reading_.vocabulary();
    return tokens_[at].code == 0 &&
           (vocabulary.lists(list, tokens_[at].text) ||
            vocabulary.lists(list, tokens_[at].text + tokenAt(tokens_, at + 1).text));
  }

  bool has(std::string_view list) const {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (says(list, at)) {
        return true;
      }
    }
    return false;
  }

  bool isStep(const Mention& mention) const {
    const std::string& name = mention.name->text;
    return mention.api != nullptr &&
           (isSync(mention) ||
            (mention.api->unit != catalog::Unit::None && startsUpperCase(name))) &&
           !reading_.titleWords.contains(name) && !reading_.vocabulary().lists("common-name", name);
  }

  /// The order within one link is not stated, so only its first API is a step.
  template <class Separates>
  std::vector<Mention> firstOfEachLink(const Separates& separates) const {
    std::vector<Mention> steps;
    bool isOpen = true;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      isOpen = isOpen || separates(at);
      if (!isOpen || !tokens_[at].isName()) {
        continue;
      }
      if (Mention mention = mentionAt(tokens_, at); isStep(mention)) {
        at = mention.end - 1;
        steps.push_back(std::move(mention));
        isOpen = false;
      }
    }
    return steps;
  }

  void readWords() {
    std::vector<Mention> steps;
    if (has("after")) {
      steps = firstOfEachLink([](std::size_t) { return true; });
      if (steps.size() != 2) {
        return;
      }
      // "B after A", as against "after A, B".
      for (auto at = steps[0].end; &tokens_[at] < steps[1].name; ++at) {
        if (says("after", at)) {
          std::swap(steps[0], steps[1]);
          break;
        }
      }
    } else {
      const bool inTurn = has("in-turn");
      steps = firstOfEachLink([&](std::size_t at) {
        return says("then", at) || (inTurn && tokens_[at].isAny({",", "、"}));
      });
    }
    // Two bare words may be the mathematics, which the kernel is free to reach otherwise.
    const bool namesCalls = std::all_of(steps.begin(), steps.end(), [](const Mention& step) {
      return step.name->code != 0 || step.called || partsOfName(step.name->text).size() > 1;
    });
    if (steps.size() >= 2) {
      claim(steps, namesCalls || hasCue(tokens_, Cue::Use) || steps.size() > 2);
    }
  }

  void claim(const std::vector<Mention>& mentions, bool firm) {
    graph::Block steps;
    for (const Mention& mention : mentions) {
      steps.push_back({reading_.range(mention.name->span), operationOf(reading_, mention, "")});
    }
    const Token& first = *mentions.front().name;
    graph::Claim& made = reading_.claim(frame_, "pseudocode", first.text, first.span);
    made.tentative = made.tentative || !firm || frame_.topics.has(Topic::Math) || frame_.apiLayer;
    made.detail = graph::Pseudocode{.steps = std::move(steps), .elided = true};
  }

  Reading& reading_;
  const Frame& frame_;
  Tokens tokens_;
};

}  // namespace

void claimStepChain(Reading& reading, const Frame& frame, Tokens tokens) {
  ChainReader(reading, frame, tokens).run();
}

}  // namespace ascdrift::design
