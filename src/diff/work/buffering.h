#pragma once

#include <string>
#include <vector>

#include "diff/work/uses.h"

/// How a kernel overlaps its copies with its computation.
namespace ascdrift::diff::work {

/// The numbers that a buffer's count can take, through conditions and tiling fields.
struct Counts {
  bool one = false;
  bool several = false;
  bool unknown = false;
};

Counts countsOf(const Context& context, const graph::Buffer& buffer);

struct Buffering {
  SourceRange doubled;                       ///< Where a second buffer is seen, if anywhere.
  bool alwaysDoubled = false;                ///< Every queue has several buffers, in every case.
  std::vector<const graph::Buffer*> single;  ///< The queues that only ever have one buffer.
  bool unsure = false;  ///< A count is unknown, a library buffers, or an offset may alternate.
};

/// Of the buffers in those tiers; of all if there are none.
Buffering bufferingOf(Context& context, const graph::Entry& entry,
                      const std::vector<graph::Tier>& tiers = {});

/// The queues that loops load from GM, if each of them has one buffer and nothing else is loaded.
std::vector<const graph::Buffer*> singleInputsOf(Context& context, const graph::Entry& entry);

/// Barriers over all pipes that every pass of a loop which loads and computes must cross.
struct Serialisation {
  std::vector<const Use*> barriers;
  bool separatesStages = false;  ///< One stands between a load and the computation after it.
};

Serialisation serialisationOf(Context& context, const graph::Entry& entry);

}  // namespace ascdrift::diff::work
