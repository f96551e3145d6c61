#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/memory/footprint.h"
#include "diff/memory/sizes.h"
#include "diff/names.h"
#include "diff/tiling/keys.h"
#include "diff/values/words.h"

namespace ascdrift::diff::memory_budget {
namespace {

using expr::Op;
using expr::SymbolKind;
using expr::Term;
using graph::Tier;
using memory::Footprint;
using memory::HostView;

/// Of totals that depend on the tiling: each takes a search for an example.
constexpr std::size_t kMostSearches = 12;
/// A smaller total counts the bytes for each element of a tile.
constexpr std::int64_t kLeastTotal = 128;

/// With no chip named, only what no chip has room for is an overflow.
std::int64_t capacityOf(Tier tier, const std::string& chipName) {
  const catalog::Chip* named = catalog::findChip(chipName);
  std::int64_t most = 0;
  for (const catalog::Chip& chip : catalog::allChips()) {
    if ((named == nullptr || named == &chip) && chip.capacity.contains(tier)) {
      most = std::max(most, chip.capacity.at(tier));
    }
  }
  return most;
}

class OverflowCheck {
 public:
  explicit OverflowCheck(Context& context) : context_(context) {}

  void run() {
    for (const graph::Entry* entry : context_.entries()) {
      for (const Footprint& footprint : memory::footprintsOf(*entry)) {
        checkTotal(footprint, footprint.bytes);
        for (const graph::Buffer* buffer : footprint.buffers) {
          const bool alone =
              buffer->kind == graph::BufferKind::Static && buffer->condition.isTrue();
          // A view of the whole tier is often given its length in bytes, and then does no harm.
          const std::int64_t bytes = buffer->bytes.asInteger().value_or(0);
          if (alone && bytes % std::max<std::int64_t>(capacityOf(footprint.tier, ""), 1) != 0) {
            checkTotal({.entry = entry, .tier = footprint.tier, .buffers = {buffer}},
                       buffer->bytes);
          }
        }
      }
    }
  }

 private:
  void checkTotal(const Footprint& footprint, const Term& bytes) {
    if (bytes.isFalse() || overflowing_.contains(footprint.tier) ||
        (bytes.mentions(SymbolKind::Field) && ++searches_ > kMostSearches)) {
      return;
    }
    for (const HostView& view : memory::hostViewsOf(context_, *footprint.entry, bytes)) {
      const std::int64_t capacity = capacityOf(footprint.tier, view.chip);
      const Term exceeds = expr::binary(Op::Lt, expr::integer(capacity), view.value);
      if (capacity == 0 || exceeds.isFalse() || !isDecidedByInputs(view)) {
        continue;
      }
      const Term condition =
          expr::both(expr::both(exceeds, view.condition),
                     tiling::registeredDtypes(context_.code(), expr::both(exceeds, view.condition),
                                              view.chip));
      if (!tried_.insert(condition).second) {
        continue;
      }
      const auto example = expr::findExample(values::withPositiveSizes(condition));
      if (example) {
        return report(footprint, view, capacity, *example);
      }
    }
  }

  /// Values that were not read may be bounded in ways that are not known here.
  static bool isDecidedByInputs(const HostView& view) {
    const Term all = expr::call("all", {view.value, view.condition});
    const bool sizesChip = view.chip.empty() && all.mentions(SymbolKind::Platform);
    return !all.hasUnknown() && !sizesChip && !all.mentions(SymbolKind::Field) &&
           !all.mentions(SymbolKind::Runtime) && !all.mentions(SymbolKind::Counter) &&
           !all.mentions(SymbolKind::Name);
  }

  /// A kernel of a fixed size that fits another of its chips may be one that the host, which
  /// chooses among several, keeps from this chip.
  bool mayBeSpared(const Footprint& footprint, std::int64_t bytes) const {
    const std::vector<std::string> chips = tiling::chipsBuiltFor(context_.code());
    const auto fits = [&](const std::string& chip) {
      return capacityOf(footprint.tier, chip) >= bytes;
    };
    const auto& builds = footprint.entry->configurations;
    const auto isKeyed = [](const graph::Configuration& built) {
      return built.tilingKey.has_value();
    };
    return !footprint.bytes.mentions(SymbolKind::Field) &&
           std::any_of(chips.begin(), chips.end(), fits) &&
           std::any_of(builds.begin(), builds.end(), isKeyed);
  }

