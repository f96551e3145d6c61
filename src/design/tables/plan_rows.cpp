#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "ascdrift/support/strings.h"
#include "design/diagrams/chains.h"
#include "design/prose/buffers.h"
#include "design/prose/facts.h"
#include "design/prose/numbers.h"
#include "design/scope/frames.h"
#include "design/tables/row.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

expr::Term termOfCell(const Reading& reading, const Cell* cell, Equals equals = Equals::Ends) {
  const auto formula =
      cell == nullptr ? std::nullopt : wholeFormula(cell->tokens, reading.vocabulary(), equals);
  return formula ? formula->term : expr::Term();
}

/// The tier that a buffer table is about: its headings', else UB.
std::string tierOfTable(const Frame& frame) {
  for (const std::string tier : {"L1", "L0A", "L0B", "L0C", "orkspace"}) {
    if (frame.headings && !frame.headings->empty() && hasSubstring(frame.headings->back(), tier) &&
        !hasSubstring(frame.headings->back(), "UB")) {
      return tier == "orkspace" ? "" : tier;
    }
  }
  return "UB";
}

bool declaresBuffer(const Cell& cell) {
  return tokenAt(cell.tokens, 0).isAny({"TQue", "TQueBind", "TBuf"}) ||
         tokenAt(cell.tokens, 0).cue == Cue::Position;
}

/// The cell without what it is compared with, and from its last equals sign on.
Tokens resultIn(Tokens cell) {
  const Tokens own(cell.begin(), std::find_if(cell.begin(), cell.end(), [](const Token& token) {
                     return token.isAny({"<", "<=", "≪", "<<"});
                   }));
  return splitAt(own, "=").empty() ? own : splitAt(own, "=").back();
}

/// Claims the last size in the row, from the columns that name a limit or else from the others.
bool claimTotalFrom(Reading& reading, Row& row, bool ofLimits) {
  for (auto cell = row.cells.rbegin(); cell + 1 != row.cells.rend(); ++cell) {
    if ((hasCue(cell->header, Cue::Limit) && !hasCue(cell->header, Cue::Total)) != ofLimits) {
      continue;
    }
    const Tokens result = resultIn(cell->tokens);
    const bool approximate = tokenAt(result, 0).cue == Cue::Approximate;
    const Tokens tokens = result.subspan(approximate ? 1 : 0);
    const auto total = wholeFormula(tokens, reading.vocabulary());
    const bool computed = total && !total->isNumber() && !total->term.operands().empty() &&
                          (cell->role == Column::Total || cell->role == Column::Size);
    const bool bytes = total && (total->inBytes || hasSubstring(spell(cell->header), "字节") ||
                                 hasSubstring(toLower(spell(cell->header)), "byte"));
    const std::vector<std::string> tiers = valuesOf(row.cells[0].tokens, Cue::Tier);
    const std::string tier = tiers.empty() ? tierOfTable(row.frame) : tiers[0];
    if ((bytes || computed) && !total->isCondition() && !tier.empty()) {
      graph::Claim& claim =
          reading.claim(row.frame, "memory-budget", tier, spanOf(tokens.first(total->length)));
      claim.owner = "total";
      claim.value = total->term;
      claim.alternative = approximate;
      claim.tentative = claim.tentative || !bytes || (ofLimits && cell->role != Column::Size);
      claim.group = row.group;
      return true;
    }
  }
  return false;
}

/// "Capacity" may head the buffers' own sizes, but beside another size it is the hardware's.
void claimTotal(Reading& reading, Row& row) {
  if (!claimTotalFrom(reading, row, false)) {
    claimTotalFrom(reading, row, true);
  }
}

/// The one name of the code's in a cell such as "Tile length (`tileLength`)" or "`rows` (routing)".
std::optional<Token> glossedNameOf(const Cell& cell) {
  std::optional<Token> name;
  for (const Token& token : cell.tokens) {
    if (token.isName() && token.isAny({Cue::None, Cue::Split}) &&
        (cell.tokens.size() == 1 || token.code != 0 || partsOfName(token.text).size() > 1)) {
      const Token& before = tokenAt(cell.tokens, &token - cell.tokens.data() - 1);
      const Token& after = tokenAt(cell.tokens, &token - cell.tokens.data() + 1);
      const bool alone =
          (before.is("(") && after.is(")")) ||
          (before.text.empty() && (after.text.empty() || (after.is("(") && after.code == 0)));
      if (name || !alone) {
        return std::nullopt;
      }
      name = token;
    }
  }
  return name;
}

