#include "design/text/spelling.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestPath = 400;
constexpr std::size_t kLongestWord = 200;

constexpr std::array<std::string_view, 26> kExtensions = {
    "h",    "hpp",  "cpp", "cc",  "asc", "cuh", "inc", "cce", "py",  "sh",  "md",  "txt", "cmake",
    "json", "yaml", "yml", "ini", "csv", "bin", "so",  "run", "log", "png", "jpg", "svg", "whl"};

constexpr std::array<std::string_view, 17> kOperators = {
    "...", "::", "<=", ">=", "==", "!=", "&&", "||", "<<",
    ">>",  "+=", "-=", "*=", "/=", "^=", "++", ".."};

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSameSymbols = {
    {{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"…", "..."}, {"–", "-"}}};

constexpr std::array<std::string_view, 4> kShafts = {"-", "=", "─", "═"};
constexpr std::array<std::string_view, 11> kArrowHeads = {"→", "⇒", "⟶", "➔", "➜", "►",
                                                          "▶", "↓", "▼", "⬇", "⟹"};

bool isDigit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }
bool isUpper(char c) { return std::isupper(static_cast<unsigned char>(c)) != 0; }
bool isLower(char c) { return std::islower(static_cast<unsigned char>(c)) != 0; }

std::string_view firstCharacter(std::string_view text) {
  return text.empty() ? text : text.substr(0, characterLength(text, 0));
}

bool isBoxDrawing(std::string_view character) {
  return character.starts_with("\xE2\x94") || character.starts_with("\xE2\x95");
}

/// A name with a known extension, or a folder with its closing slash and another before it.
Spelling pathAt(std::string_view text) {
  std::size_t slashes = 0;
  std::size_t partStart = 0;
  std::size_t at = 0;
  for (; at < std::min(text.size(), kLongestPath); ++at) {
    const char c = text[at];
    if (!isIdentifierChar(c) && !contains(std::string_view("./-*${}\\"), c)) {
      break;
    }
    if (c == '*' && text.substr(at).starts_with("**")) {
      break;
    }
    if (c == '/') {
      ++slashes;
      partStart = at + 1;
    }
    const std::string_view after = text.substr(at + 1);
    const std::size_t letters = c == '.' && at >= partStart + 2 ? lettersAt(after.substr(0, 8)) : 0;
    const bool whole = letters == after.size() || !isIdentifierChar(after[letters]);
    if (letters > 0 && whole && contains(kExtensions, after.substr(0, letters)) &&
        !after.substr(letters).starts_with('(')) {
      const std::size_t length = at + 1 + letters;
      return {TokenKind::Path, replaceAll(text.substr(0, length), "\\", ""), length};
    }
  }
  const bool rooted = text[0] == '/' || text[0] == '$' || text.starts_with("../");
  if (slashes >= 2 && at > 4 && (rooted || text[at - 1] == '/')) {
    return {TokenKind::Path, std::string(text.substr(0, at)), at};
  }
  return {.pathReach = at};
}

std::size_t numberLength(std::string_view text) {
  const auto digitsFrom = [&](std::size_t at) {
    while (at < text.size() && isDigit(text[at])) {
      ++at;
    }
    return at;
  };
  std::size_t at = digitsFrom(0);
  if (text.substr(at).starts_with('.') && digitsFrom(at + 1) > at + 1) {
    at = digitsFrom(at + 1);
  }
  if (at + 2 < text.size() && (text[at] == 'e' || text[at] == 'E') &&
      (text[at + 1] == '-' || text[at + 1] == '+') && isDigit(text[at + 2])) {
    at = digitsFrom(at + 2);
  }
  return at;
}

/// A number keeps the letters that touch it: "32B", "910B3", "0x8".
Spelling wordAt(std::string_view text) {
  const std::size_t digits = isDigit(text[0]) ? numberLength(text.substr(0, kLongestWord)) : 0;
  Spelling word{digits > 0 ? TokenKind::Number : TokenKind::Word,
                std::string(text.substr(0, digits)), digits};
  while (word.length < std::min(text.size(), kLongestWord)) {
    const std::size_t escape = text.substr(word.length).starts_with("\\_") ? 1 : 0;
    if (!isIdentifierChar(text[word.length + escape])) {
      break;
    }
    word.text += text[word.length + escape];
    word.length += escape + 1;
  }
  return word;
}

