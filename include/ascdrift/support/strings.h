#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ascdrift {

/// Case and white space are ASCII's throughout; other bytes pass unchanged.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
std::string_view trim(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);
bool isIdentifierChar(char character);

std::vector<std::string_view> split(std::string_view text, char separator);
/// The lines without their LF or CRLF ends.
std::vector<std::string_view> splitLines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// A whole decimal or 0x integer.
std::optional<std::int64_t> parseInteger(std::string_view text);

std::size_t editDistance(std::string_view left, std::string_view right);
/// The candidate that `word` most likely misspells.
std::optional<std::string> closestWord(std::string_view word,
                                       const std::vector<std::string>& candidates);

/// `*` and `?` stay within a folder; `**` crosses folders.
bool matchesGlob(std::string_view pattern, std::string_view path);

inline bool hasSubstring(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <class Value>
void sortUnique(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace ascdrift
