#include "diff/routes/extra_copies.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/excerpts/quotations.h"
#include "diff/maths/equations.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::routes {
namespace {

using graph::Claim;
using graph::Hop;
using Route = std::pair<Tier, Tier>;

const std::vector<Hop>* pathOf(const Claim& claim) {
  const auto* path = std::get_if<std::vector<Hop>>(&claim.detail);
  return claim.negated || path == nullptr || path->size() < 2 ? nullptr : path;
}

bool namesACopy(const std::string& api) {
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(api);
  return !apis.empty() && apis.front()->effect == catalog::Effect::Copy;
}

/// What all the documents together say of copies.
struct Designed {
  std::set<Route> copies;
  /// Data leaves the chip and comes back.
  bool revisitsGm = false;
  /// A load is stated, so that a store which is stated ends a whole path.
  bool statesALoad = false;

  explicit Designed(const graph::SpecGraph& spec) {
    for (const Claim& claim : spec.claims) {
      if (const std::vector<Hop>* path = pathOf(claim)) {
        add(*path);
        statesALoad = statesALoad || (!claim.tentative && path->front().tier == Tier::GM);
      }
    }
  }

  void add(const std::vector<Hop>& path) {
    for (std::size_t index = 1; index < path.size(); ++index) {
      const Route route{stationOf(path[index - 1].tier), stationOf(path[index].tier)};
      if (route.first != route.second || namesACopy(path[index].api)) {
        copies.insert(route);
      }
      revisitsGm = revisitsGm || (route.second == Tier::GM && index + 1 < path.size());
    }
  }
};

/// All of one tensor goes to another, as it is.
bool isPlainCopy(const graph::Operation& operation) {
  return std::all_of(
      operation.operands.begin(), operation.operands.end(), [](const graph::Operand& operand) {
        return operand.members.empty() && (operand.tensors.empty() || operand.value.isFalse());
      });
}

/// Whether the copy sets the target of a call that adds to its target, as Axpy does.
bool seedsASum(Context& context, const graph::Entry& entry, const Move& copy) {
  const graph::Operand& target = *graph::writes(*copy.operation).front();
  return work::firstUse(context, {&entry}, [&](const work::Use& use) {
           return std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
             return operand.role == catalog::ArgumentRole::ReadWrite &&
                    operand.tensors == target.tensors;
           });
         }) != nullptr;
}

/// A way round the cube's usual stations, which no sketch would leave out: L1 is skipped on the way
/// in, or visited on the way out.
bool leavesTheUsualWay(const Move& copy) {
  return joins(copy, Tier::GM, Tier::L0A) || joins(copy, Tier::L0C, Tier::L1) ||
         joins(copy, Tier::L1, Tier::GM);
}

/// Whether the entry of another dtype has a Cast where this one has the copy.
bool standsInForACast(const Move& copy, const std::vector<const graph::Entry*>& entries,
                      Traffic& traffic) {
  constexpr std::uint32_t kNearbyLines = 8;
  const auto isNear = [&](const Move& move) {
    return move.range.file == copy.range.file &&
           move.range.line + kNearbyLines >= copy.range.line &&
           move.range.line <= copy.range.line + kNearbyLines;
  };
  return std::any_of(entries.begin(), entries.end(), [&](const graph::Entry* entry) {
    const std::vector<Move>& moves = traffic.of(*entry).moves;
    const auto isCast = [&](const Move& move) {
      return move.operation->effect == catalog::Effect::Cast && isNear(move);
    };
    const auto isTheCopy = [&](const Move& move) { return move.range == copy.range; };
    return std::any_of(moves.begin(), moves.end(), isCast) &&
           std::none_of(moves.begin(), moves.end(), isTheCopy);
  });
}

