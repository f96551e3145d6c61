#include "diff/evidence/table.h"

#include <algorithm>
#include <charconv>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"

namespace ascdrift::diff::evidence {
namespace {

/// A spreadsheet may name its separator in a first line; else the header's commonest is taken.
char takeSeparator(std::string_view& text, std::uint32_t& line) {
  const std::string_view header = text.substr(0, text.find('\n'));
  if (header.starts_with("sep=") && header.size() > 4) {
    text.remove_prefix(std::min(text.size(), header.size() + 1));
    ++line;
    return header[4];
  }
  const auto rarer = [&](char left, char right) {
    return std::count(header.begin(), header.end(), left) <
           std::count(header.begin(), header.end(), right);
  };
  return std::max({',', ';', '\t'}, rarer);
}

/// Nothing if a quote is never closed.
std::optional<Table::Row> takeRow(std::string_view& text, char separator, std::uint32_t& line) {
  Table::Row row{.line = line, .cells = {""}};
  bool quoted = false;
  bool ended = false;
  std::size_t at = 0;
  for (; at < text.size() && !ended; ++at) {
    const char character = text[at];
    if (character == '\n') {
      ++line;
    }
    if (character == '"' && quoted && text.substr(at + 1).starts_with('"')) {
      row.cells.back() += text[at++];
    } else if (character == '"' && (quoted || row.cells.back().empty())) {
      quoted = !quoted;
    } else if (character == separator && !quoted) {
      row.cells.emplace_back();
    } else if (character == '\n' && !quoted) {
      ended = true;
    } else {
      row.cells.back() += character;
    }
  }
  text.remove_prefix(at);
  for (std::string& cell : row.cells) {
    cell = std::string(trim(cell));
  }
  return quoted ? std::nullopt : std::optional(std::move(row));
}

/// The later of a point and a comma is the decimal mark, but a lone comma groups thousands in a
/// file whose cells are parted by commas.
std::string withDecimalPoint(std::string cell, char separator) {
  const std::size_t comma = cell.rfind(',');
  const std::size_t point = cell.rfind('.');
  const bool commaIsDecimal =
      comma != std::string::npos &&
      (point != std::string::npos
           ? comma > point
           : separator != ',' || cell.size() - comma != 4 || cell.starts_with("0,"));
  std::erase(cell, commaIsDecimal ? '.' : ',');
  std::replace(cell.begin(), cell.end(), ',', '.');
  return cell;
}

}  // namespace

Result<Table> Table::parse(std::string_view utf8, const std::string& file) {
  if (utf8.starts_with("\xEF\xBB\xBF")) {
    utf8.remove_prefix(3);
  }
  Table table;
  table.file_ = file;
  std::uint32_t line = 1;
  table.separator_ = takeSeparator(utf8, line);
  while (!utf8.empty()) {
    const std::uint32_t first = line;
    std::optional<Row> row = takeRow(utf8, table.separator_, line);
    if (!row) {
      return fail({"a quote is never closed", "引号没有闭合"}, file, first);
    }
    const auto isBlank = [](const std::string& cell) { return cell.empty(); };
    if (std::all_of(row->cells.begin(), row->cells.end(), isBlank)) {
      continue;
    }
    if (!table.columns_.empty()) {
      table.rows_.push_back(std::move(*row));
      continue;
    }
    for (std::size_t index = 0; index < row->cells.size(); ++index) {
      table.columns_.emplace(nameKey(row->cells[index]), index);
    }
  }
  return table;
}

bool Table::has(std::string_view column) const { return columns_.contains(nameKey(column)); }

std::string Table::text(const Row& row, std::initializer_list<std::string_view> columns) const {
  for (const std::string_view column : columns) {
    const auto found = columns_.find(nameKey(column));
    if (found == columns_.end() || found->second >= row.cells.size()) {
      continue;
    }
    const std::string& cell = row.cells[found->second];
    if (!cell.empty() && cell != "NA" && cell != "N/A" && cell != "#N/A" && cell != "-") {
      return cell;
    }
  }
  return "";
}

Result<std::optional<double>> Table::number(const Row& row,
                                            std::initializer_list<std::string_view> columns) const {
  const std::string cell = text(row, columns);
  if (cell.empty()) {
    return std::nullopt;
  }
  const bool percent = cell.ends_with('%');
  const std::string digits =
      withDecimalPoint(cell.substr(0, cell.size() - (percent ? 1 : 0)), separator_);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    return fail(bilingual("`{}` under `{}` is not a number", "`{1}` 列中的 `{0}` 不是数字",
                          shorten(cell, 40), *columns.begin()),
                file_, row.line);
  }
  return percent ? value / 100 : value;
}

}  // namespace ascdrift::diff::evidence