  void report(const Footprint& footprint, const HostView& view, std::int64_t capacity,
              expr::Assignment example) {
    const std::int64_t bytes = expr::evaluate(view.value, example).asInteger().value_or(0);
    // A tile that is capped and still too large is a mistake; a size with no cap is a limit that
    // the host leaves to the caller.
    const std::vector<std::int64_t> peaks = memory::peaksOf(view);
    const bool capped =
        !peaks.empty() && peaks.front() > capacity && !mayBeSpared(footprint, bytes);
    const std::vector<Term> own = expr::symbolsOf(view.value);
    std::erase_if(example, [&](const auto& pair) { return !contains(own, pair.first); });
    Drift drift{.message = capped ? "overflow" : "overflow-for-some",
                .kind = result::FindingKind::Hazard,
                .subject = std::string(catalog::nameOf(footprint.tier)),
                .expected = values::shownBytes(capacity),
                .actual = capped ? values::shownBytes(bytes) : "",
                .arguments = {{"bytes", values::shownBytes(bytes)}}};
    drift.phrases["chip"] =
        view.chip.empty() ? Text{"any chip", "任何芯片"} : Text{view.chip, view.chip};
    drift.phrases["where"] =
        example.empty() ? Text{} : bilingual(" for {}", "当 {} 时，", expr::toString(example));
    for (const graph::Buffer* buffer : footprint.buffers) {
      drift.related.push_back(buffer->allocation.known() ? buffer->allocation : buffer->range);
    }
    drift.code = drift.related.front();
    if (capped) {
      overflowing_.insert(footprint.tier);
    }
    context_.report(std::move(drift));
  }

  Context& context_;
  std::set<Term> tried_;
  std::set<Tier> overflowing_;
  std::size_t searches_ = 0;
};

/// What the entries of a statement take of one tier, for large inputs.
struct Usage {
  std::map<std::int64_t, SourceRange> peaks;
  /// Sums with tensors at chosen addresses, which may confirm a total but are no sure figure.
  std::map<std::int64_t, SourceRange> sums;
  bool allKnown = true;
  bool allSummed = true;  ///< Every footprint gave a sum, sure or not.
};

/// The entries of the claim's scope; of a table's total, those with the most of its buffers.
std::vector<const graph::Entry*> entriesOf(const Context& context, const graph::Claim& claim) {
  std::set<std::string> planned;
  for (const graph::Claim* other : context.claims("buffer-plan")) {
    if (claim.group != 0 && other->group == claim.group) {
      planned.insert(nameKey(other->subject));
    }
  }
  std::map<std::ptrdiff_t, std::vector<const graph::Entry*>> byShare;
  for (const graph::Entry* entry : context.entries(claim.scope)) {
    const auto isPlanned = [&](const graph::Buffer& buffer) {
      return !planned.empty() && planned.contains(nameKey(buffer.name));
    };
    byShare[std::count_if(entry->buffers.begin(), entry->buffers.end(), isPlanned)].push_back(
        entry);
  }
  return byShare.empty() ? std::vector<const graph::Entry*>{} : byShare.rbegin()->second;
}

/// A library takes all of a tier as one buffer, and divides that by offsets.
bool takesWholeTier(const Footprint& footprint) {
  return std::ranges::any_of(footprint.buffers, [&](const graph::Buffer* buffer) {
    return std::ranges::any_of(catalog::allChips(), [&](const catalog::Chip& chip) {
      return chip.capacity.contains(footprint.tier) &&
             buffer->bytes.asInteger() == chip.capacity.at(footprint.tier);
    });
  });
}

Usage usageOf(Context& context, const graph::Claim& claim, Tier tier) {
  Usage usage;
  std::set<Term> seen;
  for (const graph::Entry* entry : entriesOf(context, claim)) {
    for (const Footprint& footprint : memory::footprintsOf(*entry)) {
      if (footprint.tier != tier ||
          (!seen.insert(footprint.withPlaced).second && seen.size() > kMostSearches)) {
        continue;
      }
      const std::vector<HostView> views =
          seen.size() > kMostSearches ? std::vector<HostView>{}
                                      : memory::hostViewsOf(context, *entry, footprint.withPlaced);
      const graph::Buffer& first = *footprint.buffers.front();
      usage.allKnown = usage.allKnown && footprint.exact && !takesWholeTier(footprint);
      usage.allSummed = usage.allSummed && !views.empty();
      for (HostView view : views) {
        view.value = values::withinScope(view.value, claim.scope);
        const std::vector<std::int64_t> peaks = memory::peaksOf(view);
        usage.allSummed = usage.allSummed && !peaks.empty();
        for (const std::int64_t peak : peaks) {
          (footprint.exact ? usage.peaks : usage.sums)
              .emplace(peak, first.allocation.known() ? first.allocation : first.range);
        }
      }
    }
  }
  // Buffers that come to nothing were not understood.
  usage.allKnown =
      usage.allKnown && usage.allSummed && !usage.peaks.empty() && usage.peaks.rbegin()->first > 0;
  usage.sums.insert(usage.peaks.begin(), usage.peaks.end());
  return usage;
}

class BudgetCheck {
 public:
  explicit BudgetCheck(Context& context)
      : context_(context), definitions_(context.shared<values::Definitions>()) {}

