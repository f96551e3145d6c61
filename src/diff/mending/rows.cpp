#include "diff/mending/rows.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff::mending {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Offsets into the document.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool covers(const SourceRange& range) const {
    return range.known() && range.begin >= begin && range.end <= end;
  }
};

struct TableRow {
  Span span;  ///< Whole lines, without the last one's end.
  std::vector<Span> cells;
};

Span linesAround(std::string_view text, std::size_t begin, std::size_t end) {
  return {text.rfind('\n', begin) + 1, std::min(text.find_first_of("\r\n", end), text.size())};
}

std::optional<TableRow> pipeRowAt(std::string_view text, std::size_t offset) {
  TableRow row{.span = linesAround(text, offset, offset)};
  if (!trim(text.substr(row.span.begin, row.span.end - row.span.begin)).starts_with('|')) {
    return std::nullopt;
  }
  for (std::size_t bar = text.find('|', row.span.begin), at = bar + 1; at < row.span.end; ++at) {
    if (text[at] != '|' || text[at - 1] == '\\') {
      continue;
    }
    row.cells.push_back({bar + 1, at});
    bar = at;
  }
  return row;
}

std::optional<TableRow> htmlRowAt(std::string_view text, std::size_t offset) {
  const std::size_t open = text.rfind("<tr", offset);
  const std::size_t close = open == kNowhere ? kNowhere : text.find("</tr>", open);
  if (close == kNowhere || close < offset) {
    return std::nullopt;
  }
  TableRow row{.span = linesAround(text, open, close)};
  const std::string_view lines = trim(text.substr(row.span.begin, row.span.end - row.span.begin));
  const std::size_t table = text.rfind("<table", open);
  const bool standsAlone =
      lines.starts_with("<tr") && lines.ends_with("</tr>") && lines.rfind("<tr") == 0;
  // A spanning cell above would have to grow too.
  if (!standsAlone || table == kNowhere ||
      hasSubstring(text.substr(table, close - table), "rowspan")) {
    return std::nullopt;
  }
  for (std::size_t at = text.find("<td", open); at < close; at = text.find("<td", at + 1)) {
    const Span cell{text.find('>', at) + 1, text.find("</td>", at)};
    if (cell.end > close || cell.begin > cell.end ||
        (!row.cells.empty() && at < row.cells.back().end)) {
      return std::nullopt;
    }
    row.cells.push_back(cell);
  }
  return row;
}

using CellWriter = std::function<std::string(const Span& cell, std::string_view text)>;

Edits addRowLike(const Context& context, const graph::Claim& sibling, const CellWriter& write) {
  const project::FileSource& files = context.inputs().files;
  const Result<std::string> bytes = files.bytes(sibling.range.file.str());
  const Result<std::string> utf8 = files.text(sibling.range.file.str());
  // The new row is made from the old one's bytes, which must therefore be UTF-8.
  if (sibling.form != graph::Form::Table || !bytes || !utf8 || !bytes->ends_with(*utf8) ||
      sibling.range.end >= bytes->size()) {
    return {};
  }
  const std::string_view text = *bytes;
  std::optional<TableRow> row = pipeRowAt(text, sibling.range.begin);
  if (!row) {
    row = htmlRowAt(text, sibling.range.begin);
  }
  if (!row || row->cells.empty()) {
    return {};
  }

  std::string added = "\n";
  std::size_t copied = row->span.begin;
  for (const Span& cell : row->cells) {
    const std::string_view old = text.substr(cell.begin, cell.end - cell.begin);
    const std::string padding = old.starts_with(' ') ? " " : "";
    added.append(text.substr(copied, cell.begin - copied))
        .append(padding)
        .append(write(cell, trim(old)))
        .append(padding);
    copied = cell.end;
  }
  added.append(text.substr(copied, row->span.end - copied));
  if (hasSubstring(text, "\r\n")) {
    added.insert(0, "\r");
  }
  SourceRange place = sibling.range;
  place.line = place.endLine = 1 + std::count(text.begin(), text.begin() + row->span.end, '\n');
  place.begin = place.end = row->span.end;
  return {{place, added}};
}

bool isChinese(const Context& context, const graph::Claim& claim) {
  const std::vector<graph::Document>& documents = context.spec().documents;
  return std::any_of(documents.begin(), documents.end(), [&](const graph::Document& document) {
    return document.path == claim.range.file.str() && document.language == Language::Chinese;
  });
}

Text directionWords(const graph::Parameter& parameter) {
  const Text words = parameter.direction == graph::Direction::Input    ? Text{"input", "输入"}
                     : parameter.direction == graph::Direction::Output ? Text{"output", "输出"}
                                                                       : Text{"attribute", "属性"};
  return parameter.presence == graph::Presence::Optional
             ? Text{"optional " + words.en, "可选" + words.zh}
             : words;
}

bool isDirectionCell(std::string_view text) {
  constexpr std::size_t kLongestDirection = 20;
  const std::string lower = toLower(text);
  const auto ends = [&](std::string_view word) { return lower.ends_with(word); };
  return lower.size() <= kLongestDirection &&
         (ends("input") || ends("output") || ends("attribute") || ends("attr") || ends("输入") ||
          ends("输出") || ends("属性"));
}

ClaimList claimsInCell(const Context& context, const graph::Claim& sibling, const Span& cell,
                       std::string_view rule) {
  ClaimList claims = context.claims(rule);
  std::erase_if(claims, [&](const graph::Claim* claim) {
    return claim->range.file != sibling.range.file || !cell.covers(claim->range);
  });
  return claims;
}

std::vector<std::string> distinct(const std::vector<std::string>& values) {
  std::vector<std::string> once;
  for (const std::string& value : values) {
    if (!contains(once, value)) {
      once.push_back(value);
    }
  }
  return once;
}

}  // namespace

Edits addParameterRow(const Context& context, const graph::Claim& sibling,
                      const graph::Parameter& parameter) {
  const Language language = isChinese(context, sibling) ? Language::Chinese : Language::English;
  bool wroteDirection = false;
  return addRowLike(context, sibling, [&](const Span& cell, std::string_view old) -> std::string {
    if (cell.covers(sibling.range)) {
      return old.starts_with('`') ? "`" + parameter.name + "`" : parameter.name;
    }
    if (!wroteDirection && isDirectionCell(old)) {
      wroteDirection = true;
      return directionWords(parameter).in(language);
    }
    const ClaimList dtypes = claimsInCell(context, sibling, cell, "dtype-branch");
    if (!dtypes.empty() && !parameter.dtypes.empty()) {
      return spellDtypes(dtypes, distinct(parameter.dtypes));
    }
    if (!dtypes.empty() && !parameter.attributeType.empty()) {
      return toUpper(parameter.attributeType);
    }
    const bool isFormat = !claimsInCell(context, sibling, cell, "data-layout").empty();
    return isFormat && !parameter.formats.empty() ? join(distinct(parameter.formats), ", ") : "-";
  });
}

Edits addChipRow(const Context& context, const graph::Claim& sibling, const std::string& chip) {
  const catalog::Chip* known = catalog::findChip(chip);
  if (known == nullptr) {
    return {};
  }
  const std::string& product = isChinese(context, sibling) ? known->productZh : known->product;
  return addRowLike(context, sibling, [&](const Span& cell, std::string_view old) -> std::string {
    if (cell.covers(sibling.range)) {
      return old.starts_with("<term>") ? "<term>" + product + "</term>" : product;
    }
    return cell.covers(sibling.valueRange) ? std::string(old) : "-";
  });
}

}  // namespace ascdrift::diff::mending
