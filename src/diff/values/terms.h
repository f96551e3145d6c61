#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/expr/parts.h"
#include "ascdrift/expr/solver.h"
#include "ascdrift/expr/term.h"

/// What the rules about values do with terms.
namespace ascdrift::diff::values {

using expr::Op;
using expr::SymbolKind;
using expr::Term;

Term nameTerm(std::string_view name);

/// Applies `change` to each part, innermost first.
Term rewrite(const Term& term, const std::function<Term(const Term&)>& change);
Term replaced(const Term& term, const Term& part, const Term& by);
using expr::forEachPart;

/// One value that a term can take, and when it does.
struct Choice {
  Term value;
  Term condition;
};
/// The arms of the choices at the top of the term; the term itself if it is no choice.
std::vector<Choice> choicesOf(const Term& term);
bool isConstant(const Term& term);
/// Each once; none if the term can be anything but a constant.
std::vector<Term> constantsOf(const Term& term);

/// Gives `CeilDiv`, `AlignUp`, `a < b ? a : b` and the like their meaning. A getter becomes a name,
/// and a dimension or product of dimensions a symbol, so that values can be tried for it.
Term withKnownFunctions(const Term& term);
/// With every dtype that the term leaves open set to this one.
Term withDtype(const Term& term, const std::string& dtype);
/// With the chip and its capacities filled in.
Term onChip(const Term& term, const std::string& chip);

/// The condition, for inputs that are not empty.
Term withPositiveSizes(const Term& condition);

/// What the term gives for large inputs, under a spread of values for all else. `scale` multiplies
/// each size. A sample that cannot be worked out is not a number.
std::vector<Term> valuesForLargeInputs(const Term& term, std::int64_t scale = 1);
/// Whether, in every sample, it keeps growing with the input beyond any on-chip memory.
bool growsWithInput(const Term& term);
/// Whether it is at most 1 in every sample.
bool staysAtOne(const Term& term);

/// As `expr::toString`, cut to fit a message.
std::string shown(const Term& term);
std::string shown(const std::vector<Term>& terms);
/// "512 B", "64.1 KiB"
std::string shownBytes(std::int64_t bytes);

}  // namespace ascdrift::diff::values
