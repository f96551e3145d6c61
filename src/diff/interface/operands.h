#pragma once

#include <map>
#include <optional>
#include <string>

#include "diff/context.h"

/// What the kernel itself takes a documented tensor for, which is all there is without an OpDef.
namespace ascdrift::diff::interface {

/// Each value, and where it is first seen.
using Sightings = std::map<std::string, SourceRange>;

struct OperandFacts {
  Sightings dtypes;
  Sightings layouts;     ///< "ND", "NZ", "RowMajor", "ColumnMajor"
  Sightings transposed;  ///< "true", "false"
  bool guessed = false;  ///< Found by its place among the parameters, not by its name.

  bool empty() const { return dtypes.empty() && layouts.empty() && transposed.empty(); }
};

/// Of the claim's owner; if it has none, of every tensor in GM.
OperandFacts operandFacts(Context& context, const graph::Claim& claim);
OperandFacts allOperandFacts(Context& context, const graph::Scope& scope);

/// "FRACTAL_NZ" and "zN" are "NZ".
std::string layoutName(std::string_view written);

}  // namespace ascdrift::diff::interface