  void run() {
    std::vector<std::pair<const graph::Claim*, Usage>> differing;
    for (const graph::Claim* claim : context_.claims("memory-budget")) {
      const auto tier = catalog::parseTier(claim->subject);
      const auto bytes = statedBytes(*claim);
      if (tier != Tier::GM && bytes > 0 && bytes < kLeastTotal) {
        context_.dismiss(*claim);
      } else if (tier && !bytes && claim->owner == "total" && tier != Tier::GM) {
        checkFormula(*claim, *tier);
      } else if (!tier || !bytes) {
        context_.cannotVerify(*claim, {"the size is no fixed number", "该大小不是固定数值"});
      } else if (*tier == Tier::GM) {
        checkWorkspace(*claim, *bytes);
      } else if (claim->owner == "limit") {
        checkLimit(*claim, *tier, *bytes);
      } else if (Usage usage = usageOf(context_, *claim, *tier); !confirms(*claim, usage)) {
        differing.emplace_back(claim, std::move(usage));
      }
    }
    for (const auto& [claim, usage] : differing) {
      judgeTotal(*claim, usage);
    }
  }

 private:
  std::optional<std::int64_t> statedBytes(const graph::Claim& claim) const {
    const auto bytes = expr::substitute(claim.value, [&](const Term& symbol) {
                         return definitions_.constantNamed(symbol.name());
                       }).asReal();
    if (!bytes || !(std::abs(*bytes) < 1e15)) {
      return std::nullopt;
    }
    return std::llround(*bytes);
  }

  static bool isAbout(std::int64_t coded, std::int64_t stated, bool approximate) {
    return std::abs(coded - stated) <= stated / (approximate ? 6 : 32);
  }

  const values::Site* constantOfSize(std::int64_t bytes) const {
    for (const values::Site& site : definitions_.constants()) {
      if (bytes >= 1024 && site->value.asInteger() == bytes &&
          values::hasListedWord(site->name, "memory")) {
        return &site;
      }
    }
    return nullptr;
  }

  bool confirms(const graph::Claim& claim, const Usage& usage) {
    const std::int64_t bytes = *statedBytes(claim);
    for (const auto& [peak, place] : usage.sums) {
      if (!isAbout(peak, bytes, claim.alternative)) {
        continue;
      }
      context_.confirm(claim, place);
      rightTotals_.insert(claim.subject);
      return true;
    }
    // A kernel that lays memory out itself keeps its totals in constants.
    const values::Site* constant = usage.allKnown ? nullptr : constantOfSize(bytes);
    if (constant != nullptr) {
      context_.confirm(claim, (*constant)->range);
    }
    return constant != nullptr;
  }

  void checkFormula(const graph::Claim& claim, Tier tier) {
    const Footprint* differing = nullptr;
    bool allDiffer = true;
    std::vector<Footprint> footprints;
    for (const graph::Entry* entry : entriesOf(context_, claim)) {
      for (Footprint& footprint : memory::footprintsOf(*entry)) {
        if (footprint.tier == tier && footprints.size() < kMostSearches) {
          footprints.push_back(std::move(footprint));
        }
      }
    }
    for (const Footprint& footprint : footprints) {
      const expr::Answer same =
          memory::isSizeOf(context_, *footprint.entry, values::withKnownFunctions(claim.value),
                           values::withKnownFunctions(footprint.withPlaced));
      if (same == expr::Answer::Yes) {
        return context_.confirm(claim, footprint.buffers.front()->range);
      }
      allDiffer = allDiffer && same == expr::Answer::No && footprint.exact;
      differing = &footprint;
    }
    if (differing == nullptr || !allDiffer || footprints.size() == kMostSearches ||
        !context_.understands(claim.scope)) {
      return context_.cannotVerify(claim,
                                   {"the two totals could not be compared", "两个总量无法比较"});
    }
    context_.report({.message = "total",
                     .claim = &claim,
                     .anchor = claim.subject + " total",
                     .expected = values::shown(claim.value),
                     .actual = values::shown(expr::normalForm(differing->bytes)),
                     .code = differing->buffers.front()->allocation,
                     .cause = "buffer-count"});
  }

