#include "diff/work/buffering.h"

#include <algorithm>
#include <set>

#include "ascdrift/expr/solver.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::work {
namespace {

using expr::Op;
using expr::SymbolKind;
using graph::Term;

void addCounts(const Context& context, const Term& count, bool followFields, Counts& counts) {
  if (const auto number = count.asInteger()) {
    (*number > 1 ? counts.several : counts.one) = true;
    return;
  }
  if (count.op() == Op::Ite) {
    addCounts(context, count.operands()[1], followFields, counts);
    addCounts(context, count.operands()[2], followFields, counts);
    return;
  }
  bool written = false;
  for (const graph::Tiling& tiling : context.code().tilings) {
    for (const graph::Definition& result : tiling.results) {
      if (followFields && count.isSymbol(SymbolKind::Field) && result.name == count.name()) {
        addCounts(context, result.value, false, counts);
        written = true;
      }
    }
  }
  counts.unknown = counts.unknown || !written;
}

bool hasAlternatingWord(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  return std::any_of(words.begin(), words.end(), [](const std::string& word) {
    return contains(vocabulary().alternatingWords, word);
  });
}

/// `i % 2`, `i & 1`, or a variable that is named for what it does.
bool alternates(const Term& term) {
  if (!term.mentions(SymbolKind::Counter)) {
    return false;
  }
  if (term.op() == Op::Symbol) {
    return hasAlternatingWord(term.name());
  }
  const std::span<const Term> operands = term.operands();
  constexpr std::int64_t kMostStages = 4;
  const std::int64_t last = operands.back().asInteger().value_or(0);
  return (term.op() == Op::Mod && last > 1 && last <= kMostStages) ||
         (term.op() == Op::BitAnd && last == 1) ||
         std::any_of(operands.begin(), operands.end(), alternates);
}

/// Whether the offset depends on a variable that a loop flips between two values.
bool flips(const Use& use, const Term& offset) {
  for (const graph::Step* step : use.loops) {
    for (const graph::Carried& variable : std::get<graph::Loop>(step->node).carried) {
      const auto after = [&](std::int64_t value) {
        return expr::evaluate(variable.next, {{variable.symbol, expr::integer(value)}}).asInteger();
      };
      if (after(0) == 1 && after(1) == 0 && contains(expr::symbolsOf(offset), variable.symbol)) {
        return true;
      }
    }
  }
  return false;
}

bool isAmong(const std::vector<graph::Tier>& tiers, graph::Tier tier) {
  return tiers.empty() || tier == graph::Tier::Unknown || contains(tiers, tier);
}

/// Ping-pong by hand: a copy in a loop whose on-chip side is chosen anew in each pass.
void findPingPong(Context& context, const graph::Entry& entry,
                  const std::vector<graph::Tier>& tiers, Buffering& found) {
  for (const Use& use : usesOf(context, entry)) {
    found.unsure = found.unsure || (usesMatmulApi(use) && tiers != std::vector{graph::Tier::UB});
    if (use.operation->effect != catalog::Effect::Copy) {
      continue;
    }
    for (const graph::Operand& operand : use.operation->operands) {
      const graph::Tier tier = graph::tierOf(entry, operand);
      if (operand.tensors.empty() || tier == graph::Tier::GM || !isAmong(tiers, tier)) {
        continue;
      }
      const bool isSecond = contains(wordsOf(entry.tensors[operand.tensors.front()].name), "pong");
      const bool chosen =
          graph::buffersOf(entry, operand).size() > 1 || alternates(operand.value) ||
          (operand.value.mentions(SymbolKind::Counter) && flips(use, operand.value));
      if (isSecond || (chosen && !use.loops.empty())) {
        if (!found.doubled.known()) {
          found.doubled = use.place();
        }
      } else if (operand.tensors.size() > 1 || operand.value.mentions(SymbolKind::Counter) ||
                 operand.value.mentions(SymbolKind::Runtime)) {
        found.unsure = true;
      }
    }
  }
}

/// Two sets of buffers, each under its own arm of `if (i % 2)`.
bool branchesByParity(const graph::Entry& entry) {
  bool found = false;
  graph::forEachDistinctStep(entry.body, [&](const graph::Step& step, const graph::Surroundings&) {
    const auto* branch = std::get_if<graph::Branch>(&step.node);
    found = found || (branch != nullptr && alternates(branch->condition));
  });
  return found;
}

bool isBarrierOverAllPipes(const Use& use) {
  const auto isAll = [](const Term& term) { return term.isWord() && term.name() == "PIPE_ALL"; };
  const graph::Operation& operation = *use.operation;
  return operation.effect == catalog::Effect::Barrier &&
         (std::any_of(operation.templateArguments.begin(), operation.templateArguments.end(),
                      isAll) ||
          (!operation.operands.empty() && isAll(operation.operands.front().value)));
}

}  // namespace

