#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/context.h"
#include "diff/values/definitions.h"

/// How much on-chip memory a kernel takes.
namespace ascdrift::diff::memory {

using expr::Term;

/// The buffers of one entry that share a tier at one time.
struct Footprint {
  const graph::Entry* entry = nullptr;
  graph::Tier tier = graph::Tier::Unknown;
  Term bytes;  ///< Over tiling fields; a lower bound unless it is `exact`.
  bool exact = true;
  /// With the tensors at chosen addresses, as if none lay over another.
  Term withPlaced;
  std::vector<const graph::Buffer*> buffers;
};

std::vector<Footprint> footprintsOf(const graph::Entry& entry);

/// A kernel's term in the host's symbols, for one way of building and tiling it.
struct HostView {
  Term value;
  Term condition;  ///< Under which the host picks this build, and accepts its input.
  std::string chip;
};

/// One for each tiling, capacity of the tier and width of dtype that can run the entry. Where the
/// term names no field, or there is no host, the views hold the term itself.
std::vector<HostView> hostViewsOf(Context& context, const graph::Entry& entry, const Term& term);

/// The values that the term settles at for large inputs; none if it does not, or is not known.
std::vector<std::int64_t> peaksOf(const HostView& view);

}  // namespace ascdrift::diff::memory
