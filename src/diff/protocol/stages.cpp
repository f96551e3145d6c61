#include "diff/protocol/stages.h"

#include <algorithm>
#include <set>

#include "diff/protocol/queues.h"
#include "diff/protocol/sites.h"

namespace ascdrift::diff::protocol {
namespace {

using graph::Entry;

/// The definitions of the helpers that hold a step of the queue.
std::set<SourceRange> stagesOf(const Entry& entry, const std::string& queue) {
  const auto isOfTheQueue = [&](const graph::Operation& operation) {
    return isQueueStep(operation) && operation.queues.size() == 1 &&
           entry.buffers[operation.queues.front()].name == queue;
  };
  std::set<SourceRange> stages;
  for (const Site& site : sitesOf(entry, isOfTheQueue)) {
    if (site.call != nullptr) {
      stages.insert(std::get<graph::Helper>(site.call->node).definition);
    }
  }
  return stages;
}

}  // namespace

bool leavesAStageEmpty(const Entry& entry, const Entry& sibling, const std::string& queue) {
  const std::set<SourceRange> own = stagesOf(entry, queue);
  const std::set<SourceRange> full = stagesOf(sibling, queue);
  return own.size() < full.size() && std::ranges::includes(full, own);
}

}  // namespace ascdrift::diff::protocol
