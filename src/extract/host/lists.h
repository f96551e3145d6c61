#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/expr/term.h"

/// Shapes and containers as terms. One whose items are known is a Call of "list" over them; the
/// shape of a parameter is the symbol "x.dims". A map is a list of pairs.
namespace ascdrift::extract::host {

using expr::Term;

/// The items of a longer one are not followed.
constexpr std::int64_t kLongestList = 1024;

Term listOf(std::vector<Term> items);
/// None unless the items are known.
std::optional<std::vector<Term>> itemsOf(const Term& list);
Term shapeOf(const std::string& parameter);
/// The parameter whose shape this is; empty for any other term.
std::string parameterOf(const Term& shape);

/// Applies a function to each side of the choices at the top of a term.
Term forEachChoice(const Term& term, llvm::function_ref<Term(const Term&)> function);

Term lengthOf(const Term& list);
Term itemAt(const Term& list, const Term& index);
Term productOf(const Term& list, const Term& first, const Term& count);
/// The index of an item, or of the pair with that key; the length if there is none.
Term positionOf(const Term& list, const Term& wanted, bool byKey);
/// What a map holds for a key that it has.
Term valueFor(const Term& map, const Term& key);
Term withItem(const Term& list, const Term& index, const Term& item);
Term withEntry(const Term& map, const Term& key, const Term& value);
Term withAppended(const Term& list, const Term& item);
Term resized(const Term& list, const Term& length, const Term& filling);

}  // namespace ascdrift::extract::host
