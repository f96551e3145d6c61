#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/dtype_trace.h"
#include "diff/names.h"
#include "diff/protocol/queues.h"
#include "diff/protocol/sites.h"
#include "diff/protocol/stages.h"
#include "diff/tiling/selection.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::queue_protocol {
namespace {

using catalog::Effect;
using graph::BufferId;
using graph::Entry;
using protocol::Fault;
using protocol::Site;

/// The faults of one entry's queues, each under its queue's name.
using QueueFaults = std::multimap<std::string, Drift>;

class QueueAudit {
 public:
  QueueAudit(Context& context, const Entry& entry, const protocol::Capacities& capacities,
             QueueFaults& faults)
      : context_(context),
        entry_(entry),
        capacities_(capacities),
        faults_(faults),
        sites_(protocol::sitesOf(entry, [](const graph::Operation& operation) {
          return protocol::isQueueStep(operation) ||
                 (operation.effect != Effect::InitBuffer && !operation.queues.empty() &&
                  operation.results.empty());
        })) {}

  void checkEntry() {
    checkOwners();
    const bool allKnown = std::none_of(sites_.begin(), sites_.end(), [](const Site& site) {
      return site.operation->queues.empty();
    });
    if (sites_.empty() || !allKnown ||
        protocol::mayHide(context_, entry_, {"AllocTensor", "EnQue", "DeQue", "FreeTensor"})) {
      return;
    }
    if (graph::firstUnread(entry_.body) == nullptr) {
      checkMissingSteps();
    }
    for (const Fault& fault : walk()) {
      report(fault);
    }
  }

  /// A function that nothing calls may take tensors from its caller, and leave some to it. So only
  /// what it does to its own tensors counts.
  void checkUnreached() {
    checkOwners();
    if (sites_.empty() || !entry_.complete) {
      return;
    }
    for (const Fault& fault : walk()) {
      if (fault.earlier != nullptr && repeats(*fault.step, *fault.earlier)) {
        report(fault);
      }
    }
  }

 private:
  std::vector<Fault> walk() const {
    return protocol::provenFaults(context_, entry_,
                                  protocol::queueProtocol(entry_, capacities_, ignored_));
  }

  static bool repeats(const graph::Step& step, const graph::Step& earlier) {
    const auto& second = std::get<graph::Operation>(step.node);
    const auto& first = std::get<graph::Operation>(earlier.node);
    return &step != &earlier && first.effect == second.effect && !first.operands.empty() &&
           !second.operands.empty() && first.operands.front().tensors.size() == 1 &&
           first.operands.front().tensors == second.operands.front().tensors;
  }

  bool isQueue(BufferId id) const { return entry_.buffers[id].kind == graph::BufferKind::Queue; }

  /// Finds tensors that go back to another queue, and the queues whose tensors cannot be counted.
  void checkOwners() {
    for (const Site& site : sites_) {
      const graph::Operation& operation = *site.operation;
      // Other calls ask a queue for its state, or take it out of sight.
      if (operation.queues.size() > 1 || !protocol::isQueueStep(operation)) {
        ignored_.insert(operation.queues.begin(), operation.queues.end());
        continue;
      }
      const bool givesBack = operation.effect == Effect::EnQue || operation.effect == Effect::Free;
      if (!givesBack || operation.queues.empty() || operation.operands.empty()) {
        continue;
      }
      const BufferId queue = operation.queues.front();
      const std::vector<BufferId> owners = graph::buffersOf(entry_, operation.operands.front());
      if (owners.empty() || contains(owners, queue)) {
        continue;
      }
      ignored_.insert(queue);
      ignored_.insert(owners.begin(), owners.end());
      if (owners.size() == 1 && isQueue(queue) && isQueue(owners.front())) {
        reportWrongQueue(site, entry_.buffers[owners.front()].name, entry_.buffers[queue].name);
      }
    }
  }

  void reportWrongQueue(const Site& site, const std::string& owner, const std::string& queue) {
    if (owner == queue) {
      return;
    }
    const graph::Operand& operand = site.operation->operands.front();
    const graph::Tensor& tensor = entry_.tensors[operand.tensors.front()];
    faults_.emplace(
        owner, Drift{.message = "wrong-queue",
                     .kind = result::FindingKind::Hazard,
                     .subject = owner,
                     .anchor = protocol::holderOf(sites_, *site.step) + " " + owner,
                     .expected = owner,
                     .actual = queue,
                     .code = site.step->range,
                     .related = {tensor.range},
                     .arguments = {{"tensor", operand.name.empty() ? tensor.name : operand.name},
                                   {"api", site.operation->api}}});
  }

  /// A step that a queue lacks altogether is missing on every path, however hard to walk.
  void checkMissingSteps() {
    std::map<BufferId, std::map<Effect, const graph::Step*>> steps;
    for (const Site& site : sites_) {
      const BufferId queue = site.operation->queues.front();
      if (isQueue(queue) && !ignored_.contains(queue)) {
        steps[queue].emplace(site.operation->effect, site.step);
      }
    }
    for (const auto& [queue, first] : steps) {
      Fault fault{.resource = std::to_string(queue)};
      if (!first.contains(Effect::DeQue)) {
        continue;
      }
      fault.step = first.at(Effect::DeQue);
      if (!first.contains(Effect::EnQue)) {
        fault.message = "never-enqueued";
      } else if (!first.contains(Effect::Free) && runsInALoop(queue)) {
        fault.message = "never-freed";
      } else {
        continue;
      }
      report(fault);
      ignored_.insert(queue);
    }
  }

