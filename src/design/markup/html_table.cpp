#include <gumbo.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "ascdrift/support/strings.h"
#include "design/markup/blocks.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestTag = 1000;
constexpr std::array<std::string_view, 6> kRowTags = {"thead", "tbody", "tfoot", "tr", "td", "th"};

/// Leaves the parser only the outer table and its rows, so that its tree stays four levels deep.
std::string tableSkeleton(std::string_view html) {
  std::string skeleton(html);
  const std::size_t closingTag = std::min(html.rfind('<'), html.size());
  for (std::size_t at = 1; at < closingTag; ++at) {
    if (html[at] != '<') {
      continue;
    }
    const std::string_view tag = html.substr(at, kLongestTag);
    if (tag.starts_with("<!--")) {
      continue;
    }
    const std::string_view name = tag.substr(tag.starts_with("</") ? 2 : 1);
    if (!contains(kRowTags, toLower(name.substr(0, lettersAt(name)))) || !hasSubstring(tag, ">") ||
        !contains(std::string_view(" \n\t>"), name[lettersAt(name)])) {
      skeleton[at] = ' ';
    }
  }
  return skeleton;
}

std::vector<const GumboNode*> childrenOf(const GumboNode& parent,
                                         std::initializer_list<GumboTag> tags) {
  std::vector<const GumboNode*> found;
  const GumboVector& children = parent.v.element.children;
  for (unsigned index = 0; index < children.length; ++index) {
    const auto* child = static_cast<const GumboNode*>(children.data[index]);
    if (child->type == GUMBO_NODE_ELEMENT && contains(tags, child->v.element.tag)) {
      found.push_back(child);
    }
  }
  return found;
}

std::size_t extentOf(const GumboElement& cell, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&cell.attributes, name);
  const auto extent = attribute == nullptr ? std::nullopt : parseInteger(trim(attribute->value));
  return static_cast<std::size_t>(std::clamp<std::int64_t>(extent.value_or(1), 1, 1000));
}

struct HangingCell {
  Span span;
  std::size_t rowsLeft = 0;
};

GridRow htmlRow(const GumboNode& node, Span table, std::vector<HangingCell>& hanging) {
  const auto inTable = [&](std::size_t offset) {
    return std::min(table.begin + offset, table.end);
  };
  GridRow row;
  const auto takeHanging = [&] {
    while (row.cells.size() < kMostColumns && hanging[row.cells.size()].rowsLeft > 0) {
      HangingCell& cell = hanging[row.cells.size()];
      --cell.rowsLeft;
      row.cells.push_back(cell.span);
    }
  };
  for (const GumboNode* child : childrenOf(node, {GUMBO_TAG_TD, GUMBO_TAG_TH})) {
    const GumboElement& cell = child->v.element;
    const std::size_t begin = inTable(cell.start_pos.offset + cell.original_tag.length);
    const Span span{begin, std::max(begin, inTable(cell.end_pos.offset))};
    row.span = {row.span.empty() ? begin : row.span.begin, span.end};
    takeHanging();
    for (auto columns = extentOf(cell, "colspan"); columns > 0 && row.cells.size() < kMostColumns;
         --columns) {
      hanging[row.cells.size()] = {span, extentOf(cell, "rowspan") - 1};
      row.cells.push_back(span);
    }
  }
  takeHanging();
  return row;
}

}  // namespace

Grid htmlGrid(const Source& source, Span table) {
  const std::string html = tableSkeleton(source.text(table));
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> output(
      gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
  Grid grid;
  std::vector<HangingCell> hanging(kMostColumns);
  for (const GumboNode* body : childrenOf(*output->root, {GUMBO_TAG_BODY})) {
    for (const GumboNode* element : childrenOf(*body, {GUMBO_TAG_TABLE})) {
      for (const GumboNode* part :
           childrenOf(*element, {GUMBO_TAG_THEAD, GUMBO_TAG_TBODY, GUMBO_TAG_TFOOT})) {
        for (const GumboNode* row : childrenOf(*part, {GUMBO_TAG_TR})) {
          grid.push_back(htmlRow(*row, table, hanging));
        }
      }
    }
  }
  return grid;
}

}  // namespace ascdrift::design
