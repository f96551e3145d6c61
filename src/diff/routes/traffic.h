#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/graph/network.h"
#include "diff/work/uses.h"

/// How the code moves data, in the terms in which designs draw it.
namespace ascdrift::diff::routes {

using graph::Move;
using graph::Tier;

/// L0A, L0B and the bias table are one station of a path, and registers are part of UB.
Tier stationOf(Tier tier);
bool joins(const Move& move, Tier from, Tier to);
bool isCopy(const Move& move);
/// "GM→UB"
std::string routeText(Tier from, Tier to);

struct EntryTraffic {
  std::vector<Move> moves;
  /// A call that has a library take the operands through the cube; null if there is none.
  const graph::Step* libraryProduct = nullptr;
  /// Some copy or call moves data between places that are not known.
  const graph::Step* untraced = nullptr;
};

/// Traces each entry once, when it is first asked for.
class Traffic {
 public:
  const EntryTraffic& of(const graph::Entry& entry);

 private:
  std::map<const graph::Entry*, EntryTraffic> traced_;
};

/// A plain `DataCopy` that stands beside the padded copies of that direction, for a tensor that
/// has no padded one. Null unless `api` is `DataCopyPad`, and the documents name no other.
const work::Use* unlikeSiblingOf(Context& context, const work::Entries& entries,
                                 const std::string& api, const work::UseTest& direction);

/// Data that goes from UB to GM, and is loaded back from there by the same core.
struct RoundTrip {
  const graph::Step* store = nullptr;
  const graph::Step* load = nullptr;
  const graph::Buffer* memory = nullptr;
};

std::vector<RoundTrip> roundTripsOf(const graph::Entry& entry);
/// The first store to the workspace and a later load from it, wherever in it they go; none where
/// cores hand data to each other.
std::optional<RoundTrip> tripThroughWorkspace(Context& context, const graph::Entry& entry);

}  // namespace ascdrift::diff::routes
