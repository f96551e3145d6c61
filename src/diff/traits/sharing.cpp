#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "ascdrift/graph/queries.h"
#include "diff/traits/traits.h"
#include "diff/values/definitions.h"
#include "diff/values/host_fields.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::traits {
namespace {

using expr::Op;
using expr::SymbolKind;
using expr::Term;
using values::isCoreIndex;

/// Where the document also shares work among cores, one core is only one of its cases.
bool alsoSharesWork(const Context& context, const graph::Claim& claim) {
  return std::ranges::any_of(context.spec().claims, [&](const graph::Claim& other) {
    const bool isOfCores = other.owner == "cores" || other.subject == "round-robin" ||
                           values::isListedName(other.subject, "block-dim");
    return isOfCores && !other.negated && other.value != expr::integer(1) &&
           other.range.file == claim.range.file;
  });
}

void gatherSummands(const Term& term, std::vector<Term>& summands) {
  if (term.op() != Op::Add) {
    return summands.push_back(term);
  }
  for (const Term& part : term.operands()) {
    gatherSummands(part, summands);
  }
}

bool isCoreCount(const Term& term) {
  return (term.isSymbol(SymbolKind::Core) && term.name() == "blockNum") ||
         (term.isSymbol(SymbolKind::Field) &&
          (values::isListedName(values::lastPart(term.name()), "block-dim") ||
           values::isListedName(values::lastPart(term.name()), "core-count")));
}

/// How the loops and addresses of some kernels deal the work out to the cores.
class Dealing {
 public:
  Dealing(const values::Splitting& kernel, const work::Entries& entries) {
    for (const graph::Entry* entry : entries) {
      mayAlternate_ = mayAlternate_ || kernel.takingTurns.contains(entry);
      graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto&) {
        if (const auto* loop = std::get_if<graph::Loop>(&step.node)) {
          readLoop(*loop, step.range);
        }
      });
    }
    for (const auto& [entry, address] : kernel.addresses) {
      if (std::ranges::find(entries, entry) != entries.end()) {
        mayAlternate_ = mayAlternate_ || address.hasUnknown();
        expr::forEachPart(address, [&](const Term& part) { readSum(part); });
      }
    }
  }

  /// A loop that starts at the core's index and steps by the number of cores.
  const std::optional<SourceRange>& loopInTurns() const { return loopInTurns_; }
  bool isOnlyContiguous() const { return hasShare_ && !mayAlternate_; }

 private:
  void readLoop(const graph::Loop& loop, const SourceRange& place) {
    for (const graph::Carried& variable : loop.carried) {
      std::vector<Term> steps;
      gatherSummands(variable.next, steps);
      const bool isStepped = std::erase(steps, variable.symbol) == 1 && steps.size() == 1;
      if (isStepped && steps.front() == expr::integer(1)) {
        unitCounters_.insert(variable.symbol);
      } else if (values::followsCore(variable.first) || variable.first.hasUnknown()) {
        mayAlternate_ = true;
        if (isStepped && isCoreIndex(variable.first) && isCoreCount(steps.front())) {
          loopInTurns_ = place;
        }
      }
    }
  }

  /// The next element, or the next tile.
  bool stepsOnward(const Term& summand) const {
    const auto isTile = [](const Term& factor) {
      return factor.isSymbol(SymbolKind::Field) && values::hasListedWord(factor.name(), "tile") &&
             !values::hasListedWord(factor.name(), "not-tile");
    };
    const auto isCounter = [&](const Term& factor) { return unitCounters_.contains(factor); };
    return isCounter(summand) ||
           (summand.op() == Op::Mul && std::ranges::any_of(summand.operands(), isTile) &&
            std::ranges::any_of(summand.operands(), isCounter));
  }

  /// A share is `core * length + turn`; turns are `turn * cores + core`, in whatever units.
  void readSum(const Term& sum) {
    if (sum.op() != Op::Add || !values::followsCore(sum) || !sum.mentions(SymbolKind::Counter)) {
      return;
    }
    std::vector<Term> summands;
    gatherSummands(sum, summands);
    const auto isMixed = [](const Term& summand) {
      return values::followsCore(summand) && summand.mentions(SymbolKind::Counter);
    };
    if (std::ranges::any_of(summands, isMixed)) {
      return;
    }
    const bool isShare = std::ranges::all_of(summands, [&](const Term& summand) {
      return summand.mentions(SymbolKind::Counter) ? stepsOnward(summand) : !isCoreIndex(summand);
    });
    (isShare ? hasShare_ : mayAlternate_) = true;
  }

  std::set<Term> unitCounters_;
  std::optional<SourceRange> loopInTurns_;
  bool hasShare_ = false;
  bool mayAlternate_ = false;
};

}  // namespace

void checkOneCore(Context& context, const graph::Claim& claim) {
  const std::vector<values::Site> counts = context.shared<values::Definitions>().coreCounts();
  const auto isOne = [](const values::Site& site) { return site->value == expr::integer(1); };
  const bool isRead = !counts.empty() && context.gapHiding(graph::GapArea::Tiling) == nullptr;
  if (isRead && std::ranges::all_of(counts, isOne)) {
    return context.confirm(claim, counts.front()->range);
  }
  // A kernel that never asks for its core may be launched on many, and still be written for one.
  if (!isRead || !std::ranges::all_of(counts, values::isSeveralCores) ||
      alsoSharesWork(context, claim) || !context.shared<values::Splitting>().asksForCore ||
      !claim.scope.keys.empty() || !claim.scope.dtypes.empty() || !claim.scope.variants.empty()) {
    context.cannotVerify(claim, {"it may hold for one path or one stage only",
                                 "该说法可能只针对某条路径或某个阶段"});
  } else if (work::scopeIsClear(context, claim)) {
    context.report({.message = "several-cores",
                    .claim = &claim,
                    .actual = values::shown(counts.front()->value),
                    .code = counts.front()->range});
  }
}

void checkRoundRobin(Context& context, const graph::Claim& claim) {
  const auto& kernel = context.shared<values::Splitting>();
  const work::Entries entries = context.entries(claim.scope);
  const Dealing dealing(kernel, entries);
  if (dealing.loopInTurns()) {
    return context.confirm(claim, *dealing.loopInTurns());
  }
  if (!dealing.isOnlyContiguous() || !kernel.addressesRead || !kernel.asksForCore) {
    context.cannotVerify(claim, {"the order in which the cores take the work could not be followed",
                                 "无法追踪各核领取任务的顺序"});
  } else if (work::provesAbsence(context, claim, entries)) {
    context.report({.message = "contiguous", .claim = &claim, .code = *kernel.asksForCore});
  }
}

}  // namespace ascdrift::diff::traits
