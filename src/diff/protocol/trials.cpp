#include "diff/protocol/trials.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/encoding.h"
#include "diff/protocol/flags.h"
#include "diff/protocol/unsent.h"

namespace ascdrift::diff::protocol {
namespace {

using graph::Decision;

constexpr std::uint32_t kFirstRounds = 32;
/// Once a fault has shown, more rounds look for a path that clears it.
constexpr std::uint32_t kMostRounds = 320;
constexpr std::size_t kLeastWitnesses = 4;
constexpr std::size_t kLeastWitnessesOfAnArm = 10;
/// Shared by an operator's entries, so that hundreds of them stay quick.
constexpr std::size_t kWorkOfAnOperator = 6'000'000;
constexpr std::size_t kMostWorkOfAnEntry = 1'000'000;
constexpr std::size_t kLongestCondition = 80;

struct Round {
  std::vector<Fault> faults;
  std::unordered_set<const graph::Step*> visited;
  std::set<Decision> decisions;
  std::set<std::string> doubtedFamilies;
  bool complete = true;

  /// Whether it shows that the fault need not happen.
  bool clears(const Fault& fault) const {
    return (complete || !fault.atEnd) &&
           std::none_of(faults.begin(), faults.end(),
                        [&](const Fault& own) { return own.resource == fault.resource; });
  }
};

/// A doubt is harmless to a family all of whose visits it covers.
void addDoubtedFamilies(const graph::Path& path, const Protocol& protocol,
                        std::set<std::string>& doubted) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> firstAndLast;
  for (std::size_t index = 0; index < path.visits.size() && !path.doubts.empty(); ++index) {
    const graph::Operation& operation = *path.visits[index].operation;
    if (operation.effect != catalog::Effect::InitBuffer) {
      firstAndLast.try_emplace(protocol.familyOf(operation), index, index).first->second.second =
          index;
    }
  }
  for (const graph::Doubt& doubt : path.doubts) {
    for (const graph::Operation* operation : doubt.operations) {
      const std::string family = protocol.familyOf(*operation);
      const auto span = firstAndLast.find(family);
      // What one core does to a cross-core flag bears on the other core.
      const bool crosses = isCrossCoreStep(*operation);
      if (crosses || (span != firstAndLast.end() &&
                      (span->second.first < doubt.begin || span->second.second >= doubt.end))) {
        doubted.insert(family);
      }
    }
  }
}

Round playRound(const std::vector<graph::Path>& paths, const Protocol& protocol) {
  Round round{.faults = protocol.replay(paths)};
  for (const graph::Path& path : paths) {
    round.complete = round.complete && path.complete;
    round.decisions.insert(path.decisions.begin(), path.decisions.end());
    for (const graph::Visit& visit : path.visits) {
      round.visited.insert(visit.step);
      // Flags of unknown number cannot be counted, so the round clears nothing.
      round.complete = round.complete && (visit.flag || !isCrossCoreStep(*visit.operation));
    }
    if (!round.faults.empty()) {
      addDoubtedFamilies(path, protocol, round.doubtedFamilies);
    }
  }
  return round;
}

const graph::Branch& branchOf(const Decision& decision) {
  return std::get<graph::Branch>(decision.step->node);
}

/// Whether a tally that a loop keeps has reached a capacity. The sampled inputs are small, and
/// reach it where those that the host sends may not.
bool reachesACapacity(const graph::Entry& entry, const expr::Term& test) {
  if ((test.op() != expr::Op::Lt && test.op() != expr::Op::Le) ||
      !test.operands()[0].mentions(expr::SymbolKind::Field) ||
      !test.operands()[1].isSymbol(expr::SymbolKind::Counter)) {
    return false;
  }
  bool endsALoop = false;
  graph::forEachDistinctStep(entry.body, [&](const graph::Step& step, const auto&) {
    const auto* loop = std::get_if<graph::Loop>(&step.node);
    endsALoop = endsALoop || (loop != nullptr && loop->counter == test.operands()[1]);
  });
  return !endsALoop;
}

/// `size <= 0` guards against nonsense, where `size == 0` would be a case.
bool guardsAgainstNonsense(const expr::Term& test) {
  return (test.op() == expr::Op::Lt || test.op() == expr::Op::Le) &&
         test.operands()[0].isSymbol(expr::SymbolKind::Field) && test.operands()[1].isFalse();
}

/// Whether the arm is there to be taken. Not so the missing last arm of a chain of cases, nor the
/// way out for a core with no work.
bool isMeantToRun(const graph::KernelGraph& code, const graph::Entry& entry,
                  const Decision& decision, const std::set<Decision>& taken) {
  const graph::Branch& branch = branchOf(decision);
  const expr::Term test = decision.holds ? branch.condition : expr::negation(branch.condition);
  if (test.mentions(expr::SymbolKind::Core) || guardsAgainstNonsense(test) ||
      reachesACapacity(entry, test) || isRuledOutByHost(code, test)) {
    return false;
  }
  if (!(decision.holds ? branch.then : branch.otherwise).empty()) {
    return true;
  }
  return std::none_of(taken.begin(), taken.end(), [&](const Decision& outer) {
    const graph::Block& otherwise = branchOf(outer).otherwise;
    return otherwise.size() == 1 && &otherwise.front() == decision.step;
  });
}

/// A fault, with the rounds that show it beyond doubt.
struct Suspect {
  Fault fault;
  std::vector<const Round*> witnesses;
};

std::optional<Decision> armToBlame(const graph::KernelGraph& code, const graph::Entry& entry,
                                   const Suspect& suspect, const std::vector<Round>& rounds) {
  if (suspect.witnesses.size() < kLeastWitnessesOfAnArm) {
    return std::nullopt;
  }
  const std::set<Decision>& taken = suspect.witnesses.front()->decisions;
  std::optional<Decision> blamed;
  for (const Decision& decision : taken) {
    const auto took = [&](const Round* round) { return round->decisions.contains(decision); };
    const auto isCleared = [&](const Round& round) {
      return took(&round) && round.clears(suspect.fault);
    };
    if (std::all_of(suspect.witnesses.begin(), suspect.witnesses.end(), took) &&
        std::none_of(rounds.begin(), rounds.end(), isCleared)) {
      if (!isMeantToRun(code, entry, decision, taken)) {
        return std::nullopt;
      }
      if (!blamed || decision.step->range < blamed->step->range) {
        blamed = decision;
      }
    }
  }
  return blamed;
}

/// In the order in which they first showed.
std::vector<Suspect> suspectsOf(const std::vector<Round>& rounds, const Protocol& protocol) {
  std::vector<Suspect> suspects;
  std::map<std::tuple<std::string, std::string, const graph::Step*>, std::size_t> indices;
  for (const Round& round : rounds) {
    for (const Fault& fault : round.faults) {
      const auto& operation = std::get<graph::Operation>(fault.step->node);
      if (round.doubtedFamilies.contains(protocol.familyOf(operation))) {
        continue;
      }
      const auto [at, isNew] =
          indices.try_emplace({fault.resource, fault.message, fault.step}, suspects.size());
      if (isNew) {
        suspects.push_back({.fault = fault});
      }
      suspects[at->second].witnesses.push_back(&round);
    }
  }
  return suspects;
}

}  // namespace

