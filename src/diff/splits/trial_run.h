#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ascdrift/expr/solver.h"
#include "ascdrift/graph/steps.h"

namespace ascdrift::diff::splits {

/// What all the cores together touch of one argument, in bytes.
struct Touched {
  std::int64_t distinct = 0;
  std::int64_t extent = 0;  ///< The end of the last piece.
  std::int64_t elementBytes = 1;
  bool written = false;
  SourceRange place;
};

/// Runs the entry on each core, with numbers for its fields, and follows nothing but its addresses.
/// It errs towards touching too much. None if an address or a length could not be worked out.
std::optional<std::map<std::string, Touched>> touchedInTrial(const graph::Entry& entry,
                                                             expr::Assignment values,
                                                             std::int64_t cores);

}  // namespace ascdrift::diff::splits
