#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ascdrift/project/limits.h"
#include "ascdrift/support/result.h"
#include "design/text/source.h"

namespace ascdrift::design {

struct GridRow {
  Span span;
  /// A cell that spans rows or columns stands in each of them.
  std::vector<Span> cells;
};

using Grid = std::vector<GridRow>;

inline constexpr std::size_t kMostColumns = 48;

enum class BlockKind : std::uint8_t {
  Heading,
  Paragraph,
  Table,
  Fence,
  Math,
  Comment,
  FrontMatter,
};

struct Block {
  BlockKind kind = BlockKind::Paragraph;
  Span span;
  std::vector<Span> lines;  ///< Its content, less the marks of lists, quotes and fences.
  std::size_t level = 0;    ///< Of a heading.
  std::size_t depth = 0;    ///< How many list items hold it.
  bool opensItem = false;
  bool numbered = false;  ///< It opens an item of a numbered list.
  std::string language;   ///< Of a fence, in lower case.
  Grid grid;
};

/// The document's blocks in order.
Result<std::vector<Block>> blocksOf(const Source& source, const project::Limits& limits);

/// The cells of the HTML table that fills `table`.
Grid htmlGrid(const Source& source, Span table);

}  // namespace ascdrift::design
