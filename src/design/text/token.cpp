#include "design/text/token.h"

#include <algorithm>
#include <cctype>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

/// Keeps a search from every bracket of a document linear.
constexpr std::size_t kBracketReach = 400;
constexpr std::size_t kMostValues = 32;

int bracketStep(const Token& token) {
  if (token.isAny({"(", "[", "{"})) {
    return 1;
  }
  return token.isAny({")", "]", "}"}) ? -1 : 0;
}

}  // namespace

bool Token::isAny(std::initializer_list<std::string_view> spellings) const {
  return contains(spellings, text);
}

bool Token::isAny(std::initializer_list<Cue> cues) const { return contains(cues, cue); }

bool Token::isName() const {
  return kind == TokenKind::Word && std::isdigit(static_cast<unsigned char>(text.front())) == 0;
}

const Token& tokenAt(Tokens tokens, std::size_t index) {
  static const Token kNone;
  return index < tokens.size() ? tokens[index] : kNone;
}

Span spanOf(Tokens tokens) {
  return tokens.empty() ? Span{} : Span{tokens.front().span.begin, tokens.back().span.end};
}

std::string spell(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.spaced && !text.empty()) {
      text += ' ';
    }
    text += token.text;
  }
  return text;
}

bool hasCue(Tokens tokens, Cue cue) {
  return std::any_of(tokens.begin(), tokens.end(), [&](const Token& t) { return t.cue == cue; });
}

bool hasHan(Tokens tokens) {
  return std::any_of(tokens.begin(), tokens.end(), [](const Token& t) { return isHan(t.text); });
}

std::vector<std::string> valuesOf(Tokens tokens, Cue cue) {
  std::vector<std::string> values;
  for (const Token& token : tokens) {
    if (token.cue == cue && values.size() < kMostValues && !contains(values, token.value)) {
      values.push_back(token.value);
    }
  }
  return values;
}

std::size_t closingBracket(Tokens tokens, std::size_t open) {
  const bool angle = tokenAt(tokens, open).is("<");
  int depth = 0;
  for (std::size_t at = open; at < std::min(tokens.size(), open + kBracketReach); ++at) {
    const Token& token = tokens[at];
    if (!angle) {
      depth += bracketStep(token);
    } else if (token.isAny({";", "{", "&&", "||"})) {
      break;
    } else if (token.isAny({"<", ">", ">>"})) {
      depth += token.is("<") ? 1 : -static_cast<int>(token.text.size());
    }
    if (depth <= 0) {
      return at;
    }
  }
  return open;
}

std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    depth = std::max(0, depth + bracketStep(tokens[at]));
    if (depth == 0 && tokens[at].is(separator)) {
      parts.push_back(tokens.subspan(start, at - start));
      start = at + 1;
    }
  }
  if (!tokens.empty()) {
    parts.push_back(tokens.subspan(start));
  }
  return parts;
}

std::vector<Tokens> linesOf(Tokens tokens) {
  std::vector<Tokens> lines;
  std::size_t start = 0;
  for (std::size_t at = 1; at <= tokens.size(); ++at) {
    if (at == tokens.size() || tokens[at].startsLine) {
      lines.push_back(tokens.subspan(start, at - start));
      start = at;
    }
  }
  return lines;
}

}  // namespace ascdrift::design