/// A cell that is nothing but a formula gives one, whatever its column is called.
void claimDescribingFormula(Reading& reading, Row& row, const Token& name) {
  const Cell* description = row.find({Column::Description});
  Tokens tokens = description != nullptr ? Tokens(description->tokens) : Tokens();
  const bool equated = tokenAt(tokens, 0).is("=");
  tokens = tokens.subspan(equated ? 1 : 0);
  const auto formula = wholeFormula(tokens, reading.vocabulary());
  if (formula && !formula->isCondition() && !formula->term.operands().empty() &&
      (equated || tokens[0].code != 0 || tokenAt(tokens, 1).spaced)) {
    claimDefinition(reading, row.frame, name, tokens);
  }
}

/// "ElementA | half", "LayoutB | layout::RowMajor".
bool isTypeOfAlias(const Token& name, const expr::Term& value) {
  const auto isTypeName = [](std::string_view text) {
    return startsUpperCase(text) && !isUpperCaseName(text);
  };
  return isTypeName(name.text) &&
         (value.isWord() || (value.op() == expr::Op::Symbol && isTypeName(value.name())));
}

void claimAlias(Reading& reading, const Frame& frame, const Token& name, Tokens type) {
  const Token& word = type.back();
  graph::Claim& claim = reading.claim(frame, "constant-value", name.text, name.span);
  claim.value = expr::word(word.cue == Cue::Dtype ? word.value : word.text);
  claim.valueRange = reading.range(word.span);
  claim.group = frame.group;
  // Any other word may be one more alias, which the code sees through.
  claim.tentative = claim.tentative || !word.isAny({Cue::Dtype, Cue::Layout}) ||
                    frame.topics.has(Topic::Parameters);
}

/// "`L1TileShape` | `Shape<128, 256>`", under "Template parameter" and "In this example".
void claimTemplateArgument(Reading& reading, Row& row) {
  const Cell* name = row.find({Column::Template});
  const Cell* given = row.find({Column::Value, Column::Current});
  const auto value =
      given == nullptr ? std::nullopt : wholeFormula(given->tokens, reading.vocabulary());
  if (name == nullptr || name->tokens.size() != 1 || !name->tokens[0].isName() || !value ||
      value->length != given->tokens.size()) {
    return;
  }
  if (isTypeOfAlias(name->tokens[0], value->term)) {
    claimAlias(reading, row.frame, name->tokens[0], given->tokens);
  } else if (value->term.op() == expr::Op::Call) {
    claimDefinition(reading, row.frame, name->tokens[0], given->tokens);
  }
}

/// A row that gives a tensor its tier and nothing else plans no buffer.
bool claimPlacements(Reading& reading, Row& row, const std::vector<Token>& names) {
  const Cell* place = row.find({Column::Position});
  if (place == nullptr || names.empty() || row.has(Column::Buffer) || row.has(Column::Size) ||
      row.has(Column::Count) || isBufferName(reading.vocabulary(), names[0].text)) {
    return false;
  }
  graph::Buffer buffer;
  placeBuffer(buffer, place->tokens);
  for (const Token& name : names) {
    if (buffer.tier != catalog::Tier::Unknown && valuesOf(place->tokens, Cue::Tier).size() <= 1) {
      reading.claim(row.frame, "storage-tier", catalog::nameOf(buffer.tier), spanOf(place->tokens))
          .owner = name.text;
    }
  }
  return buffer.tier != catalog::Tier::Unknown;
}

/// The frame of a cell whose column is headed by a dtype or a chip; none for any other.
std::optional<Frame> frameOfScopedCell(const Row& row, const Cell& cell) {
  if (cell.tokens.empty() || cell.header.empty() || !isBareScope(cell.header)) {
    return std::nullopt;
  }
  Frame frame = row.frame;
  narrowScope(frame.scope, cell.header);
  return frame;
}

