#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/names.h"
#include "diff/routes/dead_ends.h"
#include "diff/routes/extra_copies.h"
#include "diff/routes/hoisted.h"
#include "diff/routes/misdirected.h"
#include "diff/routes/traffic.h"
#include "diff/work/named.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::data_flow {
namespace {

using graph::Claim;
using graph::Move;
using graph::Tier;
using routes::joins;
using routes::routeText;
using routes::stationOf;

bool isCubeTier(Tier tier) {
  return stationOf(tier) == Tier::L1 || stationOf(tier) == Tier::L0A || tier == Tier::L0C;
}

/// Whether any chip has this way. Arrows that are read as another were about something else.
bool isPossible(const Move& hop) {
  const Tier to = stationOf(hop.to);
  switch (stationOf(hop.from)) {
    case Tier::GM:
      return to == Tier::UB || to == Tier::L1;
    case Tier::UB:
      return to == Tier::UB || to == Tier::GM || to == Tier::L1;
    case Tier::L1:
      return to == Tier::L0A;
    case Tier::L0A:
      return to == Tier::L0C;
    default:
      return to == Tier::GM || to == Tier::UB || to == Tier::L1;
  }
}

/// Whether the named API is a copy that could make this hop.
bool namesItsCopy(const Move& hop) {
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(hop.api);
  return std::any_of(apis.begin(), apis.end(), [&](const catalog::Api* api) {
    return api->effect == catalog::Effect::Copy && api->dialect != catalog::Dialect::Register &&
           (api->pipe != "FIX" || hop.from == Tier::L0C);
  });
}

/// Documents say "DataCopy" for any copy of that family.
bool isOfFamily(const std::string& documented, const std::string& coded, const Claim& claim) {
  // Fixpipe is also the unit, which the tensor API's `Copy` and the C API's copies drive.
  const bool namesTheUnit = documented == "Fixpipe" && !hasSubstring(claim.quote, "`Fixpipe") &&
                            claim.form == graph::Form::Prose &&
                            (coded == "Copy" || coded.starts_with("asc_copy_l0c"));
  return documented == coded || namesTheUnit ||
         (claim.form != graph::Form::Yaml && coded.starts_with(documented));
}

/// One documented path against the entries that it speaks of.
class PathCheck {
 public:
  PathCheck(Context& context, routes::Traffic& traffic, const Claim& claim)
      : context_(context), claim_(claim), entries_(context.entries(claim.scope)) {
    for (const graph::Entry* entry : entries_) {
      const routes::EntryTraffic& own = traffic.of(*entry);
      for (const Move& move : own.moves) {
        moves_.push_back(&move);
      }
      product_ = product_ != nullptr ? product_ : own.libraryProduct;
      untraced_ = untraced_ != nullptr ? untraced_ : own.untraced;
    }
    tensor_ = tensorInGm(claim.subject);
  }

  /// "The result is written to GM" names one end of a copy.
  void checkArrival(Tier tier) {
    const auto arrives = [&](const Move* move) {
      return routes::isCopy(*move) && move->from != move->to &&
             stationOf(move->to) == stationOf(tier);
    };
    if (const auto move = std::find_if(moves_.begin(), moves_.end(), arrives);
        move != moves_.end()) {
      context_.confirm(claim_, (*move)->range);
    }
  }

  void check(const std::vector<Move>& hops) {
    if (claim_.negated) {
      return checkAbsent(hops);
    }
    for (const Move& hop : hops) {
      checkHop(hop);
    }
    if (work::saysAnyOf(claim_.quote, work::vocabulary().repeatWords)) {
      context_.cannotVerify(
          claim_, {"how often the data is copied is not counted", "未统计数据被搬运的次数"});
    }
  }

 private:
  /// The code's name for it; empty if the subject is no tensor in GM.
  std::string tensorInGm(const std::string& subject) const {
    std::vector<std::string> names;
    for (const Move* move : moves_) {
      if (move->from == Tier::GM) {
        names.insert(names.end(), move->origins.begin(), move->origins.end());
      }
      if (move->to == Tier::GM) {
        names.insert(names.end(), move->destinations.begin(), move->destinations.end());
      }
    }
    sortUnique(names);
    const std::optional<std::size_t> index = findName(subject, names);
    return index ? names[*index] : std::string();
  }

  /// Those that carry the claim's tensor, if any does; a path often names just one of its ends.
  std::vector<const Move*> movesBetween(Tier from, Tier to) const {
    std::vector<const Move*> all;
    std::vector<const Move*> own;
    for (const Move* move : moves_) {
      if (!joins(*move, from, to)) {
        continue;
      }
      all.push_back(move);
      if (contains(move->origins, tensor_) || contains(move->destinations, tensor_)) {
        own.push_back(move);
      }
    }
    return own.empty() ? all : own;
  }

