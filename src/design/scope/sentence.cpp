#include "design/scope/sentence.h"

#include <algorithm>
#include <string>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "design/prose/phrases.h"
#include "design/scope/frames.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// Longer text is cut, so that what looks over a whole sentence for each word stays linear.
constexpr std::size_t kLongestSentence = 300;
constexpr std::size_t kLongestLabel = 24;
constexpr std::size_t kLongestLookAround = 6;

bool isThing(const Token& token) {
  return (token.cue > Cue::None && token.cue <= Cue::HostApi) || token.code != 0 ||
         (token.isName() && !catalog::apisNamed(token.text).empty());
}

bool isGlue(const Token& token) {
  return token.kind == TokenKind::Symbol ||
         token.isAny({Cue::Filler, Cue::Use, Cue::Support, Cue::ApiWord, Cue::And, Cue::Or,
                      Cue::Plain, Cue::DtypeWord, Cue::Copula, Cue::Workspace, Cue::Open});
}

/// The length of "native" in "no native `Tanh`", which denies the API all the same; else 0. With a
/// dtype in the sentence, the API is lacking for that dtype only.
std::size_t nativeWordsAt(const Vocabulary& vocabulary, Tokens tokens, std::size_t index) {
  const std::size_t length = listedAt(vocabulary, tokens, index, "native").length;
  const Token& named = tokenAt(tokens, index + length);
  const bool isOfApi = length > 0 && named.code != 0 && startsUpperCase(named.text) &&
                       !catalog::apisNamed(named.text).empty() && !hasCue(tokens, Cue::Dtype);
  return isOfApi ? length : 0;
}

/// "bf16 accuracy: computed in fp32" speaks of that input alone.
bool namesAWidenedInput(Tokens label, Tokens rest) {
  const auto dtypeOf = [](const Token& token) {
    return token.cue == Cue::Dtype ? catalog::findDtype(token.value) : nullptr;
  };
  const catalog::Dtype* input = dtypeOf(label.front());
  return input != nullptr && valuesOf(label, Cue::Dtype).size() == 1 &&
         std::ranges::any_of(rest, [&](const Token& token) {
           const catalog::Dtype* other = dtypeOf(token);
           return other != nullptr && other->floating && input->floating &&
                  other->bits > input->bits;
         });
}

}  // namespace

std::vector<Tokens> sentencesOf(Tokens paragraph) {
  // English wraps its lines; Chinese gives each statement a line.
  const bool wraps = !hasHan(paragraph);
  std::vector<Tokens> sentences;
  std::size_t start = 0;
  std::size_t bracketEnd = 0;
  for (std::size_t at = 0; at < paragraph.size(); ++at) {
    const Token& token = paragraph[at];
    const Token& next = tokenAt(paragraph, at + 1);
    if (token.is("(") && at >= bracketEnd) {
      bracketEnd = closingBracket(paragraph, at);
    }
    const bool stop = token.code == 0 && at >= bracketEnd &&
                      (token.isAny({"。", ";", "!", "?"}) ||
                       (token.is(".") && next.spaced &&
                        !(at == start + 1 && paragraph[start].kind == TokenKind::Number)));
    const bool runsOn = token.isAny({",", "、", "=", "+", "/"}) ||
                        (token.code != 0 && token.code == next.code) ||
                        (wraps && !token.is(":") && tokenAt(paragraph, at + 2).text != ":");
    if (stop || (next.startsLine && !runsOn) || at + 1 == paragraph.size() ||
        at + 1 - start == kLongestSentence) {
      sentences.push_back(paragraph.subspan(start, at + 1 - start));
      start = at + 1;
    }
  }
  return sentences;
}