/// A row for each name and a column for each dtype or chip, or the other way round.
void claimValueGrid(Reading& reading, Row& row) {
  const auto isValueName = [&](Tokens words) {
    return words.size() == 1 && words[0].isName() && words[0].isAny({Cue::None, Cue::Split}) &&
           partsOfName(words[0].text).size() > 1 &&
           !isBufferName(reading.vocabulary(), words[0].text);
  };
  const Tokens first = row.cells[0].tokens;
  // With a column of shapes or cases beside them, the numbers are those of examples.
  const bool byRow = !first.empty() && isBareScope(first) &&
                     std::all_of(row.cells.begin() + 1, row.cells.end(), [&](const Cell& cell) {
                       return isValueName(cell.header) || cell.role == Column::Description;
                     });
  for (Cell& cell : std::span(row.cells).subspan(1)) {
    std::optional<Frame> frame = isValueName(first) ? frameOfScopedCell(row, cell) : std::nullopt;
    if (byRow && isValueName(cell.header)) {
      narrowScope(frame.emplace(row.frame).scope, first);
    }
    const auto value = frame ? wholeFormula(cell.tokens, reading.vocabulary()) : std::nullopt;
    if (value && !value->isCondition() && (value->isNumber() || !value->term.operands().empty())) {
      Token name = byRow ? cell.header[0] : first[0];
      name.span = cell.span;
      frame->group = row.group;
      cell.read = claimDefinition(reading, *frame, name, cell.tokens) > 0;
    }
  }
}

void claimBufferOf(Reading& reading, Row& row, const Token& name) {
  graph::Claim& claim = reading.claim(row.frame, "buffer-plan", name.text, name.span);
  graph::Buffer buffer{.name = name.text,
                       .range = claim.range,
                       .depth = termOfCell(reading, row.find({Column::Depth})),
                       .count = termOfCell(reading, row.find({Column::Count}))};
  for (const Cell& cell : row.cells) {
    if (cell.role == Column::Position || cell.role == Column::Type ||
        (cell.role == Column::Dtype && declaresBuffer(cell))) {
      placeBuffer(buffer, cell.tokens);
    }
  }
  claim.group = row.group;
  claim.closed = row.has(Column::Buffer);
  claim.detail = std::move(buffer);
  if (const Cell* elements = row.find({Column::Elements})) {
    sizeBuffer(reading, claim, elements->tokens, false);
  }
  if (const Cell* size = row.find({Column::Size, Column::Formula})) {
    const std::string header = toLower(spell(size->header));
    sizeBuffer(reading, claim, size->tokens,
               hasSubstring(header, "byte") || hasSubstring(header, "字节"));
    const bool computes = std::ranges::any_of(size->tokens, [](const Token& token) {
      return token.kind == TokenKind::Number || token.isAny({"*", "×"});
    });
    if (computes && claim.value.isUnknown() &&
        std::get<graph::Buffer>(claim.detail).bytes.isUnknown()) {
      claim.value = expr::unknown("the size");
    }
  }
  for (const Cell& cell : row.cells) {
    if (const std::optional<Frame> frame = frameOfScopedCell(row, cell)) {
      graph::Claim& scoped = reading.claim(*frame, "buffer-plan", name.text, cell.span);
      scoped.group = row.group;
      scoped.detail = graph::Buffer{.name = name.text, .range = scoped.range};
      sizeBuffer(reading, scoped, cell.tokens, false);
    }
  }
  if (Cell* type = row.find({Column::Dtype});
      type != nullptr && type->tokens.size() == 1 && type->tokens[0].value == "float32") {
    graph::Claim& precision = reading.claim(row.frame, "compute-precision", "float32", type->span);
    precision.owner = name.text;
    precision.detail = graph::Conversion{.to = "float32"};
  }
}

}  // namespace