  /// The first move of a route that passes only through tiers that the hardware forces on it.
  const Move* throughCube(Tier from, Tier to, int stopsLeft = 3) const {
    for (const Tier stop : {Tier::L1, Tier::L0A, Tier::L0C}) {
      const std::vector<const Move*> first = movesBetween(from, stop);
      if (!first.empty() && stop != stationOf(from) && stopsLeft > 0 &&
          (!movesBetween(stop, to).empty() || throughCube(stop, to, stopsLeft - 1) != nullptr)) {
        return first.front();
      }
    }
    return nullptr;
  }

  void checkHop(const Move& hop) {
    const std::vector<const Move*> found = movesBetween(hop.from, hop.to);
    const auto isDocumented = [&](const Move* move) {
      return hop.api.empty() || isOfFamily(hop.api, move->api, claim_);
    };
    if (const auto match = std::find_if(found.begin(), found.end(), isDocumented);
        match != found.end()) {
      const work::Use* other =
          tensor_.empty() && (hop.from == Tier::GM || hop.to == Tier::GM)
              ? routes::unlikeSiblingOf(context_, entries_, hop.api,
                                        hop.from == Tier::GM ? work::isLoad : work::isStore)
              : nullptr;
      if (other != nullptr && !isExcused(hop)) {
        return report("other-api", hop, other->api(), other->place());
      }
      return checkTensor(hop, **match);
    }
    if (product_ != nullptr && (isCubeTier(hop.from) || isCubeTier(hop.to))) {
      return context_.confirm(claim_, product_->range);
    }
    if (const Move* first = found.empty() ? throughCube(hop.from, hop.to) : nullptr;
        first != nullptr && (isCubeTier(hop.from) || isCubeTier(hop.to))) {
      return context_.confirm(claim_, first->range);
    }
    if (found.empty() && hop.api.empty() &&
        (throughCube(hop.from, hop.to) != nullptr || isDrawnWithAStop(hop))) {
      return context_.cannotVerify(
          claim_, {"the arrow may stand for a longer path", "该箭头可能代表更长的路径"});
    }
    if (!isPossible(hop)) {
      return context_.cannotVerify(claim_,
                                   bilingual("no chip copies {} directly", "硬件不支持直接 {} 搬运",
                                             routeText(hop.from, hop.to)));
    }
    // Work on the way need not be one call; whether its API is used is another rule's question.
    const bool isWork = !hop.api.empty() && !namesItsCopy(hop);
    if (isWork && hop.from != hop.to && !found.empty()) {
      return context_.confirm(claim_, found.front()->range);
    }
    // Where one `Copy` serves every route, "Fixpipe" is the unit that it runs on.
    if (hop.api == "Fixpipe" && !found.empty() && found.front()->api == "Copy" &&
        claim_.form != graph::Form::Yaml) {
      return context_.confirm(claim_, found.front()->range);
    }
    if (isWork && hop.from == hop.to) {
      return context_.cannotVerify(
          claim_, bilingual("no call of `{}` lies on the path", "路径上没有 `{}` 调用", hop.api));
    }
    const bool namesACopy = !hop.api.empty() || hasSubstring(claim_.quote, "DataCopy");
    if (const graph::Step* access = namesACopy ? nullptr : directAccess(hop)) {
      return context_.confirm(claim_, access->range);
    }
    if (!namesACopy && work::firstUse(context_, entries_, work::isSimtWork) != nullptr) {
      return context_.cannotVerify(claim_, {"SIMT code moves data through pointers, with no copy",
                                            "SIMT 代码通过指针访问数据，没有搬运指令"});
    }
    if (!isExcused(hop)) {
      reportHop(hop, found);
    }
  }

  /// Whether the documents, for the same kernel, also show a stop between these tiers.
  bool isDrawnWithAStop(const Move& hop) const {
    for (const Claim& other : context_.spec().claims) {
      const auto* path = std::get_if<std::vector<graph::Hop>>(&other.detail);
      for (std::size_t end = 2; path != nullptr && end < path->size(); ++end) {
        if ((*path)[end - 2].tier == hop.from && (*path)[end].tier == hop.to &&
            other.scope.variants == claim_.scope.variants) {
          return true;
        }
      }
    }
    return false;
  }

  /// Scalar and SIMT code reach GM with no copy.
  const graph::Step* directAccess(const Move& hop) const {
    const bool loads = hop.from == Tier::GM && hop.to == Tier::UB;
    if (!loads && (hop.from != Tier::UB || hop.to != Tier::GM)) {
      return nullptr;
    }
    const work::Use* use = work::firstUse(context_, entries_, [&](const work::Use& one) {
      const graph::Operation& operation = *one.operation;
      return operation.effect ==
                 (loads ? catalog::Effect::ScalarRead : catalog::Effect::ScalarWrite) &&
             !operation.operands.empty() &&
             graph::tierOf(*one.entry, operation.operands.front()) == Tier::GM;
    });
    return use != nullptr ? use->step : nullptr;
  }

