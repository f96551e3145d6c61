#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift::diff::evidence {

/// A CSV file with a header, as a profiler writes it or a spreadsheet saves it.
class Table {
 public:
  struct Row {
    std::uint32_t line = 0;
    std::vector<std::string> cells;
  };

  static Result<Table> parse(std::string_view utf8, const std::string& file);

  const std::vector<Row>& rows() const { return rows_; }
  /// Columns are named without regard to case, spaces and underscores.
  bool has(std::string_view column) const;
  /// Of the first of the columns that has a value in this row; empty for `N/A`.
  std::string text(const Row& row, std::initializer_list<std::string_view> columns) const;
  /// Nothing for an empty cell; an error for one that is no number.
  Result<std::optional<double>> number(const Row& row,
                                       std::initializer_list<std::string_view> columns) const;

 private:
  std::string file_;
  char separator_ = ',';
  std::map<std::string, std::size_t> columns_;
  std::vector<Row> rows_;
};

}  // namespace ascdrift::diff::evidence
