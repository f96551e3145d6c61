#pragma once

#include <set>
#include <vector>

#include "diff/protocol/trials.h"

namespace ascdrift::diff::protocol {

/// Alloc, EnQue, DeQue or Free.
bool isQueueStep(const graph::Operation& operation);

/// Counts each queue's tensors along a path: those that the code holds, and those that wait in the
/// queue. A fault's resource is the queue's id in decimal. `ignored` queues are left out. The entry
/// must outlive the result.
Protocol queueProtocol(const graph::Entry& entry, std::set<graph::BufferId> ignored);

}  // namespace ascdrift::diff::protocol
