#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "design/scope/reading.h"
#include "design/text/lexer.h"

namespace ascdrift::design {

struct Cell {
  Span span;
  std::vector<Token> tokens;
  std::vector<Link> links;
  Column role = Column::None;
  Tokens header;
  std::uint32_t group = 0;  ///< Of its column.
  bool read = false;        ///< Its row's reader has taken what it says.
};

struct Row {
  std::vector<Cell> cells;
  Frame frame;
  std::uint32_t group = 0;  ///< Of its table.

  /// The first cell under one of those columns that is not empty; null if there is none.
  Cell* find(std::initializer_list<Column> roles);
  bool has(Column role) const;
  /// Whether a column of ticks has a cross for it.
  bool isCrossed(const Vocabulary& vocabulary) const;
};

/// Each of these reads a row of its kind, and returns false for any other.
bool readChipRow(Reading& reading, Row& row);
bool readKeyRow(Reading& reading, Row& row);
bool readCastRow(Reading& reading, Row& row);
bool readBufferRow(Reading& reading, Row& row);
bool readFieldRow(Reading& reading, Row& row);
bool readParameterRow(Reading& reading, Row& row);
bool readValueRow(Reading& reading, Row& row);

enum class Tick : std::uint8_t { None, Yes, No };
Tick tickOf(const Vocabulary& vocabulary, Tokens cell);

/// The names that a cell starts with: "x", "x1, x2", "self (aclTensor*)". None if it is prose.
std::vector<Token> namesOf(const Cell& cell);

/// A closed group of claims for the dtypes or layouts of a cell. Returns their values.
std::vector<std::string> claimCellList(Reading& reading, const Frame& frame, Cell& cell, Cue cue,
                                       std::uint32_t group);

}  // namespace ascdrift::design