  /// Other tensors take the hop, and a loop reads or writes the claim's own in GM, one element at a
  /// time. A design that names such access means it.
  const work::Use* accessInPlaceOfCopy(bool loads) const {
    if (!tensor_.empty() ||
        work::isMentioned(context_, {"api-mapping"}, loads ? "GetValue" : "SetValue")) {
      return nullptr;
    }
    for (const work::NamedMemory& memory : work::memoryNamed(entries_, claim_.subject)) {
      const work::Use* access = work::firstUse(context_, {memory.entry}, [&](const work::Use& use) {
        const auto operands = loads ? graph::reads(*use.operation) : graph::writes(*use.operation);
        return work::isScalarAccess(use) && !use.loops.empty() && !operands.empty() &&
               graph::tierOf(*use.entry, *operands[0]) == Tier::GM &&
               work::holds(memory, *operands[0]);
      });
      if (access != nullptr) {
        return access;
      }
    }
    return nullptr;
  }

  /// The claim names an argument of the kernel, for which it makes a tensor that no call uses.
  bool isOfAnIdleArgument() const {
    const std::vector<work::NamedMemory> named = work::memoryNamed(entries_, claim_.subject);
    const auto isIdle = [&](const work::NamedMemory& memory) {
      const auto isTheArgument = [&](graph::BufferId id) {
        return sameName(memory.entry->buffers[id].parameter, claim_.subject);
      };
      const auto usesIt = [&](const work::Use& use) {
        return use.operation->effect != catalog::Effect::View &&
               std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
                 return std::ranges::any_of(graph::buffersOf(*use.entry, operand), isTheArgument);
               });
      };
      const auto isBound = [&](graph::TensorId id) {
        return std::ranges::any_of(memory.entry->tensors[id].buffers, isTheArgument);
      };
      return std::ranges::any_of(memory.tensors, isBound) &&
             work::firstUse(context_, {memory.entry}, usesIt) == nullptr;
    };
    // An address that was not traced to an argument may be this one's.
    const auto isAdrift = [](const work::Use& use) {
      return std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
        return graph::tierOf(*use.entry, operand) == Tier::GM &&
               graph::buffersOf(*use.entry, operand).empty();
      });
    };
    return tensor_.empty() && !named.empty() && std::ranges::all_of(named, isIdle) &&
           work::firstUse(context_, entries_, isAdrift) == nullptr;
  }

  /// A tensor that the path starts from, or ends in, must itself take the hop at that end.
  void checkTensor(const Move& hop, const Move& match) {
    const bool loads = hop.from == Tier::GM;
    if (const work::Use* access =
            (loads || hop.to == Tier::GM) ? accessInPlaceOfCopy(loads) : nullptr) {
      return isExcused(hop) ? void() : report("uncopied", hop, access->api(), access->place());
    }
    if ((loads || hop.to == Tier::GM) && isOfAnIdleArgument()) {
      return isExcused(hop) ? void() : report("idle-tensor", hop, "", entries_.front()->range);
    }
    const auto takesAnother = [&](const Move* move) {
      return routes::isCopy(*move) && (loads ? move->from : move->to) == Tier::GM &&
             (loads ? move->origins : move->destinations) == std::vector{tensor_};
    };
    const auto other = std::find_if(moves_.begin(), moves_.end(), takesAnother);
    const bool carries = contains(match.origins, tensor_) || contains(match.destinations, tensor_);
    if (carries || (!loads && hop.to != Tier::GM) || other == moves_.end()) {
      return context_.confirm(claim_, match.range);
    }
    if (!isExcused(hop)) {
      report("other-tier", hop, routeText((*other)->from, (*other)->to), (*other)->range);
    }
  }

  /// Says why, if the hop cannot be called absent.
  bool isExcused(const Move& hop) {
    if (!work::provesAbsence(context_, claim_, entries_, hop.api.empty() ? "DataCopy" : hop.api)) {
      return true;
    }
    if (untraced_ != nullptr) {
      context_.cannotVerify(
          claim_, bilingual("the data at {}:{} could not be traced", "无法追踪 {}:{} 处的数据",
                            untraced_->range.file.str(), untraced_->range.line));
    }
    return untraced_ != nullptr;
  }

  void reportHop(const Move& hop, const std::vector<const Move*>& found) {
    const auto copy = std::find_if(found.begin(), found.end(), [&](const Move* move) {
      return routes::isCopy(*move) || hop.from != hop.to;
    });
    if (copy != found.end()) {
      return report("other-api", hop, (*copy)->api, (*copy)->range);
    }
    for (const Tier stop : {Tier::GM, Tier::UB}) {
      const std::vector<const Move*> out = movesBetween(hop.from, stop);
      if (stop != hop.from && stop != hop.to && hop.from != hop.to && !out.empty() &&
          !movesBetween(stop, hop.to).empty()) {
        const std::string route =
            fmt::format("{}→{}", routeText(hop.from, stop), catalog::nameOf(hop.to));
        return report("detour", hop, route, out.front()->range);
      }
    }
    report(hop.api.empty() ? "missing-hop" : "missing-copy", hop, "", entries_.front()->range);
  }

  void report(const std::string& message, const Move& hop, const std::string& actual,
              const SourceRange& code) {
    const std::string route = routeText(hop.from, hop.to);
    const bool cubeIsGone = std::none_of(moves_.begin(), moves_.end(),
                                         [](const Move* move) { return isCubeTier(move->to); });
    context_.report(
        {.message = message,
         .kind = actual.empty() ? result::FindingKind::Missing : result::FindingKind::Contradicted,
         .claim = &claim_,
         .anchor = tensor_ + " " + route,
         .expected = message == "other-api" ? hop.api : route,
         .actual = actual,
         .code = code,
         .related = {hop.range},
         .arguments = {{"route", route}, {"api", hop.api}},
         .cause = cubeIsGone && (isCubeTier(hop.from) || isCubeTier(hop.to)) ? "cube-gone" : ""});
  }

  /// "No copy from GM to UB" is mostly said of one tensor, so only a path's own can refute it.
  void checkAbsent(const std::vector<Move>& hops) {
    const auto isAbsent = [&](const Move& hop) { return movesBetween(hop.from, hop.to).empty(); };
    if (const auto absent = std::find_if(hops.begin(), hops.end(), isAbsent);
        absent != hops.end()) {
      if (!isExcused(*absent)) {
        context_.confirm(claim_, entries_.front()->range);
      }
    } else {
      context_.cannotVerify(claim_,
                            {"some data does go this way, but maybe not the data that is meant",
                             "确有数据经过该路径，但未必是所指的数据"});
    }
  }

  Context& context_;
  const Claim& claim_;
  std::vector<const graph::Entry*> entries_;
  std::vector<const Move*> moves_;
  const graph::Step* product_ = nullptr;
  const graph::Step* untraced_ = nullptr;
  std::string tensor_;
};

