#include "design/tables/table.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "ascdrift/support/strings.h"
#include "design/formula/formula.h"
#include "design/prose/facts.h"
#include "design/prose/prose.h"
#include "design/prose/references.h"
#include "design/scope/frames.h"
#include "design/tables/row.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

/// A title or blank rows may stand above the header.
constexpr std::size_t kRowsAboveHeader = 4;
constexpr std::size_t kLongestHeader = 24;
/// A cell that spans rows is read again for each, so only a short one is.
constexpr std::size_t kLongestRepeatedCell = 600;

bool isGeneral(Column role) {
  return contains(std::initializer_list<Column>{Column::Name, Column::Item, Column::Description,
                                                Column::Type, Column::Value, Column::Step,
                                                Column::Direction, Column::Current},
                  role);
}

/// Of several words in a header, a special one beats a general one, and a later one an earlier.
Meaning<Column> roleOf(const Vocabulary& vocabulary, Tokens header) {
  Meaning<Column> role;
  if (header.size() > kLongestHeader) {
    return role;
  }
  const std::vector<Meaning<Column>> meanings = vocabulary.columns().findAll(spell(header));
  const bool current = std::any_of(meanings.begin(), meanings.end(), [](const auto& meaning) {
    return meaning.kind == Column::Current;
  });
  for (const Meaning<Column>& meaning : meanings) {
    if (meaning.kind == Column::Aside && !current) {
      return meaning;
    }
    if (meaning.kind != Column::Aside &&
        (role.kind == Column::None || isGeneral(role.kind) || !isGeneral(meaning.kind))) {
      role = meaning;
    }
  }
  return role;
}

bool describesTensor(const Row& row) {
  return row.has(Column::Direction) || row.has(Column::Dtype) || row.has(Column::Shape);
}

class TableReader {
 public:
  TableReader(Reading& reading, const Frame& frame, const Grid& grid, bool namesOnly)
      : reading_(reading), frame_(frame), grid_(grid), namesOnly_(namesOnly) {
    frame_.form = graph::Form::Table;
  }

  void run() {
    std::size_t header = 0;
    std::size_t best = 0;
    for (std::size_t index = 0; index < std::min(grid_.size(), kRowsAboveHeader); ++index) {
      const std::size_t score = headerScore(cellsOf(grid_[index]));
      if (index == 0 || score >= best + 2) {
        best = score;
        header = index;
      }
    }
    for (std::size_t index = 0; index < grid_.size(); ++index) {
      std::vector<Cell> cells = cellsOf(grid_[index]);
      const bool again = index > header && headerScore(cells) >= 3 &&
                         headerScore(cells) + 1 >= cells.size() && !givesDirection(cells);
      if (index == header || again) {
        takeHeader(std::move(cells), grid_[index].span);
      } else if (!cells.empty()) {
        readRow(std::move(cells), grid_[index].span);
      }
    }
  }

 private:
  /// A cell that spans columns is kept in the first, and empty in the others.
  std::vector<Cell> cellsOf(const GridRow& row) const {
    std::vector<Cell> cells;
    for (const Span& span : row.cells) {
      const bool repeated = !cells.empty() && cells.back().span == span;
      const bool hanging = row.span.empty() || span.begin < row.span.begin;
      Cell& cell = cells.emplace_back(Cell{.span = span});
      if (repeated || (hanging && span.end - span.begin > kLongestRepeatedCell)) {
        continue;
      }
      Passage passage = lex(reading_.source(), span, Syntax::Markdown);
      cell.tokens = reading_.vocabulary().classify(passage.tokens);
      if (!hanging) {
        cell.links = std::move(passage.links);
      }
    }
    return cells;
  }

  /// How many cells name a column; 0 for a row that holds data.
  std::size_t headerScore(const std::vector<Cell>& cells) const {
    std::size_t score = 0;
    for (const Cell& cell : cells) {
      if (tokenAt(cell.tokens, 0).cue == Cue::Dtype ||
          tokenAt(cell.tokens, 0).kind == TokenKind::Number || tokenAt(cell.tokens, 0).is("[")) {
        return 0;
      }
      const bool brief = cell.tokens.size() <= 8 && tokenAt(cell.tokens, 0).code == 0;
      score += brief && roleOf(reading_.vocabulary(), cell.tokens).kind != Column::None ? 1 : 0;
    }
    return score;
  }

  /// "value | input | the input tensor" is data, though each of its cells could head a column.
  bool givesDirection(const std::vector<Cell>& cells) const {
    for (std::size_t index = 1; index < std::min(cells.size(), header_.size()); ++index) {
      if (header_[index].role == Column::Direction &&
          valuesOf(cells[index].tokens, Cue::Direction).size() == 1) {
        return true;
      }
    }
    return false;
  }

