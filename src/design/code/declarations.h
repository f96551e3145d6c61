#pragma once

#include <vector>

#include "design/code/statements.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// What single statements of code state: structs, constants, formulas, buffers, kernel types,
/// calls.
void claimDeclarations(Reading& reading, const Frame& frame,
                       const std::vector<Statement>& statements);

}  // namespace ascdrift::design
