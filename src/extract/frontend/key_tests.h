#pragma once

#include <clang/AST/Expr.h>

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// None if the expression is no constant, or depends on an invented name.
std::optional<std::uint64_t> constantOf(const Unit& unit, const clang::Expr& expression);

/// The unit's tests of the tiling key, in code and in `#if`. Their chips are left empty.
std::vector<graph::KeyTest> keyTestsOf(const Unit& unit);

/// If `#if` tests the key, each key that the unit's tokens name; otherwise none. The unit need
/// not be parsed.
std::set<std::uint64_t> keysToCompile(const Unit& unit);

}  // namespace ascdrift::extract::frontend