Sentence::Sentence(Reading& reading, const Frame& parent, Tokens tokens)
    : reading_(reading),
      tokens_(tokens.first(std::min(tokens.size(), kLongestSentence))),
      frame_(parent),
      chinese_(hasHan(tokens_)),
      moods_(tokens_.size(), Mood::Affirmed) {
  if (frame_.form != graph::Form::Table) {
    frame_.statement = spanOf(tokens_);
  }
  frame_.apiLayer = frame_.apiLayer || contains(valuesOf(tokens_, Cue::Plain), "api-layer");
  narrowToVersion(reading, frame_.scope, tokens_);
  frame_.tentative = frame_.tentative || namesAnotherVersion(reading, frame_.scope, tokens_);
  readLabel();
  findClauses();
  findConditions();
  for (std::size_t index = 0; index + 1 < clauseStarts_.size(); ++index) {
    findNegations(clauseStarts_[index], clauseStarts_[index + 1]);
  }
  findReplaced();
  findDenied();
  findAsides();
}

void Sentence::readLabel() {
  for (std::size_t index = 1;
       index < std::min(size(), at(0).cue == Cue::Chip ? 3 * kLongestLabel : kLongestLabel) &&
       labelEnd_ == 0;
       ++index) {
    const bool ratio =
        at(index - 1).kind == TokenKind::Number && !at(index + 1).spaced && index + 1 < size();
    labelEnd_ = at(index).is(":") && at(index).code == 0 && !ratio ? index : 0;
  }
  if (labelEnd_ == 0) {
    return;
  }
  const Tokens words = label();
  const bool wordy =
      words.size() > (chinese_ ? 12 : 7) ||
      std::any_of(words.begin(), words.end(), [](const Token& t) { return t.is(","); });
  const bool bracketed = at(1).is("(") && closingBracket(words, 1) + 1 == words.size();
  const bool named =
      (words.size() == 1 || bracketed) && words[0].isName() && words[0].cue == Cue::None &&
      (words[0].code != 0 || !startsUpperCase(words[0].text) || words[0].text.size() <= 2);
  const bool products =
      words[0].cue == Cue::Chip && !hasCue(words, Cue::Dtype) && !hasCue(words, Cue::Tier);
  if (words.size() == 2 && words[0].cue == Cue::Direction && words[1].isName() &&
      words[1].cue == Cue::None && (chinese_ || words[1].code != 0)) {
    frame_.owner = words[1].text;
  } else if (named) {
    frame_.owner = words[0].text;
    frame_.apiLayer = frame_.apiLayer || (bracketed && at(2).text.starts_with("acl"));
  } else if ((products || isBareScope(words)) && !hasCue(words, Cue::Support)) {
    narrowScope(frame_.scope, words);
    std::fill_n(moods_.begin(), labelEnd_, Mood::Condition);
  } else {
    const bool wasAside = !frame_.aside.empty() || frame_.usage;
    // "Interleave (`FAST=0`): ..." holds under that setting, and "Integer outputs: ..." for those.
    if (std::any_of(words.begin(), words.end(), [](const Token& t) { return t.is("="); }) ||
        listedAmong(reading_.vocabulary(), words, "dtype-class")) {
      frame_.scope.when = spell(words);
    } else if (namesAWidenedInput(words, Tokens(tokens_).subspan(labelEnd_))) {
      narrowScope(frame_.scope, words.first(1));
    }
    frame_ = frameUnder(reading_, frame_, words, wordy ? Caption::LeadIn : Caption::Heading);
    if (!wasAside && (!frame_.aside.empty() || frame_.usage)) {
      reading_.setAside(frame_.aside.empty() ? "usage" : frame_.aside, spanOf(tokens_));
    }
  }
}

