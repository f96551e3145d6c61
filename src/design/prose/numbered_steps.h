#pragma once

#include <cstddef>
#include <vector>

#include "design/markup/blocks.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// A list whose items name APIs is an outline of the kernel, if they are numbered or each says
/// "call".
class NumberedSteps {
 public:
  explicit NumberedSteps(Reading& reading) : reading_(reading) {}

  /// Takes as a step the first API that the item's claims, from `firstClaim` on, call for.
  void addItem(const Frame& frame, const Block& block, Tokens item, std::size_t firstClaim);
  /// Ends the lists that lie deeper, and claims each that has steps enough.
  void finishBelow(std::size_t depth);

 private:
  struct List {
    Frame frame;
    graph::Block steps;
    Span first;
    std::size_t terseSteps = 0;
  };

  Reading& reading_;
  std::vector<List> lists_;  ///< From the outermost.
};

}  // namespace ascdrift::design