  bool runsInALoop(BufferId queue) const {
    bool repeats = false;
    graph::forEachOperation(entry_.body, [&](const graph::Step&, const graph::Operation& operation,
                                             const graph::Surroundings& around) {
      repeats = repeats || (operation.effect == Effect::Alloc && !around.loops.empty() &&
                            contains(operation.queues, queue));
    });
    return repeats;
  }

  void report(Fault fault) {
    const auto id = static_cast<BufferId>(parseInteger(fault.resource).value_or(0));
    const graph::Buffer& queue = entry_.buffers[id];
    if (fault.atEnd && !fault.decision && !runsInALoop(id)) {
      fault.message = "kept";
    }
    Drift drift = protocol::hazardOf(fault, queue.name);
    const std::string holder = protocol::holderOf(sites_, *fault.step);
    drift.anchor = holder + " " + queue.name;
    drift.cause = fault.message == "kept" ? "kept by " + holder : "";
    faults_.emplace(queue.name, std::move(drift));
  }

  Context& context_;
  const Entry& entry_;
  const protocol::Capacities& capacities_;
  QueueFaults& faults_;
  std::vector<Site> sites_;
  std::set<BufferId> ignored_;
};

/// What the code has of a claim that names a queue, an API, or a queue's API.
struct QueueUse {
  const graph::Buffer* queue = nullptr;
  const graph::Step* call = nullptr;
  const graph::Step* callOnAnyQueue = nullptr;
};

QueueUse findUse(const Context& context, const graph::Claim& claim, const std::string& queue,
                 const std::string& api) {
  QueueUse use;
  for (const Entry* entry : context.entries(claim.scope)) {
    for (const Site& site : protocol::sitesOf(*entry, protocol::isQueueStep)) {
      const bool isApi = api.empty() || site.operation->api == api;
      if (isApi && use.callOnAnyQueue == nullptr) {
        use.callOnAnyQueue = site.step;
      }
      for (const BufferId id : site.operation->queues) {
        if (!sameName(entry->buffers[id].name, queue)) {
          continue;
        }
        use.queue = &entry->buffers[id];
        if (isApi) {
          use.call = site.step;
          return use;
        }
      }
    }
  }
  return use;
}

void answer(Context& context, const graph::Claim& claim, const std::set<std::string>& faulty) {
  const bool namesApi = !catalog::apisNamed(claim.subject).empty();
  const std::string api = namesApi ? claim.subject : claim.owner;
  const QueueUse use = findUse(context, claim, namesApi ? "" : claim.subject, api);
  const graph::Step* call = namesApi ? use.callOnAnyQueue : use.call;
  if (claim.negated) {
    if (call == nullptr) {
      context.dismiss(claim);
    }
  } else if (call != nullptr && use.queue != nullptr && faulty.contains(use.queue->name)) {
    context.cannotVerify(claim, {"the queue's protocol is broken", "该队列的使用流程有误"});
  } else if (call != nullptr) {
    context.confirm(claim, call->range);
  } else if (!namesApi && use.queue == nullptr && use.callOnAnyQueue != nullptr) {
    context.cannotVerify(claim, {"no queue has that name", "没有该名称的队列"});
  } else if (work::provesAbsence(context, claim, context.entries(claim.scope), api)) {
    context.report({.message = "missing",
                    .kind = result::FindingKind::Missing,
                    .claim = &claim,
                    .anchor = claim.subject + " " + api,
                    .expected = namesApi || api.empty() ? claim.subject : claim.subject + "." + api,
                    .code = use.queue != nullptr ? use.queue->range
                                                 : context.entries(claim.scope).front()->range,
                    .cause = use.queue != nullptr ? "queue:" + use.queue->name : "no-queues"});
  }
}

}  // namespace

void check(Context& context) {
  const protocol::Capacities capacities(context.code().entries);
  const std::vector<const Entry*> entries = context.entries();
  const auto& traces = context.shared<interface::DtypeTraces>();
  std::map<const Entry*, QueueFaults> faults;
  for (const Entry* entry : entries) {
    if (traces.sendingOf(*entry) != interface::Sending::Never) {
      QueueAudit(context, *entry, capacities, faults[entry]).checkEntry();
    }
  }
  std::set<std::string> faultyQueues;
  for (const Entry* entry : entries) {
    for (auto& [queue, drift] : faults[entry]) {
      const auto excuses = [&](const Entry* sibling) {
        return !faults[sibling].contains(queue) && tiling::shareAKey(*entry, *sibling) &&
               protocol::leavesAStageEmpty(*entry, *sibling, queue);
      };
      const bool isMisplaced = drift.message == "wrong-queue";
      if (!isMisplaced && traces.sendingOf(*entry) == interface::Sending::Doubtful &&
          std::ranges::any_of(entries, excuses)) {
        drift.message = drift.actual = "empty-stage";
      } else if (drift.message != "kept") {
        faultyQueues.insert({queue, isMisplaced ? drift.actual : queue});
      }
      context.report(drift);
    }
  }
  for (const Entry& function : context.code().unreached) {
    QueueFaults found;
    QueueAudit(context, function, capacities, found).checkUnreached();
    for (const auto& [queue, drift] : found) {
      context.report(drift);
    }
  }
  for (const graph::Claim* claim : context.claims("queue-protocol")) {
    answer(context, *claim, faultyQueues);
  }
}

}  // namespace ascdrift::diff::queue_protocol
