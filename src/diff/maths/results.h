#pragma once

#include <string>
#include <vector>

#include "ascdrift/graph/steps.h"

namespace ascdrift::diff::maths {

/// What a kernel stores in one element of GM, on one of its paths.
struct Result {
  std::string output;
  /// Over a `Name` symbol for each input, and the kernel's own scalars. It is unknown unless every
  /// step on the way works element by element.
  expr::Term value;
  SourceRange place;  ///< The last step that computes it.
};

/// Stores of a constant, which fill or pad, are left out.
std::vector<Result> resultsOf(const graph::Entry& entry);

}  // namespace ascdrift::diff::maths
