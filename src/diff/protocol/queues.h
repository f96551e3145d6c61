#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "diff/protocol/trials.h"

namespace ascdrift::diff::protocol {

/// Alloc, EnQue, DeQue or Free.
bool isQueueStep(const graph::Operation& operation);

/// How many buffers a queue may be taken to have. Where the key chooses their number, the host
/// gives fewer only to inputs that need fewer, so the most that its `InitBuffer` ever gives is
/// taken.
class Capacities {
 public:
  explicit Capacities(const std::vector<graph::Entry>& entries);
  std::int64_t of(const graph::Buffer& queue) const;

 private:
  std::map<SourceRange, std::int64_t> bySite_;
};

/// Counts each queue's tensors along a path: those that the code holds, and those that wait in the
/// queue. A fault's resource is the queue's id in decimal. `ignored` queues are left out. The entry
/// and the capacities must outlive the result.
Protocol queueProtocol(const graph::Entry& entry, const Capacities& capacities,
                       std::set<graph::BufferId> ignored);

}  // namespace ascdrift::diff::protocol
