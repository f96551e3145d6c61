#include "diff/protocol/unsent.h"

#include <algorithm>
#include <optional>

#include "ascdrift/expr/solver.h"
#include "ascdrift/graph/queries.h"

namespace ascdrift::diff::protocol {
namespace {

/// A field that is written on some paths only is 0 on the others.
std::optional<expr::Term> fixedValueOf(const graph::Tiling& tiling, const expr::Term& field) {
  const auto result = std::ranges::find_if(tiling.results, [&](const graph::Definition& each) {
    return each.kind == graph::ValueKind::Field && each.name == field.name();
  });
  const bool isFixed = field.isSymbol(expr::SymbolKind::Field) && result != tiling.results.end() &&
                       result->value.asInteger() &&
                       (result->condition.isTrue() || result->value.isFalse());
  return isFixed ? std::optional(result->value) : std::nullopt;
}

}  // namespace

bool isRuledOutByHost(const graph::KernelGraph& code, const expr::Term& test) {
  const auto rulesOut = [&](const graph::Tiling& tiling) {
    const auto valueOf = [&](const expr::Term& symbol) { return fixedValueOf(tiling, symbol); };
    return tiling.complete && !expr::mayHold(expr::substitute(test, valueOf));
  };
  return test.mentions(expr::SymbolKind::Field) && !code.tilings.empty() &&
         std::ranges::all_of(code.tilings, rulesOut);
}

bool isNeverReached(const graph::KernelGraph& code, const graph::Entry& entry,
                    const graph::Step& step) {
  const auto isShut = [&](const graph::Guard& guard) {
    return isRuledOutByHost(code, guard.condition());
  };
  bool isSeen = false;
  bool isReached = false;
  graph::forEachStep(entry.body, [&](const graph::Step& each, const graph::Surroundings& around) {
    if (&each == &step && !isReached) {
      isSeen = true;
      isReached = std::ranges::none_of(around.guards, isShut);
    }
  });
  return isSeen && !isReached;
}

}  // namespace ascdrift::diff::protocol
