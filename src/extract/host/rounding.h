#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>

#include "ascdrift/expr/term.h"

/// Division and alignment, which every repository writes its own helpers for.
namespace ascdrift::extract::host {

enum class Rounding : std::uint8_t { CeilDiv, FloorDiv, CeilAlign, FloorAlign };

expr::Term rounded(Rounding rounding, const expr::Term& value, const expr::Term& unit);
/// By the name that the toolkit gives it.
std::optional<Rounding> roundingNamed(llvm::StringRef name);
/// The rounding that a term over two symbols agrees with, on a spread of values and positive
/// units. A helper's guards against a unit of zero would otherwise multiply the size of each term.
std::optional<Rounding> roundingComputedBy(const expr::Term& term, const expr::Term& value,
                                           const expr::Term& unit);

}  // namespace ascdrift::extract::host
