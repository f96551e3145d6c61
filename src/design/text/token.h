#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "design/text/source.h"

namespace ascdrift::design {

/// What a word or phrase means in a sentence. `specs/vocabulary/README.md` describes each.
enum class Cue : std::uint8_t {
  None,
  // Things, which carry a value.
  Dtype,
  Chip,
  Architecture,
  Tier,
  Position,
  Layout,
  RoundMode,
  Event,
  KernelType,
  Unit,
  Pipeline,
  Scenario,
  Split,
  Direction,
  Presence,
  Metric,
  HostApi,
  // What a clause is about, and whether it holds.
  Aside,
  Current,
  Negation,
  Ban,
  Contrast,
  Doubt,
  Condition,
  Case,
  Only,
  Open,
  Default,
  Approximate,
  // Words that tie things together.
  Support,
  Use,
  ApiWord,
  CodeWord,
  Convert,
  Back,
  Compute,
  From,
  To,
  Copula,
  And,
  Or,
  Total,
  Limit,
  Workspace,
  Key,
  Field,
  DtypeWord,
  Loop,
  Filler,
  Plain,
};

enum class TokenKind : std::uint8_t {
  Word,  ///< ASCII letters, digits and underscores.
  Number,
  Path,
  Symbol,  ///< Every arrow that points onward is "→".
  Han,
  Phrase,  ///< Several tokens that the vocabulary joined.
};

struct Token {
  std::string text;
  Span span;
  TokenKind kind = TokenKind::Symbol;
  bool spaced = false;  ///< White space comes before it.
  bool startsLine = false;
  bool linked = false;       ///< In the text of a link.
  bool math = false;         ///< Written in LaTeX.
  std::uint32_t indent = 0;  ///< Characters before it, if it starts a line.
  std::uint32_t code = 0;    ///< The number of its code span or formula; 0 in plain text.
  Cue cue = Cue::None;
  std::string value;
  bool weak = false;  ///< The word has that meaning only some of the time.

  bool is(std::string_view spelling) const { return text == spelling; }
  bool isAny(std::initializer_list<std::string_view> spellings) const;
  bool isAny(std::initializer_list<Cue> cues) const;
  /// A word that could name something in code.
  bool isName() const;
};

using Tokens = std::span<const Token>;

/// The token at `index`, or an empty one where there is none; `index - 1` may wrap round.
const Token& tokenAt(Tokens tokens, std::size_t index);
Span spanOf(Tokens tokens);
std::string spell(Tokens tokens);
bool hasCue(Tokens tokens, Cue cue);
bool hasHan(Tokens tokens);
/// The values of the tokens with that cue, each once, in order.
std::vector<std::string> valuesOf(Tokens tokens, Cue cue);
/// The index of the bracket that closes the one at `open`; `open` itself if none is near.
std::size_t closingBracket(Tokens tokens, std::size_t open);
/// Splits at a separator that is in no bracket.
std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator);
std::vector<Tokens> linesOf(Tokens tokens);

}  // namespace ascdrift::design
