#include <algorithm>
#include <map>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/work/named.h"

namespace ascdrift::diff::storage_tier {
namespace {

using graph::Claim;
using graph::Tier;
using result::FindingKind;
using work::Use;

/// Where each tier is first seen.
using Tiers = std::map<Tier, SourceRange>;

Tiers tiersInUse(Context& context, const work::Entries& entries) {
  Tiers tiers;
  for (const graph::Entry* entry : entries) {
    for (const graph::Buffer& buffer : entry->buffers) {
      if (buffer.allocation.known() || buffer.kind == graph::BufferKind::Implied) {
        tiers.emplace(buffer.tier, buffer.range);
      }
    }
    for (const Use& use : work::usesOf(context, *entry)) {
      for (const graph::Operand& operand : use.operation->operands) {
        if (!operand.tensors.empty()) {
          tiers.emplace(graph::tierOf(*entry, operand), use.place());
        }
      }
      if (!work::isCubeWork(use) || use.api() == "Mmad") {
        continue;
      }
      for (const Tier tier : {Tier::L1, Tier::L0A, Tier::L0B, Tier::L0C}) {
        tiers.emplace(tier, use.place());
      }
    }
  }
  return tiers;
}

/// A tensor that is named after a parameter also lives where copies of that parameter go.
Tiers tiersOf(Context& context, work::NamedMemory memory) {
  const graph::Entry& entry = *memory.entry;
  Tiers tiers;
  for (const graph::BufferId id : memory.buffers) {
    tiers.emplace(entry.buffers[id].tier, entry.buffers[id].range);
  }
  for (const graph::TensorId id : memory.tensors) {
    tiers.emplace(entry.tensors[id].tier, entry.tensors[id].range);
  }
  if (!tiers.contains(Tier::GM)) {
    return tiers;
  }
  for (const Use& use : work::usesOf(context, entry)) {
    const std::vector<graph::Operand>& operands = use.operation->operands;
    const auto isIt = [&](const graph::Operand& operand) { return work::holds(memory, operand); };
    if (!std::any_of(operands.begin(), operands.end(), isIt)) {
      continue;
    }
    if (work::usesMatmulApi(use)) {
      tiers.emplace(Tier::Unknown, use.place());
    }
    if (use.operation->effect != catalog::Effect::Copy) {
      continue;
    }
    for (const graph::Operand& operand : operands) {
      if (operand.tensors.empty()) {
        continue;
      }
      const Tier tier = graph::tierOf(entry, operand);
      tiers.emplace(tier, use.place());
      // What reaches L1 goes on to L0 under other names.
      if (tier == Tier::L1) {
        tiers.emplace(Tier::Unknown, use.place());
      }
    }
  }
  return tiers;
}

std::string tierName(Tier tier) { return std::string(catalog::nameOf(tier)); }

/// "It never goes to GM" is broken by a store, although the tensor itself stays on the chip.
const Use* storeOf(Context& context, const std::vector<work::NamedMemory>& named) {
  for (const work::NamedMemory& memory : named) {
    const Use* store = work::firstUse(context, {memory.entry}, [&](const Use& use) {
      const std::vector<const graph::Operand*> sources = graph::reads(*use.operation);
      return work::isStore(use) && !sources.empty() && work::holds(memory, *sources.front());
    });
    if (store != nullptr) {
      return store;
    }
  }
  return nullptr;
}

void checkTensor(Context& context, const Claim& claim, Tier tier,
                 const std::vector<work::NamedMemory>& named) {
  Tiers tiers;
  for (const work::NamedMemory& memory : named) {
    tiers.merge(tiersOf(context, memory));
  }
  const Use* store = tier == Tier::GM ? storeOf(context, named) : nullptr;
  if (store != nullptr) {
    tiers.emplace(Tier::GM, store->place());
  }
  const auto there = tiers.find(tier);
  const auto report = [&](const char* message, const Tiers::value_type& actual) {
    context.report({.message = message,
                    .claim = &claim,
                    .anchor = claim.owner,
                    .expected = tierName(tier),
                    .actual = tierName(actual.first),
                    .code = actual.second,
                    .arguments = {{"tensor", claim.owner}},
                    .explains = {claim.owner}});
  };
  if (there != tiers.end() && !claim.negated) {
    return context.confirm(claim, there->second);
  }
  if (there != tiers.end()) {
    if (work::scopeIsClear(context, claim)) {
      report("tensor-excluded", *there);
    }
  } else if (tiers.contains(Tier::Unknown) || (tier == Tier::GM && !claim.negated)) {
    context.cannotVerify(claim, bilingual("not every place of `{}` could be traced",
                                          "未能追踪 `{}` 的全部存放位置", claim.owner));
  } else if (!work::provesAbsence(context, claim, context.entries(claim.scope), claim.owner)) {
    return;
  } else if (claim.negated) {
    context.confirm(claim, tiers.begin()->second);
  } else {
    report("tensor", *tiers.rbegin());
  }
}

void checkTier(Context& context, const Claim& claim, Tier tier, const Tiers& used) {
  const work::Entries entries = context.entries(claim.scope);
  const auto there = used.find(tier);
  const bool isPassingRemark = claim.form == graph::Form::Prose && claim.owner.empty();
  if (there != used.end()) {
    if (work::isIdentifier(claim.owner)) {
      context.cannotVerify(claim, bilingual("the kernel has no tensor or buffer called `{}`",
                                            "核函数中没有名为 `{}` 的张量或缓冲区", claim.owner));
    } else if (!claim.negated) {
      context.confirm(claim, there->second);
    } else if (tier == Tier::GM || !claim.owner.empty() ||
               work::isMentioned(context, {"storage-tier"}, claim.subject)) {
      context.cannotVerify(claim, Text{"the tier is in use, though perhaps not for this data",
                                       "该存储层级已被使用，但未必用于此数据"});
    } else if (work::scopeIsClear(context, claim)) {
      context.report(
          {.message = "excluded", .claim = &claim, .actual = claim.subject, .code = there->second});
    }
  } else if (!work::provesAbsence(context, claim, entries)) {
    return;
  } else if (used.contains(Tier::Unknown) || tier == Tier::GM || tier > Tier::L0C) {
    context.cannotVerify(claim,
                         Text{"the tier of some tensors is not known", "部分张量的存储层级未知"});
  } else if (claim.negated) {
    context.confirm(claim, entries.front()->range);
  } else {
    context.report({.message = isPassingRemark ? "unused-in-passing" : "unused",
                    .kind = FindingKind::Missing,
                    .claim = &claim,
                    .expected = claim.subject,
                    .code = entries.front()->range,
                    .cause = "unused-tier"});
  }
}

/// A design that lists its tiers, and a kernel that uses one more.
void checkUnlistedTiers(Context& context, const Claim& list) {
  for (const auto& [tier, place] : tiersInUse(context, context.entries(list.scope))) {
    const bool isOnChip = tier >= Tier::UB && tier <= Tier::L0C;
    if (!isOnChip ||
        work::isMentioned(context, {"storage-tier", "memory-budget"}, tierName(tier))) {
      continue;
    }
    context.report({.message = "undocumented",
                    .kind = FindingKind::Undocumented,
                    .claim = &list,
                    .subject = tierName(tier),
                    .code = place,
                    .cause = "unlisted-tier"});
  }
}

}  // namespace

void check(Context& context) {
  std::map<work::Entries, Tiers> usedBy;
  const Claim* list = nullptr;
  for (const Claim* claim : context.claims("storage-tier")) {
    const std::optional<Tier> tier = catalog::parseTier(claim->subject);
    if (!tier) {
      continue;
    }
    const work::Entries entries = context.entries(claim->scope);
    if (const auto named = work::memoryNamed(entries, claim->owner); !named.empty()) {
      checkTensor(context, *claim, *tier, named);
      continue;
    }
    const auto [used, isNew] = usedBy.try_emplace(entries);
    if (isNew) {
      used->second = tiersInUse(context, entries);
    }
    checkTier(context, *claim, *tier, used->second);
    if (list == nullptr && claim->closed && claim->owner.empty()) {
      list = claim;
    }
  }
  if (list != nullptr) {
    checkUnlistedTiers(context, *list);
  }
}

}  // namespace ascdrift::diff::storage_tier
