#include "audit/comment_waivers.h"

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::audit {
namespace {

constexpr std::string_view kWaiverMark = "ascdrift-waive";

/// The text before the mark, without the comment's opener; none if the mark opens no comment.
std::optional<std::string_view> beforeComment(std::string_view before, std::string_view path) {
  const std::string extension = paths::extension(path);
  std::vector<std::string_view> openers = {"//", "/*"};
  if (extension == ".md" || extension == ".markdown") {
    openers = {"<!--", "#"};
  } else if (extension == ".yaml" || extension == ".yml") {
    openers = {"#"};
  }
  before = trim(before);
  for (const std::string_view opener : openers) {
    const bool quoted = std::count(before.begin(), before.end(), '"') % 2 != 0 ||
                        std::count(before.begin(), before.end(), '`') % 2 != 0;
    if (before.ends_with(opener) && !quoted) {
      return before.substr(0, before.size() - opener.size());
    }
  }
  return std::nullopt;
}

project::Waiver parseWaiver(std::string_view comment) {
  comment = comment.substr(0, std::min(comment.find("-->"), comment.find("*/")));
  const std::string text = replaceAll(replaceAll(comment, "：", ": "), "\u3000", " ");
  const std::size_t colon = text.find(": ");
  project::Waiver waiver;
  if (colon != std::string::npos) {
    waiver.reason = trim(std::string_view(text).substr(colon + 1));
  }
  for (std::string_view word : split(trim(std::string_view(text).substr(0, colon)), ' ')) {
    word.remove_suffix(word.ends_with(':') ? 1 : 0);
    if (word.starts_with("subject=")) {
      waiver.subject = word.substr(word.find('=') + 1);
    } else if (word.starts_with("expires=")) {
      waiver.expires = word.substr(word.find('=') + 1);
    } else if (waiver.rule.empty()) {
      waiver.rule = word;
    } else if (!word.empty() && waiver.unknownKey.empty()) {
      waiver.unknownKey = word.substr(0, word.find('='));
    }
  }
  return waiver;
}

void addWaiversOf(const std::string& path, std::string_view text,
                  std::vector<project::Waiver>& waivers) {
  if (!hasSubstring(text, kWaiverMark)) {
    return;
  }
  const std::vector<std::string_view> lines = splitLines(text);
  // From the end, so that the statement below each comment is already known.
  std::size_t statement = lines.size();
  for (std::size_t number = lines.size(); number > 0; --number) {
    const std::string_view line = lines[number - 1];
    const std::size_t mark = line.find(kWaiverMark);
    const auto before =
        mark == std::string_view::npos ? std::nullopt : beforeComment(line.substr(0, mark), path);
    if (!trim(before.value_or(line)).empty()) {
      statement = number;
    }
    if (before) {
      project::Waiver& waiver =
          waivers.emplace_back(parseWaiver(line.substr(mark + kWaiverMark.size())));
      waiver.place = atLine(path, static_cast<std::uint32_t>(number));
      waiver.lastLine = static_cast<std::uint32_t>(statement);
    }
  }
}

}  // namespace

std::vector<project::Waiver> findCommentWaivers(const project::Operator& op,
                                                const std::vector<std::string>& headers,
                                                const project::FileSource& files,
                                                const std::vector<design::DocumentFile>& designs) {
  std::vector<std::string> paths = op.sources;
  paths.insert(paths.end(), headers.begin(), headers.end());
  if (designs.empty()) {
    paths.insert(paths.end(), op.documents.begin(), op.documents.end());
  }
  sortUnique(paths);
  std::vector<project::Waiver> waivers;
  for (const std::string& path : paths) {
    addWaiversOf(path, files.text(path).value_or(""), waivers);
  }
  for (const design::DocumentFile& design : designs) {
    addWaiversOf(design.path, decodeText(design.bytes, design.path).value_or(DecodedText()).utf8,
                 waivers);
  }
  return waivers;
}

}  // namespace ascdrift::audit