bool readKeyRow(Reading& reading, Row& row) {
  Cell* key = row.find({Column::Key});
  if (key == nullptr) {
    return false;
  }
  key->read = true;
  const bool range = tokenAt(key->tokens, 1).isAny({"-", "~", ".."});
  std::vector<std::string> keys;
  for (Cell& cell : row.cells) {
    if (cell.role == Column::Dtype ||
        (cell.role == Column::Condition && isBareScope(cell.tokens))) {
      narrowScope(row.frame.scope, cell.tokens);
    }
  }
  // "FAST (2)" gives the key after its label.
  const Tokens cell = key->tokens;
  const bool labelled = cell.size() == 4 && cell[0].isName() && cell[1].is("(") &&
                        parseInteger(cell[2].text) && cell[3].is(")");
  for (const Token& token : labelled ? cell.subspan(2, 1) : cell) {
    const auto number = parseInteger(token.text);
    if (token.is("(") || keys.size() > 16) {
      break;
    }
    if (number || (token.isName() && token.cue == Cue::None && key->tokens.size() == 1)) {
      graph::Claim& claim = reading.claim(
          row.frame, "tiling-key", keys.emplace_back(number ? std::to_string(*number) : token.text),
          token.span);
      claim.group = row.group;
      claim.closed = !range;
      claim.tentative = claim.tentative || range;
      const expr::Term condition =
          termOfCell(reading, row.find({Column::Condition}), Equals::Compares);
      claim.value = Formula{condition}.isCondition() ? condition : expr::Term();
      const Cell* label = row.find({Column::Name, Column::Constant});
      claim.owner = label != nullptr && label->tokens.size() == 1 ? label->tokens[0].text : "";
    }
  }
  if (Cell* types = row.find({Column::Dtype})) {
    Frame frame = row.frame;
    frame.scope.dtypes.clear();
    claimCellList(reading, frame, *types, Cue::Dtype, types->group);
  }
  row.frame.scope.keys = std::move(keys);
  return false;
}

bool readCastRow(Reading& reading, Row& row) {
  const Cell* from = row.find({Column::From});
  const Cell* to = row.find({Column::To});
  const Cell* mode = row.find({Column::RoundMode});
  if (from == nullptr || to == nullptr || mode == nullptr) {
    return false;
  }
  const auto word = std::find_if(mode->tokens.begin(), mode->tokens.end(), [](const Token& token) {
    return token.text.starts_with("CAST_");
  });
  for (const std::string& source : valuesOf(from->tokens, Cue::Dtype)) {
    for (const std::string& target : valuesOf(to->tokens, Cue::Dtype)) {
      if (word != mode->tokens.end()) {
        reading.claim(row.frame, "round-mode", word->text, word->span).detail =
            graph::Conversion{source, target};
      }
    }
  }
  return true;
}

bool readBufferRow(Reading& reading, Row& row) {
  const bool topical = row.frame.topics.has(Topic::Buffers) || row.has(Column::Position);
  Cell* name = topical ? row.find({Column::Buffer, Column::Name}) : row.find({Column::Buffer});
  if ((name != nullptr || topical) && hasCue(row.cells[0].tokens, Cue::Total) &&
      row.cells[0].tokens.size() <= 3 && row.cells[0].tokens[0].code == 0) {
    claimTotal(reading, row);
    return true;
  }
  const bool sized = row.has(Column::Size) || row.has(Column::Shape) || row.has(Column::Position) ||
                     row.has(Column::Elements) || row.has(Column::Buffer) ||
                     std::ranges::any_of(row.cells, declaresBuffer);
  if (name == nullptr || !sized || row.has(Column::Direction)) {
    return false;
  }
  const std::vector<Token> names = namesOf(*name);
  if (claimPlacements(reading, row, names)) {
    return true;
  }
  if (hasCue(name->tokens, Cue::Case)) {
    narrowScope(row.frame.scope, name->tokens);
  }
  for (const Token& each : names) {
    const bool bufferLike = isBufferName(reading.vocabulary(), each.text);
    if (each.cue == Cue::None && (bufferLike || partsOfName(each.text).size() > 1 ||
                                  (name->role == Column::Buffer && name->tokens.size() == 1 &&
                                   !startsUpperCase(each.text)))) {
      // A row of a workspace layout is a region, which the code need not name.
      row.frame.tentative = row.frame.tentative || (!bufferLike && tierOfTable(row.frame).empty());
      claimBufferOf(reading, row, each);
      row.frame.owner = each.text;
    }
  }
  for (Cell& cell : row.cells) {
    cell.read =
        !names.empty() && !(cell.role == Column::Description && hasCue(cell.tokens, Cue::Pipeline));
  }
  return false;
}

