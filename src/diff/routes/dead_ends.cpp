#include "diff/routes/dead_ends.h"

#include <algorithm>
#include <map>
#include <vector>

#include "ascdrift/graph/queries.h"
#include "diff/scopes.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::routes {
namespace {

using catalog::ArgumentRole;
using catalog::Effect;

struct QueueTraffic {
  const work::Use* read = nullptr;
  const work::Use* written = nullptr;
  bool isQueued = false;
  bool escapes = false;  ///< A call takes it that may read or write it.

  void note(const work::Use& use, ArgumentRole role) {
    const Effect effect = use.operation->effect;
    if (effect >= Effect::InitBuffer && effect <= Effect::Free) {
      isQueued = isQueued || effect == Effect::EnQue;
    } else if (role == ArgumentRole::Read) {
      read = read != nullptr ? read : &use;
    } else if (role == ArgumentRole::Write) {
      written = &use;
    } else {
      escapes = true;
    }
  }
};

/// Nothing, if some call works on memory that could not be traced.
std::map<graph::BufferId, QueueTraffic> trafficByBuffer(Context& context,
                                                        const graph::Entry& entry) {
  std::map<graph::BufferId, QueueTraffic> traffic;
  for (const work::Use& use : work::usesOf(context, entry)) {
    for (const graph::Operand& operand : use.operation->operands) {
      const std::vector<graph::BufferId> buffers = graph::buffersOf(entry, operand);
      const graph::Tier tier = graph::tierOf(entry, operand);
      const bool isMemory =
          !operand.tensors.empty() || operand.role == ArgumentRole::Write ||
          (use.operation->effect == Effect::Copy && operand.role == ArgumentRole::Read);
      if (isMemory && buffers.empty() && tier != graph::Tier::GM && tier != graph::Tier::Register) {
        return {};
      }
      for (const graph::BufferId id : buffers) {
        traffic[id].note(use, operand.role);
      }
    }
  }
  return traffic;
}

/// A copy under `#if` may be left out for one chip on purpose, or that chip never be sent the key.
bool isWholeOnAnotherChip(Context& context, const graph::Entry& entry, const graph::Buffer& queue) {
  const auto isWholeIn = [&](const graph::Entry& other) {
    return std::ranges::any_of(trafficByBuffer(context, other), [&](const auto& item) {
      return other.buffers[item.first].range == queue.range && item.second.read != nullptr &&
             item.second.written != nullptr;
    });
  };
  return std::ranges::any_of(context.code().entries, [&](const graph::Entry& other) {
    return !overlap(chipsOf(entry), chipsOf(other)) && isWholeIn(other);
  });
}

/// The first statement that data is loaded, or that it is stored.
const graph::Claim* statementOfCopy(const Context& context, bool loads) {
  const work::Vocabulary& known = work::vocabulary();
  for (const char* rule : {"data-flow", "pseudocode", "api-mapping"}) {
    for (const graph::Claim* claim : context.claims(rule)) {
      const auto* path = std::get_if<std::vector<graph::Hop>>(&claim->detail);
      const bool statesIt =
          path != nullptr
              ? (loads ? path->front().tier == graph::Tier::GM && path->size() > 1
                       : path->back().tier == graph::Tier::GM)
              : work::saysAnyOf(claim->quote, loads ? known.loadingWords : known.storingWords);
      if (statesIt && !claim->negated) {
        return claim;
      }
    }
  }
  return nullptr;
}

/// A product with an operand in L0A or L0B, where nothing is ever put.
void reportUnfedProduct(Context& context, const graph::Claim& claim, const graph::Entry& entry) {
  for (const graph::Tier tier : {graph::Tier::L0A, graph::Tier::L0B}) {
    const auto isThere = [&](const graph::Operand& operand) {
      return graph::tierOf(entry, operand) == tier;
    };
    const work::Use* product = work::firstUse(context, {&entry}, [&](const work::Use& use) {
      return use.operation->effect == Effect::Matmul &&
             std::ranges::any_of(use.operation->operands, isThere);
    });
    const work::Use* filling = work::firstUse(context, {&entry}, [&](const work::Use& use) {
      return use.operation->effect != Effect::Matmul &&
             (work::touchesData(use) || use.operation->effect == Effect::Unknown) &&
             std::ranges::any_of(use.operation->operands, isThere);
    });
    if (product != nullptr && filling == nullptr && !trafficByBuffer(context, entry).empty()) {
      context.report({.message = "never-loaded",
                      .kind = result::FindingKind::Missing,
                      .subject = std::string(catalog::nameOf(tier)),
                      .design = claim.range,
                      .code = product->place(),
                      .arguments = {{"api", product->api()}}});
    }
  }
}

}  // namespace

void reportDeadEnds(Context& context) {
  for (const bool loads : {true, false}) {
    const graph::Claim* claim = statementOfCopy(context, loads);
    if (claim == nullptr || context.gapHiding(graph::GapArea::Kernel) != nullptr) {
      continue;
    }
    for (const graph::Entry* entry : context.entries(claim->scope)) {
      if (loads) {
        reportUnfedProduct(context, *claim, *entry);
      }
      for (const auto& [id, traffic] : trafficByBuffer(context, *entry)) {
        const graph::Buffer& queue = entry->buffers[id];
        const work::Use* use = loads ? traffic.read : traffic.written;
        if (queue.position != (loads ? "VECIN" : "VECOUT") || !queue.pool.empty() ||
            !traffic.isQueued || traffic.escapes || use == nullptr ||
            (loads ? traffic.written : traffic.read) != nullptr ||
            isWholeOnAnotherChip(context, *entry, queue)) {
          continue;
        }
        context.report({.message = loads ? "never-loaded" : "never-stored",
                        .kind = result::FindingKind::Missing,
                        .subject = queue.name,
                        .expected = loads ? "GM→UB" : "UB→GM",
                        .design = claim->range,
                        .code = use->place(),
                        .arguments = {{"api", use->api()}}});
      }
    }
  }
}

}  // namespace ascdrift::diff::routes