void Sentence::findClauses() {
  clauseStarts_ = {0};
  for (std::size_t index = 0; index < size(); ++index) {
    const Token& token = at(index);
    if (token.code != 0) {
      continue;
    }
    const bool call = token.is("(") && !token.spaced && at(index - 1).isName() && !chinese_;
    if (call || token.is("[")) {
      index = closingBracket(tokens_, index);
      continue;
    }
    const std::size_t next = at(index + 1).isAny({Cue::And, Cue::Or}) ? index + 2 : index + 1;
    const bool inList = token.is(",") && isThing(at(index - 1)) && isThing(at(next)) &&
                        at(index - 1).cue == at(next).cue && at(next).cue != Cue::Pipeline;
    const bool carried = token.is(":") && at(index - 1).isAny({Cue::Negation, Cue::Ban,
                                                               Cue::Support, Cue::Contrast});
    if (token.isAny({",", ":", ";", "(", ")", "—"}) && !inList && !carried) {
      clauseStarts_.push_back(index + 1);
    } else if (token.cue == Cue::Current && index > clauseStarts_.back()) {
      clauseStarts_.push_back(index);
    }
  }
  if (clauseStarts_.back() != size()) {
    clauseStarts_.push_back(size());
  }
}

/// "For fp16, ...", "bf16 路径", "when n > 1024", "n > 1024 时".
void Sentence::findConditions() {
  for (std::size_t index = 0; index < size(); ++index) {
    const Tokens words = clause(index);
    const auto clauseBegin = static_cast<std::size_t>(words.data() - tokens_.data());
    std::size_t begin = index;
    std::size_t end = index;
    if (at(index).cue == Cue::Condition) {
      end = clauseBegin + words.size();
      const auto closer = std::find_if(tokens_.begin() + index, tokens_.begin() + end,
                                       [](const Token& t) { return t.cue == Cue::Case; });
      end = static_cast<std::size_t>(closer - tokens_.begin());
      if (at(index).weak) {
        end = at(after(index)).isAny({Cue::Dtype, Cue::Chip}) ? listEnd(after(index)) : index;
      }
    } else if (at(index).cue == Cue::Case) {
      const auto joins = [&](const Token& t) {
        return t.isAny({Cue::Dtype, Cue::Chip, Cue::Architecture, Cue::And, Cue::Or, Cue::DtypeWord,
                        Cue::Direction}) ||
               t.isAny({"/", "、"});
      };
      while (begin > clauseBegin && (at(index).value == "when" || joins(at(begin - 1)))) {
        --begin;
      }
    }
    const Tokens condition = tokens_.subspan(begin, end - begin);
    if (condition.empty() || moods_[begin] == Mood::Condition) {
      continue;
    }
    if (isBareScope(condition)) {
      narrowScope(frame_.scope, condition);
    } else if (at(index).cue == Cue::Condition ||
               (at(index).value == "when" && condition.size() > 2)) {
      const bool stop =
          condition.back().isAny({",", ".", "(", ")", ":"}) && condition.back().code == 0;
      frame_.scope.when = shorten(spell(condition.first(condition.size() - (stop ? 1 : 0))), 120);
    } else {
      continue;
    }
    std::fill(moods_.begin() + begin, moods_.begin() + end, Mood::Condition);
  }
}

void Sentence::findNegations(std::size_t begin, std::size_t end) {
  for (std::size_t index = begin; index < end; ++index) {
    const Token& cue = at(index);
    if (cue.cue == Cue::Doubt) {
      std::replace(moods_.begin() + begin, moods_.begin() + end, Mood::Affirmed,
                   cue.weak ? Mood::Hedged : Mood::Dismissed);
    }
    if (!cue.isAny({Cue::Negation, Cue::Ban, Cue::Contrast}) || moods_[index] == Mood::Condition) {
      continue;
    }
    const Mood denial = cue.cue == Cue::Ban        ? Mood::Banned
                        : cue.cue == Cue::Negation ? Mood::Negated
                                                   : Mood::Dismissed;
    // "bfloat16 不支持", with nothing after it, and "L1 is not used here" govern what came before.
    const bool ofState = cue.value == "state";
    const bool passive =
        chinese_ ? ofState && !isThing(at(after(index)))
                 : at(before(index)).cue == Cue::Copula &&
                       (ofState || at(index + 1).isAny({Cue::Use, Cue::Support, Cue::Presence}));
    const bool governs = denyOnward(index, end, passive ? Mood::Dismissed : denial);
    Mood mood = governs ? Mood::Dismissed : denial;
    // "其他芯片（310P 等）不支持" reaches back over the brackets.
    const bool overBrackets = !governs && index == begin && at(index - 1).is(")");
    const std::size_t first =
        overBrackets ? static_cast<std::size_t>(clause(index - 1).data() - tokens_.data()) : begin;
    for (std::size_t last = index; (passive || !governs) && last > first; --last) {
      mood = isThing(at(last - 1)) || isGlue(at(last - 1)) ? mood : Mood::Dismissed;
      setMood(last - 1, mood);
    }
    return;
  }
}

