#include "diff/memory/footprint.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"
#include "diff/scopes.h"
#include "diff/tiling/keys.h"

namespace ascdrift::diff::memory {
namespace {

using expr::Op;
using expr::SymbolKind;

constexpr std::int64_t kBlockBytes = 32;
constexpr std::size_t kMostViews = 6;

/// A core with no work may leave before it allocates; the others are what matters.
Term forBusyCore(const Term& condition) {
  if (condition.op() == Op::And) {
    return expr::both(forBusyCore(condition.operands()[0]), forBusyCore(condition.operands()[1]));
  }
  const Term core = expr::symbol(SymbolKind::Core, "blockIdx");
  return contains(expr::symbolsOf(condition), core) ? expr::boolean(true) : condition;
}

Term bytesTakenBy(const graph::Buffer& buffer) {
  // Only a constant is rounded up: the bytes that a rounding adds never decide an overflow alone.
  Term bytes = buffer.bytes;
  if (bytes.asInteger()) {
    const Term block = expr::integer(kBlockBytes);
    bytes = expr::binary(Op::Mul, expr::binary(Op::CeilDiv, bytes, block), block);
  }
  if (!buffer.count.isUnknown()) {
    bytes = expr::binary(Op::Mul, bytes, buffer.count);
  }
  return expr::ite(forBusyCore(buffer.condition), bytes, expr::integer(0));
}

/// Holds where the tiling picks that build.
Term choosesBuild(const tiling::Keys& keys, const graph::Tiling& tiling,
                  const tiling::KernelBuild& build) {
  const auto setsKey = [](const graph::Definition& result) {
    return result.kind == graph::ValueKind::TilingKey;
  };
  if (!build.isKeyed() || std::none_of(tiling.results.begin(), tiling.results.end(), setsKey)) {
    return expr::boolean(true);
  }
  Term chosen = expr::boolean(false);
  for (const tiling::HostKey& key : keys.ofHost()) {
    if (key.tiling != &tiling || !keys.selects(key, build)) {
      continue;
    }
    const bool settled =
        std::all_of(key.arguments.begin(), key.arguments.end(), values::isConstant);
    chosen = expr::either(chosen, settled ? key.condition : expr::unknown("the key"));
  }
  return chosen.isFalse() && !keys.hostIsKnown() ? expr::unknown("the key") : chosen;
}

Term asBuilt(const Term& term, const graph::Configuration& built, const std::string& chip) {
  const Term typed = expr::substitute(term, [&](const Term& symbol) -> std::optional<Term> {
    const auto dtype = built.dtypes.find(symbol.name());
    if (!symbol.isSymbol(SymbolKind::Dtype) || dtype == built.dtypes.end()) {
      return std::nullopt;
    }
    return expr::word(dtype->second);
  });
  return values::onChip(values::withKnownFunctions(typed), chip);
}

/// The host may ask for the dtype of another tensor than the one that the kernel is built for.
Term dtypesBeside(const graph::KernelGraph& code, const Term& value,
                  const graph::Configuration& built, const std::string& chip) {
  if (built.dtypes.empty() || !value.mentions(SymbolKind::Dtype)) {
    return expr::boolean(true);
  }
  std::vector<Term> tensors{value};
  for (const auto& [parameter, dtype] : built.dtypes) {
    tensors.push_back(expr::symbol(SymbolKind::Dtype, parameter));
  }
  return tiling::registeredDtypes(code, expr::call("all", std::move(tensors)), chip);
}

}  // namespace

std::vector<Footprint> footprintsOf(const graph::Entry& entry) {
  std::map<std::pair<graph::Tier, std::uint32_t>, Footprint> byPlace;
  for (const graph::Buffer& buffer : entry.buffers) {
    if (buffer.tier == graph::Tier::Unknown || buffer.tier == graph::Tier::GM ||
        buffer.tier == graph::Tier::Register) {
      continue;
    }
    const bool allocated =
        buffer.kind == graph::BufferKind::Queue || buffer.kind == graph::BufferKind::Scratch;
    if (allocated && !buffer.allocation.known()) {
      continue;
    }
    const Footprint empty{.entry = &entry,
                          .tier = buffer.tier,
                          .bytes = expr::integer(0),
                          .withPlaced = expr::integer(0)};
    Footprint& footprint = byPlace.try_emplace({buffer.tier, buffer.phase}, empty).first->second;
    // Tensors at chosen addresses may lie over one another, and so may pools.
    const Term bytes = bytesTakenBy(buffer);
    // The arms of a test of the core may each allocate it, and only one of them runs.
    const bool isRepeat = std::any_of(
        footprint.buffers.begin(), footprint.buffers.end(), [&](const graph::Buffer* other) {
          return other->condition != buffer.condition &&
                 forBusyCore(other->condition) == forBusyCore(buffer.condition) &&
                 !expr::mayHoldTogether(other->condition, buffer.condition);
        });
    if (allocated && buffer.pool.empty() && !bytes.hasUnknown() && !isRepeat) {
      footprint.bytes = expr::binary(Op::Add, footprint.bytes, bytes);
    } else {
      footprint.exact = false;
    }
    const auto isSamePlace = [&](const graph::Buffer* other) {
      return other->range == buffer.range;
    };
    if (!isRepeat && (allocated || std::none_of(footprint.buffers.begin(), footprint.buffers.end(),
                                                isSamePlace))) {
      footprint.withPlaced = expr::binary(Op::Add, footprint.withPlaced, bytes);
    }
    footprint.exact = footprint.exact && entry.complete;
    footprint.buffers.push_back(&buffer);
  }
  std::vector<Footprint> footprints;
  footprints.reserve(byPlace.size());
  for (auto& [place, footprint] : byPlace) {
    footprints.push_back(std::move(footprint));
  }
  return footprints;
}

std::vector<HostView> hostViewsOf(Context& context, const graph::Entry& entry, const Term& term) {
  const auto& definitions = context.shared<values::Definitions>();
  const auto& keys = context.shared<tiling::Keys>();
  std::vector<HostView> views;
  std::set<std::tuple<Term, Term, int>> seen;
  const auto add = [&](HostView view) {
    const catalog::Chip* chip = catalog::findChip(view.chip);
    if (expr::mayHold(view.condition) &&
        seen.emplace(view.value, view.condition, chip != nullptr ? chip->npuArch : 0).second) {
      views.push_back(std::move(view));
    }
  };
  const bool needsHost = term.mentions(SymbolKind::Field) && !context.code().tilings.empty();
  for (std::size_t index = 0; index < std::min(entry.configurations.size(), kMostViews); ++index) {
    const graph::Configuration& built = entry.configurations[index];
    for (const std::string& chip :
         built.chips.empty() ? std::vector<std::string>{""} : built.chips) {
      if (!needsHost) {
        add({asBuilt(term, built, chip), expr::boolean(true), chip});
      }
      for (const graph::Tiling& tiling : context.code().tilings) {
        if (!needsHost || views.size() >= kMostViews) {
          break;
        }
        if (!chip.empty() && !overlap(tiling.chips, {chip})) {
          continue;
        }
        const Term chosen = choosesBuild(keys, tiling, {&entry, &built});
        if (chosen.isFalse()) {
          continue;
        }
        const Term value = asBuilt(definitions.onHost(term, tiling), built, chip);
        // Nothing can be said of a value that was not read, so its conditions are not worked out.
        if (value.hasUnknown()) {
          add({value, expr::boolean(true), chip});
          continue;
        }
        const Term condition = expr::both(expr::both(chosen, definitions.acceptedBy(tiling)),
                                          dtypesBeside(context.code(), value, built, chip));
        add({value, asBuilt(condition, built, chip), chip});
      }
    }
  }
  return views;
}

std::vector<std::int64_t> peaksOf(const HostView& view) {
  const std::vector<Term> large = values::valuesForLargeInputs(view.value);
  if (large != values::valuesForLargeInputs(view.value, 2)) {
    return {};
  }
  std::vector<std::int64_t> peaks;
  for (const Term& sample : large) {
    if (!sample.asInteger()) {
      return {};
    }
    peaks.push_back(*sample.asInteger());
  }
  sortUnique(peaks);
  return peaks;
}

}  // namespace ascdrift::diff::memory
