#include "diff/routes/hoisted.h"

#include <algorithm>
#include <vector>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/values/splitting.h"
#include "diff/work/named.h"

namespace ascdrift::diff::routes {
namespace {

const graph::Loop& innermostLoopOf(const work::Use& use) {
  return std::get<graph::Loop>(use.loops.back()->node);
}

bool repeatsItself(const work::Use& load) {
  if (load.loops.empty() || load.conditional) {
    return false;
  }
  const graph::Operand& source = *graph::reads(*load.operation).front();
  const graph::Term& offset = source.value;
  return source.tensors.size() == 1 && !offset.hasUnknown() &&
         !offset.mentions(expr::SymbolKind::Runtime) &&
         !values::followsLoop(offset, innermostLoopOf(load));
}

bool isInAnInnermostLoop(const work::Use& use) {
  if (use.loops.empty() || use.conditional) {
    return false;
  }
  bool holdsALoop = false;
  graph::forEachDistinctStep(innermostLoopOf(use).body, [&](const graph::Step& step, const auto&) {
    holdsALoop = holdsALoop || std::holds_alternative<graph::Loop>(step.node);
  });
  return !holdsALoop;
}

}  // namespace

void checkLoadedOnce(Context& context, const graph::Claim& claim) {
  context.dismiss(claim);
  const work::Use* repeatedSomewhere = nullptr;
  for (const work::NamedMemory& memory :
       work::memoryNamed(context.entries(claim.scope), claim.subject)) {
    const work::Use* hoisted = nullptr;
    const work::Use* repeated = nullptr;
    bool isStreamed = false;
    for (const work::Use* load : work::findUses(context, {memory.entry}, work::isLoad)) {
      if (work::holds(memory, *graph::reads(*load->operation).front())) {
        hoisted = load->loops.empty() ? load : hoisted;
        repeated = repeatsItself(*load) ? load : repeated;
        isStreamed = isStreamed || (!load->loops.empty() && !repeatsItself(*load));
      }
    }
    // Another kernel may be for tensors too large to keep.
    if (hoisted != nullptr && repeated == nullptr) {
      return context.confirm(claim, hoisted->place());
    }
    // Beside a stream of loads, one that repeats only starts the stream.
    repeatedSomewhere = repeated != nullptr && !isStreamed ? repeated : repeatedSomewhere;
  }
  if (repeatedSomewhere != nullptr && context.gapHiding(graph::GapArea::Kernel) == nullptr &&
      work::scopeIsClear(context, claim)) {
    context.report({.message = "reloaded",
                    .claim = &claim,
                    .actual = "reloaded",
                    .code = repeatedSomewhere->place()});
  }
}

void checkCalledOutsideLoop(Context& context, const graph::Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const std::vector<const work::Use*> calls = work::findUses(
      context, entries, [&](const work::Use& use) { return use.api() == claim.subject; });
  const auto outside =
      std::ranges::find_if(calls, [](const work::Use* use) { return !isInAnInnermostLoop(*use); });
  if (calls.empty()) {
    context.dismiss(claim);
  } else if (outside != calls.end()) {
    context.confirm(claim, (*outside)->place());
  } else if (work::provesAbsence(context, claim, entries, claim.subject)) {
    context.report({.message = "entered-loop",
                    .claim = &claim,
                    .expected = claim.subject,
                    .actual = "entered-loop",
                    .code = calls.front()->place()});
  }
}

}  // namespace ascdrift::diff::routes