/// Gives the report each hop once, marked as designed, as coded or as both.
void addPicture(Context& context, routes::Traffic& traffic) {
  std::map<std::tuple<Tier, Tier, std::string>, result::FlowHop> hops;
  for (const graph::Entry* entry : context.entries()) {
    for (const Move& move : traffic.of(*entry).moves) {
      if (!routes::isCopy(move) && move.operation->effect != catalog::Effect::Matmul) {
        continue;
      }
      const std::vector<std::string>& names =
          move.to == Tier::GM ? move.destinations : move.origins;
      hops.try_emplace({move.from, move.to, move.api},
                       result::FlowHop{move.from, move.to, move.api,
                                       names.size() == 1 ? names.front() : "", false, true});
    }
  }
  for (const Move& move : graph::traceMoves(graph::networkOf(context.spec()))) {
    if (move.operation != nullptr || move.from == move.to) {
      continue;
    }
    bool isCoded = false;
    for (auto& [key, hop] : hops) {
      if (hop.coded && joins(move, hop.from, hop.to) && hop.api.starts_with(move.api)) {
        hop.designed = isCoded = true;
      }
    }
    if (!isCoded) {
      hops.try_emplace({move.from, move.to, move.api},
                       result::FlowHop{move.from, move.to, move.api, "", true, false});
    }
  }
  for (auto& [key, hop] : hops) {
    context.addFlowHop(std::move(hop));
  }
}

}  // namespace

void check(Context& context) {
  routes::Traffic traffic;
  const std::vector<const Claim*> claims = context.claims("data-flow");
  for (const Claim* claim : claims) {
    const auto* path = std::get_if<std::vector<graph::Hop>>(&claim->detail);
    if (std::holds_alternative<graph::Reference>(claim->detail)) {
      routes::checkLoadedOnce(context, *claim);
    } else if (path != nullptr && path->size() == 1) {
      PathCheck(context, traffic, *claim).checkArrival(path->front().tier);
    } else if (path != nullptr) {
      PathCheck(context, traffic, *claim)
          .check(graph::traceMoves(graph::networkOf(*path, claim->subject)));
    }
  }
  routes::reportExtraCopies(context, traffic);
  routes::reportDeadEnds(context);
  routes::reportMisdirectedStores(context);
  if (!claims.empty()) {
    addPicture(context, traffic);
  }
}

}  // namespace ascdrift::diff::data_flow
