#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "ascdrift/expr/term.h"
#include "design/text/token.h"
#include "design/text/vocabulary.h"

namespace ascdrift::design {

struct Formula {
  expr::Term term;         ///< Over `Name` symbols.
  std::size_t length = 0;  ///< In tokens.
  bool inBytes = false;    ///< A unit such as KB was written, and is multiplied in.

  bool isNumber() const { return term.asReal().has_value(); }
  bool isCondition() const;
};

enum class Equals : std::uint8_t {
  Ends,      ///< `a = b` is a definition, so the formula ends before the sign.
  Compares,  ///< The text is known to be a condition.
};

/// `relation` is "<", ">=", "==" or the like.
expr::Term comparisonOf(std::string_view relation, const expr::Term& left, const expr::Term& right);

/// The longest formula that the tokens start with. It stays within one code span or line.
std::optional<Formula> formulaAt(Tokens tokens, const Vocabulary& vocabulary,
                                 Equals equals = Equals::Ends);

/// As `formulaAt`, if nothing follows but a unit, a remark in brackets or a full stop.
std::optional<Formula> wholeFormula(Tokens tokens, const Vocabulary& vocabulary,
                                    Equals equals = Equals::Ends);

}  // namespace ascdrift::design
