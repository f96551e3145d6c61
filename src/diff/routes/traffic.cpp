#include "diff/routes/traffic.h"

#include <algorithm>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff::routes {
namespace {

using catalog::Effect;

bool isUntraced(const graph::Entry& entry, const graph::Operation& operation) {
  const auto isPlaced = [&](const std::vector<const graph::Operand*>& operands) {
    return std::any_of(operands.begin(), operands.end(), [&](const graph::Operand* operand) {
      return graph::tierOf(entry, *operand) != Tier::Unknown;
    });
  };
  if (operation.effect == Effect::Copy) {
    return operation.dialect == catalog::Dialect::Tensor &&
           !(isPlaced(graph::reads(operation)) && isPlaced(graph::writes(operation)));
  }
  return operation.effect == Effect::Unknown &&
         std::any_of(operation.operands.begin(), operation.operands.end(),
                     [](const graph::Operand& operand) { return !operand.tensors.empty(); });
}

/// The operand in GM, if that is a known place in one buffer.
const graph::Operand* placeInGm(const graph::Entry& entry,
                                const std::vector<const graph::Operand*>& operands) {
  const bool isOne = operands.size() == 1 && graph::tierOf(entry, *operands.front()) == Tier::GM &&
                     operands.front()->tensors.size() == 1 &&
                     graph::buffersOf(entry, *operands.front()).size() == 1;
  return isOne ? operands.front() : nullptr;
}

/// Another core, or an atomic add, may change what lies in GM.
bool sharesGm(const graph::Operation& operation) {
  return operation.effect == Effect::SyncAll || operation.effect == Effect::CrossCoreSet ||
         operation.effect == Effect::CrossCoreWait || operation.api.starts_with("SetAtomic");
}

}  // namespace

Tier stationOf(Tier tier) {
  if (tier == Tier::L0B || tier == Tier::BiasTable) {
    return Tier::L0A;
  }
  return tier == Tier::Register ? Tier::UB : tier;
}

bool joins(const Move& move, Tier from, Tier to) {
  return stationOf(move.from) == stationOf(from) && stationOf(move.to) == stationOf(to);
}

bool isCopy(const Move& move) {
  return move.operation != nullptr && move.operation->effect == Effect::Copy &&
         move.from != Tier::Register && move.to != Tier::Register && move.from != Tier::Unknown &&
         move.to != Tier::Unknown;
}

std::string routeText(Tier from, Tier to) {
  return fmt::format("{}→{}", catalog::nameOf(from), catalog::nameOf(to));
}

const EntryTraffic& Traffic::of(const graph::Entry& entry) {
  const auto [found, isNew] = traced_.try_emplace(&entry);
  EntryTraffic& traffic = found->second;
  if (!isNew) {
    return traffic;
  }
  traffic.moves = graph::traceMoves(graph::networkOf(entry));
  graph::forEachDistinctOperation(
      entry.body, [&](const graph::Step& step, const graph::Operation& operation, const auto&) {
        const bool byLibrary = operation.dialect == catalog::Dialect::MatmulApi ||
                               operation.dialect == catalog::Dialect::Catlass;
        if (traffic.libraryProduct == nullptr && byLibrary && operation.unit == graph::Unit::Cube) {
          traffic.libraryProduct = &step;
        }
        if (traffic.untraced == nullptr && isUntraced(entry, operation)) {
          traffic.untraced = &step;
        }
      });
  return traffic;
}

