#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"
#include "design/text/token.h"

namespace ascdrift::design {

/// What a heading or a label says of the text under it.
enum class Topic : std::uint8_t {
  Neutral,
  Current,  ///< Overrides a word that would set the text aside.
  Aside,    ///< Not about this implementation.
  Margin,   ///< About it only in passing: tests, results, background.
  Math,
  Parameters,
  Inputs,
  Outputs,
  Attributes,
  Dtypes,
  Formats,
  Chips,
  KernelType,
  Buffers,
  Fields,
  Keys,
  Apis,
  Forbidden,
  Flow,
  Steps,
  Constants,
  Tiling,
  Scenarios,
  Precision,
  Files,
  ApiLayer,
  Targets,
  Count,
};

/// What a table's column holds.
enum class Column : std::uint8_t {
  None,
  Name,
  Item,
  Buffer,
  Field,
  Constant,
  Key,
  Template,
  Chip,
  Option,
  File,
  Direction,
  Type,
  Dtype,
  Format,
  Shape,
  Value,
  Default,
  Formula,
  Size,
  Elements,
  Total,
  Count,
  Depth,
  Position,
  Api,
  Step,
  Condition,
  Precision,
  RoundMode,
  From,
  To,
  Tick,
  Status,
  Measure,
  Description,
  Current,
  Aside,
};

template <class Kind>
struct Meaning {
  Kind kind{};
  std::string value;
};

/// Finds phrases whatever their case, spaces and hyphens, longest first.
template <class Kind>
class PhraseTable {
 public:
  struct Match {
    std::size_t length = 0;  ///< In pieces; 0 for no match.
    const Meaning<Kind>* meaning = nullptr;
  };

  /// "=word" matches only a whole text, and "^word" only at the start of a clause.
  void add(std::string_view phrase, Meaning<Kind> meaning);
  Match matchAt(const std::vector<std::string>& pieces, std::size_t at, bool startsClause) const;
  /// Each phrase of a heading or a header cell.
  std::vector<Meaning<Kind>> findAll(std::string_view text) const;

 private:
  std::map<std::string, Meaning<Kind>, std::less<>> phrases_;
};

class Vocabulary {
 public:
  static const Vocabulary& builtIn();
  /// Adds a file in the form of `specs/vocabulary/`. Its phrases replace earlier meanings.
  Result<> extend(std::string_view utf8, const std::string& file);

  /// Gives words their cues, and joins the tokens of each phrase.
  std::vector<Token> classify(Tokens tokens) const;
  const PhraseTable<Topic>& headings() const { return headings_; }
  const PhraseTable<Column>& columns() const { return columns_; }
  /// Whether one of the lists under `names` holds the word, in any case.
  bool lists(std::string_view list, std::string_view word) const;
  /// The name of the list under `names` that holds the word and starts with `prefix`, less that.
  std::string_view listOf(std::string_view prefix, std::string_view word) const;

 private:
  void addCatalogues();

  PhraseTable<Cue> words_;
  PhraseTable<Topic> headings_;
  PhraseTable<Column> columns_;
  std::multimap<std::string, std::string, std::less<>> names_;
};

class Topics {
 public:
  void add(Topic topic) { bits_.set(static_cast<std::size_t>(topic)); }
  void remove(Topic topic) { bits_.reset(static_cast<std::size_t>(topic)); }
  bool has(Topic topic) const { return bits_.test(static_cast<std::size_t>(topic)); }
  bool hasAny(std::initializer_list<Topic> topics) const;
  bool empty() const { return bits_.none(); }

 private:
  std::bitset<static_cast<std::size_t>(Topic::Count)> bits_;
};

}  // namespace ascdrift::design
