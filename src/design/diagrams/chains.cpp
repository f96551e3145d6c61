#include "design/diagrams/chains.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "design/prose/phrases.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

using catalog::Effect;
using catalog::Tier;

/// More tokens than this between two tiers, and the words are no longer one path.
constexpr std::size_t kLongestHop = 28;
constexpr std::size_t kMostTensors = 4;
constexpr std::size_t kLongestPath = 64;

class PathFinder {
 public:
  PathFinder(Reading& reading, const Frame& frame, Tokens tokens)
      : reading_(reading), frame_(frame), tokens_(tokens) {}

  void run() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      const bool arrowEnds = tokenAt(tokens_, at - 1).is("→");
      if (token.startsLine && !token.is("→") && !arrowEnds && !lineHangs_ && !standsOverArrow(at)) {
        finish();
      }
      lineHangs_ = token.startsLine ? token.is("→") : lineHangs_;
      if (token.cue == Cue::Tier && token.value == "local") {
        localCopy(token);
      } else if (tierOf(token) != Tier::Unknown) {
        station(at);
      } else if (token.is("→") || (token.cue == Cue::To && token.value.empty() && !hops_.empty() &&
                                   (at == last_ + 1 || fromStated_ || carriesOn(at)))) {
        linked_ = true;
      } else if (token.isName()) {
        name(at);
      }
    }
    finish();
  }

 private:
  /// Whether the line that starts at `at` labels a downward arrow on the next.
  bool standsOverArrow(std::size_t at) const {
    do {
      ++at;
    } while (at < tokens_.size() && !tokens_[at].startsLine);
    return tokenAt(tokens_, at).is("→") && tokenAt(tokens_, at + 1).startsLine;
  }

  /// Whether the verb at `at` moves what is in the last tier: "L0C 的结果写入 UB", and the store
  /// that ends "从 GM 搬入 UB，计算后写回 GM".
  bool carriesOn(std::size_t at) const {
    const Vocabulary& vocabulary = reading_.vocabulary();
    const Tokens between = tokens_.subspan(last_ + 1, at - last_ - 1);
    if (vocabulary.lists("writing-back", tokens_[at].text) && hops_.size() > 1) {
      return hops_.back().tier == Tier::UB && tierOf(tokenAt(tokens_, at + 1)) == Tier::GM;
    }
    return vocabulary.lists("transfer", tokens_[at].text) &&
           listedAt(vocabulary, between, 0, "contents") &&
           std::ranges::find(between, ",", &Token::text) == between.end();
  }

  /// "DataCopy, local to local"
  void localCopy(const Token& words) {
    if (mover_ != nullptr) {
      const SourceRange range = reading_.range(words.span);
      reading_.claim(frame_, "data-flow", mover_->text, mover_->span).detail =
          std::vector<graph::Hop>{{Tier::UB, "", "", range}, {Tier::UB, mover_->text, "", range}};
    }
  }

  /// The second L0C of "L0C to GM or L0C to UB".
  bool opensAnotherPath(std::size_t at) const {
    const Token& next = tokenAt(tokens_, at + 1);
    return hops_.size() >= 2 && tokens_[at - 1].isAny({Cue::And, Cue::Or}) &&
           (next.is("→") || next.cue == Cue::To) && tierOf(tokens_[at]) == hops_.front().tier;
  }

  void station(std::size_t at) {
    const Tier tier = tierOf(tokens_[at]);
    const bool near = !hops_.empty() && at - last_ <= kLongestHop;
    // "L0A/L0B" and "GM (Global Memory)" are one station.
    if (near && !linked_ && !opensAnotherPath(at) &&
        (at - last_ <= 2 || tier == hops_.back().tier) &&
        !tokens_[at - 1].isAny({",", ";", "、"})) {
      last_ = at;
      return;
    }
    if (!near || !linked_) {
      const Token* mover = hops_.size() < 2 ? mover_ : nullptr;
      finish();
      leadingMover_ = mover;
    }
    const Token* api = hops_.empty() ? nullptr : mover_ != nullptr ? mover_ : worker_;
    if (hops_.empty() || tier != hops_.back().tier || api != nullptr) {
      hops_.push_back(
          {tier, api == nullptr ? "" : api->text, labelOf(at), reading_.range(tokens_[at].span)});
      apis_.push_back(api);
      start_ = hops_.size() == 1 ? tokens_[at].span : start_;
      arrives_ = isArrival(at);
      fromStated_ =
          tokenAt(tokens_, at - 1).cue == Cue::From || tokenAt(tokens_, at - 2).cue == Cue::From;
    }
    last_ = at;
    linked_ = false;
    mover_ = worker_ = nullptr;
  }

  /// "is written to GM", "搬入 L1"
  bool isArrival(std::size_t at) const {
    const std::size_t to = at - (tokenAt(tokens_, at - 1).cue == Cue::Filler ? 2 : 1);
    const auto transfers = [&](std::size_t index) {
      return reading_.vocabulary().lists("transfer", tokenAt(tokens_, index).text);
    };
    return tokenAt(tokens_, to).cue == Cue::To && (transfers(to) || transfers(to - 1));
  }

  /// `GM(x)` or `x (GM)`.
  std::string labelOf(std::size_t at) const {
    const auto plain = [&](std::size_t index) {
      const Token& token = tokenAt(tokens_, index);
      return token.isName() && token.cue == Cue::None && catalog::apisNamed(token.text).empty();
    };
    if (tokenAt(tokens_, at + 1).is("(") && plain(at + 2) && tokenAt(tokens_, at + 3).is(")") &&
        !tokens_[at + 2].text.starts_with("MTE")) {
      return tokens_[at + 2].text;
    }
    const bool enclosed =
        tokenAt(tokens_, at - 1).is("(") && tokenAt(tokens_, at + 1).isAny({")", ","});
    return enclosed && plain(at - 2) ? tokens_[at - 2].text : std::string();
  }

  void name(std::size_t at) {
    const Token& token = tokens_[at];
    const std::vector<const catalog::Api*> apis = catalog::apisNamed(token.text);
    if (reading_.vocabulary().lists("common-name", token.text) ||
        isEnglishVerb(reading_, tokens_, at)) {
      return;
    }
    if (!apis.empty() && apis.front()->effect == Effect::Copy) {
      mover_ = &token;
    } else if (!apis.empty() && token.cue == Cue::None &&
               (apis.front()->effect == Effect::Matmul || apis.front()->effect == Effect::Compute ||
                apis.front()->effect == Effect::Cast)) {
      worker_ = &token;
    } else if ((reading_.parameters.contains(token.text) &&
                (token.code != 0 || token.text != "a")) ||
               (tokenAt(tokens_, at + 1).is("[") && !tokens_[at + 1].spaced)) {
      if (tensors_.size() < kMostTensors && !contains(tensors_, token.text)) {
        tensors_.push_back(token.text);
      }
    }
  }

  void finish() {
    // One hop takes the copy that is named just before or after it.
    const Token* beside = leadingMover_ != nullptr || hops_.size() > 2 ? leadingMover_ : mover_;
    if (hops_.size() >= 2 && apis_[1] == nullptr && beside != nullptr) {
      apis_[1] = beside;
      hops_[1].api = beside->text;
    }
    if (hops_.size() >= 2 && hops_.size() <= kLongestPath) {
      claimPath();
      tensors_.clear();
    } else if (hops_.size() == 1 && arrives_) {
      graph::Claim& claim =
          reading_.claim(frame_, "data-flow", catalog::nameOf(hops_[0].tier), start_);
      claim.tentative = true;
      claim.detail = hops_;
    }
    hops_.clear();
    apis_.clear();
    linked_ = false;
    mover_ = worker_ = leadingMover_ = nullptr;
  }

  void claimPath() {
    std::vector<std::string> subjects = tensors_;
    if (!hops_.front().name.empty()) {
      subjects = {hops_.front().name};
    }
    Span where = start_;
    std::string route;
    const bool named = !subjects.empty();
    bool garbled = false;
    for (std::size_t index = 0; index < hops_.size(); ++index) {
      const bool copies = apis_[index] != nullptr &&
                          catalog::apisNamed(hops_[index].api).front()->effect == Effect::Copy;
      if (copies && subjects.empty()) {
        subjects = {hops_[index].api};
        where = apis_[index]->span;
      } else if (copies && !named && !contains(subjects, hops_[index].api) && hops_.size() > 2) {
        std::vector<graph::Hop> hop = {hops_[index - 1], hops_[index]};
        hop[0].api.clear();
        reading_.claim(frame_, "data-flow", hops_[index].api, apis_[index]->span).detail =
            std::move(hop);
      }
      // No hop leads from GM to GM, so two drawings have run together.
      garbled = garbled ||
                (index > 0 && hops_[index].tier == Tier::GM && hops_[index - 1].tier == Tier::GM);
      route.append(index == 0 ? "" : "→")
          .append(index < 8 ? catalog::nameOf(hops_[index].tier) : "");
    }
    if (subjects.empty()) {
      subjects = {shorten(route, 60)};
    }
    for (const std::string& subject : subjects) {
      graph::Claim& claim = reading_.claim(frame_, "data-flow", subject, where);
      claim.tentative = claim.tentative || garbled;
      claim.detail = hops_;
    }
  }

  Reading& reading_;
  const Frame& frame_;
  Tokens tokens_;
  std::vector<graph::Hop> hops_;
  std::vector<const Token*> apis_;
  std::vector<std::string> tensors_;
  Span start_;
  std::size_t last_ = 0;
  bool linked_ = false;
  bool fromStated_ = false;
  bool arrives_ = false;
  bool lineHangs_ = false;  ///< The line began with an arrow, so the path runs down the page.
  const Token* mover_ = nullptr;
  const Token* worker_ = nullptr;
  const Token* leadingMover_ = nullptr;
};

}  // namespace

Tier tierOf(const Token& token) {
  // "Local Tensor" in a drawing is UB, but the type LocalTensor may be in any tier.
  if (token.cue == Cue::Tier && (!token.weak || token.kind == TokenKind::Phrase)) {
    return catalog::parseTier(token.value).value_or(Tier::Unknown);
  }
  return token.cue == Cue::Position ? catalog::tierOfPosition(token.value) : Tier::Unknown;
}

bool isEnglishVerb(const Reading& reading, Tokens tokens, std::size_t at) {
  const Token& next = tokenAt(tokens, at + 1);
  const bool opens = at == 0 || tokens[at - 1].isAny({":", ".", "("}) ||
                     (tokens[at - 1].is(")") && tokenAt(tokens, at - 2).kind == TokenKind::Number);
  return opens && tokens[at].code == 0 && reading.vocabulary().lists("verb", tokens[at].text) &&
         next.spaced && !next.startsLine && lettersAt(next.text) > 0 && !hasHan(tokens);
}

void claimDataPaths(Reading& reading, const Frame& frame, Tokens tokens) {
  PathFinder(reading, frame, tokens).run();
}

}  // namespace ascdrift::design
