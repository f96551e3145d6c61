// Running both sides of a choice, jumping, and joining what the paths did.

#include <llvm/ADT/MapVector.h>

#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

class Deaf : public Hooks {
 public:
  bool isLibrary(const clang::Decl& /*declaration*/) override { return false; }
  std::optional<Value> call(const Call& /*call*/) override { return {}; }
  Value unknownCall(const Call& /*call*/) override { return {}; }
  std::int64_t unrollLimit(const clang::Stmt& /*loop*/) override { return 1024; }
};

}  // namespace

Machine::Machine(clang::ASTContext& context, Hooks& hooks, Budget budget, UnitMemory* memory)
    : context_(context),
      hooks_(hooks),
      budget_(budget),
      memory_(memory != nullptr ? *memory : ownMemory_) {}

Machine::Entered::Entered(Machine& machine, const Scope* scope, Object* self) : machine_(machine) {
  frame_.scope = scope;
  frame_.self = self;
  frame_.caller = std::exchange(machine.frame_, &frame_);
}

bool Machine::Nested::giveUp(const clang::Stmt* site) const {
  if (!machine_.exhausted()) {
    machine_.hooks_.unread(site, "code that is nested too deeply");
    // Recursion that branches would come back here without end.
    machine_.steps_ += machine_.budget_.steps / 64;
  }
  return true;
}

void Machine::restart() {
  steps_ = 0;
  serial_ = 0;
  reportedExhaustion_ = false;
  resolved_.clear();
  members_.clear();
  bases_.clear();
  constants_.clear();
}

Hooks& Machine::listener() {
  static Deaf deaf;
  return quiet_ > 0 || probing_ ? deaf : hooks_;
}

bool Machine::spend(const clang::Stmt* site) {
  if (++steps_ <= budget_.steps) {
    return true;
  }
  if (!std::exchange(reportedExhaustion_, true)) {
    hooks_.unread(site, "more code than the limit on steps allows");
  }
  return false;
}

const clang::FunctionDecl* Machine::currentFunction() const {
  const Frame* frame = frame_;
  while (frame != nullptr && frame->function == nullptr) {
    frame = frame->caller;
  }
  return frame != nullptr ? frame->function : nullptr;
}

Term Machine::fresh(llvm::StringRef name, expr::SymbolKind kind) {
  return expr::symbol(kind, name.str() + "#" + std::to_string(++serial_));
}

/// True or false if the path has already settled it.
Term Machine::decide(const Term& condition) const {
  if (path_.empty() || condition.asInteger() || condition.hasUnknown()) {
    return condition;
  }
  for (const Assumption& assumption : path_) {
    if (assumption.condition == condition) {
      return expr::boolean(true);
    }
    if (assumption.opposite == condition) {
      return expr::boolean(false);
    }
  }
  return condition;
}

void Machine::assume(const Term& condition, bool afterReturn) {
  if (!condition.isTrue()) {
    path_.push_back({condition, expr::negation(condition), afterReturn});
  }
}

Term Machine::pathCondition() const {
  std::size_t known = path_.size();
  while (known > 0 && !path_[known - 1].whole) {
    --known;
  }
  Term result = known > 0 ? *path_[known - 1].whole : expr::boolean(true);
  for (; known < path_.size(); ++known) {
    result = expr::both(result, path_[known].condition);
    path_[known].whole = result;
  }
  return result;
}

Term Machine::conditionSince(std::size_t pathSize, bool skipReturns) const {
  Term result = expr::boolean(true);
  for (std::size_t index = pathSize; index < path_.size(); ++index) {
    if (!skipReturns || !path_[index].afterReturn) {
      result = expr::both(result, path_[index].condition);
    }
  }
  return result;
}

