#include "design/prose/prose.h"

#include "design/diagrams/chains.h"
#include "design/prose/facts.h"
#include "design/scope/frames.h"

namespace ascdrift::design {
namespace {

/// Paths and step orders are read from each stretch that the sentence affirms.
void claimChains(const Sentence& sentence) {
  for (std::size_t begin = 0; begin < sentence.size(); ++begin) {
    std::size_t end = begin;
    while (end < sentence.size() && sentence.mood(end) <= Mood::Condition) {
      ++end;
    }
    const Tokens stretch = sentence.tokens().subspan(begin, end - begin);
    if (sentence.frame().form != graph::Form::Diagram) {
      claimDataPaths(sentence.reading(), sentence.frame(), stretch);
    }
    claimStepChain(sentence.reading(), sentence.frame(), stretch);
    begin = end;
  }
}

/// Only a short sentence is about nothing but what it introduces.
Frame leadInFrame(const Sentence& sentence, const Frame& parent) {
  constexpr std::size_t kLongestLeadIn = 32;
  Frame frame = sentence.frame();
  const std::size_t last = sentence.size() - 1;
  if (sentence.size() - sentence.label().size() > kLongestLeadIn) {
    frame.scope = parent.scope;
  } else if (sentence.label().size() < last && sentence.at(last).is(":")) {
    frame = frameUnder(sentence.reading(), frame,
                       sentence.tokens().subspan(sentence.label().size()), Caption::LeadIn);
  }
  frame.aside = frame.aside.empty() ? sentence.closingAside() : frame.aside;
  if (sentence.at(last).is(":") && sentence.mood(last) == Mood::Banned) {
    frame.topics = {};
    frame.topics.add(Topic::Forbidden);
  }
  return frame;
}

}  // namespace

Frame readProse(Reading& reading, const Frame& frame, Tokens tokens) {
  Frame next = frame;
  Frame running = frame;
  for (const Tokens words : sentencesOf(tokens)) {
    if (setAsideIfUnfilled(reading, words)) {
      continue;
    }
    const Sentence sentence(reading, words.front().startsLine ? frame : running, words);
    next = leadInFrame(sentence, frame);
    // A label covers the rest of its line.
    running.aside = sentence.frame().aside;
    running.owner = sentence.frame().owner;
    running.scope = sentence.mood(0) == Mood::Condition && !sentence.label().empty()
                        ? sentence.frame().scope
                        : running.scope;
    running.margin = sentence.frame().margin;
    running.usage = sentence.frame().usage;
    if (sentence.frame().topics.hasAny({Topic::Fields, Topic::Buffers, Topic::Tiling, Topic::Keys,
                                        Topic::Inputs, Topic::Outputs})) {
      running.topics = sentence.frame().topics;
    }
    running.apiLayer = sentence.frame().apiLayer;
    if (sentence.frame().aside.empty()) {
      claimParameters(sentence);
      claimDtypes(sentence);
      claimChips(sentence);
      claimHardware(sentence);
      claimMemory(sentence);
      claimValues(sentence);
      claimBranches(sentence);
      claimTraits(sentence);
      claimNames(sentence);
      claimChains(sentence);
    }
  }
  return next;
}

void readRemark(Reading& reading, Frame frame, Tokens tokens) {
  frame.tentative = true;
  frame.topics = {};
  frame.form = graph::Form::Prose;
  for (const Tokens words : sentencesOf(frame.aside.empty() ? tokens : Tokens())) {
    const Sentence sentence(reading, frame, words);
    claimHardware(sentence);
    claimNames(sentence);
    claimDataPaths(reading, frame, sentence.affirms(words.size() - 1) ? words : Tokens());
  }
}

}  // namespace ascdrift::design
