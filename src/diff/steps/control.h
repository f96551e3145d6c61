#pragma once

#include <optional>

#include "diff/steps/arguments.h"
#include "diff/steps/constants.h"
#include "diff/steps/listing.h"

/// When, and how often, a documented line and its line of code run.
namespace ascdrift::diff::steps {

struct ControlMismatch {
  Mismatch words;
  const graph::Step* documented = nullptr;  ///< The branch or the loop.
  const graph::Step* coded = nullptr;
};

/// Both sides test the same variables, and the tests mean different things.
std::optional<ControlMismatch> otherCondition(const Constants& constants, const Listing& code,
                                              const Line& documented, const Line& coded);

/// The loops run a different fixed number of times, or one runs once more than the other.
std::optional<ControlMismatch> otherBound(const Constants& constants, const Line& documented,
                                          const Line& coded);

}  // namespace ascdrift::diff::steps
