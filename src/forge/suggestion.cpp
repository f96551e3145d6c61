#include "forge/suggestion.h"

#include <algorithm>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::forge {
namespace {

constexpr std::size_t kLongestSuggestion = 2000;

/// A forge's or a bot's "/", a job log's "::", and the words that start CANN's pipelines.
bool couldCommand(std::string_view line) {
  const auto* first = std::ranges::find_if(line, [](char c) { return c > ' ' && c < 0x7f; });
  const std::string start = toLower(std::string_view(first, line.end()));
  return start.starts_with('/') || start.starts_with(':') || start.starts_with("compil") ||
         start.starts_with("st_") || hasSubstring(line, "@") || hasSubstring(line, "```") ||
         report::oneLine(line) != line;
}

}  // namespace

std::optional<Suggestion> suggestionFor(const result::Finding& finding,
                                        const project::FileSource& files) {
  std::vector<result::DocumentEdit> edits = finding.edits;
  if (edits.empty()) {
    return std::nullopt;
  }
  std::ranges::sort(edits, {}, [](const result::DocumentEdit& edit) { return edit.range.begin; });
  const SourceRange& first = edits.front().range;
  const Result<std::string> bytes = files.bytes(first.file.str());
  if (!bytes || first.begin > bytes->size() || validUtf8(*bytes) != *bytes) {
    return std::nullopt;
  }
  const std::string_view text = *bytes;
  const std::size_t start = text.substr(0, first.begin).rfind('\n') + 1;
  const std::size_t end = std::min(text.find_first_of("\r\n", first.begin), text.size());
  std::string line;
  std::size_t copied = start;
  for (const auto& [range, replacement] : edits) {
    if (range.file != first.file || range.begin < copied || range.end < range.begin ||
        range.end > end) {
      return std::nullopt;
    }
    line.append(text.substr(copied, range.begin - copied)).append(replacement);
    copied = range.end;
  }
  line += text.substr(copied, end - copied);
  if (trim(line).empty() || hasSubstring(line, "\n") || line.size() > kLongestSuggestion) {
    return std::nullopt;
  }
  const auto number = 1 + std::ranges::count(text.substr(0, start), '\n');
  return Suggestion{.place = atLine(first.file.str(), number), .line = line};
}

std::string suggestionBlock(Kind kind, const Suggestion& suggestion) {
  if ((kind != Kind::GitHub && kind != Kind::GitLab) || couldCommand(suggestion.line)) {
    return "";
  }
  return fmt::format("```suggestion{}\n{}\n```\n", kind == Kind::GitLab ? ":-0+0" : "",
                     suggestion.line);
}

}  // namespace ascdrift::forge
