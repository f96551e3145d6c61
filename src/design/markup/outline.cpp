#include "design/markup/outline.h"

#include <cmark-gfm.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::string_view kBlockMarks = " \t>#-+*=~`_.)0123456789";

/// The text with inline markup blanked. Only blocks are wanted of the parser, and its inline
/// phase takes more than linear time on some input. HTML blocks go too, as they end at a blank
/// line where a table does not.
Result<std::string> blockSkeleton(const Source& source, std::uint32_t firstLine,
                                  const project::Limits& limits) {
  std::string skeleton(firstLine - 1, '\n');
  for (std::uint32_t number = firstLine; number <= source.lineCount(); ++number) {
    std::string line(source.text(source.line(number)));
    const std::size_t marks = std::min(line.find_first_not_of(kBlockMarks), line.size());
    std::int64_t containers = 0;
    for (std::size_t at = 0; at < marks; ++at) {
      const bool marker = line[at] != ' ' && at + 1 < line.size() && line[at + 1] == ' ';
      containers += line[at] == '>' || marker ? 1 : 0;
    }
    if (containers > limits.nesting) {
      return fail(bilingual("nests deeper than {} levels", "嵌套超过 {} 层", limits.nesting),
                  source.path(), number);
    }
    const std::size_t kept = marks == line.size() && marks > 200 ? 200 : marks;
    std::replace_if(
        line.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(kept, 1000)), line.end(),
        [](char c) { return contains(std::string_view("*_[]<&\\"), c); }, 'x');
    skeleton.append(line).push_back('\n');
  }
  return skeleton;
}

Span withoutLeading(const Source& source, Span line, std::string_view marks) {
  line.begin += std::min(source.text(line).find_first_not_of(marks), line.end - line.begin);
  return line;
}

std::uint32_t startLineOf(cmark_node* node) {
  return static_cast<std::uint32_t>(cmark_node_get_start_line(node));
}

Block fenceOf(const Source& source, cmark_node* node, bool quoted) {
  const std::string_view info = trim(cmark_node_get_fence_info(node));
  const std::string_view literal = cmark_node_get_literal(node);
  Block fence{.kind = BlockKind::Fence, .language = toLower(info.substr(0, info.find(' ')))};
  std::uint32_t number = startLineOf(node);
  fence.span = source.line(number);
  for (auto lines = std::count(literal.begin(), literal.end(), '\n'); lines > 0; --lines) {
    Span line = source.line(++number);
    if (quoted) {
      line = withoutLeading(source, withoutLeading(source, line, " "), ">");
    }
    fence.lines.push_back(line);
    fence.span.end = line.end;
  }
  return fence;
}

Block textOf(const Source& source, cmark_node* node) {
  Block block;
  const std::uint32_t first = startLineOf(node);
  auto last = std::max(first, static_cast<std::uint32_t>(cmark_node_get_end_line(node)));
  Span opening = source.line(first);
  opening.begin =
      std::min(opening.end, opening.begin + std::max(cmark_node_get_start_column(node), 1) - 1);
  if (cmark_node_get_type(node) == CMARK_NODE_HEADING) {
    // The parser's end line is not to be trusted for an underlined heading.
    const bool hashed = source.text(opening).starts_with('#');
    last = first;
    while (!hashed && last < source.lineCount() &&
           source.text(source.line(last + 1)).find_first_not_of(" \t>-=") !=
               std::string_view::npos) {
      ++last;
    }
    if (last == first) {
      block.kind = BlockKind::Heading;
      block.level = static_cast<std::size_t>(cmark_node_get_heading_level(node));
      opening = withoutLeading(source, opening, "# ");
    }
  }
  block.lines.push_back(opening);
  for (std::uint32_t number = first + 1; number <= last; ++number) {
    block.lines.push_back(withoutLeading(source, source.line(number), " \t>"));
  }
  block.span = {opening.begin, block.lines.back().end};
  return block;
}

bool isFenced(cmark_node* node) {
  int length = 0;
  int offset = 0;
  char character = 0;
  return cmark_node_get_fenced(node, &length, &offset, &character) != 0;
}

}  // namespace

Result<std::vector<Block>> outlineOf(const Source& source, std::uint32_t firstLine,
                                     const project::Limits& limits) {
  const Result<std::string> skeleton = blockSkeleton(source, firstLine, limits);
  if (!skeleton) {
    return fail(skeleton.error());
  }
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
      cmark_parse_document(skeleton->data(), skeleton->size(), CMARK_OPT_DEFAULT), cmark_node_free);
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root.get()),
                                                                     cmark_iter_free);
  std::vector<Block> blocks;
  std::size_t depth = 0;
  int quotes = 0;
  bool opensItem = false;
  for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(walk.get())) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    const bool entering = event == CMARK_EVENT_ENTER;
    if (type == CMARK_NODE_ITEM) {
      depth = entering ? depth + 1 : depth - 1;
      opensItem = entering;
    } else if (type == CMARK_NODE_BLOCK_QUOTE) {
      quotes += entering ? 1 : -1;
    } else if (entering && (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING ||
                            type == CMARK_NODE_CODE_BLOCK)) {
      // Indented text is far more often a loosely nested list than code.
      const bool fenced = type == CMARK_NODE_CODE_BLOCK && isFenced(node);
      blocks.push_back(fenced ? fenceOf(source, node, quotes > 0) : textOf(source, node));
      blocks.back().depth = depth;
      blocks.back().numbered =
          opensItem && cmark_node_get_list_type(cmark_node_parent(cmark_node_parent(node))) ==
                           CMARK_ORDERED_LIST;
      blocks.back().opensItem = std::exchange(opensItem, false);
    }
  }
  return blocks;
}

}  // namespace ascdrift::design
