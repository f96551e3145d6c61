#include "diff/splits/addresses.h"

#include <algorithm>
#include <optional>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/memory/footprint.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::splits {
namespace {

using expr::Op;
using expr::SymbolKind;
using expr::Term;
using values::followsCore;
using values::followsLoop;
using values::Transfer;

constexpr std::size_t kLargestTried = 2000;

bool wasRead(const Term& term) { return !term.hasUnknown() && !term.mentions(SymbolKind::Runtime); }

Term onCore(const Term& term, std::int64_t core) {
  return expr::substitute(term, [&](const Term& symbol) {
    return followsCore(symbol) ? std::optional(expr::integer(core)) : std::nullopt;
  });
}

Term beforeLoop(const Term& term, const graph::Loop& loop) {
  return expr::substitute(term, [&](const Term& symbol) {
    const auto variable = std::ranges::find(loop.carried, symbol, &graph::Carried::symbol);
    return variable == loop.carried.end() ? std::nullopt : std::optional(variable->first);
  });
}

/// In the first turn of every loop around the transfer.
Term atStart(Term term, const Transfer& transfer) {
  for (auto loop = transfer.loops.rbegin(); loop != transfer.loops.rend(); ++loop) {
    term = beforeLoop(term, **loop);
  }
  return term;
}

/// Whether the address is the same on every core, in every turn of the loops that move it.
bool isCommonToCores(const values::Splitting& kernel, const graph::Entry* entry,
                     const Term& address) {
  std::set<Term> seen;
  std::vector<Term> open = {address};
  while (!open.empty()) {
    const Term term = open.back();
    open.pop_back();
    if (!wasRead(term) || followsCore(term)) {
      return false;
    }
    for (const Term& symbol : expr::symbolsOf(term)) {
      if (!symbol.isSymbol(SymbolKind::Counter) || !seen.insert(symbol).second) {
        continue;
      }
      const auto [first, last] = kernel.carried.equal_range({entry, symbol});
      if (first == last) {
        return false;
      }
      for (auto variable = first; variable != last; ++variable) {
        open.push_back(variable->second->first);
        open.push_back(variable->second->next);
      }
    }
  }
  return true;
}

bool isAlike(const Term& left, const Term& right) {
  return left == right || (left.treeSize() + right.treeSize() <= kLargestTried &&
                           expr::normalForm(left) == expr::normalForm(right));
}

class Addresses {
 public:
  Addresses(Context& context, values::HostFields& host)
      : context_(context), kernel_(context.shared<values::Splitting>()), host_(host) {}

  template <class Predicate>
  std::vector<Fake> tensorsWhere(const char* message, Predicate isFaulty) const {
    std::vector<Fake> fakes;
    for (const Transfer& transfer : kernel_.transfers) {
      if (isOfData(transfer) &&
          std::ranges::find(fakes, transfer.parameter, &Fake::subject) == fakes.end() &&
          isFaulty(transfer)) {
        fakes.push_back({message, transfer.parameter, transfer.range});
      }
    }
    return fakes;
  }

  bool lacksCoreOffset(const Transfer& transfer) {
    const auto isOfShare = [&](const Term& term) { return followsSharing(term); };
    const bool isPart = transfer.loops.empty()
                            ? std::ranges::any_of(transfer.lengths, isOfShare)
                            : followsLoop(transfer.offset, *transfer.loops.back());
    if (!isPart || !isCommonToCores(kernel_, transfer.entry, transfer.offset) ||
        kernel_.takingTurns.contains(transfer.entry)) {
      return false;
    }
    const auto hasOffset = [&](const Transfer& other) {
      return followsCore(other.offset) &&
             ((other.offset.op() == Op::Add && other.offset.operands()[1] == transfer.offset) ||
              isAlike(onCore(other.offset, 0), transfer.offset));
    };
    // Every core may well read the same weights, but not as many of them as the cores make a share.
    const bool inShares = !transfer.loops.empty() && isOfShare(transfer.trips.back());
    const bool isCutForCores = std::ranges::any_of(transfer.lengths, [](const Term& length) {
      return length.mentions(SymbolKind::Core) && !followsCore(length);
    });
    const bool isShare =
        transfer.writes ? !mayAccumulate(transfer) && (inShares || hasTwin(transfer, hasOffset))
                        : (host_.knowsOneSize() || isCutForCores) && hasTwin(transfer, hasOffset);
    const Term runs = runsAtStart(transfer);
    const Term several =
        expr::binary(Op::Lt, expr::integer(1), expr::symbol(SymbolKind::Core, "blockNum"));
    return isShare &&
           holdsForLargeInput(transfer,
                              expr::both(several, expr::both(onCore(runs, 0), onCore(runs, 1))));
  }

  bool lacksTileOffset(const Transfer& transfer) {
    if (transfer.loops.empty()) {
      return false;
    }
    const graph::Loop& loop = *transfer.loops.back();
    const auto moves = [&](const Term& term) { return followsLoop(term, loop); };
    if (moves(transfer.offset) || !wasRead(transfer.offset) || moves(transfer.condition) ||
        (transfer.writes && mayAccumulate(transfer))) {
      return false;
    }
    const auto advances = [&](const Transfer& other) {
      return moves(other.offset) && isAlike(beforeLoop(other.offset, loop), transfer.offset);
    };
    // A length that is cut short in the last turn is that of a tile. An input may be repeated.
    const bool isCut = std::ranges::any_of(transfer.lengths, moves);
    const bool inStep = hasTwin(transfer, advances);
    const bool isTile =
        transfer.writes
            ? isCut || inStep || (countsTiles(transfer.trips.back()) && standsStill(loop))
            : (isCut && inStep) || (host_.knowsOneSize() && (isCut || inStep));
    const Term repeats = expr::binary(Op::Lt, expr::integer(1), transfer.trips.back());
    return isTile &&
           holdsForLargeInput(
               transfer, onCore(expr::both(runsAtStart(transfer), atStart(repeats, transfer)), 0));
  }

