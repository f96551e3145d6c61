#pragma once

#include <cstddef>

#include "design/scope/reading.h"

namespace ascdrift::design {

/// A numbered list whose items name APIs is an outline of the kernel.
class NumberedSteps {
 public:
  explicit NumberedSteps(Reading& reading) : reading_(reading) {}

  /// Takes as a step the first API that the item's claims, from `firstClaim` on, call for.
  void addItem(const Frame& frame, Tokens item, std::size_t firstClaim);
  /// Ends the list, and claims it if it has steps enough.
  void finish();

 private:
  Reading& reading_;
  Frame frame_;
  graph::Block steps_;
  Span first_;
  bool terse_ = true;
};

}  // namespace ascdrift::design
