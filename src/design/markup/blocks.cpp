#include "design/markup/blocks.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "ascdrift/support/strings.h"
#include "design/markup/outline.h"

namespace ascdrift::design {
namespace {

Span trimmed(const Source& source, Span span) {
  const std::string_view text = source.text(span);
  const std::string_view inner = trim(text);
  if (inner.empty()) {
    return {span.begin, span.begin};
  }
  const std::size_t begin = span.begin + static_cast<std::size_t>(inner.data() - text.data());
  return {begin, begin + inner.size()};
}

bool isDelimiterRow(std::string_view line) {
  return hasSubstring(line, "|") && hasSubstring(line, "-") &&
         line.find_first_not_of("|-: \t") == std::string_view::npos;
}

/// A bar inside a code span is part of its cell, as its author means it.
GridRow pipeRow(const Source& source, Span line) {
  GridRow row{.span = line};
  const std::string_view text = source.text(line);
  const bool balanced = std::count(text.begin(), text.end(), '`') % 2 == 0;
  bool inCode = false;
  std::size_t start = text.starts_with('|') ? 1 : 0;
  for (std::size_t at = start; at <= text.size() && row.cells.size() < kMostColumns; ++at) {
    const bool last = at == text.size();
    inCode = !last && balanced && inCode != (text[at] == '`');
    if (last ? at > start : text[at] == '|' && !inCode && (at == 0 || text[at - 1] != '\\')) {
      row.cells.push_back(trimmed(source, {line.begin + start, line.begin + at}));
      start = at + 1;
    }
  }
  return row;
}

/// Takes tables, display formulas and comments out of the paragraphs that hold them.
class BlockSplitter {
 public:
  explicit BlockSplitter(const Source& source) : source_(source), lower_(toLower(source.text())) {}

  void add(Block block) {
    if (block.span.end <= readUpTo_) {
      return;
    }
    if (block.kind != BlockKind::Paragraph) {
      blocks_.push_back(std::move(block));
      return;
    }
    pending_ = {.depth = block.depth, .opensItem = block.opensItem, .numbered = block.numbered};
    for (std::size_t index = 0; index < block.lines.size();) {
      const Span whole = block.lines[index];
      const Span line =
          trimmed(source_, {std::clamp(readUpTo_, whole.begin, whole.end), whole.end});
      if (line.empty()) {
        ++index;
      } else if (enclosure(line)) {
        continue;
      } else if (const std::size_t rows = pipeTable(block.lines, index); rows > 0) {
        index += rows;
      } else {
        pending_.lines.push_back(line);
        ++index;
      }
    }
    flush();
  }

  std::vector<Block> finish() { return std::move(blocks_); }

 private:
  void flush() {
    if (!pending_.lines.empty()) {
      pending_.span = {pending_.lines.front().begin, pending_.lines.back().end};
      blocks_.push_back(std::exchange(pending_, {.depth = pending_.depth}));
    }
  }

  Block& start(BlockKind kind, Span span) {
    flush();
    return blocks_.emplace_back(Block{.kind = kind,
                                      .span = span,
                                      .depth = pending_.depth,
                                      .opensItem = std::exchange(pending_.opensItem, false)});
  }

  /// A mark that is absent once is absent from there on, so no text is searched twice.
  std::optional<std::size_t> find(std::string_view mark, std::size_t from) {
    const std::size_t found = contains(absent_, mark) ? std::string::npos : lower_.find(mark, from);
    if (found != std::string::npos) {
      return found;
    }
    if (!contains(absent_, mark)) {
      absent_.push_back(mark);
    }
    return std::nullopt;
  }

  std::vector<Span> linesWithin(Span span) const {
    std::vector<Span> lines;
    for (auto number = source_.lineOf(span.begin); number <= source_.lineOf(span.end); ++number) {
      const Span line = source_.line(number);
      lines.push_back({std::max(line.begin, span.begin), std::min(line.end, span.end)});
    }
    return lines;
  }