std::size_t arrowLength(std::string_view text) {
  std::size_t at = 0;
  for (int shafts = 0; shafts < 8 && contains(kShafts, firstCharacter(text.substr(at))); ++shafts) {
    at += characterLength(text, at);
  }
  const std::string_view head = firstCharacter(text.substr(at));
  return contains(kArrowHeads, head) || (head == ">" && at > 0) ? at + head.size() : 0;
}

bool isMemberAccess(std::string_view text, const Token& touching) {
  const bool object = touching.is(")") || (touching.isName() && isLower(touching.text.front()) &&
                                           !isDigit(touching.text.back()));
  return object && text.starts_with("->") && lettersAt(text.substr(2, 1)) > 0;
}

Spelling symbolAt(std::string_view text, const Token& touching) {
  if (isMemberAccess(text, touching)) {
    return {TokenKind::Symbol, ".", 2};
  }
  if (const std::size_t length = arrowLength(text); length > 0) {
    return {TokenKind::Symbol, "→", length};
  }
  for (const std::string_view symbol : kOperators) {
    if (text.starts_with(symbol)) {
      return {TokenKind::Symbol, std::string(symbol), symbol.size()};
    }
  }
  const std::string_view character = firstCharacter(text);
  for (const auto& [written, meant] : kSameSymbols) {
    if (character == written) {
      return {TokenKind::Symbol, std::string(meant), character.size()};
    }
  }
  return {isHan(character) ? TokenKind::Han : TokenKind::Symbol,
          std::string(isBoxDrawing(character) ? "" : character), character.size()};
}

}  // namespace

std::size_t lettersAt(std::string_view text) {
  std::size_t length = 0;
  while (length < std::min(text.size(), kLongestWord) &&
         (isUpper(text[length]) || isLower(text[length]))) {
    ++length;
  }
  return length;
}

Spelling spellingAt(std::string_view text, const Token& touching, bool mayBePath) {
  if (text.starts_with("http://") || text.starts_with("https://")) {
    const auto* end = std::find_if(text.begin(), text.end(), [](char c) {
      return static_cast<unsigned char>(c) <= ' ' || static_cast<unsigned char>(c) > '~' ||
             c == ')';
    });
    return {.length = static_cast<std::size_t>(end - text.begin())};
  }
  const bool afterWord = touching.kind != TokenKind::Symbol && touching.kind != TokenKind::Han;
  const bool opensPath =
      isIdentifierChar(text[0]) || (!afterWord && contains(std::string_view("./$*"), text[0]));
  Spelling path = mayBePath && opensPath ? pathAt(text) : Spelling{};
  if (path.kind == TokenKind::Path) {
    return path;
  }
  Spelling next = isIdentifierChar(text[0]) ? wordAt(text) : symbolAt(text, touching);
  next.pathReach = path.pathReach;
  return next;
}

std::vector<std::string> partsOfName(std::string_view name) {
  std::vector<std::string> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= name.size(); ++at) {
    const bool ends = at == name.size() || !isIdentifierChar(name[at]) || name[at] == '_';
    const bool hump = !ends && at > start && isUpper(name[at]) &&
                      (isLower(name[at - 1]) || (at + 1 < name.size() && isLower(name[at + 1])));
    if (ends || hump) {
      if (at > start) {
        parts.push_back(toLower(name.substr(start, at - start)));
      }
      start = ends ? at + 1 : at;
    }
  }
  return parts;
}

bool isUpperCaseName(std::string_view name) {
  return startsUpperCase(name) && std::none_of(name.begin(), name.end(), isLower);
}

bool startsUpperCase(std::string_view name) { return !name.empty() && isUpper(name.front()); }

}  // namespace ascdrift::design
