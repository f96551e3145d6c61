#pragma once

#include <optional>
#include <string>

#include "ascdrift/expr/term.h"
#include "design/text/token.h"
#include "design/text/vocabulary.h"

/// Formulas over real numbers. Those of `formula.h` count things, and so fold as integers do.
namespace ascdrift::design {

/// The value that all the tokens spell, over `Name` symbols. Functions, tests and choices are
/// calls, by the names of `specs/mathematics.yaml`.
std::optional<expr::Term> realValueOf(Tokens tokens, const Vocabulary& vocabulary);

/// What the left side of an equation names: `y` of `y_i`, `y[i]` or `y(x)`.
std::optional<std::string> definedName(Tokens tokens, const Vocabulary& vocabulary);

}  // namespace ascdrift::design