bool readFieldRow(Reading& reading, Row& row) {
  Cell* name = row.frame.topics.has(Topic::Fields)   ? row.find({Column::Field, Column::Name})
               : row.frame.topics.has(Topic::Tiling) ? row.find({Column::Field})
                                                     : nullptr;
  if (name == nullptr) {
    return false;
  }
  const std::vector<Token> names = namesOf(*name);
  const Cell* type = row.find({Column::Type, Column::Dtype});
  for (const Token& each : names) {
    graph::Claim& claim = reading.claim(row.frame, "tiling-field", each.text, each.span);
    claim.group = row.group;
    claim.closed = row.frame.topics.has(Topic::Fields);
    const bool spelled =
        type != nullptr && type->tokens.size() == 1 && type->tokens[0].text.ends_with("_t");
    claim.detail = graph::TilingField{each.text, claim.range, spelled ? type->tokens[0].text : ""};
  }
  if (const Cell* formula = row.find({Column::Formula, Column::Value});
      formula != nullptr && names.size() == 1) {
    claimDefinition(reading, row.frame, names[0], formula->tokens);
  } else if (names.size() == 1) {
    claimDescribingFormula(reading, row, names[0]);
  }
  return !names.empty();
}

bool readValueRow(Reading& reading, Row& row) {
  Cell* name = row.find({Column::Constant, Column::Name, Column::Field, Column::Item});
  Cell* value = row.find({Column::Formula, Column::Default, Column::Value});
  if (name == nullptr || value == nullptr) {
    if (row.cells.size() > 1) {
      claimLabelledNumber(reading, row.frame, row.cells[0].tokens, row.cells[1].tokens);
      claimValueGrid(reading, row);
      claimTemplateArgument(reading, row);
    }
    return false;
  }
  row.frame.group = row.group;
  std::vector<Token> names = namesOf(*name);
  if (const std::vector<Tokens> numbers =
          splitAt(value->tokens, hasSubstring(spell(value->tokens), "/") ? "/" : ",");
      names.size() > 1 && numbers.size() == names.size() &&
      value->tokens.size() + 1 == 2 * names.size()) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      names[index].code = 1;
      claimDefinition(reading, row.frame, names[index], numbers[index]);
    }
    return true;
  }
  const std::optional<Token> glossed =
      name->tokens.size() == 1 && names.size() == 1 && names[0].isAny({Cue::None, Cue::Split})
          ? names[0]
          : glossedNameOf(*name);
  if (!glossed || (name->role == Column::Item && glossed->code == 0 &&
                   partsOfName(glossed->text).size() == 1)) {
    claimLabelledNumber(reading, row.frame, name->tokens, value->tokens);
    return false;
  }
  names = {*glossed};
  // Under such a column a word is a name, even with no backticks.
  names[0].code = 1;
  Tokens tokens = value->tokens;
  const auto marked = std::find_if(tokens.begin(), tokens.end(),
                                   [](const Token& t) { return t.cue == Cue::Default; });
  const auto offset = static_cast<std::size_t>(marked - tokens.begin());
  const bool choices = splitAt(tokens, ",").size() > 1 || splitAt(tokens, "、").size() > 1 ||
                       hasCue(tokens, Cue::Or);
  if (marked != tokens.end() && offset >= 2 && tokens[offset - 1].is("(") &&
      tokens[offset - 2].kind == TokenKind::Number) {
    tokens = tokens.subspan(offset - 2, 1);
  } else if (choices && !wholeFormula(tokens, reading.vocabulary())) {
    return true;
  } else if (tokenAt(tokens, 0).is(names[0].text) && tokenAt(tokens, 1).is("=")) {
    tokens = tokens.subspan(2);
  }
  const auto whole = tokens.empty()
                         ? std::nullopt
                         : wholeFormula(splitAt(tokens, "=").front(), reading.vocabulary());
  Frame frame = row.frame;
  // Numbers where a formula should stand work one example through.
  frame.tentative = frame.tentative || (whole && whole->isNumber() &&
                                        value->role == Column::Formula && row.has(Column::Aside));
  // "`size` (float16)" has that value in one case.
  if (name->tokens.size() > 1 && name->tokens[0].is(names[0].text)) {
    narrowScope(frame.scope, name->tokens);
    frame.tentative = frame.tentative || !hasCue(name->tokens, Cue::Dtype);
  }
  if (const Cell* worked = value->role == Column::Formula ? row.find({Column::Value}) : nullptr;
      worked != nullptr && wholeFormula(worked->tokens, reading.vocabulary())) {
    Frame example = frame;
    example.tentative = true;
    claimDefinition(reading, example, names[0], worked->tokens);
  }
  if (whole && whole->length == tokens.size() && isTypeOfAlias(names[0], whole->term)) {
    claimAlias(reading, frame, names[0], tokens);
    return true;
  }
  return whole && claimDefinition(reading, frame, names[0], tokens) > 0;
}

}  // namespace ascdrift::design
