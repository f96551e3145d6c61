#include "design/text/source.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kQuoteBytes = 240;

char32_t codePoint(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  char32_t point = character.size() == 1 ? lead : lead & (0xFFU >> (character.size() + 1));
  for (const char next : character.substr(1)) {
    point = (point << 6) | (static_cast<unsigned char>(next) & 0x3FU);
  }
  return point;
}

/// None if the character stays as it is; empty if it is dropped.
std::optional<std::string> plainSpelling(char32_t point) {
  if (point >= 0xFF01 && point <= 0xFF5E) {
    return std::string(1, static_cast<char>(point - 0xFF01 + '!'));
  }
  if (point == 0 || point == 0xA0 || point == 0x3000 || point == 0x202F ||
      (point >= 0x2000 && point <= 0x200A)) {
    return " ";
  }
  if ((point >= 0x200B && point <= 0x200F) || point == 0xFEFF || point == 0xFE0F) {
    return "";
  }
  switch (point) {
    case 0x2018:
    case 0x2019:
      return "'";
    case 0x201C:
    case 0x201D:
      return "\"";
    case 0x2011:
    case 0x2212:
      return "-";
    default:
      return std::nullopt;
  }
}

/// A full-width colon or comma holds its own space, which YAML needs to see.
bool holdsSpace(char32_t point, std::string_view before, std::string_view after) {
  if ((point != 0xFF1A && point != 0xFF0C) || before.empty() || after.empty()) {
    return false;
  }
  const auto isDigit = [](char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; };
  const bool ratio = point == 0xFF1A && isDigit(before.back()) && isDigit(after.front());
  const bool doubled = before.back() == ':' || after.starts_with("：");
  return !ratio && !doubled && std::isspace(static_cast<unsigned char>(after.front())) == 0 &&
         after.front() != '*' && after.front() != '-';
}

}  // namespace

std::size_t characterLength(std::string_view text, std::size_t offset) {
  std::size_t end = offset + 1;
  while (end < text.size() && end < offset + 4 &&
         (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
    ++end;
  }
  return end - offset;
}

bool isHan(std::string_view character) {
  if (character.size() < 3) {
    return false;
  }
  const char32_t point = codePoint(character.substr(0, characterLength(character, 0)));
  return point >= 0x3400 && point <= 0x9FFF;
}

Source::Source(std::string_view path, DecodedText decoded)
    : file_(path), decoded_(std::move(decoded)), lineStarts_{0} {
  const std::string_view utf8 = decoded_.utf8;
  text_.reserve(utf8.size());
  origins_.reserve(utf8.size() + 1);
  for (std::size_t at = 0; at < utf8.size();) {
    const std::string_view character = utf8.substr(at, characterLength(utf8, at));
    const std::string_view rest = utf8.substr(at + character.size());
    const char32_t point = codePoint(character);
    std::size_t length = character.size();
    std::string spelling = plainSpelling(point).value_or(std::string(character));
    if (point == '\r') {
      spelling = "\n";
      length += rest.starts_with('\n') ? 1 : 0;
    }
    const bool spaced = holdsSpace(point, text_, rest);
    text_ += spelling;
    origins_.resize(text_.size(), static_cast<std::uint32_t>(at));
    at += length;
    if (spaced) {
      text_ += ' ';
      origins_.push_back(static_cast<std::uint32_t>(at));
    }
    if (spelling == "\n") {
      lineStarts_.push_back(text_.size());
    }
  }
  origins_.push_back(static_cast<std::uint32_t>(utf8.size()));
}

std::string_view Source::text(Span span) const {
  return span.empty() ? std::string_view()
                      : std::string_view(text_).substr(span.begin, span.end - span.begin);
}

Span Source::line(std::uint32_t number) const {
  if (number == 0 || number > lineCount()) {
    return {text_.size(), text_.size()};
  }
  return {lineStarts_[number - 1], number == lineCount() ? text_.size() : lineStarts_[number] - 1};
}

std::vector<Span> Source::lines() const {
  std::vector<Span> all;
  all.reserve(lineCount());
  for (std::uint32_t number = 1; number <= lineCount(); ++number) {
    all.push_back(line(number));
  }
  return all;
}

std::uint32_t Source::lineOf(std::size_t offset) const {
  return static_cast<std::uint32_t>(
      std::upper_bound(lineStarts_.begin(), lineStarts_.end(), offset) - lineStarts_.begin());
}

SourceRange Source::range(Span span) const {
  const std::size_t begin = std::min(span.begin, text_.size());
  const std::size_t end = std::clamp(span.end, begin, text_.size());
  const std::uint32_t first = lineOf(begin);
  return {.file = file_,
          .line = first,
          .column = origins_[begin] - origins_[line(first).begin] + 1,
          .endLine = lineOf(end > begin ? end - 1 : end),
          .begin = decoded_.savedOffset(origins_[begin]),
          .end = decoded_.savedOffset(origins_[end])};
}

std::string Source::original(Span span) const {
  return span.empty() ? std::string()
                      : decoded_.utf8.substr(origins_[span.begin],
                                             origins_[span.end] - origins_[span.begin]);
}

std::string Source::quote(Span span) const {
  if (span.empty()) {
    return {};
  }
  const std::size_t begin = origins_[span.begin];
  const std::size_t length = std::min<std::size_t>(origins_[span.end] - begin, 2 * kQuoteBytes);
  std::string words;
  for (const char c : std::string_view(decoded_.utf8).substr(begin, length)) {
    if (static_cast<unsigned char>(c) > ' ') {
      words += c;
    } else if (!words.ends_with(' ')) {
      words += ' ';
    }
  }
  return validUtf8(shorten(trim(words), kQuoteBytes));
}

}  // namespace ascdrift::design