  void takeHeader(std::vector<Cell> cells, Span span) {
    header_ = std::move(cells);
    group_ = reading_.newGroup();
    measured_ = false;
    for (Cell& cell : header_) {
      const Meaning<Column> role = roleOf(reading_.vocabulary(), cell.tokens);
      cell.role = role.kind;
      cell.group = reading_.newGroup();
      measured_ = measured_ || role.kind == Column::Measure;
      if (role.kind == Column::Aside) {
        reading_.setAside(role.value, {cell.span.begin, std::min(cell.span.end, span.end)});
      }
    }
    setAsideRivals();
    if (!hasVerdicts_ && !header_.empty() && header_[0].role == Column::Option) {
      hasVerdicts_ = findVerdict();
    }
  }

  bool findVerdict() const {
    const auto isVerdict = [&](const Cell& cell) {
      return contains(valuesOf(cell.tokens, Cue::Current), "chosen") ||
             contains(valuesOf(cell.tokens, Cue::Aside), "rejected") ||
             (tickOf(reading_.vocabulary(), cell.tokens) != Tick::None &&
              cell.tokens[0].cue != Cue::Negation);
    };
    return std::any_of(grid_.begin(), grid_.end(), [&](const GridRow& row) {
      return std::ranges::any_of(cellsOf(row), isVerdict);
    });
  }

  /// Where one column is headed by this operator, one headed by another name is a rival's.
  void setAsideRivals() {
    const auto isOwn = [&](const Cell& cell) {
      const Token& first = tokenAt(cell.tokens, 0);
      return cell.role == Column::Current ||
             (reading_.titleWords.contains(first.text) && partsOfName(first.text).size() > 1);
    };
    if (header_.size() < 3 || std::none_of(header_.begin() + 1, header_.end(), isOwn)) {
      return;
    }
    for (auto cell = header_.begin() + 1; cell != header_.end(); ++cell) {
      const Token& first = tokenAt(cell->tokens, 0);
      if (cell->role == Column::None && !isOwn(*cell) && first.isName() && first.cue == Cue::None &&
          partsOfName(first.text).size() > 1) {
        cell->role = Column::Aside;
        reading_.setAside("baseline", cell->span);
      }
    }
  }

