#include "ascdrift/report/markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::report {
namespace {

/// The bytes of the character at the start of valid UTF-8 if it breaks or turns a line, else 0.
std::size_t controlLength(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < 0x20 || byte(0) == 0x7f) {
    return 1;
  }
  if (byte(0) == 0xc2 && byte(1) < 0xa0) {
    return 2;
  }
  const bool separates = text.starts_with("\xe2\x80") && byte(2) >= 0xa8 && byte(2) <= 0xae;
  const bool isolates = text.starts_with("\xe2\x81") && byte(2) >= 0xa6 && byte(2) <= 0xa9;
  return separates || isolates ? 3 : 0;
}

bool isWordByte(char character) { return character > ' ' && character < 0x7f; }

bool couldActAsMarkup(std::string_view word) {
  const std::string lower = toLower(word);
  return word.find_first_of("@#!$%&~<>[]{}*_\\|^`") != word.npos || word.starts_with('/') ||
         hasSubstring(word, "://") || std::ranges::count(word, ':') > 1 ||
         hasSubstring(lower, "www.") || hasSubstring(lower, "gh-");
}

struct Piece {
  std::string text;
  bool code = false;
};

/// Two code spans that touch would read as other spans, so they join.
void addPiece(std::vector<Piece>& pieces, std::string_view text, bool code) {
  if (text.empty()) {
    return;
  }
  if (pieces.empty() || pieces.back().code != code) {
    pieces.push_back({.code = code});
  }
  pieces.back().text += text;
}

void addWords(std::vector<Piece>& pieces, std::string_view text) {
  while (!text.empty()) {
    const bool inWord = isWordByte(text.front());
    const auto* end = std::ranges::find_if(text, [&](char c) { return isWordByte(c) != inWord; });
    const std::string_view run(text.begin(), end);
    const std::string_view word = run.substr(0, run.find_last_not_of(".,;:") + 1);
    addPiece(pieces, word, inWord && couldActAsMarkup(word));
    addPiece(pieces, run.substr(word.size()), false);
    text.remove_prefix(run.size());
  }
}

std::string percentEncoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char character : text) {
    if (isIdentifierChar(character) || kept.find(character) != kept.npos) {
      encoded += character;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(character));
    }
  }
  return encoded;
}

}  // namespace

std::string oneLine(std::string_view text) {
  const std::string valid = validUtf8(text);
  std::string line;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::size_t control = controlLength(rest);
    line += control > 0 ? ' ' : rest.front();
    rest.remove_prefix(std::max<std::size_t>(control, 1));
  }
  return line;
}

std::string codeSpan(std::string_view text) {
  const std::string line = oneLine(text);
  const std::string_view content = trim(line);
  if (content.empty()) {
    return "";
  }
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char character : content) {
    run = character == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  // Renderers give up on very long runs, and would show the content as Markdown.
  constexpr std::size_t kLongestRun = 16;
  if (longest >= kLongestRun) {
    return codeSpan(replaceAll(content, "`", "'"));
  }
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longest + 1, '`'), longest > 0 ? " " : "",
                     content);
}

// Renderers disagree on what a backslash before a bar does within a span.
std::string codeCell(std::string_view text) { return codeSpan(replaceAll(text, "|", "¦")); }

std::string prose(std::string_view text) {
  const std::string line = oneLine(text);
  const std::vector<std::string_view> parts = split(trim(line), '`');
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i % 2 == 0) {
      addWords(pieces, parts[i]);
    } else {
      addPiece(pieces, trim(parts[i]), true);
    }
  }
  std::string sentence;
  for (const Piece& piece : pieces) {
    sentence += piece.code ? codeSpan(piece.text) : piece.text;
  }
  return sentence;
}

std::string linkTo(std::string_view label, std::string_view url) {
  return isWebUrl(url) ? fmt::format("[{}]({})", label, url) : std::string(label);
}

std::string urlPart(std::string_view text) { return percentEncoded(text, "-.~"); }

std::string urlPath(std::string_view path) { return percentEncoded(path, "-.~/"); }

bool isWebUrl(std::string_view url) {
  return (url.starts_with("https://") || url.starts_with("http://")) &&
         percentEncoded(url, "-.~/:%?=#+") == url;
}

}  // namespace ascdrift::report
