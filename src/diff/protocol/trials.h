#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/paths.h"
#include "diff/context.h"

/// Tells a protocol's real faults from those of inputs that the host would never send.
namespace ascdrift::diff::protocol {

/// What goes wrong on one path.
struct Fault {
  std::string resource;  ///< The queue or flag; a path has at most one fault for each.
  std::string message;
  const graph::Step* step = nullptr;
  const graph::Step* earlier = nullptr;
  bool atEnd = false;  ///< It shows only when the kernel has ended.
  /// Set once it is proved, if it happens only where this arm is taken.
  std::optional<graph::Decision> decision;
};

struct Protocol {
  /// Operations of one family bear on each other; empty for one that does not matter.
  std::function<std::string(const graph::Operation&)> familyOf;
  /// The faults of one round: one path, or a cube core's and a vector core's.
  std::function<std::vector<Fault>(const std::vector<graph::Path>&)> replay;
};

/// The faults that happen on every path through their step, or on every path through one arm.
/// Those that need two conditions to disagree are dropped: the host may keep them in step.
std::vector<Fault> provenFaults(const Context& context, const graph::Entry& entry,
                                const Protocol& protocol);

/// A hazard at the fault's step, with `{path}` saying where it happens.
Drift hazardOf(const Fault& fault, const std::string& subject);

}  // namespace ascdrift::diff::protocol
