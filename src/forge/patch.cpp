#include "ascdrift/forge/patch.h"

#include <charconv>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::forge {
namespace {

/// Undoes the C-style quoting that git gives to unusual names.
std::string unquoteName(std::string_view quoted) {
  constexpr std::string_view kLetters = "abtnvfr";
  std::string name;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] != '\\') {
      name += quoted[i];
      continue;
    }
    const std::string_view digits = quoted.substr(++i, 3);
    unsigned byte = 0;
    if (std::from_chars(digits.begin(), digits.end(), byte, 8).ptr == digits.end()) {
      name += static_cast<char>(byte);
      i += 2;
    } else if (const std::size_t letter = kLetters.find(quoted[i]); letter != kLetters.npos) {
      name += static_cast<char>('\a' + letter);
    } else {
      name += quoted[i];
    }
  }
  return name;
}

/// The path in a "---" or "+++" line; empty for a file that does not exist on that side.
std::string pathInHeader(std::string_view header) {
  std::string_view name = header.substr(4);
  if (name.ends_with('\t')) {
    name.remove_suffix(1);
  }
  const std::string path = name.starts_with('"') ? unquoteName(name) : std::string(name);
  return path.starts_with("a/") || path.starts_with("b/") ? path.substr(2) : "";
}

std::uint32_t numberAfter(std::string_view header, char sign) {
  std::uint32_t number = 0;
  if (const std::size_t at = header.find(sign); at != header.npos) {
    std::from_chars(header.begin() + at + 1, header.end(), number);
  }
  return number;
}

}  // namespace

Patch::Patch(std::string_view diff, std::string root) : root_(std::move(root)) {
  DiffLine next;
  bool inHunks = false;
  for (const std::string_view text : split(diff, '\n')) {
    if (text.starts_with("diff ")) {
      next = {};
      inHunks = false;
    } else if (text.starts_with("@@")) {
      next.position += inHunks ? 1 : 0;
      next.oldLine = numberAfter(text, '-');
      next.line = numberAfter(text, '+');
      inHunks = true;
    } else if (!inHunks && text.starts_with("--- ")) {
      next.oldPath = pathInHeader(text);
    } else if (!inHunks && text.starts_with("+++ ")) {
      next.path = pathInHeader(text);
      next.oldPath = next.oldPath.empty() ? next.path : next.oldPath;
    } else if (inHunks && !text.empty()) {
      ++next.position;
      const bool kept = text[0] == ' ';
      if (kept || text[0] == '+') {
        DiffLine& shown = lines_[{next.path, next.line}] = next;
        shown.oldLine = kept ? next.oldLine : 0;
        ++next.line;
      }
      next.oldLine += kept || text[0] == '-' ? 1 : 0;
    }
  }
}

const DiffLine* Patch::find(const std::string& path, std::uint32_t line) const {
  const auto found = lines_.find({paths::join(root_, path), line});
  return found != lines_.end() ? &found->second : nullptr;
}

}  // namespace ascdrift::forge