  /// Each of these may run over blank lines, and so over several of the parser's blocks.
  bool enclosure(Span line) {
    const std::string_view text =
        std::string_view(lower_).substr(line.begin, line.end - line.begin);
    const bool comment = text.starts_with("<!--");
    if (comment || text.starts_with("$$")) {
      const std::string_view closing = comment ? "-->" : "$$";
      const std::size_t inner = line.begin + (comment ? 4 : 2);
      const std::optional<std::size_t> close = find(closing, inner);
      if (!close) {
        return false;
      }
      readUpTo_ = *close + closing.size();
      start(comment ? BlockKind::Comment : BlockKind::Math, {line.begin, readUpTo_}).lines =
          linesWithin({inner, *close});
      return true;
    }
    constexpr std::size_t kWrapperBytes = 200;
    const std::size_t open = text.substr(0, kWrapperBytes).find("<table");
    if (open == std::string_view::npos || hasSubstring(text.substr(0, open), "`")) {
      return false;
    }
    const std::optional<std::size_t> close = find("</table>", line.begin + open);
    if (!close) {
      return false;
    }
    if (open > 0) {
      pending_.lines.push_back({line.begin, line.begin + open});
    }
    readUpTo_ = *close + std::string_view("</table>").size();
    const Span table{line.begin + open, readUpTo_};
    start(BlockKind::Table, table).grid = htmlGrid(source_, table);
    return true;
  }

  /// Not left to cmark-gfm, which drops surplus cells and misplaces a table that follows text.
  std::size_t pipeTable(const std::vector<Span>& lines, std::size_t first) {
    const auto textOf = [&](std::size_t index) {
      return index < lines.size() ? source_.text(lines[index]) : std::string_view();
    };
    const bool delimited = hasSubstring(textOf(first), "|") && isDelimiterRow(textOf(first + 1));
    // Rows after a blank line, or with no delimiter, are still a table to their author.
    if (!delimited && !(textOf(first).starts_with('|') && trim(textOf(first)).ends_with('|'))) {
      return 0;
    }
    const bool continues = !delimited && pending_.lines.empty() && !blocks_.empty() &&
                           blocks_.back().kind == BlockKind::Table;
    Block& table = continues ? blocks_.back() : start(BlockKind::Table, lines[first]);
    std::size_t end = first;
    for (; hasSubstring(textOf(end), "|"); ++end) {
      if (!isDelimiterRow(textOf(end))) {
        table.grid.push_back(pipeRow(source_, trimmed(source_, lines[end])));
      }
      table.span.end = lines[end].end;
    }
    return end - first;
  }

  const Source& source_;
  std::string lower_;
  std::vector<std::string_view> absent_;
  std::vector<Block> blocks_;
  Block pending_;
  std::size_t readUpTo_ = 0;
};

/// Front matter opens with a key, which tells it from text between two rules.
std::optional<Block> frontMatter(const Source& source) {
  const auto lineText = [&](std::uint32_t number) {
    return trim(source.text(source.line(number)));
  };
  if (lineText(1) != "---" || (!hasSubstring(lineText(2), ":") && !lineText(2).starts_with("# "))) {
    return std::nullopt;
  }
  Block block{.kind = BlockKind::FrontMatter};
  for (std::uint32_t number = 2; number <= source.lineCount(); ++number) {
    if (lineText(number) == "---" || lineText(number) == "...") {
      block.span = {0, source.line(number).end};
      return block;
    }
    block.lines.push_back(source.line(number));
  }
  return std::nullopt;
}

}  // namespace

Result<std::vector<Block>> blocksOf(const Source& source, const project::Limits& limits) {
  std::optional<Block> front = frontMatter(source);
  Result<std::vector<Block>> outline =
      outlineOf(source, front ? source.lineOf(front->span.end) + 1 : 1, limits);
  if (!outline) {
    return outline;
  }
  BlockSplitter splitter(source);
  if (front) {
    splitter.add(std::move(*front));
  }
  for (Block& block : *outline) {
    splitter.add(std::move(block));
  }
  return splitter.finish();
}

}  // namespace ascdrift::design