/// A negation governs the things right after it; a word between them leaves it unclear. Returns
/// whether anything follows it.
bool Sentence::denyOnward(std::size_t index, std::size_t end, Mood denial) {
  Mood mood = denial;
  bool governs = false;
  for (std::size_t next = index + 1; next < end; ++next) {
    const Token& token = at(next);
    // "It avoids Div by calling Muls", "it replaces Div with Muls".
    if (at(index).value == "means" && token.cue == Cue::Use && isThing(at(next - 1))) {
      break;
    }
    if (const std::size_t length = nativeWordsAt(reading_.vocabulary(), tokens_, next)) {
      next += length - 1;
      continue;
    }
    mood = isThing(token) || isGlue(token) ? mood : Mood::Dismissed;
    mood = token.cue == Cue::Or || (token.is("、") && denial == Mood::Banned) ? denial : mood;
    governs = governs || !isGlue(token) || token.cue == Cue::Workspace;
    setMood(next, mood);
  }
  return governs;
}

void Sentence::setMood(std::size_t index, Mood mood) {
  moods_[index] = moods_[index] == Mood::Condition ? Mood::Condition : mood;
}

/// In "Div is replaced by Muls" and "单缓冲改为双缓冲", the earlier thing of that kind is gone.
void Sentence::findReplaced() {
  for (std::size_t index = 1; index < size(); ++index) {
    const Tokens rest = clause(index);
    const auto successor = at(index).cue == Cue::Current && at(index).value == "replacement"
                               ? std::find_if(rest.begin(), rest.end(), isThing)
                               : rest.end();
    if (successor == rest.end()) {
      continue;
    }
    for (std::size_t earlier = index - clause(index - 1).size(); earlier < index; ++earlier) {
      if (at(earlier).cue == successor->cue) {
        setMood(earlier, Mood::Dismissed);
      }
    }
  }
}

/// Under "Not supported:" a bare list is denied. Other words there may say what, or why.
void Sentence::findDenied() {
  const Tokens rest = tokens_.subspan(labelEnd_);
  if (!frame_.denied || hasCue(rest, Cue::Negation) || hasCue(rest, Cue::Support)) {
    return;
  }
  const bool bare = std::all_of(rest.begin(), rest.end(), [](const Token& token) {
    return token.isAny({Cue::Dtype, Cue::Chip, Cue::Layout, Cue::Scenario}) || isGlue(token);
  });
  std::replace(moods_.begin(), moods_.end(), Mood::Affirmed,
               bare ? Mood::Negated : Mood::Dismissed);
}

void Sentence::findAsides() {
  if (at(size() - 1).is("?")) {
    std::fill(moods_.begin(), moods_.end(), Mood::Dismissed);
  }
  for (std::size_t index = 0; index < size(); ++index) {
    // The subject of "A, B and C are not considered" runs over several clauses.
    if (at(index).cue == Cue::Copula &&
        listedAt(reading_.vocabulary(), tokens_, index, "unconsidered")) {
      for (std::size_t last = index; last > labelEnd_ && at(last - 1).cue != Cue::Current; --last) {
        setMood(last - 1, Mood::Dismissed);
      }
    }
    if (at(index).cue != Cue::Aside || denies(index) || at(before(index)).cue == Cue::Negation) {
      continue;
    }
    // Under the heading of a version, "the baseline" may be that very version.
    const bool ofVersion = !frame_.scope.variants.empty() && before(index) >= size() &&
                           reading_.vocabulary().lists("first-version", at(index).text);
    if (at(index).weak || ofVersion) {
      std::replace(moods_.begin() + (clause(index).data() - tokens_.data()), moods_.end(),
                   Mood::Affirmed, Mood::Hedged);
    } else {
      index = dismissAside(index) - 1;
    }
  }
}

