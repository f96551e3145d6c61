#include <algorithm>
#include <unordered_map>
#include <utility>

#include "ascdrift/graph/paths.h"
#include "graph/paths/inputs.h"
#include "graph/paths/outline.h"

namespace ascdrift::graph {
namespace {

using walking::Inputs;
using walking::Item;
using walking::Outline;
using walking::Part;
using walking::Value;

constexpr std::size_t kMostStepsOfAPath = 6'000;
/// Of a loop whose number of turns is not known beforehand.
constexpr std::int64_t kMostOpenTurns = 40;
constexpr std::uint32_t kMostWantedTurns = 4;

/// How a part was left.
enum class Outcome : std::uint8_t { FellThrough, Returned, Broke, Continued, Stopped };

Term coreSymbol(std::string_view name) { return expr::symbol(expr::SymbolKind::Core, name); }

/// A loop over all tiles but the last has no turn where there is one tile.
bool mayWellBeIdle(const Loop& loop, const std::optional<Value>& turns) {
  return turns && turns->number == 0 && loop.trips.op() == expr::Op::Sub &&
         loop.trips.operands()[1] == expr::integer(1);
}

class Run {
 public:
  Run(const Outline& outline, Inputs& inputs) : outline_(outline), inputs_(inputs) {}

  Path finish() {
    path_.complete = runScope(outline_.root(), function_) != Outcome::Stopped;
    return std::move(path_);
  }

  std::size_t steps() const { return steps_; }

 private:
  /// Runs a body that exits can leave, as the innermost of its kind.
  Outcome runScope(const Part& body, const Part*& innermost) {
    const Part* outer = std::exchange(innermost, &body);
    const Outcome outcome = runPart(body);
    innermost = outer;
    return outcome;
  }

  Outcome runPart(const Part& part) {
    for (const Item& item : part.items) {
      if (++steps_ > kMostStepsOfAPath) {
        return Outcome::Stopped;
      }
      if (const Outcome outcome = runItem(item); outcome != Outcome::FellThrough) {
        return outcome;
      }
    }
    return Outcome::FellThrough;
  }

  Outcome runItem(const Item& item) {
    const auto& node = item.step->node;
    if (const auto* operation = std::get_if<Operation>(&node)) {
      Visit visit{.step = item.step, .operation = operation};
      if (const Term* flag = walking::flagTermOf(*operation)) {
        if (const Value id = inputs_.evaluate(*flag); !id.guessed) {
          visit.flag = id.number;
        }
      }
      path_.visits.push_back(visit);
      return Outcome::FellThrough;
    }
    if (const auto* branch = std::get_if<Branch>(&node)) {
      return runBranch(item, *branch);
    }
    if (const auto* loop = std::get_if<Loop>(&node)) {
      return runLoop(*loop, *item.inner);
    }
    if (std::holds_alternative<Helper>(node)) {
      return runScope(*item.inner, function_) == Outcome::Stopped ? Outcome::Stopped
                                                                  : Outcome::FellThrough;
    }
    const auto* exit = std::get_if<Exit>(&node);
    switch (exit != nullptr ? exit->kind : ExitKind::Trap) {
      case ExitKind::Return:
        return Outcome::Returned;
      case ExitKind::Break:
        return Outcome::Broke;
      case ExitKind::Continue:
        return Outcome::Continued;
      default:
        return Outcome::Stopped;
    }
  }

  /// Of ten times, how often to aim for the first arm: most often, for the one that leads on.
  static std::uint32_t appealOfFirstArm(const Item& item) {
    const auto appeal = [](const Part& arm) { return arm.hasWork() ? 2 : arm.leaves() ? 0 : 1; };
    const int lead = appeal(*item.inner) - appeal(*item.otherwise);
    return lead == 0 ? 5 : lead > 0 ? 7 : 3;
  }

  Outcome runBranch(const Item& item, const Branch& branch) {
    Value test;
    if (branch.condition.asInteger()) {
      test = inputs_.evaluate(branch.condition);
    } else {
      const bool aim = inputs_.choose(10) < appealOfFirstArm(item);
      test = inputs_.steer(branch.condition,
                           [aim](std::int64_t value) { return (value != 0) == aim; });
    }
    const bool holds = test.number != 0;
    const std::size_t begin = path_.visits.size();
    const Outcome outcome = runPart(holds ? *item.inner : *item.otherwise);
    if (test.guessed) {
      doubtArm(*item.inner, begin);
      doubtArm(*item.otherwise, begin);
    } else {
      path_.decisions.insert({item.step, holds});
    }
    return outcome;
  }

