#pragma once

#include <string>
#include <vector>

#include "ascdrift/diff/diff.h"

/// Policy packs: what a team forbids or requires in every operator, each with its reason.
namespace ascdrift::diff::policy {

/// What every kind of clause has.
struct Clause {
  std::string pack;
  SourceRange range;
  Text reason;
  graph::Scope scope;
  std::vector<std::string> operators;  ///< Globs over operators' paths; empty for all.
};

struct ApiClause {
  Clause clause;
  std::string api;
  bool required = false;
  std::vector<std::string> alternatives;  ///< Any of them meets a requirement.
  bool inLoops = false;                   ///< Forbidden only within a loop.
};

struct RoundingClause {
  Clause clause;
  graph::Conversion conversion;
  std::vector<std::string> modes;
  bool required = true;  ///< Else the modes are forbidden.
};

struct PrecisionClause {
  Clause clause;
  std::vector<std::string> apis;
  std::string dtype;  ///< The narrowest that those APIs may compute in.
};

struct Packs {
  std::vector<ApiClause> apis;
  std::vector<RoundingClause> roundings;
  std::vector<PrecisionClause> precisions;
};

/// A pack with no text is the built-in one that its path names.
Result<Packs> readPacks(const std::vector<NamedText>& files);

/// The clauses that hold for an operator.
Packs packsFor(const Inputs& inputs);

}  // namespace ascdrift::diff::policy
