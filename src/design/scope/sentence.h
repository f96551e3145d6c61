#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "design/scope/reading.h"

namespace ascdrift::design {

/// What a sentence does with one of its words.
enum class Mood : std::uint8_t {
  Affirmed,
  Hedged,     ///< "usually", "is recommended"
  Condition,  ///< It says when the rest holds.
  Negated,
  Banned,
  Dismissed,  ///< Of other code, of the future, or only there for contrast.
};

/// A sentence with its label, clauses and moods worked out.
class Sentence {
 public:
  Sentence(Reading& reading, const Frame& parent, Tokens tokens);

  Reading& reading() const { return reading_; }
  Tokens tokens() const { return tokens_; }
  std::size_t size() const { return tokens_.size(); }
  const Token& at(std::size_t index) const { return tokenAt(tokens_, index); }
  const Frame& frame() const { return frame_; }
  bool about(Topic topic) const { return frame_.topics.has(topic); }
  /// What stands before a colon near its start: "Tile length" of "Tile length: 4096".
  Tokens label() const { return tokens_.first(labelEnd_); }
  bool chinese() const { return chinese_; }
  /// The kind of the aside that it ends in, which what it introduces belongs to; else empty.
  const std::string& closingAside() const { return closingAside_; }

  Mood mood(std::size_t index) const { return moods_[index]; }
  bool affirms(std::size_t index) const { return moods_[index] <= Mood::Hedged; }
  bool denies(std::size_t index) const {
    return moods_[index] == Mood::Negated || moods_[index] == Mood::Banned;
  }
  Tokens clause(std::size_t index) const;
  /// The nearest token before or after that is no filler; an index out of range if there is none.
  std::size_t before(std::size_t index) const;
  std::size_t after(std::size_t index) const;
  /// The index after the list of things like the one at `index`: "fp16, bf16 or fp32".
  std::size_t listEnd(std::size_t index) const;

  /// A claim about the token at `index`, which is tentative unless `firm`.
  graph::Claim& claim(std::string_view rule, std::string_view subject, std::size_t index,
                      bool firm = true) const;

 private:
  void readLabel();
  void findClauses();
  void findConditions();
  void findAsides();
  std::size_t dismissAside(std::size_t index);
  void findNegations(std::size_t begin, std::size_t end);
  bool denyOnward(std::size_t index, std::size_t end, Mood denial);
  void findReplaced();
  void findDenied();
  void setMood(std::size_t index, Mood mood);

  Reading& reading_;
  Tokens tokens_;
  Frame frame_;
  bool chinese_ = false;
  std::string closingAside_;
  std::size_t labelEnd_ = 0;
  std::vector<Mood> moods_;
  std::vector<std::size_t> clauseStarts_;  ///< Sorted; the last is `size()`.
};

std::vector<Tokens> sentencesOf(Tokens paragraph);

}  // namespace ascdrift::design