std::vector<Fault> provenFaults(const Context& context, const graph::Entry& entry,
                                const Protocol& protocol) {
  const graph::PathWalker::Filter matters = [&](const graph::Operation& operation) {
    return !protocol.familyOf(operation).empty();
  };
  graph::PathWalker walker(entry, matters);
  const std::size_t budget =
      std::min(kMostWorkOfAnEntry, kWorkOfAnOperator / (context.code().entries.size() + 1));

  std::vector<Round> rounds;
  bool suspicious = false;
  while (walker.dependsOnInputs() &&
         (suspicious ? rounds.size() < kMostRounds && walker.work() < 4 * budget
                     : rounds.size() < kFirstRounds && walker.work() < budget)) {
    rounds.push_back(playRound(walker.walk(rounds.size()), protocol));
    suspicious = suspicious || !rounds.back().faults.empty();
  }

  std::vector<Fault> proven;
  std::set<std::string> resources;
  for (Suspect& suspect : suspectsOf(rounds, protocol)) {
    Fault& fault = suspect.fault;
    const bool isAvoidable = std::any_of(rounds.begin(), rounds.end(), [&](const Round& round) {
      return round.visited.contains(fault.step) && round.clears(fault);
    });
    if (isAvoidable) {
      fault.decision = armToBlame(context.code(), entry, suspect, rounds);
    }
    const bool isProven =
        isAvoidable ? fault.decision.has_value()
                    : !walker.dependsOnInputs() || suspect.witnesses.size() >= kLeastWitnesses;
    if (isProven && !resources.contains(fault.resource) &&
        !isNeverReached(context.code(), entry, *fault.step)) {
      resources.insert(fault.resource);
      proven.push_back(std::move(fault));
    }
  }
  return proven;
}

Drift hazardOf(const Fault& fault, const std::string& subject) {
  Drift drift{.message = fault.message,
              .kind = result::FindingKind::Hazard,
              .subject = subject,
              .actual = fault.message,
              .code = fault.step->range};
  if (fault.earlier != nullptr) {
    drift.related.push_back(fault.earlier->range);
  }
  drift.phrases["path"] = {};
  if (fault.decision) {
    const graph::Branch& branch = branchOf(*fault.decision);
    const expr::Term& test = branch.asWritten.hasUnknown() ? branch.condition : branch.asWritten;
    drift.phrases["path"] =
        bilingual(" where `{}`", "当 `{}` 时，",
                  shorten(expr::toString(fault.decision->holds ? test : expr::negation(test)),
                          kLongestCondition));
    drift.related.push_back(fault.decision->step->range);
  }
  return drift;
}

}  // namespace ascdrift::diff::protocol
