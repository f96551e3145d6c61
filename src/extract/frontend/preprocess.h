#pragma once

#include "ascdrift/project/limits.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// Fills the unit's tokens, and records its files, macros and conditions.
void readTokens(Unit& unit, const project::Limits& limits);

}  // namespace ascdrift::extract::frontend
