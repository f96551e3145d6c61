#include "design/prose/placement.h"

#include <string_view>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "design/prose/phrases.h"

namespace ascdrift::design {
namespace {

/// The affirmed names of the clause around `index`; none if it allows for a load on each turn.
std::vector<std::size_t> namesBeside(const Sentence& sentence, std::size_t index) {
  const Tokens clause = sentence.clause(index);
  std::vector<std::size_t> names;
  for (const Token& token : clause) {
    const auto at = static_cast<std::size_t>(&token - sentence.tokens().data());
    if (sentence.reading().vocabulary().lists("not-hoisted", token.text)) {
      return {};
    }
    if (token.isName() && token.cue == Cue::None && sentence.affirms(at) &&
        !sentence.at(at - 1).isAny({"[", ",", "."})) {
      names.push_back(at);
    }
  }
  return names;
}

void claimName(const Sentence& sentence, std::string_view rule, std::size_t index, bool firm) {
  graph::Claim& claim = sentence.claim(rule, sentence.at(index).text, index, firm);
  claim.owner = "once";
  claim.detail = graph::Reference{claim.subject, claim.range};
}

}  // namespace

void claimPlacement(const Sentence& sentence) {
  const Reading& reading = sentence.reading();
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const bool isOnce =
        static_cast<bool>(listedAt(reading.vocabulary(), sentence.tokens(), index, "loaded-once"));
    if (!sentence.affirms(index) ||
        (!isOnce && !listedAt(reading.vocabulary(), sentence.tokens(), index, "before-loop"))) {
      continue;
    }
    for (const std::size_t at : namesBeside(sentence, index)) {
      const Token& name = sentence.at(at);
      const std::vector<const catalog::Api*> apis = catalog::apisNamed(name.text);
      const bool isMarked = name.code != 0 || sentence.chinese();
      if (apis.empty() && (isMarked || reading.parameters.contains(name.text))) {
        claimName(sentence, "data-flow", at, isOnce);
      } else if (!apis.empty() && !isOnce && isMarked &&
                 apis.front()->unit != catalog::Unit::None) {
        claimName(sentence, "pseudocode", at, true);
      }
    }
  }
}

}  // namespace ascdrift::design