/// An aside runs from its clause to the end of the sentence or of its brackets, or until the
/// sentence turns to this implementation. An example starts at its cue, and so does older code
/// that is only compared with: "as accurate as the baseline" ends with its clause.
std::size_t Sentence::dismissAside(std::size_t index) {
  const std::string& kind = at(index).value;
  const Tokens words = clause(index);
  const auto clauseBegin = static_cast<std::size_t>(words.data() - tokens_.data());
  const Tokens lead = words.first(index - clauseBegin);
  const bool compared =
      kind == "baseline" &&
      (hasCue(lead, Cue::And) || hasCue(lead, Cue::Contrast) || lead.size() > kLongestLookAround ||
       listedAmong(reading_.vocabulary(), words.first(lead.size() + 1), "attribution"));
  // In "`Fold` (planned)" the remark is on what stands before it.
  const bool remarks = at(index - 1).is("(") && at(index + 1).is(")") && kind != "example";
  const std::size_t begin =
      remarks ? static_cast<std::size_t>(clause(index - 1).data() - tokens_.data())
      : compared || kind == "example" ? index
                                      : clauseBegin;
  const std::size_t limit = compared ? clauseBegin + words.size() : size();
  std::size_t end = index;
  for (int depth = 0; end < limit && depth >= 0 && at(end).cue != Cue::Current; ++end) {
    depth += (at(end).is("(") ? 1 : 0) - (at(end).is(")") ? 1 : 0);
  }
  std::fill(moods_.begin() + begin, moods_.begin() + end, Mood::Dismissed);
  if (frame_.aside.empty() && !frame_.usage) {
    reading_.setAside(kind, spanOf(tokens_.subspan(begin, end - begin)));
  }
  // An example in the middle of a long sentence is not what the sentence introduces.
  if (end + 1 >= size() && !compared && (kind != "example" || end - begin <= kLongestLabel)) {
    closingAside_ = kind;
  }
  return end;
}

Tokens Sentence::clause(std::size_t index) const {
  const auto next = std::upper_bound(clauseStarts_.begin(), clauseStarts_.end(), index);
  return next == clauseStarts_.end() ? Tokens() : tokens_.subspan(*(next - 1), *next - *(next - 1));
}

std::size_t Sentence::before(std::size_t index) const {
  std::size_t found = index - 1;
  while (at(found).cue == Cue::Filler && index - found < kLongestLookAround) {
    --found;
  }
  return found;
}

std::size_t Sentence::after(std::size_t index) const {
  std::size_t found = index + 1;
  while (at(found).cue == Cue::Filler && found - index < kLongestLookAround) {
    ++found;
  }
  return found;
}

std::size_t Sentence::listEnd(std::size_t index) const {
  std::size_t end = index + 1;
  for (std::size_t next = end; next < size() && next - end < 3; ++next) {
    if (at(next).cue == at(index).cue &&
        (at(index).cue != Cue::None || at(next).kind == at(index).kind)) {
      end = next + 1;
    } else if (!at(next).isAny({",", "、", "/", "|"}) && !at(next).isAny({Cue::And, Cue::Or})) {
      break;
    }
  }
  return end;
}

graph::Claim& Sentence::claim(std::string_view rule, std::string_view subject, std::size_t index,
                              bool firm) const {
  graph::Claim& made = reading_.claim(frame_, rule, subject, at(index).span);
  made.tentative = made.tentative || !firm || moods_[index] == Mood::Hedged;
  made.negated = denies(index);
  return made;
}

}  // namespace ascdrift::design