 private:
  /// A workspace is used over and over.
  static bool isOfData(const Transfer& transfer) {
    return !transfer.parameter.empty() && transfer.entry->complete &&
           !values::hasListedWord(transfer.parameter, "scratch-parameter") &&
           !hasSubstring(toLower(transfer.parameter), "workspace");
  }

  bool mayAccumulate(const Transfer& write) const {
    return kernel_.atomic.contains(write.entry) ||
           std::ranges::any_of(kernel_.transfers, [&](const Transfer& other) {
             return other.entry == write.entry && !other.writes &&
                    (other.parameter == write.parameter || other.parameter.empty());
           });
  }

  /// Another tensor that the same loop moves in pieces of the same length.
  template <class Predicate>
  bool hasTwin(const Transfer& transfer, Predicate wanted) const {
    return std::ranges::any_of(kernel_.transfers, [&](const Transfer& other) {
      return other.entry == transfer.entry && other.loops == transfer.loops && isOfData(other) &&
             other.parameter != transfer.parameter &&
             other.lengthSymbols() == transfer.lengthSymbols() && wanted(other);
    });
  }

  /// And not the rounds of a benchmark, or the steps of an iteration.
  bool countsTiles(const Term& trips) const {
    const auto isCount = [](std::string_view name) {
      return values::hasListedWord(values::lastPart(name), "tile-count");
    };
    const auto hasValue = [&](const values::Site& site) {
      return site->value == trips && isCount(site->name) && !values::isTileLength(site->name);
    };
    return trips.op() == Op::Div || trips.op() == Op::CeilDiv ||
           std::ranges::any_of(expr::symbolsOf(trips), isCount, &Term::name) ||
           std::ranges::any_of(context_.shared<values::Definitions>().all(), hasValue);
  }

  /// Whether the loop moves no address in GM at all.
  bool standsStill(const graph::Loop& loop) const {
    return std::ranges::none_of(kernel_.addresses,
                                [&](const auto& used) { return followsLoop(used.second, loop); });
  }

  /// Whether it follows from how the cores share the work.
  bool followsSharing(const Term& term) const {
    const auto& definitions = context_.shared<values::Definitions>();
    return term.mentions(SymbolKind::Core) ||
           std::ranges::any_of(context_.code().tilings, [&](const graph::Tiling& tiling) {
             return values::followsCoreCount(definitions.onHost(term, tiling));
           });
  }

  static Term runsAtStart(const Transfer& transfer) {
    Term runs = transfer.condition;
    for (const Term& trips : transfer.trips) {
      runs = expr::both(runs, expr::binary(Op::Lt, expr::integer(0), trips));
    }
    return atStart(runs, transfer);
  }

  /// Whether some large input, for which the host picks this kernel, makes the condition true.
  bool holdsForLargeInput(const Transfer& transfer, const Term& condition) {
    const auto samplesOf = [&](const Term& term) {
      return term.treeSize() > 10 * kLargestTried || term.hasUnknown()
                 ? std::vector<Term>{}
                 : values::valuesForLargeInputs(host_.withSizes(term));
    };
    const auto holds = [&](const Term& term) {
      return std::ranges::any_of(samplesOf(term), &Term::isTrue);
    };
    // What the host asks of an attribute stays open in a sample.
    const auto holdsIn = [&](const memory::HostView& view) {
      return holds(view.value) &&
             !std::ranges::all_of(samplesOf(expr::both(view.condition, view.value)),
                                  &Term::isFalse);
    };
    if (condition.mentions(SymbolKind::Field)) {
      return std::ranges::any_of(memory::hostViewsOf(context_, *transfer.entry, condition),
                                 holdsIn);
    }
    const auto& tilings = context_.code().tilings;
    const auto& definitions = context_.shared<values::Definitions>();
    return tilings.empty() ? condition.isTrue()
                           : std::ranges::all_of(tilings, [&](const graph::Tiling& tiling) {
                               return holds(definitions.onHost(condition, tiling));
                             });
  }

  Context& context_;
  const values::Splitting& kernel_;
  values::HostFields& host_;
};

}  // namespace

bool touchesSamePlacesOnEveryCore(Context& context) {
  const auto& kernel = context.shared<values::Splitting>();
  const auto isCommon = [&](const auto& used) {
    return isCommonToCores(kernel, used.first, used.second);
  };
  // What was not read cannot depend on the core either, if nothing asks for it.
  const auto isOwn = [](const graph::Definition& one) { return one.name == "block_idx"; };
  const bool mayUseBuiltin = context.code().identifiers.contains("block_idx") &&
                             std::ranges::none_of(context.code().definitions, isOwn);
  const bool neverAsks = !kernel.asksForBlock && !mayUseBuiltin;
  return neverAsks || (kernel.addressesRead && kernel.takingTurns.empty() &&
                       std::ranges::all_of(kernel.addresses, isCommon));
}

std::vector<Fake> tensorsWithoutCoreOffset(Context& context, values::HostFields& host) {
  Addresses addresses(context, host);
  return addresses.tensorsWhere(
      "same-share", [&](const Transfer& one) { return addresses.lacksCoreOffset(one); });
}

std::vector<Fake> tensorsWithoutTileOffset(Context& context, values::HostFields& host) {
  Addresses addresses(context, host);
  return addresses.tensorsWhere(
      "same-tile", [&](const Transfer& one) { return addresses.lacksTileOffset(one); });
}

}  // namespace ascdrift::diff::splits
