#include <algorithm>
#include <vector>

#include "ascdrift/author/fix.h"
#include "ascdrift/support/encoding.h"

namespace ascdrift::author {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t kContext = 3;
/// Edits replace or add a few lines, so the texts agree again within this many.
constexpr std::size_t kReach = 200;

struct DiffRow {
  char sign = ' ';
  std::string_view text;
};

/// With their line ends.
Lines linesOf(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The fewest lines to skip on each side to reach two equal ones; else all that are left.
std::pair<std::size_t, std::size_t> skipToAgreement(const Lines& before, std::size_t i,
                                                    const Lines& after, std::size_t j) {
  for (std::size_t total = 0; total <= kReach; ++total) {
    for (std::size_t removed = 0; removed <= total; ++removed) {
      const std::size_t added = total - removed;
      if (i + removed < before.size() && j + added < after.size() &&
          before[i + removed] == after[j + added]) {
        return {removed, added};
      }
    }
  }
  return {before.size() - i, after.size() - j};
}

std::vector<DiffRow> rowsOf(const Lines& before, const Lines& after) {
  std::vector<DiffRow> rows;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size(); ++i, ++j) {
    auto [removed, added] = skipToAgreement(before, i, after, j);
    for (; removed > 0; --removed) {
      rows.push_back({'-', before[i++]});
    }
    for (; added > 0; --added) {
      rows.push_back({'+', after[j++]});
    }
    if (i < before.size()) {
      rows.push_back({' ', before[i]});
    }
  }
  return rows;
}

std::string readable(std::string_view bytes, const std::string& path) {
  const Result<DecodedText> text = decodeText(bytes, path);
  const bool wide =
      text && (text->encoding == Encoding::Utf16Le || text->encoding == Encoding::Utf16Be);
  return wide ? text->utf8 : std::string(bytes);
}

}  // namespace

std::string unifiedDiff(const std::string& path, std::string_view before, std::string_view after) {
  if (before == after) {
    return "";
  }
  const std::string oldText = readable(before, path);
  const std::string newText = readable(after, path);
  const std::vector<DiffRow> rows = rowsOf(linesOf(oldText), linesOf(newText));
  std::vector<bool> shown(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].sign != ' ') {
      std::fill(shown.begin() + i - std::min(i, kContext),
                shown.begin() + std::min(rows.size(), i + kContext + 1), true);
    }
  }
  std::string diff = fmt::format("--- a/{0}\n+++ b/{0}\n", path);
  std::size_t oldLines = 0;
  std::size_t newLines = 0;
  for (std::size_t i = 0; i < rows.size();) {
    const bool inHunk = shown[i];
    std::size_t oldCount = 0;
    std::size_t newCount = 0;
    std::string body;
    for (; i < rows.size() && shown[i] == inHunk; ++i) {
      const auto& [sign, text] = rows[i];
      oldCount += sign != '+' ? 1 : 0;
      newCount += sign != '-' ? 1 : 0;
      body += fmt::format("{}{}{}", sign, text,
                          text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    if (inHunk) {
      diff += fmt::format("@@ -{},{} +{},{} @@\n{}", oldLines + (oldCount > 0 ? 1 : 0), oldCount,
                          newLines + (newCount > 0 ? 1 : 0), newCount, body);
    }
    oldLines += oldCount;
    newLines += newCount;
  }
  return diff;
}

}  // namespace ascdrift::author