  /// None if only the loop's own test can tell.
  std::optional<Value> turnsOf(const Loop& loop) {
    if (const auto fixed = loop.trips.asInteger()) {
      return Value{*fixed};
    }
    const std::int64_t aim =
        inputs_.isUniform() ? inputs_.uniformValue() : 1 + inputs_.choose(kMostWantedTurns);
    if (!loop.trips.isUnknown()) {
      return inputs_.steer(loop.trips, [aim](std::int64_t turns) {
        return turns >= aim && turns <= kMostWantedTurns;
      });
    }
    // A test of something outside the kernel's variables, such as a library's iterator.
    if (!loop.condition.isTrue() && !loop.condition.mentions(expr::SymbolKind::Counter)) {
      return Value{aim};
    }
    return std::nullopt;
  }

  /// Gives the loop's variables, all at once, their values for the next turn.
  void advance(const Loop& loop, Term Carried::* source) {
    std::vector<std::pair<const Term*, Value>> values;
    for (const Carried& variable : loop.carried) {
      if (outline_.needs(variable.symbol)) {
        values.emplace_back(&variable.symbol, inputs_.evaluate(variable.*source));
      }
    }
    for (const auto& [symbol, value] : values) {
      inputs_.bind(*symbol, value);
    }
  }

  Outcome runLoop(const Loop& loop, const Part& body) {
    const std::size_t begin = path_.visits.size();
    bool isDoubtful = false;
    const Outcome outcome = runTurns(loop, body, isDoubtful);
    if (isDoubtful) {
      doubt(body, begin, path_.visits.size());
    }
    return outcome;
  }

  Outcome runTurns(const Loop& loop, const Part& body, bool& isDoubtful) {
    const std::optional<Value> turns = turnsOf(loop);
    advance(loop, &Carried::first);
    for (std::int64_t turn = 0;; ++turn) {
      const Value goesOn =
          turns ? Value{turn < turns->number ? 1 : 0, turns->guessed}
                : inputs_.steer(loop.condition, [](std::int64_t value) { return value != 0; });
      isDoubtful = isDoubtful || goesOn.guessed ||
                   (turn == 0 && goesOn.number == 0 && !mayWellBeIdle(loop, turns));
      if (goesOn.number == 0) {
        return Outcome::FellThrough;
      }
      if (!turns && turn == kMostOpenTurns) {
        return Outcome::Stopped;
      }

      const Outcome outcome = runScope(body, loop_);
      if (outcome == Outcome::Broke) {
        return Outcome::FellThrough;
      }
      if (outcome == Outcome::Returned || outcome == Outcome::Stopped) {
        return outcome;
      }
      advance(loop, &Carried::next);
    }
  }

  /// Two guesses about one part need not agree, so then no visits are covered.
  void doubt(const Part& part, std::size_t begin, std::size_t end) {
    const auto [index, isNew] = doubted_.try_emplace(&part, path_.doubts.size());
    if (isNew) {
      path_.doubts.push_back({part.operations, begin, end});
    } else {
      path_.doubts[index->second].end = 0;
    }
  }

  /// An arm that leaves also decides about all that it would skip.
  void doubtArm(const Part& arm, std::size_t begin) {
    doubt(arm, begin, path_.visits.size());
    if (arm.returns) {
      doubt(*function_, begin, kMostStepsOfAPath);
    }
    if (arm.breaks && loop_ != nullptr) {
      doubt(*loop_, 0, 0);
    }
  }

  const Outline& outline_;
  Inputs& inputs_;
  Path path_;
  const Part* function_ = nullptr;
  const Part* loop_ = nullptr;
  std::unordered_map<const Part*, std::size_t> doubted_;
  std::size_t steps_ = 0;
};

}  // namespace

struct PathWalker::State {
  Outline outline;
  bool dependsOnInputs = true;
  std::size_t work = 0;
};

PathWalker::PathWalker(const Entry& entry, const Filter& matters)
    : state_(new State{.outline = Outline(entry, matters)}) {}

PathWalker::~PathWalker() = default;

std::vector<Path> PathWalker::walk(std::uint32_t round) {
  const Outline& outline = state_->outline;
  Inputs inputs(round, outline.constants());
  std::vector<Path> paths;
  const auto runOnce = [&] {
    Run run(outline, inputs);
    paths.push_back(run.finish());
    state_->work += run.steps();
  };

  if (outline.needs(coreSymbol("isAic")) || outline.needs(coreSymbol("isAiv"))) {
    // The two kinds of core count differently, and agree only on the first.
    inputs.bind(coreSymbol("blockIdx"), {0});
    inputs.bind(coreSymbol("subBlockIdx"), {0});
    for (const bool isCube : {true, false}) {
      inputs.bind(coreSymbol("isAic"), {isCube ? 1 : 0});
      inputs.bind(coreSymbol("isAiv"), {isCube ? 0 : 1});
      runOnce();
    }
  } else {
    runOnce();
  }
  state_->dependsOnInputs = inputs.hasChosen();
  state_->work += inputs.work();
  return paths;
}

bool PathWalker::dependsOnInputs() const { return state_->dependsOnInputs; }

std::size_t PathWalker::work() const { return state_->work; }

}  // namespace ascdrift::graph