  void judgeTotal(const graph::Claim& claim, const Usage& usage) {
    if (!usage.allKnown || context_.gapHiding(graph::GapArea::Kernel) != nullptr) {
      context_.cannotVerify(claim,
                            {"the buffers' total is no fixed number that could be worked out",
                             "无法算出 buffer 总量的固定数值"});
    } else if (rightTotals_.contains(claim.subject) || !context_.understands(claim.scope)) {
      context_.cannotVerify(claim, {"it may be the total of a part or of one case",
                                    "这可能只是某一部分或某种情形的总量"});
    } else {
      reportTotal(claim, "total", *usage.peaks.rbegin());
    }
  }

  void reportTotal(const graph::Claim& claim, std::string message,
                   const std::pair<const std::int64_t, SourceRange>& peak) {
    context_.report({.message = std::move(message),
                     .claim = &claim,
                     .anchor = claim.subject + " " + claim.owner,
                     .expected = values::shownBytes(*statedBytes(claim)),
                     .actual = values::shownBytes(peak.first),
                     .code = peak.second,
                     .cause = claim.subject == "GM" ? "" : "buffer-count"});
  }

  void checkLimit(const graph::Claim& claim, Tier tier, std::int64_t limit) {
    const Usage usage = usageOf(context_, claim, tier);
    const std::vector<std::string> chips = tiling::chipsBuiltFor(context_.code());
    const bool isCapacity = std::any_of(
        catalog::allChips().begin(), catalog::allChips().end(), [&](const catalog::Chip& chip) {
          return chip.capacity.contains(tier) && isAbout(chip.capacity.at(tier), limit, false);
        });
    const bool exceeded = !usage.peaks.empty() && usage.peaks.rbegin()->first > limit;
    // A capacity is said of one chip, and a tile that fills another chip's memory keeps to it.
    const bool ofOneChip = isCapacity && (chips.size() > 1 || capacityOf(tier, chips[0]) > limit);
    if (exceeded && !ofOneChip && context_.understands(claim.scope)) {
      reportTotal(claim, "limit", *usage.peaks.rbegin());
    } else if (usage.allSummed && !usage.sums.empty() &&
               (usage.allKnown ? usage.sums.begin()->first : usage.sums.rbegin()->first) <= limit) {
      context_.confirm(claim, usage.sums.begin()->second);
    } else {
      context_.cannotVerify(claim,
                            {"the buffers' total is no fixed number that could be worked out",
                             "无法算出 buffer 总量的固定数值"});
    }
  }

  void checkWorkspace(const graph::Claim& claim, std::int64_t bytes) {
    constexpr std::int64_t kSystemWorkspace = std::int64_t{16} << 20;
    const bool countsSystem = values::quotesListedWord(claim.quote, "quote.system");
    std::optional<std::pair<const std::int64_t, SourceRange>> other;
    bool allKnown = true;
    for (const values::Site& site : definitions_.ofKind(graph::ValueKind::Workspace)) {
      if (!site.isResult) {
        continue;
      }
      const Term library = expr::symbol(SymbolKind::Platform, "libWorkspace");
      const Term size = expr::evaluate(site->value, {{library, expr::integer(kSystemWorkspace)}});
      for (const values::Choice& choice : values::choicesOf(size)) {
        const auto coded = choice.value.asInteger();
        if (coded == bytes || (!countsSystem && coded == bytes + kSystemWorkspace)) {
          return context_.confirm(claim, site->range);
        }
        allKnown = allKnown && coded;
        if (coded) {
          other.emplace(*coded, site->range);
        }
      }
    }
    const auto& tilings = context_.code().tilings;
    if (bytes == 0 && !other && allKnown && !tilings.empty() &&
        context_.gapHiding(graph::GapArea::Tiling) == nullptr) {
      context_.confirm(claim, tilings.front().range);
    } else if (other && allKnown && context_.gapHiding(graph::GapArea::Tiling) == nullptr) {
      reportTotal(claim, "workspace", *other);
    } else {
      context_.cannotVerify(claim, {"the workspace has no fixed size that could be worked out",
                                    "无法算出 workspace 的固定大小"});
    }
  }

  Context& context_;
  const values::Definitions& definitions_;
  std::set<std::string> rightTotals_;
};

}  // namespace

void check(Context& context) {
  BudgetCheck(context).run();
  OverflowCheck(context).run();
}

}  // namespace ascdrift::diff::memory_budget
