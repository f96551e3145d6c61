#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/support/strings.h"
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
      readArrows([&](std::size_t at) { return tokens_[at].is("→") || says("then", at); });
    } else if (!hasCue(tokens_, Cue::Or) && frame_.form == graph::Form::Prose) {
      has("before") ? readBefore() : readWords();
    }
  }

  void runDownThePage() {
    readArrows([&](std::size_t at) { return tokens_[at].is("→") && tokens_[at].startsLine; });
  }

 private:
  template <class Separates>
  void readArrows(const Separates& separates) {
    std::vector<Mention> steps = firstOfEachLink(separates, true);
    const bool isPath = hasCue(tokens_, Cue::Tier);
    // The copies of a path are its hops, which have their own claim.
    std::erase_if(steps, [&](const Mention& step) {
      return isPath && step.api != nullptr && step.api->effect == catalog::Effect::Copy;
    });
    const auto apis =
        std::ranges::count_if(steps, [](const Mention& step) { return step.api != nullptr; });
    const bool isPair = steps.size() == 2 && apis == 2 &&
                        (isPath || &tokenAt(tokens_, steps[0].end + 1) == steps[1].name);
    if (steps.size() >= kFewestArrowSteps || isPair) {
      claim(steps, true);
    }
  }

  /// `SortRows` may be a function of the kernel. If it is none, it claims nothing.
  bool mayBeHelper(const Mention& mention) const {
    const Token& name = *mention.name;
    return mention.api == nullptr && name.cue == Cue::None && startsUpperCase(name.text) &&
           !isUpperCaseName(name.text) && partsOfName(name.text).size() > 1 &&
           !reading_.titleWords.contains(name.text);
  }

  graph::Step helperStep(const Token& name) const {
    return {reading_.range(name.span),
            graph::Helper{.name = name.text, .body = std::make_shared<const graph::Block>()}};
  }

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
        steps.push_back(helperStep(token));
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
  std::vector<Mention> firstOfEachLink(const Separates& separates, bool withHelpers = false) const {
    std::vector<Mention> steps;
    bool isOpen = true;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      isOpen = isOpen || separates(at);
      if (!isOpen || !tokens_[at].isName() || isEnglishVerb(reading_, tokens_, at)) {
        continue;
      }
      if (Mention mention = mentionAt(tokens_, at);
          isStep(mention) || (withHelpers && mayBeHelper(mention))) {
        at = mention.end - 1;
        steps.push_back(std::move(mention));
        isOpen = false;
      }
    }
    return steps;
  }

  /// "A before B", "before B, A", "A 在 B 之前" and "在 B 之前 A": the word stands beside B.
  void readBefore() {
    std::vector<Mention> steps = firstOfEachLink([](std::size_t) { return true; });
    const auto isLater = [&](const Mention& step) {
      const auto at = static_cast<std::size_t>(step.name - tokens_.data());
      const auto saysBefore = [&](std::size_t index) {
        return index < tokens_.size() && says("before", index);
      };
      return hasHan(tokens_) ? saysBefore(step.end) || saysBefore(step.end + 1)
                             : saysBefore(at - 1) || saysBefore(at - 2);
    };
    if (steps.size() != 2 || isLater(steps[0]) == isLater(steps[1]) || has("after")) {
      return;
    }
    if (isLater(steps[0])) {
      std::swap(steps[0], steps[1]);
    }
    claim(steps, steps[0].name->code != 0 && steps[1].name->code != 0);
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
      steps.push_back(mention.api == nullptr ? helperStep(*mention.name)
                                             : graph::Step{reading_.range(mention.name->span),
                                                           operationOf(reading_, mention, "")});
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

void claimDrawnSteps(Reading& reading, const Frame& frame, Tokens tokens) {
  const Source& source = reading.source();
  std::vector<Token> drawing;
  std::size_t arrows = 0;
  bool hasLanes = false;
  const auto finish = [&] {
    if (arrows >= 2 && !hasLanes) {
      ChainReader(reading, frame, drawing).runDownThePage();
    }
    drawing.clear();
    arrows = 0;
    hasLanes = false;
  };
  for (const Tokens line : linesOf(tokens)) {
    if (trim(source.text(source.line(source.lineOf(line[0].span.begin) - 1))).empty()) {
      finish();
    }
    const bool hangs = line[0].is("→");
    arrows += hangs ? 1 : 0;
    hasLanes = hasLanes || (hangs && std::ranges::count(line, "→", &Token::text) > 1);
    // A step that is denied, or only one of several, has no place in the order.
    const bool isOpen =
        hasCue(line, Cue::Negation) || hasCue(line, Cue::Or) || hasCue(line, Cue::Aside);
    drawing.insert(drawing.end(), line.begin(),
                   isOpen ? line.begin() + (hangs ? 1 : 0) : line.end());
    // Data that is back in GM starts another path.
    if (!hangs &&
        tierOf(line.back().is(")") ? tokenAt(line, line.size() - 2) : line.back()) ==
            catalog::Tier::GM &&
        arrows > 0) {
      finish();
    }
  }
  finish();
}

void claimStepChain(Reading& reading, const Frame& frame, Tokens tokens) {
  ChainReader(reading, frame, tokens).run();
}

}  // namespace ascdrift::design
