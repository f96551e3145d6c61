#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/protocol/flags.h"
#include "diff/protocol/races.h"
#include "diff/protocol/sites.h"
#include "diff/protocol/sync_claims.h"

namespace ascdrift::diff::sync_pairing {
namespace {

using graph::Entry;
using protocol::Fault;
using protocol::Site;

/// A helper of no more steps only wraps a flag, and its caller chose the event.
constexpr std::size_t kMostStepsOfAWrapper = 4;

/// The ids that the term may be, through any choices.
void addIds(const expr::Term& term, std::vector<expr::Term>& ids) {
  if (term.op() == expr::Op::Ite) {
    addIds(term.operands()[1], ids);
    addIds(term.operands()[2], ids);
  } else {
    ids.push_back(term);
  }
}

std::vector<expr::Term> idsOf(const graph::Operation& operation) {
  std::vector<expr::Term> ids;
  addIds(operation.operands.empty() ? expr::Term() : operation.operands.back().value, ids);
  return ids;
}

class FlagAudit {
 public:
  FlagAudit(Context& context, const Entry& entry)
      : context_(context), entry_(entry), sites_(protocol::sitesOf(entry, protocol::isFlagStep)) {}

  void checkIds() {
    const auto usesIds = [](const graph::Operation& operation) {
      return protocol::isFlagStep(operation) || operation.effect == catalog::Effect::FetchEvent;
    };
    // All fetches for one event give one id; the latest is the one that the author meant.
    std::map<std::string, Site> fetches;
    for (const Site& site : protocol::sitesOf(entry_, usesIds)) {
      const std::string event = protocol::eventOf(*site.operation);
      if (!protocol::isFlagStep(*site.operation)) {
        fetches[event] = site;
        continue;
      }
      for (const expr::Term& id : idsOf(*site.operation)) {
        if (event.empty() || !id.isSymbol(expr::SymbolKind::Event)) {
          continue;
        }
        const graph::Event& source = entry_.events.at(parseInteger(id.name()).value_or(0));
        if (!source.hardEvent.empty() && source.hardEvent != event) {
          reportForeignId(site, source, fetches[source.hardEvent]);
        }
      }
    }
  }

  void checkPairs() {
    const bool allKnown = std::none_of(sites_.begin(), sites_.end(), [](const Site& site) {
      return protocol::eventOf(*site.operation).empty();
    });
    if (sites_.empty() || !allKnown ||
        protocol::mayHide(context_, entry_, {"SetFlag", "WaitFlag"})) {
      return;
    }
    if (graph::firstUnread(entry_.body) == nullptr) {
      checkLoneEvents();
    }
    for (Fault& fault :
         protocol::provenFaults(context_, entry_, protocol::flagProtocol(entry_, reported_))) {
      // The event is awaited elsewhere, so most often only the drain after a loop is missing.
      if (fault.atEnd && !fault.decision) {
        fault.message = "left-set";
      }
      report(fault);
    }
  }

 private:
  /// An id that serves its own event too, where no id of the right event is at hand, is shared on
  /// purpose.
  bool isBorrowed(const Site& site, const graph::Event& source, const Site& fetch) const {
    const std::string event = protocol::eventOf(*site.operation);
    const auto servesItsOwn = [&](const Site& other) {
      return (other.call == site.call || site.call != fetch.call) &&
             protocol::eventOf(*other.operation) == source.hardEvent &&
             idsOf(*other.operation) == idsOf(*site.operation);
    };
    const std::vector<Site> sources =
        protocol::sitesOf(entry_, [&](const graph::Operation& operation) {
          return (operation.effect == catalog::Effect::FetchEvent ||
                  operation.effect == catalog::Effect::AllocEvent) &&
                 protocol::eventOf(operation) == event;
        });
    const auto isAtHand = [&](const Site& other) {
      return other.call == site.call || other.operation->effect == catalog::Effect::AllocEvent;
    };
    return std::any_of(sites_.begin(), sites_.end(), servesItsOwn) &&
           std::none_of(sources.begin(), sources.end(), isAtHand);
  }

  void reportForeignId(const Site& site, const graph::Event& source, const Site& fetch) {
    const std::string event = protocol::eventOf(*site.operation);
    const bool isWrapped =
        site.call != nullptr && site.call == fetch.call &&
        std::get<graph::Helper>(site.call->node).body->size() <= kMostStepsOfAWrapper;
    reported_.insert({event, source.hardEvent});
    context_.report({.message = isBorrowed(site, source, fetch) ? "borrowed-id" : "foreign-id",
                     .kind = result::FindingKind::Hazard,
                     .subject = event,
                     .anchor = protocol::holderOf(sites_, *site.step) + " " + event,
                     .expected = event,
                     .actual = source.hardEvent,
                     .code = isWrapped ? site.call->range : site.step->range,
                     .related = {fetch.step != nullptr ? fetch.step->range : source.range},
                     .cause = protocol::holderOf(sites_, *site.step) + " " + source.hardEvent});
  }

  /// An event that is only ever set, or only ever awaited, is so on every path.
  void checkLoneEvents() {
    std::map<std::string, std::map<bool, const graph::Step*>> firstBySide;
    for (const Site& site : sites_) {
      firstBySide[protocol::eventOf(*site.operation)].emplace(protocol::isSet(*site.operation),
                                                              site.step);
    }
    for (const auto& [event, sides] : firstBySide) {
      if (sides.size() == 1 && reported_.insert(event).second) {
        report({.resource = event,
                .message = sides.begin()->first ? "set-without-wait" : "wait-without-set",
                .step = sides.begin()->second});
      }
    }
  }

