#include "extract/frontend/sources.h"

#include <algorithm>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::frontend {

SourceText blankLaunches(std::string text) {
  constexpr std::string_view kOpen = "<<<";
  constexpr std::string_view kClose = ">>>";
  constexpr std::size_t kLongestLaunch = 1024;
  SourceText source{.text = std::move(text)};
  const std::string_view all = source.text;
  for (std::size_t open = all.find(kOpen); open != std::string_view::npos;
       open = all.find(kOpen, open + kOpen.size())) {
    const std::string_view rest = all.substr(open, kLongestLaunch);
    std::size_t close = rest.find(kClose);
    if (close == std::string_view::npos) {
      continue;
    }
    while (rest.substr(close + 1).starts_with(kClose)) {
      ++close;
    }
    const std::string_view inside = rest.substr(kOpen.size(), close - kOpen.size());
    const std::string_view after = trim(rest.substr(close + kClose.size()));
    // Arrows in comments and strings are not launches, and may span the end of either.
    if (inside.find_first_of(";\"") != std::string_view::npos || hasSubstring(inside, kOpen) ||
        !(after.starts_with('(') || after.starts_with('\\'))) {
      continue;
    }
    source.launches.emplace(open, inside);
    const auto first = source.text.begin() + static_cast<std::ptrdiff_t>(open);
    std::replace_if(
        first, first + static_cast<std::ptrdiff_t>(close + kClose.size()),
        [](char character) { return character != '\n' && character != '\\'; }, ' ');
  }
  return source;
}

const Result<SourceText>& Sources::read(const std::string& path) {
  auto found = texts_.find(path);
  if (found == texts_.end()) {
    found = texts_.emplace(path, load(path)).first;
  }
  return found->second;
}

std::vector<std::string> Sources::paths() const {
  std::vector<std::string> paths;
  for (const auto& [path, text] : texts_) {
    if (text) {
      paths.push_back(path);
    }
  }
  return paths;
}

Result<SourceText> Sources::load(const std::string& path) const {
  Result<std::string> text = files_.text(path);
  if (!text) {
    return fail(text.error());
  }
  if (std::cmp_greater(text->size(), fileBytes_)) {
    return fail(bilingual("is larger than the limit of {} bytes", "超过 {} 字节的上限", fileBytes_),
                path);
  }
  if (contains(*text, '\0')) {
    return fail({"is not a text file", "不是文本文件"}, path);
  }
  return blankLaunches(std::move(*text));
}

}  // namespace ascdrift::extract::frontend
