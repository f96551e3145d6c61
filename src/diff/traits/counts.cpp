#include <algorithm>
#include <cstddef>
#include <set>
#include <string>

#include "diff/interface/declared.h"
#include "diff/tiling/keys.h"
#include "diff/traits/traits.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::traits {
namespace {

struct Tally {
  std::set<std::size_t> readings;  ///< Each number that an author could fairly arrive at.
  std::size_t plain = 0;           ///< The one to show.
  SourceRange place;
  bool complete = false;
};

Tally keysIn(Context& context) {
  const auto& keys = context.shared<tiling::Keys>();
  std::set<std::string> set;
  for (const tiling::HostKey& key : keys.inField().empty() ? keys.ofHost() : keys.inField()) {
    set.insert(keys.nameOf(key));
  }
  std::set<std::uint64_t> built;
  for (const tiling::KernelBuild& build : keys.builds()) {
    if (build.configuration->tilingKey) {
      built.insert(*build.configuration->tilingKey);
    }
  }
  Tally tally{.readings = {set.size(), built.size()}, .plain = set.size()};
  for (const graph::KeyParameter& parameter : context.code().keyParameters) {
    tally.readings.insert(parameter.values.size());
  }
  // A large template key is counted in too many ways, and is not built in full.
  constexpr std::size_t kMostKeyParameters = 2;
  tally.complete = keys.hostIsKnown() && !keys.ofHost().empty() &&
                   context.code().tilings.size() == 1 &&
                   context.code().keyParameters.size() <= kMostKeyParameters;
  tally.place = keys.ofHost().empty() ? SourceRange{} : keys.ofHost().front().range;
  return tally;
}

Tally buffersIn(Context& context, const graph::Claim& claim) {
  const auto kind = claim.subject == "TQue" ? graph::BufferKind::Queue : graph::BufferKind::Scratch;
  Tally tally{.complete = context.gapHiding(graph::GapArea::Kernel) == nullptr};
  for (const graph::Entry* entry : context.entries(claim.scope)) {
    std::size_t declared = 0;
    std::size_t allocated = 0;
    for (const graph::Buffer& buffer : entry->buffers) {
      declared += buffer.kind == kind ? 1 : 0;
      allocated += buffer.kind == kind && buffer.allocation.known() ? 1 : 0;
      // An array of queues, or a library's own, is counted in other ways.
      tally.complete = tally.complete && buffer.kind != graph::BufferKind::Implied &&
                       buffer.name.find('[') == std::string::npos;
    }
    tally.readings.insert({declared, allocated});
    if (allocated >= tally.plain) {
      tally.plain = allocated;
      tally.place = entry->range;
    }
  }
  return tally;
}

Tally dtypesRegistered(Context& context, const graph::Claim& claim) {
  const graph::Interface* opDef = interface::opDefOf(context);
  const auto tensors = opDef == nullptr ? std::vector<const graph::Parameter*>{}
                                        : interface::tensorsNamed(*opDef, "", claim.scope.chips);
  if (tensors.empty()) {
    return {};
  }
  Tally tally{
      .readings = {interface::dtypesIn(tensors).size()},
      .plain = interface::dtypesIn({tensors.front()}).size(),
      .place = interface::dtypesPlace(*tensors.front()),
      .complete = opDef->complete && !claim.apiLayer && !interface::mayBeServedElsewhere(context)};
  for (const graph::Parameter* tensor : tensors) {
    tally.readings.insert({interface::dtypesIn({tensor}).size(), tensor->dtypes.size()});
    tally.complete = tally.complete && tensor->dtypesRead;
  }
  return tally;
}

}  // namespace

void checkCount(Context& context, const graph::Claim& claim) {
  const Tally tally = claim.rule == "tiling-key"    ? keysIn(context)
                      : claim.rule == "buffer-plan" ? buffersIn(context, claim)
                                                    : dtypesRegistered(context, claim);
  const auto stated = static_cast<std::size_t>(claim.value.asInteger().value_or(0));
  // A host that always sets the same key has no use for keys.
  const bool deniesKeys = claim.subject == "no-keys";
  if ((deniesKeys ? tally.complete && tally.plain == 1 : tally.readings.contains(stated)) &&
      tally.place.known()) {
    return context.confirm(claim, tally.place);
  }
  // Unless it is said of the whole operator, a smaller number may count a part.
  if (!tally.complete || tally.readings.empty() ||
      (!claim.closed && stated < *tally.readings.rbegin())) {
    context.cannotVerify(claim, {"it is not clear what is counted", "无法确定所计数的对象"});
  } else if (work::scopeIsClear(context, claim)) {
    context.report({.message = deniesKeys ? "keyed" : "number",
                    .claim = &claim,
                    .expected = std::to_string(stated),
                    .actual = std::to_string(tally.plain),
                    .code = tally.place});
  }
}

}  // namespace ascdrift::diff::traits