  void report(const Fault& fault) {
    Drift drift = protocol::hazardOf(fault, fault.resource);
    drift.anchor = protocol::holderOf(sites_, *fault.step) + " " + fault.resource;
    context_.report(std::move(drift));
  }

  Context& context_;
  const Entry& entry_;
  std::vector<Site> sites_;
  std::set<std::string> reported_;
};

void checkRaces(Context& context, const Entry& entry) {
  const std::vector<protocol::Race> races =
      entry.complete ? protocol::racesOf(entry) : std::vector<protocol::Race>();
  if (races.empty()) {
    return;
  }
  const std::vector<Site> sites = protocol::sitesOf(entry, [](const auto&) { return true; });
  for (const protocol::Race& race : races) {
    const std::string holder = protocol::holderOf(sites, *race.read);
    context.report({.message = "unordered",
                    .kind = result::FindingKind::Hazard,
                    .subject = race.event,
                    .anchor = holder + " " + race.event,
                    .actual = "unordered",
                    .code = race.read->range,
                    .related = {race.write->range},
                    .arguments = {{"tensor", entry.tensors[race.tensor].name},
                                  {"writer", std::get<graph::Operation>(race.write->node).api},
                                  {"reader", std::get<graph::Operation>(race.read->node).api}}});
  }
}

bool testsMoreThanTheCore(const graph::Guard& guard) {
  return std::ranges::any_of(expr::symbolsOf(guard.branch->condition),
                             [](const expr::Term& symbol) {
                               return !symbol.isSymbol(expr::SymbolKind::Core) &&
                                      !symbol.isSymbol(expr::SymbolKind::Counter);
                             });
}

bool picksOutLaterCores(const graph::Guard& guard) {
  const expr::Term test =
      guard.holds ? guard.branch->condition : expr::negation(guard.branch->condition);
  return (test.op() == expr::Op::Lt || test.op() == expr::Op::Le) &&
         test.operands()[1].mentions(expr::SymbolKind::Core) &&
         !test.operands()[0].mentions(expr::SymbolKind::Core);
}

/// Sampled paths may miss an answer, so only the lack of any in the whole entry is proof. And the
/// host may never send what a guarded set needs, while a ring's first turns skip their waits.
bool isSurelyUnanswered(const Entry& entry, const Fault& fault) {
  const auto& own = std::get<graph::Operation>(fault.step->node);
  const auto flag = parseInteger(fault.resource);
  const auto isTheFlag = [&](const expr::Term& id) { return flag && id.asInteger() == flag; };
  bool isDoubtful = false;
  graph::forEachDistinctOperation(
      entry.body, [&](const graph::Step& step, const graph::Operation& operation,
                      const graph::Surroundings& around) {
        if (isDoubtful || operation.certainty == graph::Certainty::Implied ||
            !protocol::isCrossCoreStep(operation)) {
          return;
        }
        if (&step == fault.step) {
          isDoubtful = protocol::isSet(own) &&
                       (fault.decision || std::ranges::any_of(around.guards, testsMoreThanTheCore));
        } else {
          isDoubtful = protocol::isSet(operation) != protocol::isSet(own) &&
                       std::ranges::none_of(around.guards, picksOutLaterCores) &&
                       std::ranges::any_of(idsOf(operation), isTheFlag);
        }
      });
  return !isDoubtful;
}

void checkCrossCore(Context& context, const Entry& entry) {
  const std::vector<Site> sites = protocol::sitesOf(entry, protocol::isCrossCoreStep);
  const auto isIntrinsic = [](const graph::Operation& operation) {
    return operation.api == "ffts_cross_core_sync" || operation.api == "wait_flag_dev" ||
           operation.api.ends_with("_intra_block");
  };
  if (sites.empty() || graph::firstUnread(entry.body) != nullptr ||
      !protocol::sitesOf(entry, isIntrinsic).empty() ||
      protocol::mayHide(context, entry, {"CrossCoreSetFlag", "CrossCoreWaitFlag"})) {
    return;
  }
  const auto report = [&](Fault fault) {
    if (!isSurelyUnanswered(entry, fault)) {
      fault.message = "cross-core-count";
    }
    Drift drift = protocol::hazardOf(fault, std::get<graph::Operation>(fault.step->node).api);
    drift.anchor = protocol::holderOf(sites, *fault.step) + " flag " + fault.resource;
    drift.arguments["flag"] = fault.resource;
    drift.cause = fault.message;
    context.report(std::move(drift));
  };
  const bool sets = protocol::isSet(*sites.front().operation);
  const auto isAlike = [&](const Site& site) { return protocol::isSet(*site.operation) == sets; };
  if (std::all_of(sites.begin(), sites.end(), isAlike)) {
    return report({.resource = expr::toString(idsOf(*sites.front().operation).front()),
                   .message = sets ? "cross-core-set" : "cross-core-wait",
                   .step = sites.front().step});
  }
  for (const Fault& fault : protocol::provenFaults(context, entry, protocol::crossCoreProtocol())) {
    report(fault);
  }
}

}  // namespace

void check(Context& context) {
  for (const Entry* entry : context.entries()) {
    FlagAudit flags(context, *entry);
    flags.checkIds();
    flags.checkPairs();
    checkCrossCore(context, *entry);
    checkRaces(context, *entry);
  }
  for (const Entry& function : context.code().unreached) {
    FlagAudit(context, function).checkIds();
  }
  for (const graph::Claim* claim : context.claims("sync-pairing")) {
    protocol::answerSyncClaim(context, *claim);
  }
}

}  // namespace ascdrift::diff::sync_pairing
