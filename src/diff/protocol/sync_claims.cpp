#include "diff/protocol/sync_claims.h"

#include <algorithm>

#include "ascdrift/graph/queries.h"
#include "diff/protocol/flags.h"
#include "diff/protocol/sites.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::protocol {
namespace {

using catalog::Effect;

/// The sync that a claim speaks of. An empty member restricts nothing.
struct DocumentedSync {
  std::string api;
  Effect effect = Effect::Unknown;
  std::string event;
  std::string pipe;

  explicit DocumentedSync(const graph::Claim& claim) {
    const std::vector<const catalog::Api*> apis = catalog::apisNamed(claim.subject);
    if (!apis.empty()) {
      api = claim.subject;
      effect = apis.front()->effect;
    }
    const std::string& detail = api.empty() ? claim.subject : claim.owner;
    (detail.starts_with("PIPE_") ? pipe : event) = detail;
  }

  /// Two spellings of an API are one sync, and a barrier on all pipes covers each.
  bool isMadeBy(const graph::Operation& operation) const {
    if (api.empty()) {
      return pipe.empty() ? isFlagStep(operation) && eventOf(operation) == event
                          : pipeOf(operation) == pipe;
    }
    // With no event, "SetFlag" may be short for the cross-core one.
    const bool isShort =
        event.empty() && isCrossCoreStep(operation) && operation.api.ends_with(api);
    if (operation.api != api && !isShort &&
        (operation.effect != effect || effect == Effect::Unknown)) {
      return false;
    }
    const std::string ownPipe = pipeOf(operation);
    return (event.empty() || !isFlagStep(operation) || eventOf(operation) == event) &&
           (pipe.empty() || effect != Effect::Barrier || ownPipe == pipe || ownPipe == "PIPE_ALL");
  }

  std::string spelling() const {
    const std::string& detail = event.empty() ? pipe : event;
    return api.empty() || detail.empty() ? api + detail : api + "<" + detail + ">";
  }
};

/// Queues, mutexes and the libraries order pipes with no flag that the kernel shows.
bool mayBeImplied(const DocumentedSync& sync, const graph::Claim& claim,
                  const std::vector<const graph::Entry*>& entries) {
  const bool crosses = sync.effect == Effect::CrossCoreSet || sync.effect == Effect::CrossCoreWait;
  const bool isLoose = sync.api.empty() && claim.form != graph::Form::Yaml;
  bool found = false;
  for (const graph::Entry* entry : entries) {
    graph::forEachDistinctOperation(
        entry->body, [&](const graph::Step&, const graph::Operation& operation, const auto&) {
          found = found || operation.certainty == graph::Certainty::Implied ||
                  (isLoose && (operation.effect == Effect::EnQue || operation.api == "Lock")) ||
                  (crosses && operation.dialect == catalog::Dialect::MatmulApi) ||
                  (isFlagStep(operation) && !sync.event.empty() && eventOf(operation).empty());
        });
  }
  return found && sync.effect != Effect::SyncAll;
}

const graph::Step* findSync(const DocumentedSync& sync, const graph::Claim& claim,
                            const std::vector<const graph::Entry*>& entries) {
  const graph::Step* first = nullptr;
  for (const graph::Entry* entry : entries) {
    const auto isSync = [&](const graph::Operation& operation) { return sync.isMadeBy(operation); };
    for (const Site& site : sitesOf(*entry, isSync)) {
      const std::vector<graph::Operand>& operands = site.operation->operands;
      if (!claim.value.asInteger() || (!operands.empty() && operands.back().value == claim.value)) {
        return site.step;
      }
      first = first == nullptr ? site.step : first;
    }
  }
  return first;
}

}  // namespace

bool isInsertedByCompiler(const graph::KernelGraph& code, Effect effect, const std::string& pipe) {
  return code.autoSync && effect == Effect::Barrier && pipe == "PIPE_V";
}

void answerSyncClaim(Context& context, const graph::Claim& claim) {
  const DocumentedSync sync(claim);
  const std::vector<const graph::Entry*> entries = context.entries(claim.scope);
  if (const graph::Step* found = findSync(sync, claim, entries)) {
    if (!claim.negated) {
      return context.confirm(claim, found->range);
    }
    if (!work::scopeIsClear(context, claim)) {
      return;
    }
    return context.report(
        {.message = "excluded", .claim = &claim, .actual = sync.spelling(), .code = found->range});
  }
  if (!work::provesAbsence(context, claim, entries, sync.api.empty() ? "SetFlag" : sync.api)) {
    return;
  }
  if (claim.negated) {
    return context.confirm(claim, entries.front()->range);
  }
  if (claim.alternative) {
    return context.dismiss(claim);
  }
  if (isInsertedByCompiler(context.code(), sync.effect, sync.pipe)) {
    return context.cannotVerify(claim,
                                {"the compiler inserts this barrier", "该同步由编译器自动插入"});
  }
  if (mayBeImplied(sync, claim, entries)) {
    return context.cannotVerify(claim, {"a queue or a library may do this", "可能由队列或库完成"});
  }
  context.report({.message = "missing",
                  .kind = result::FindingKind::Missing,
                  .claim = &claim,
                  .subject = sync.event.empty() ? claim.subject : sync.event,
                  .expected = sync.spelling(),
                  .code = entries.front()->range});
}

}  // namespace ascdrift::diff::protocol
