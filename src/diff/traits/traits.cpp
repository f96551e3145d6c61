#include "diff/traits/traits.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/definitions.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::traits {
namespace {

using expr::SymbolKind;
using graph::Claim;
using result::FindingKind;

const Text kHostUnread{"what the host works it out from could not be followed",
                       "无法追踪 Host 侧如何得出该值"};

bool isHostRead(const Context& context) {
  const auto& tilings = context.code().tilings;
  return !tilings.empty() && std::ranges::all_of(tilings, &graph::Tiling::complete) &&
         context.gapHiding(graph::GapArea::Tiling) == nullptr;
}

/// Whether the term is a number, or made of nothing but the platform's figures.
bool isOfPlatformAlone(const expr::Term& term) {
  return !term.hasUnknown() && std::ranges::all_of(expr::symbolsOf(term), [](const auto& symbol) {
    return symbol.isSymbol(SymbolKind::Platform);
  });
}

void checkCoresFollowInput(Context& context, const Claim& claim) {
  const std::vector<values::Site> counts = context.shared<values::Definitions>().coreCounts();
  for (const values::Site& site : counts) {
    if (site->value.mentions(SymbolKind::Shape)) {
      return context.confirm(claim, site->range);
    }
  }
  const auto isFixed = [&](const values::Site& site) {
    return isOfPlatformAlone(site->value) && site->value == counts.front()->value;
  };
  // A host may launch all cores, and tell the kernel how many of them have work.
  const auto countsCores = [](const graph::TilingStruct& layout) {
    return std::ranges::any_of(layout.fields, [](const graph::TilingField& field) {
      const std::vector<std::string> words = wordsOf(field.name);
      return contains(words, "used") || contains(words, "need") || contains(words, "real");
    });
  };
  // A sample fixes its input, and with it the core count.
  if (counts.empty() || !isHostRead(context) || context.code().interfaces.empty() ||
      !std::ranges::all_of(counts, isFixed) ||
      std::ranges::any_of(context.code().tilingStructs, countsCores)) {
    return context.cannotVerify(claim, kHostUnread);
  }
  context.report({.message = "fixed-cores",
                  .claim = &claim,
                  .actual = values::shown(counts.front()->value),
                  .code = counts.front()->range});
}

void checkTileFollowsUb(Context& context, const Claim& claim) {
  const expr::Term ubSize = expr::symbol(SymbolKind::Platform, "ubSize");
  bool mayFollow = false;
  for (const values::Site& site : context.shared<values::Definitions>().all()) {
    if (site.isResult && contains(expr::symbolsOf(site->value), ubSize)) {
      return context.confirm(claim, site->range);
    }
    const std::vector<std::string> words = wordsOf(site->name);
    mayFollow = mayFollow || (site.isResult && site->value.hasUnknown()) ||
                (contains(words, "ub") && site->kind != graph::ValueKind::Variable &&
                 paths::isWithin(site->range.file.str(), context.inputs().op.path)) ||
                (contains(words, "ub") && site.tiling != nullptr);
  }
  if (mayFollow || !isHostRead(context)) {
    return context.cannotVerify(claim, kHostUnread);
  }
  context.report(
      {.message = "fixed-tile", .claim = &claim, .code = context.code().tilings.front().range});
}

void checkAtomicAdd(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const auto isAtomic = [](std::string_view name) { return hasSubstring(toLower(name), "atomic"); };
  const auto adds = [&](const work::Use& use) {
    return isAtomic(use.api()) && hasSubstring(toLower(use.api()), "add");
  };
  if (const work::Use* call = work::firstUse(context, entries, adds)) {
    return context.confirm(claim, call->place());
  }
  const auto isOfLibrary = [](const work::Use& use) {
    return work::usesMatmulApi(use) || use.operation->certainty == graph::Certainty::Implied;
  };
  if (work::firstUse(context, entries, isOfLibrary) != nullptr ||
      std::ranges::any_of(context.code().identifiers,
                          [&](const auto& named) { return isAtomic(named.first); })) {
    context.cannotVerify(
        claim, {"a library, or code that is not reached, may do it", "可能由库或不可达的代码完成"});
  } else if (work::provesAbsence(context, claim, entries)) {
    context.report({.message = "no-atomic",
                    .kind = FindingKind::Missing,
                    .claim = &claim,
                    .code = entries.front()->range});
  }
}

}  // namespace

void check(Context& context) {
  for (const Claim& claim : context.spec().claims) {
    if (!isTrait(claim) || !isSelected(context.inputs().options.only, claim)) {
      continue;
    }
    context.beginRule(claim.rule);
    if (claim.rule == "compute-precision") {
      checkConversion(context, claim);
    } else if (claim.rule == "api-mapping") {
      checkAtomicAdd(context, claim);
    } else if (claim.subject == "one-core") {
      checkOneCore(context, claim);
    } else if (claim.subject == "round-robin") {
      checkRoundRobin(context, claim);
    } else if (claim.rule == "tiling-formula") {
      (claim.subject == "tile" ? checkTileFollowsUb : checkCoresFollowInput)(context, claim);
    } else {
      checkCount(context, claim);
    }
  }
}

}  // namespace ascdrift::diff::traits