const work::Use* unlikeSiblingOf(Context& context, const work::Entries& entries,
                                 const std::string& api, const work::UseTest& direction) {
  const auto namesPlainCopy = [](const graph::Document& document) {
    return contains(document.names, "DataCopy");
  };
  if (api != "DataCopyPad" || std::ranges::any_of(context.spec().documents, namesPlainCopy)) {
    return nullptr;
  }
  const auto tensorOf = [](const work::Use& copy) {
    const graph::Operand* operand = placeInGm(
        *copy.entry, (work::isLoad(copy) ? graph::reads : graph::writes)(*copy.operation));
    return operand == nullptr
               ? std::string()
               : copy.entry->buffers[graph::buffersOf(*copy.entry, *operand).front()].parameter;
  };
  const std::vector<const work::Use*> copies = work::findUses(context, entries, direction);
  std::set<std::string> padded = {""};
  std::set<std::pair<std::string, std::vector<const graph::Step*>>> places;
  for (const work::Use* copy : copies) {
    if (copy->api() == api) {
      padded.insert(tensorOf(*copy));
      places.emplace(copy->function, copy->loops);
    }
  }
  const auto unlike = std::ranges::find_if(copies, [&](const work::Use* copy) {
    return copy->api() == "DataCopy" && !copy->conditional && !padded.contains(tensorOf(*copy)) &&
           places.contains({copy->function, copy->loops});
  });
  return unlike == copies.end() ? nullptr : *unlike;
}

std::optional<RoundTrip> tripThroughWorkspace(Context& context, const graph::Entry& entry) {
  const auto workspaceIn = [&](const std::vector<const graph::Operand*>& operands) {
    const graph::Operand* operand = placeInGm(entry, operands);
    const graph::Buffer* buffer =
        operand == nullptr ? nullptr : &entry.buffers[graph::buffersOf(entry, *operand).front()];
    // Integers there are counts and indices, which no data path shows.
    const catalog::Dtype* dtype = buffer == nullptr ? nullptr : catalog::findDtype(operand->dtype);
    const bool isData = dtype != nullptr && dtype->floating;
    return isData && hasSubstring(toLower(buffer->parameter), "workspace") ? buffer : nullptr;
  };
  const auto joinsCores = [](const work::Use& use) {
    return sharesGm(*use.operation) || work::isCubeWork(use);
  };
  if (work::firstUse(context, {&entry}, joinsCores) != nullptr) {
    return std::nullopt;
  }
  const graph::Step* store = nullptr;
  for (const work::Use& use : work::usesOf(context, entry)) {
    if (store == nullptr && work::isStore(use) &&
        workspaceIn(graph::writes(*use.operation)) != nullptr) {
      store = use.step;
    } else if (store != nullptr && work::isLoad(use)) {
      if (const graph::Buffer* memory = workspaceIn(graph::reads(*use.operation))) {
        return RoundTrip{store, use.step, memory};
      }
    }
  }
  return std::nullopt;
}

std::vector<RoundTrip> roundTripsOf(const graph::Entry& entry) {
  struct Store {
    const graph::Step* step = nullptr;
    std::vector<const graph::Step*> loops;
    expr::Term condition;
  };
  std::map<std::pair<graph::TensorId, expr::Term>, Store> stores;
  std::vector<RoundTrip> trips;
  graph::forEachDistinctOperation(entry.body, [&](const graph::Step& step,
                                                  const graph::Operation& operation,
                                                  const graph::Surroundings& around) {
    if (sharesGm(operation)) {
      stores.clear();
    }
    const auto isInUb = [&](const graph::Operand& operand) {
      return graph::tierOf(entry, operand) == Tier::UB;
    };
    if (operation.effect != Effect::Copy ||
        std::none_of(operation.operands.begin(), operation.operands.end(), isInUb)) {
      return;
    }
    if (const graph::Operand* target = placeInGm(entry, graph::writes(operation))) {
      stores[{target->tensors.front(), target->value}] = {&step, around.loops, around.condition()};
    } else if (const graph::Operand* source = placeInGm(entry, graph::reads(operation))) {
      const auto store = stores.find({source->tensors.front(), source->value});
      if (store != stores.end() && !source->value.hasUnknown() &&
          store->second.loops == around.loops && store->second.condition == around.condition()) {
        trips.push_back(
            {store->second.step, &step, &entry.buffers[graph::buffersOf(entry, *source).front()]});
      }
    }
  });
  return trips;
}

}  // namespace ascdrift::diff::routes
