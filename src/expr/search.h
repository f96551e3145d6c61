#pragma once

#include <cstdint>
#include <optional>

#include "ascdrift/expr/solver.h"

namespace ascdrift::expr {

/// The least value that a symbol of this kind can have, if there is one.
std::optional<std::int64_t> lowestValueOf(SymbolKind kind);

/// Lowers each size as far as the condition goes on holding.
Assignment shrink(const Term& condition, Assignment witness);

/// Asks Z3, under a fixed resource limit. The witness is not yet checked.
Solution solveOverIntegers(const Term& condition);

}  // namespace ascdrift::expr
