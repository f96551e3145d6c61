#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "ascdrift/graph/queries.h"

/// Pseudocode and kernels as flat lists of calls, which can be aligned.
namespace ascdrift::diff::steps {

/// A call of an API or of a helper.
struct Line {
  const graph::Step* step = nullptr;
  std::shared_ptr<const graph::Surroundings> around;

  /// Null for a helper.
  const graph::Operation* operation() const { return std::get_if<graph::Operation>(&step->node); }
  const std::string& name() const;
  std::size_t loopDepth() const { return around->loops.size(); }
  /// It computes or copies.
  bool isWork() const;
  bool isSync() const;
};

struct Listing {
  const graph::Entry* entry = nullptr;  ///< Null for pseudocode.
  std::vector<Line> lines;
  bool whole = true;  ///< Nothing is unread, or left out for length.
};

Listing listingOf(const graph::Entry& entry);

/// The readings of pseudocode: the first takes the first arm of each choice, the next the second...
std::vector<Listing> readingsOf(const graph::Block& pseudocode);

/// Whether both lines can run in one pass, so that their order means something.
bool canRunTogether(const Line& first, const Line& second);

/// Whether swapping two lines of an entry could change the result.
bool dependsOn(const graph::Entry& entry, const Line& first, const Line& second);

}  // namespace ascdrift::diff::steps