  /// Why the row as a whole makes no claim, or empty.
  std::string asideOf(Row& row) const {
    const Vocabulary& vocabulary = reading_.vocabulary();
    const bool chosen = std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
      return contains(valuesOf(cell.tokens, Cue::Current), "chosen") ||
             (cell.role == Column::Status && cell.tokens.size() == 1 &&
              tickOf(vocabulary, cell.tokens) == Tick::Yes);
    });
    if (row.cells[0].role == Column::Option && !chosen) {
      if (hasVerdicts_.value_or(false)) {
        return "rejected";
      }
      row.frame.tentative = true;
    }
    // A cross beside a tensor is about one of its properties, such as being required.
    if (row.has(Column::Name) && describesTensor(row) && !saysUnsupported(row)) {
      return pendingOf(row);
    }
    // A row that is crossed out for one chip and ticked for another holds somewhere.
    const bool ticked = std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
      return cell.role == Column::Tick && tickOf(vocabulary, cell.tokens) == Tick::Yes;
    });
    row.frame.tentative = row.frame.tentative || (ticked && row.isCrossed(vocabulary));
    for (const Cell& cell : row.cells) {
      if (!ticked && tickOf(vocabulary, cell.tokens) == Tick::No &&
          (cell.role == Column::Tick ||
           (cell.tokens[0].kind == TokenKind::Symbol && !row.has(Column::Direction))) &&
          !hasCue(row.cells[0].tokens, Cue::Chip) && !hasCue(row.cells[0].tokens, Cue::Dtype)) {
        return "rejected";
      }
      if (cell.role == Column::Tick && cell.tokens.empty() &&
          !hasCue(row.cells[0].tokens, Cue::Chip)) {
        return "unticked";
      }
    }
    return pendingOf(row);
  }

  /// Under a header that asks nothing but whether the row is supported.
  bool saysUnsupported(const Row& row) const {
    constexpr std::size_t kLongestQuestion = 2;
    return std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
      return cell.role == Column::Tick && cell.header.size() <= kLongestQuestion &&
             tickOf(reading_.vocabulary(), cell.tokens) != Tick::Yes;
    });
  }

  /// What a status such as "planned" or "abandoned" makes of the row; empty if it has none.
  std::string pendingOf(const Row& row) const {
    for (const Cell& cell : row.cells) {
      const bool verdict = cell.role == Column::Status || cell.role == Column::Tick;
      const std::vector<std::string> asides = valuesOf(cell.tokens, Cue::Aside);
      if (verdict &&
          (!asides.empty() || reading_.vocabulary().lists("pending", spell(cell.tokens)))) {
        return asides.empty() ? "future" : asides.front();
      }
    }
    return {};
  }

  void readRow(std::vector<Cell> cells, Span span) {
    cells.resize(std::max(cells.size(), header_.size()));
    Row row{.cells = std::move(cells), .frame = frame_, .group = group_};
    row.frame.statement = span;
    row.frame.margin = row.frame.margin || measured_;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      Cell& cell = row.cells[index];
      if (index < header_.size()) {
        cell.role = header_[index].role;
        cell.header = Tokens(header_[index].tokens)
                          .first(std::min(header_[index].tokens.size(), kLongestHeader));
        cell.group = header_[index].group;
      }
      if (cell.role == Column::Aside || setAsideIfUnfilled(reading_, cell.tokens)) {
        cell.tokens.clear();
        cell.links.clear();
        cell.role = cell.role == Column::Tick ? Column::None : cell.role;
      }
    }
    // Where its row gives no claim of the interface, a parameter is still named.
    if (const Cell* name = row.find({Column::Name});
        name != nullptr && describesTensor(row) && (namesOnly_ || row.frame.margin)) {
      for (const Token& each : namesOf(*name)) {
        claimParameterName(reading_, row.frame, each);
      }
    }
    if (namesOnly_) {
      return;
    }
    if (const std::string aside = asideOf(row); !aside.empty()) {
      reading_.setAside(aside, span);
      return;
    }
    for (const Cell& cell : row.cells) {
      readLinks(reading_, row.frame, cell.links);
    }
    if (isBuildOption(row)) {
      row.frame.margin = row.frame.usage = false;
    }
    if (!readChipRow(reading_, row) && !readKeyRow(reading_, row) && !readCastRow(reading_, row) &&
        !readFieldRow(reading_, row) && !readBufferRow(reading_, row) &&
        !readParameterRow(reading_, row) && !readValueRow(reading_, row)) {
      readCells(row);
    }
  }

  /// A macro with its default is part of the design, in whatever chapter it stands.
  static bool isBuildOption(Row& row) {
    const Cell* name = row.find({Column::Constant, Column::Name});
    const Cell* value = row.find({Column::Default, Column::Value});
    return row.frame.usage && name != nullptr && value != nullptr && name->tokens.size() == 1 &&
           isUpperCaseName(name->tokens[0].text) && hasSubstring(name->tokens[0].text, "_") &&
           (value->role == Column::Default || hasCue(value->tokens, Cue::Default));
  }

  /// Each cell that is left is prose, under its column's header and its row's first cell.
  void readCells(Row& row) {
    Cell& first = row.cells.front();
    Frame frame = row.frame;
    frame.apiLayer =
        frame.apiLayer || std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
          return cell.tokens.size() < 12 &&
                 frameUnder(reading_, {}, cell.tokens, Caption::LeadIn).apiLayer;
        });
    const bool scoped = !first.read && isBareScope(first.tokens);
    const bool crossed = row.isCrossed(reading_.vocabulary()) && !frame.tentative;
    narrowToVersion(reading_, frame.scope, first.tokens);
    Frame under = frame;
    if (scoped) {
      narrowScope(under.scope, first.tokens);
    } else if (first.tokens.size() <= 12 && !first.read) {
      under = frameUnder(
          reading_, frame, first.tokens,
          first.role == Column::Item || row.cells.size() == 2 ? Caption::Heading : Caption::LeadIn);
      under.owner = first.role == Column::Step ? spell(first.tokens) : under.owner;
      const std::vector<std::string> tiers = valuesOf(first.tokens, Cue::Tier);
      under.owner = tiers.size() == 1 && first.role != Column::Step ? tiers[0] : under.owner;
    }
    if (!under.aside.empty() || crossed) {
      reading_.setAside(crossed ? "rejected" : under.aside, frame.statement);
      return;
    }
    for (Cell& cell : row.cells) {
      if (!cell.read && !cell.tokens.empty()) {
        readCell(cell, &cell == &first ? frame : under, first);
      }
    }
  }

  void readCell(Cell& cell, Frame frame, const Cell& first) {
    static const std::map<Column, Topic> kTopics = {{Column::Api, Topic::Apis},
                                                    {Column::Dtype, Topic::Dtypes},
                                                    {Column::Format, Topic::Formats},
                                                    {Column::Condition, Topic::Scenarios},
                                                    {Column::Precision, Topic::Precision},
                                                    {Column::File, Topic::Files},
                                                    {Column::Template, Topic::Keys}};
    if (const auto topic = kTopics.find(cell.role); topic != kTopics.end()) {
      const bool forbidden = frame.topics.has(Topic::Forbidden);
      frame.topics = {};
      frame.topics.add(forbidden && cell.role == Column::Api ? Topic::Forbidden : topic->second);
      frame.group = cell.group;
    } else if (frame.topics.has(Topic::Apis) && &cell != &first && header_.size() > 2) {
      frame.topics = {};
    }
    if (!narrowToVersion(reading_, frame.scope, cell.header) && cell.role == Column::None &&
        isBareScope(cell.header)) {
      narrowScope(frame.scope, cell.header);
    }
    const bool listsDtypes = cell.role == Column::Dtype || cell.role == Column::Direction;
    if (listsDtypes && isBareScope(cell.tokens) && hasCue(cell.tokens, Cue::Dtype)) {
      frame.scope.dtypes.clear();
      frame.owner = ownerInHeader(cell.header);
      if (frame.owner.empty() && first.role == Column::Name && first.tokens.size() == 1 &&
          std::ranges::count(header_, Column::Shape, &Cell::role) > 0) {
        frame.owner = first.tokens[0].text;
      }
      // Only a table of the supported dtypes lists them all.
      frame.tentative =
          frame.tentative || !frame_.topics.hasAny({Topic::Dtypes, Topic::Parameters,
                                                    Topic::Scenarios, Topic::Precision});
      claimCellList(reading_, frame, cell, Cue::Dtype, cell.group);
      return;
    }
    claimFormulaOfColumn(cell, frame);
    // "UB capacity | 192 KB" is one statement over two cells.
    std::vector<Token> tokens = cell.tokens;
    // Under such a column a word may be a name, even with no backticks.
    if ((cell.role == Column::Name || cell.role == Column::Field) && tokens.size() == 1 &&
        tokens[0].isName() && tokens[0].cue == Cue::None && tokens[0].code == 0) {
      tokens[0].code = 1;
      frame.tentative = true;
    }
    if (&cell == &first + 1 &&
        (hasCue(first.tokens, Cue::Total) || hasCue(first.tokens, Cue::CodeWord) ||
         hasCue(first.tokens, Cue::Limit) || hasCue(first.tokens, Cue::Metric) ||
         hasCue(first.tokens, Cue::Key)) &&
        first.tokens.size() <= 4) {
      tokens.insert(tokens.begin(), Token{.text = ":", .span = {cell.span.begin, cell.span.begin}});
      tokens.insert(tokens.begin(), first.tokens.begin(), first.tokens.end());
      tokens[first.tokens.size() + 1].startsLine = false;
    }
    readProse(reading_, frame, tokens);
  }

  /// Under a header that is a variable's name, each row gives that variable's formula in one case.
  void claimFormulaOfColumn(const Cell& cell, const Frame& frame) {
    if (cell.header.size() != 1 || !cell.header[0].isName() || cell.role != Column::None ||
        partsOfName(cell.header[0].text).size() < 2 || startsUpperCase(cell.header[0].text)) {
      return;
    }
    const auto formula = wholeFormula(cell.tokens, reading_.vocabulary());
    if (formula && !formula->isCondition() && expr::symbolsOf(formula->term).size() > 1) {
      Token name = cell.header[0];
      name.span = cell.span;
      claimDefinition(reading_, frame, name, cell.tokens);
    }
  }

  /// "Input x" heads the dtypes of x.
  static std::string ownerInHeader(Tokens header) {
    const auto name = std::find_if(header.begin(), header.end(), [](const Token& token) {
      return token.isName() && token.cue == Cue::None;
    });
    return name != header.end() && hasHan(header) ? name->text : std::string();
  }

  Reading& reading_;
  Frame frame_;
  const Grid& grid_;
  bool namesOnly_;
  std::vector<Cell> header_;
  std::uint32_t group_ = 0;
  std::optional<bool> hasVerdicts_;  ///< Whether it says which of its options was chosen.
  bool measured_ = false;            ///< It reports times or errors.
};

}  // namespace

void readTable(Reading& reading, const Frame& frame, const Grid& grid) {
  if (frame.denied && !grid.empty()) {
    reading.setAside("unsupported", {grid.front().span.begin, grid.back().span.end});
  } else {
    TableReader(reading, frame, grid, false).run();
  }
}

void readParameterNames(Reading& reading, Frame frame, const Grid& grid) {
  frame.aside.clear();
  TableReader(reading, frame, grid, true).run();
}

}  // namespace ascdrift::design