void Machine::branch(const Term& condition, const clang::Expr* test, const clang::Stmt& site,
                     Action then, Action otherwise) {
  const std::size_t pathSize = path_.size();
  const std::size_t returnsBefore = waitingReturns_;
  const std::size_t jumpsBefore = waitingJumps_;
  const std::size_t level = store_.open();
  std::vector<Outcome> survivors;
  Term goesOn = expr::boolean(false);
  bool narrowed = false;
  const auto take = [&](const Term& taken, Action action) {
    const std::size_t waiting = waitingReturns_ + waitingJumps_;
    alive_ = true;
    assume(taken, false);
    action();
    if (alive_) {
      survivors.push_back({taken, store_.changesSince(level), {}});
      goesOn = expr::either(goesOn, conditionSince(pathSize, false));
    } else if (waitingReturns_ + waitingJumps_ == waiting) {
      // A path that traps puts no condition on the others.
      goesOn = expr::either(goesOn, taken);
    }
    narrowed |= waitingReturns_ + waitingJumps_ != waiting;
    store_.undo();
    path_.resize(pathSize);
  };
  listener().enterBranch(condition, test, site);
  take(condition, then);
  listener().enterOtherwise();
  take(expr::negation(condition), otherwise);
  listener().leaveBranch();
  store_.close();
  alive_ = !survivors.empty();
  join(survivors);
  if (narrowed && alive_) {
    assume(goesOn, waitingJumps_ == jumpsBefore && waitingReturns_ != returnsBefore);
  }
}

/// Gives each object what the first outcome whose condition holds gave it.
void Machine::join(const std::vector<Outcome>& outcomes) {
  if (outcomes.size() == 1) {
    for (const Change& change : outcomes.front().changes) {
      store_.set(*change.object, change.value);
    }
    return;
  }
  llvm::MapVector<Object*, llvm::SmallVector<const Value*, 2>> written;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    for (const Change& change : outcomes[index].changes) {
      auto& values = written[change.object];
      values.resize(outcomes.size());
      values[index] = &change.value;
    }
  }
  std::vector<std::pair<Object*, Value>> joined;
  for (const auto& [object, values] : written) {
    if (llvm::is_contained(values, nullptr)) {
      store_.noteRead(*object);
    }
    const Value before = heldBy(*object);
    Value value = values.back() != nullptr ? *values.back() : before;
    for (std::size_t index = values.size() - 1; index-- > 0;) {
      value = choose(outcomes[index].condition, values[index] != nullptr ? *values[index] : before,
                     value);
    }
    joined.emplace_back(object, std::move(value));
  }
  for (auto& [object, value] : joined) {
    store_.set(*object, std::move(value));
  }
}

/// Runs the action with a place for one kind of jump to land, and gives what a return returned.
Value Machine::withTarget(JumpTarget* Frame::* slot, bool isReported, Action action) {
  JumpTarget target{.level = store_.open(), .pathSize = path_.size(), .isReported = isReported};
  Frame& frame = *frame_;
  JumpTarget* outer = std::exchange(frame.*slot, &target);
  const std::size_t waitingBefore = waitingReturns_ + waitingJumps_;
  action();
  frame.*slot = outer;
  (slot == &Frame::returns ? waitingReturns_ : waitingJumps_) -= target.outcomes.size();
  alive_ |= target.isTaken;
  if (target.outcomes.empty()) {
    store_.close();
    return target.value;
  }
  if (alive_) {
    target.outcomes.push_back(
        {conditionSince(target.pathSize, false), store_.changesSince(target.level), target.value});
  }
  store_.undo();
  store_.close();
  join(target.outcomes);
  alive_ = true;
  path_.resize(target.pathSize);
  Value result = target.outcomes.back().value;
  Term goesOn = target.outcomes.back().condition;
  const bool othersLeft = waitingReturns_ + waitingJumps_ != waitingBefore;
  for (const Outcome& outcome : llvm::drop_begin(llvm::reverse(target.outcomes))) {
    const bool samePlace = outcome.value.place == result.place && result.place != nullptr;
    result = samePlace ? result : choose(outcome.condition, load(outcome.value), load(result));
    goesOn = othersLeft ? expr::either(outcome.condition, goesOn) : goesOn;
  }
  if (othersLeft) {
    assume(goesOn, false);
  }
  return result;
}

void Machine::jump(JumpTarget* target, Jump kind, const clang::Stmt& site, Value value) {
  if (target == nullptr) {
    return;
  }
  if (target->isReported) {
    listener().jumped(kind, &site);
  }
  alive_ = false;
  if (target->outcomes.empty() && target->pathSize == path_.size() &&
      store_.levels() == target->level + 1) {
    target->isTaken = true;
    target->value = std::move(value);
    return;
  }
  target->outcomes.push_back({conditionSince(target->pathSize, kind == Jump::Return),
                              store_.changesSince(target->level), std::move(value)});
  ++(kind == Jump::Return ? waitingReturns_ : waitingJumps_);
}

void Machine::trap(const clang::Stmt* site) {
  listener().jumped(Jump::Trap, site);
  alive_ = false;
}

}  // namespace ascdrift::extract::eval
