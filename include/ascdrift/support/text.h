#pragma once

#include <fmt/core.h>

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ascdrift {

enum class Language : std::uint8_t { English, Chinese };

/// Words for a person, in both languages, so that a cached result serves either.
struct Text {
  std::string en;
  std::string zh;

  const std::string& in(Language language) const {
    return language == Language::Chinese && !zh.empty() ? zh : en;
  }
  bool empty() const { return en.empty(); }
  auto operator<=>(const Text&) const = default;
};

/// Formats both patterns with the same arguments; `{0}` and `{1}` let them differ in order.
template <class... Args>
Text bilingual(std::string_view en, std::string_view zh, const Args&... args) {
  return {fmt::vformat(en, fmt::make_format_args(args...)),
          fmt::vformat(zh, fmt::make_format_args(args...))};
}

}  // namespace ascdrift
