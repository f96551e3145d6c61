#pragma once

#include <vector>

#include "design/code/statements.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// A claim for each function that the statements show, and one for those outside any.
void claimPseudocode(Reading& reading, const Frame& frame,
                     const std::vector<Statement>& statements);

/// The name of the function that a statement starts to define, or null.
const Token* definedFunction(const Statement& statement);

}  // namespace ascdrift::design