Counts countsOf(const Context& context, const graph::Buffer& buffer) {
  Counts counts;
  addCounts(context, buffer.count, true, counts);
  return counts;
}

Buffering bufferingOf(Context& context, const graph::Entry& entry,
                      const std::vector<graph::Tier>& tiers) {
  Buffering found;
  bool everSingle = false;
  for (const graph::Buffer& buffer : entry.buffers) {
    const bool isQueue = buffer.kind == graph::BufferKind::Queue && buffer.allocation.known();
    if ((!isQueue && buffer.kind != graph::BufferKind::Implied) || !isAmong(tiers, buffer.tier)) {
      continue;
    }
    const Counts counts = countsOf(context, buffer);
    if (counts.several && !found.doubled.known()) {
      found.doubled = isQueue ? buffer.allocation : buffer.range;
    }
    if (isQueue && !counts.several && !counts.unknown) {
      found.single.push_back(&buffer);
    }
    found.unsure = found.unsure || counts.unknown;
    everSingle = everSingle || counts.one || counts.unknown;
  }
  found.alwaysDoubled = found.doubled.known() && !everSingle;
  findPingPong(context, entry, tiers, found);
  if (!found.doubled.known() && !found.unsure) {
    found.unsure = branchesByParity(entry);
  }
  return found;
}

std::vector<const graph::Buffer*> singleInputsOf(Context& context, const graph::Entry& entry) {
  std::vector<const graph::Buffer*> queues;
  for (const Use* load : findUses(context, {&entry}, isLoad)) {
    const std::vector<const graph::Operand*> targets = graph::writes(*load->operation);
    if (load->loops.empty() || targets.empty()) {
      continue;
    }
    const std::vector<graph::BufferId> ids = graph::buffersOf(entry, *targets.front());
    const graph::Buffer* queue = ids.size() == 1 ? &entry.buffers[ids.front()] : nullptr;
    const Counts counts = queue == nullptr ? Counts{} : countsOf(context, *queue);
    if (!counts.one || counts.several || counts.unknown ||
        queue->kind != graph::BufferKind::Queue || alternates(targets.front()->value) ||
        hasAlternatingWord(queue->name)) {
      return {};
    }
    if (!contains(queues, queue)) {
      queues.push_back(queue);
    }
  }
  return queues;
}

Serialisation serialisationOf(Context& context, const graph::Entry& entry) {
  struct LoopSoFar {
    bool loads = false;
    bool computes = false;
    bool barrierAfterLoad = false;
    Serialisation found;
  };
  std::map<const graph::Step*, LoopSoFar> loops;
  std::vector<const graph::Step*> order;
  for (const Use& use : usesOf(context, entry)) {
    if (use.loops.empty()) {
      continue;
    }
    LoopSoFar& innermost = loops[use.loops.back()];
    if (isLoad(use)) {
      if (!innermost.loads) {
        order.push_back(use.loops.back());
      }
      innermost.loads = true;
    } else if (isBarrierOverAllPipes(use) && !use.conditional) {
      innermost.found.barriers.push_back(&use);
      innermost.barrierAfterLoad = innermost.loads;
    } else if (isVectorWork(use) || isCubeWork(use)) {
      for (const graph::Step* step : use.loops) {
        LoopSoFar& loop = loops[step];
        loop.computes = true;
        loop.found.separatesStages = loop.found.separatesStages || loop.barrierAfterLoad;
      }
    }
  }
  // One loop that runs freely is a pipeline, whatever the others do.
  Serialisation first;
  for (const graph::Step* step : order) {
    const LoopSoFar& loop = loops[step];
    if (!loop.computes) {
      continue;
    }
    if (loop.found.barriers.empty()) {
      return {};
    }
    if (first.barriers.empty()) {
      first = loop.found;
    }
  }
  return first;
}

}  // namespace ascdrift::diff::work
