#include "design/diagrams/file_tree.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ascdrift/support/strings.h"
#include "design/prose/prose.h"
#include "design/prose/references.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kDeepestFolder = 16;

struct TreeEntry {
  std::string name;
  Span span;
  std::size_t column = 0;
  bool file = false;
  bool generated = false;
  std::vector<Token> remark;
};

/// The name on a line is its first run of path characters, after whatever draws the branches.
TreeEntry entryOn(const Reading& reading, Span line) {
  const std::string_view text = reading.source().text(line);
  TreeEntry entry;
  std::size_t at = 0;
  for (; at < text.size() && !isIdentifierChar(text[at]) && !isHan(text.substr(at)) &&
         !contains(std::string_view(".$#/<{*"), text[at]);
       at += characterLength(text, at)) {
    ++entry.column;
  }
  const std::size_t end =
      std::min({text.find_first_of(" \t(", at), text.find('#', at + 1), text.size()});
  entry.name = text.substr(at, std::min(end, text.find("//", at)) - at);
  entry.span = {line.begin + at, line.begin + at + entry.name.size()};
  entry.file = entry.name.find('.', 1) != std::string::npos && !entry.name.ends_with('/');
  const Passage remark = lex(reading.source(), Span{entry.span.end, line.end}, Syntax::Markdown);
  entry.remark = reading.vocabulary().classify(remark.tokens);
  entry.generated = contains(valuesOf(entry.remark, Cue::Plain), "generated");
  if (entry.name.starts_with('#') || entry.name.starts_with("..") ||
      hasSubstring(entry.name, "<")) {
    entry.name.clear();
  }
  return entry;
}

/// `rows.{h,cpp}`, `rows.h/.cpp` and `rows.c/h` are two files each.
std::vector<std::string> namesIn(const TreeEntry& entry) {
  constexpr std::size_t kLongestExtensions = 16;
  const std::string& name = entry.name;
  const std::size_t dot = name.find('.', 1);
  const std::string ends = entry.file ? name.substr(dot + 1) : "";
  if (ends.find_first_of("/,") == std::string::npos || ends.size() > kLongestExtensions) {
    return {name};
  }
  std::vector<std::string> names;
  const std::string listed = replaceAll(ends, ",", "/");
  for (const std::string_view part : split(listed, '/')) {
    std::string extension(part);
    std::erase_if(extension, [](char c) { return !isIdentifierChar(c); });
    if (!extension.empty()) {
      names.push_back(name.substr(0, dot + 1) + extension);
    }
  }
  return names;
}

}  // namespace

bool readFileTree(Reading& reading, const Frame& frame, std::span<const Span> lines,
                  Tokens tokens) {
  const std::vector<Tokens> rows = linesOf(tokens);
  const auto files =
      static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), [](Tokens row) {
        return std::any_of(row.begin(), row.begin() + std::min<std::size_t>(row.size(), 4),
                           [](const Token& token) { return token.kind == TokenKind::Path; });
      }));
  const bool drawn = std::any_of(lines.begin(), lines.end(), [&](Span line) {
    const std::string_view text = reading.source().text(line);
    return hasSubstring(text, "├") || hasSubstring(text, "└") || hasSubstring(text, "|--");
  });
  const bool commands =
      reading.vocabulary().lists("command", tokenAt(tokens, 0).text) ||
      std::any_of(tokens.begin(), tokens.end(), [](const Token& t) { return t.is("\\"); });
  if ((commands && !drawn) || files < 2 || 3 * files < rows.size() ||
      !(drawn || frame.topics.has(Topic::Files))) {
    return false;
  }
  std::vector<TreeEntry> entries;
  for (const Span line : lines) {
    if (TreeEntry entry = entryOn(reading, line); !entry.name.empty()) {
      entries.push_back(std::move(entry));
    }
  }
  // One folder that holds all the rest is the operator's own, under whatever name it had then.
  const bool rooted = !entries.empty() && !entries[0].file &&
                      std::all_of(entries.begin() + 1, entries.end(), [&](const TreeEntry& entry) {
                        return entry.column > entries[0].column;
                      });
  const auto marksARun = [&](const std::string& part) {
    return reading.vocabulary().lists("run-folder", part);
  };
  if (rooted && std::ranges::any_of(partsOfName(entries[0].name), marksARun)) {
    reading.setAside("generated", {lines.front().begin, lines.back().end});
    return true;
  }
  Frame listing = frame;
  listing.form = graph::Form::Diagram;
  listing.margin = false;
  listing.topics.add(Topic::Files);
  std::vector<const TreeEntry*> folders;
  for (std::size_t index = rooted ? 1 : 0; index < entries.size(); ++index) {
    const TreeEntry& entry = entries[index];
    while (!folders.empty() && folders.back()->column >= entry.column) {
      folders.pop_back();
    }
    std::string path;
    for (const TreeEntry* folder : folders) {
      path += shorten(folder->name, 100) + (folder->name.ends_with('/') ? "" : "/");
    }
    const bool holds = index + 1 < entries.size() && entries[index + 1].column > entry.column;
    const bool folder = !entry.file && (holds || entry.name.ends_with('/'));
    const bool inGenerated = std::any_of(folders.begin(), folders.end(),
                                         [](const TreeEntry* above) { return above->generated; });
    if (entry.generated) {
      reading.setAside("generated", entry.span);
    } else if ((entry.file || folder) && !isHan(entry.name) && !inGenerated) {
      listing.statement = reading.source().line(reading.source().lineOf(entry.span.begin));
      // A tree may start at the repository's root; what such a folder holds settles it.
      listing.tentative = frame.tentative || (!rooted && holds && folders.empty());
      for (const std::string& name : namesIn(entry)) {
        claimPath(reading, listing, path + name + (folder && !name.ends_with('/') ? "/" : ""),
                  entry.span);
      }
      readRemark(reading, frame, entry.remark);
    }
    if (folder && folders.size() < kDeepestFolder) {
      folders.push_back(&entry);
    }
  }
  return true;
}

}  // namespace ascdrift::design
