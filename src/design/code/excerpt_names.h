#pragma once

#include <vector>

#include "design/code/statements.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// Claims the types, functions and constants that a fence names, as one group. Its local
/// variables are its own affair.
void claimExcerptNames(Reading& reading, Frame frame, const std::vector<Statement>& statements);

}  // namespace ascdrift::design