void reportOffPath(Context& context, Traffic& traffic, const Claim& claim,
                   const Designed& designed) {
  const std::vector<Hop>& path = *pathOf(claim);
  const auto isOnPath = [&](Tier tier) {
    return std::any_of(path.begin(), path.end(),
                       [&](const Hop& hop) { return stationOf(hop.tier) == stationOf(tier); });
  };
  const auto skipsL1 = [&](const Move& move) {
    return joins(move, Tier::GM, Tier::L0A) && designed.copies.contains({Tier::L1, Tier::L0A});
  };
  const std::vector<const graph::Entry*> entries = context.entries(claim.scope);
  std::set<SourceRange> seen;
  for (const graph::Entry* entry : entries) {
    for (const Move& move : traffic.of(*entry).moves) {
      if (!isCopy(move) || move.operation->certainty == graph::Certainty::Implied ||
          !((isOnPath(move.from) && isOnPath(move.to)) || skipsL1(move)) ||
          designed.copies.contains({stationOf(move.from), stationOf(move.to)}) ||
          !seen.insert(move.range).second) {
        continue;
      }
      // A sketch may well leave out a copy that rearranges data, or that replaces a Cast.
      const bool isExtra =
          claim.form == graph::Form::Yaml || leavesTheUsualWay(move) ||
          (isPlainCopy(*move.operation) && !standsInForACast(move, entries, traffic) &&
           !seedsASum(context, *entry, move));
      if (!isExtra && claim.form > graph::Form::Table && path.front().tier != Tier::GM) {
        continue;
      }
      const work::Use* use = work::firstUse(
          context, {entry}, [&](const work::Use& one) { return one.operation == move.operation; });
      context.report(
          {.message = isExtra ? "extra-copy" : "other-copy",
           .kind = result::FindingKind::Undocumented,
           .subject = move.api,
           .anchor = isExtra && use != nullptr ? "copy in " + use->function : "other copy",
           .actual = routeText(move.from, move.to),
           .design = claim.range,
           .code = move.range,
           .cause = isExtra ? "extra-copy" : ""});
    }
  }
}

/// Whether the documents speak of a workspace, other than to say that there is none.
bool admitsAWorkspace(const graph::SpecGraph& spec) {
  const auto deniesIt = [](const Claim& claim) {
    return claim.rule == "memory-budget" && claim.subject == "GM" && claim.value.isFalse();
  };
  const auto namesIt = [](const graph::Document& document) {
    return std::any_of(document.names.begin(), document.names.end(), [](const std::string& word) {
      return hasSubstring(toLower(word), "workspace");
    });
  };
  return std::none_of(spec.claims.begin(), spec.claims.end(), deniesIt) &&
         std::any_of(spec.documents.begin(), spec.documents.end(), namesIt);
}

void reportRoundTrips(Context& context, const Claim& claim) {
  const bool hasWorkspace = admitsAWorkspace(context.spec());
  for (const graph::Entry* entry : context.entries(claim.scope)) {
    std::vector<RoundTrip> trips = roundTripsOf(*entry);
    if (const auto trip = hasWorkspace ? std::nullopt : tripThroughWorkspace(context, *entry)) {
      trips.push_back(*trip);
    }
    for (const RoundTrip& trip : trips) {
      const graph::Buffer& memory = *trip.memory;
      const std::string& name = memory.parameter.empty() ? memory.name : memory.parameter;
      if (hasWorkspace && hasSubstring(toLower(name), "workspace")) {
        continue;
      }
      context.report({.message = "round-trip",
                      .kind = result::FindingKind::Undocumented,
                      .subject = name,
                      .actual = "UB→GM→UB",
                      .design = claim.range,
                      .code = trip.load->range,
                      .related = {trip.store->range},
                      .cause = "extra-copy"});
    }
  }
}

}  // namespace

void reportExtraCopies(Context& context, Traffic& traffic) {
  const Designed designed(context.spec());
  for (const Claim* claim : context.claims("data-flow")) {
    const std::vector<Hop>* path = pathOf(*claim);
    const bool isWhole = path != nullptr && path->back().tier == Tier::GM && designed.statesALoad;
    if (isWhole && !claim->tentative && context.understands(claim->scope)) {
      reportOffPath(context, traffic, *claim, designed);
    }
  }
  if (designed.revisitsGm) {
    return;
  }
  // Only a document that says how the kernel works can be said to leave a round trip out.
  for (const char* rule :
       {"data-flow", "pseudocode", "storage-tier", "buffer-plan", "api-mapping"}) {
    for (const Claim* claim : context.claims(rule)) {
      if (!claim->tentative && !excerpts::isQuotation(*claim) && !maths::isEquation(*claim)) {
        return reportRoundTrips(context, *claim);
      }
    }
  }
}

}  // namespace ascdrift::diff::routes
