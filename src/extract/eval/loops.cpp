// Loops: run turn by turn where constants decide them, else for one turn that stands for all.

#include <algorithm>
#include <iterator>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

/// Each further run finds the variables that depend on those of the run before.
constexpr int kMostRuns = 4;

/// The operand that an increment or an assignment changes.
const clang::Expr* changedBy(const clang::Stmt& statement) {
  if (const auto* step = clang::dyn_cast<clang::UnaryOperator>(&statement)) {
    return step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
  }
  if (const auto* operation = clang::dyn_cast<clang::BinaryOperator>(&statement)) {
    return operation->isAssignmentOp() ? operation->getLHS() : nullptr;
  }
  const auto* call = clang::dyn_cast<clang::CXXOperatorCallExpr>(&statement);
  return call != nullptr && (call->isAssignmentOp() || call->getOperator() == clang::OO_PlusPlus)
             ? call->getArg(0)
             : nullptr;
}

/// Whether a loop gives it a symbol. Tensors and objects keep what they refer to.
bool isCounted(const Object& object, const Value& value) {
  const bool isOffset = value.kind == ValueKind::Pointer && value.object == nullptr;
  return !isKind(object.type, TypeKind::Record) && object.choices.empty() && !object.isMemory &&
         (isOffset || value.kind == ValueKind::Scalar);
}

/// `left < right` as written, whichever node holds it.
std::optional<std::tuple<clang::BinaryOperatorKind, const clang::Expr*, const clang::Expr*>>
operationOf(const clang::Expr* written) {
  const clang::Expr* expression = written != nullptr ? &unwrapped(*written) : nullptr;
  if (const auto* operation = clang::dyn_cast_or_null<clang::BinaryOperator>(expression)) {
    return std::tuple(operation->getOpcode(), operation->getLHS(), operation->getRHS());
  }
  const auto* call = clang::dyn_cast_or_null<clang::CXXOperatorCallExpr>(expression);
  if (call != nullptr && call->isInfixBinaryOp() && call->getOperator() != clang::OO_PlusPlus &&
      call->getOperator() != clang::OO_MinusMinus) {
    return std::tuple(clang::BinaryOperator::getOverloadedOpcode(call->getOperator()),
                      call->getArg(0), call->getArg(1));
  }
  return std::nullopt;
}

/// A variable that the loop changed in another run.
struct Guess {
  Object* object = nullptr;
  std::uint64_t lastRead = 0;  ///< Before the turn.
};

/// The turn read a symbol where the value that it stands for never changes.
bool misled(const Guess& guess, const LoopFacts& facts) {
  return guess.object->lastRead != guess.lastRead &&
         llvm::any_of(facts.carried, [&](const CarriedValue& value) {
           return &value.object == guess.object && value.afterTurn == value.symbol;
         });
}

bool dependsOn(const Term& term, const std::vector<CarriedValue>& carried) {
  if (term.isSymbol(expr::SymbolKind::Counter)) {
    return llvm::any_of(carried, [&](const CarriedValue& one) { return one.symbol == term; });
  }
  return term.mentions(expr::SymbolKind::Counter) &&
         llvm::any_of(term.operands(), [&](const Term& part) { return dependsOn(part, carried); });
}

std::int64_t serialOf(const Term& symbol) {
  return parseInteger(llvm::StringRef(symbol.name()).rsplit('#').second).value_or(0);
}

/// Whether it holds a run-time value that the turn itself came by, such as an element that it read.
bool isNewInTurn(const Term& term, const Term& carriedSymbol) {
  return term.mentions(expr::SymbolKind::Runtime) &&
         llvm::any_of(expr::symbolsOf(term), [&](const Term& symbol) {
           return symbol.isSymbol(expr::SymbolKind::Runtime) &&
                  serialOf(symbol) > serialOf(carriedSymbol);
         });
}

/// What one turn adds, if every turn adds the same.
std::optional<Term> stepOf(const CarriedValue& value, const std::vector<CarriedValue>& carried) {
  const Term& after = value.afterTurn;
  if (after.op() != expr::Op::Add && after.op() != expr::Op::Sub) {
    return std::nullopt;
  }
  const Term& left = after.operands()[0];
  const Term& right = after.operands()[1];
  const bool onLeft = left == value.symbol;
  if ((!onLeft && (right != value.symbol || after.op() == expr::Op::Sub)) ||
      dependsOn(onLeft ? right : left, carried) ||
      isNewInTurn(onLeft ? right : left, value.symbol)) {
    return std::nullopt;
  }
  return expr::binary(after.op(), expr::integer(0), onLeft ? right : left);
}

/// How often `counter < bound` and its like hold, for a counter with a constant step.
Term tripsOf(const Term& condition, const CarriedValue& counter,
             const std::vector<CarriedValue>& carried) {
  using expr::Op;
  const std::optional<Term> step = stepOf(counter, carried);
  const Op comparison = condition.op();
  if (!step || (comparison != Op::Lt && comparison != Op::Le && comparison != Op::Ne)) {
    return {};
  }
  const auto atStart = [&](const Term& side) {
    return expr::substitute(side, [&](const Term& symbol) {
      return symbol == counter.symbol ? std::optional(counter.before) : std::nullopt;
    });
  };
  const auto follows = [&](const Term& side) {
    const bool isShifted = (side.op() == Op::Add || side.op() == Op::Sub) &&
                           side.operands()[0] == counter.symbol &&
                           !dependsOn(side.operands()[1], carried);
    return side == counter.symbol || isShifted;
  };
  const Term& low = condition.operands()[0];
  const Term& high = condition.operands()[1];
  const bool rises = follows(low) && !dependsOn(high, carried);
  if (!rises && !(follows(high) && !dependsOn(low, carried))) {
    return {};
  }
  Term distance = expr::binary(Op::Sub, atStart(high), atStart(low));
  if (comparison == Op::Le) {
    distance = expr::binary(Op::Add, distance, expr::integer(1));
  }
  const Term stride = rises ? *step
                            : (step->op() == Op::Sub && step->operands()[0].isFalse()
                                   ? step->operands()[1]
                                   : expr::binary(Op::Sub, expr::integer(0), *step));
  return stride == expr::integer(1) ? distance : expr::binary(Op::CeilDiv, distance, stride);
}

}  // namespace

Term Machine::loopTest(const LoopParts& loop) {
  const auto* repeated = clang::dyn_cast<clang::WhileStmt>(loop.site);
  if (repeated != nullptr && repeated->getConditionVariable() != nullptr) {
    declare(*repeated->getConditionVariable());
  }
  return loop.condition != nullptr ? truth(evaluate(*loop.condition)) : expr::boolean(true);
}

void Machine::executeLoop(const LoopParts& loop) {
  if (!alive_) {
    return;
  }
  const auto* literal = loop.condition != nullptr ? &unwrapped(*loop.condition) : nullptr;
  if (loop.testsLast && clang::isa<clang::IntegerLiteral, clang::CXXBoolLiteralExpr>(literal) &&
      loopTest(loop).isFalse()) {
    withTarget(&Frame::breaks, false, [&] { runTurn(*loop.body, false); });
    return;
  }
  if (!unroll(loop, listener().unrollLimit(*loop.site))) {
    summarise(loop);
  }
}

void Machine::runTurn(const clang::Stmt& body, bool isReported) {
  withTarget(&Frame::continues, isReported, [&] { execute(body); });
}

/// False, with nothing done, unless constants end the loop within the limit.
bool Machine::unroll(const LoopParts& loop, std::int64_t limit) {
  // A bound that is far away need not be walked towards.
  if (const auto test = operationOf(loop.condition);
      test && limit > 0 && loop.increment != nullptr &&
      clang::isa<clang::UnaryOperator>(unwrapped(*loop.increment)) &&
      clang::BinaryOperator::isRelationalOp(std::get<0>(*test))) {
    Term distance;
    quietly([&] {
      distance =
          arithmetic(clang::BO_Sub, evaluate(*std::get<2>(*test)), evaluate(*std::get<1>(*test)))
              .term;
    });
    const std::int64_t turns = distance.asInteger().value_or(0);
    limit = turns > limit || turns < -limit ? 0 : limit;
  }
  const Attempt attempt = beginAttempt();
  bool ended = false;
  withTarget(&Frame::breaks, false, [&] {
    for (std::int64_t turn = 0; alive_ && !exhausted(); ++turn) {
      const Term test = loop.testsLast && turn == 0 ? expr::boolean(true) : loopTest(loop);
      if (test.isFalse() && turn == 0) {
        skip(loop.body);
      }
      const bool mayNeverEnd = loop.increment == nullptr && !frame_->breaks->outcomes.empty();
      if (!test.isTrue() || turn >= limit || mayNeverEnd) {
        ended = test.isFalse();
        return;
      }
      runTurn(*loop.body, false);
      if (alive_ && loop.increment != nullptr) {
        locate(*loop.increment);
      }
    }
    ended = true;
  });
  if (!ended) {
    takeBack(attempt);
  }
  store_.close();
  return ended;
}

Machine::Attempt Machine::beginAttempt() {
  return {.hooks = listener().mark(),
          .level = store_.open(),
          .pathSize = path_.size(),
          .returns = frame_->returns != nullptr ? frame_->returns->outcomes.size() : 0};
}

void Machine::takeBack(const Attempt& attempt) {
  store_.undo();
  listener().rewind(attempt.hooks);
  path_.resize(attempt.pathSize);
  if (frame_->returns != nullptr) {
    waitingReturns_ -= frame_->returns->outcomes.size() - attempt.returns;
    frame_->returns->outcomes.resize(attempt.returns);
  }
  alive_ = true;
}

/// The variable or member that an expression names, if naming it runs no code.
Object* Machine::plainVariable(const clang::Expr& expression) {
  const std::optional<NameParts> parts = namePartsOf(unwrapped(expression));
  if (!parts || parts->base != nullptr) {
    return nullptr;
  }
  if (parts->isMember) {
    return frame_->self != nullptr ? &member(*frame_->self, spellingOf(parts->name), viewOf(*parts))
                                   : nullptr;
  }
  return parts->declarations.size() == 1 ? frame_->variables.lookup(parts->declarations.front())
                                         : nullptr;
}

/// Those that are assigned where every turn comes by; the others show when the body is run.
void Machine::addAssigned(const clang::Stmt* code, std::vector<Object*>& objects) {
  if (code == nullptr) {
    return;
  }
  const auto* expression = clang::dyn_cast<clang::Expr>(code);
  code = expression != nullptr ? &unwrapped(*expression) : code;
  const clang::Expr* changed = changedBy(*code);
  Object* object = changed != nullptr ? plainVariable(*changed) : nullptr;
  if (object != nullptr && !contains(objects, object)) {
    objects.push_back(object);
  }
  if (clang::isa<clang::CompoundStmt, clang::BinaryOperator>(code)) {
    for (const clang::Stmt* child : code->children()) {
      addAssigned(child, objects);
    }
  }
}

std::vector<Object*> Machine::surelyCarried(const LoopParts& loop) {
  std::vector<Object*> carried;
  addAssigned(loop.increment, carried);
  addAssigned(loop.condition, carried);
  addAssigned(loop.body, carried);
  for (Object* object : carried_.lookup(loop.site)) {
    // A local is a new object each time, and finding it anew at each level would be exponential.
    if (Object* local = frame_->variables.lookup(object->declaration)) {
      object = local;
    }
    if (!contains(carried, object)) {
      carried.push_back(object);
    }
  }
  return carried;
}

void Machine::summarise(const LoopParts& loop) {
  std::vector<Object*> carried = surelyCarried(loop);
  const LoopMemory::Key key = LoopMemory::keyOf(*loop.site, *frame_);
  std::vector<Guess> guesses;
  for (Object* object : memory_.loops.recall(key, *this)) {
    if (!isUnset(heldBy(*object)) && !contains(carried, object)) {
      carried.push_back(object);
      guesses.push_back({object, object->lastRead});
    }
  }
  ++loopDepth_;
  LoopFacts facts;
  Changes changes;
  for (int run = 1;; ++run) {
    const Attempt attempt = beginAttempt();
    facts = LoopFacts{.site = loop.site};
    changes = runTypicalTurn(loop, carried, attempt.level, facts);
    const std::size_t known = carried.size();
    for (const Change& change : changes) {
      if (change.readFirst && isCounted(*change.object, change.value) &&
          change.value.term != change.object->value.term && !isUnset(heldBy(*change.object)) &&
          !contains(carried, change.object)) {
        carried.push_back(change.object);
        carried_[loop.site].push_back(change.object);
        memory_.loops.remember(key, *change.object);
      }
    }
    bool again = carried.size() > known;
    for (const Guess& guess : std::exchange(guesses, {})) {
      if (misled(guess, facts)) {
        std::erase(carried, guess.object);
        memory_.loops.forget(key, *guess.object);
        again = true;
      }
    }
    again = again && run < kMostRuns && !exhausted();
    if (again) {
      takeBack(attempt);
    }
    store_.close();
    if (!again) {
      break;
    }
  }
  if (--loopDepth_ == 0) {
    carried_.clear();
  }
  leaveTurn(facts, changes);
}

/// Runs the body once with symbols for what it changes, and takes its writes back.
Changes Machine::runTypicalTurn(const LoopParts& loop, const std::vector<Object*>& carried,
                                std::size_t level, LoopFacts& facts) {
  for (Object* object : carried) {
    Value value = heldBy(*object);
    if (isCounted(*object, value)) {
      const Term symbol = fresh(object->name, expr::SymbolKind::Counter);
      facts.carried.push_back({*object, value.term, symbol, {}});
      value.term = symbol;
      store_.set(*object, std::move(value));
    }
  }
  const std::size_t pathSize = path_.size();
  listener().enterLoop();
  withTarget(&Frame::breaks, true, [&] {
    if (!loop.testsLast) {
      facts.condition = loop.isRange ? truthOf(fresh("more")) : loopTest(loop);
      assume(facts.condition, false);
    }
    runTurn(*loop.body, true);
    if (alive_ && loop.increment != nullptr) {
      locate(*loop.increment);
    }
    if (alive_ && loop.testsLast) {
      facts.condition = loopTest(loop);
    }
  });
  alive_ = true;
  path_.resize(pathSize);
  Changes changes = store_.changesSince(level);
  for (CarriedValue& value : facts.carried) {
    value.afterTurn = value.object.value.term;
  }
  store_.undo();
  const std::vector<Term> tested = expr::symbolsOf(facts.condition);
  for (const CarriedValue& value : facts.carried) {
    if (contains(tested, value.symbol) && facts.counter.isUnknown()) {
      facts.counter = value.symbol;
      facts.first = value.before;
      facts.trips = loop.testsLast ? Term() : tripsOf(facts.condition, value, facts.carried);
    }
  }
  listener().leaveLoop(facts);
  return changes;
}

void Machine::leaveTurn(const LoopFacts& facts, const Changes& changes) {
  for (const Change& change : changes) {
    Object& object = *change.object;
    const Value before = heldBy(object);
    const auto known = llvm::find_if(
        facts.carried, [&](const CarriedValue& value) { return &value.object == &object; });
    if (known != facts.carried.end() && known->afterTurn == known->symbol) {
      continue;
    }
    Value after = choose(truthOf(fresh("ran")), change.value, before);
    if (isCounted(object, change.value) && before.term != change.value.term) {
      after.term =
          valueAfterLoop(facts, known != facts.carried.end()
                                    ? *known
                                    : CarriedValue{object, before.term, {}, change.value.term});
      if (isUnset(before) && !dependsOn(change.value.term, facts.carried)) {
        after.term = change.value.term;
      }
    }
    store_.noteRead(object);
    store_.set(object, std::move(after));
  }
}

Term Machine::valueAfterLoop(const LoopFacts& facts, const CarriedValue& value) {
  if (std::optional<Term> term = listener().afterLoop(facts, value)) {
    return *term;
  }
  if (const std::optional<Term> step = stepOf(value, facts.carried);
      step && !facts.trips.isUnknown()) {
    return expr::binary(expr::Op::Add, value.before,
                        expr::binary(expr::Op::Mul, facts.trips, *step));
  }
  std::vector<Term> sources{fresh(value.object.name)};
  for (const Term& term : {value.before, value.afterTurn, facts.condition}) {
    std::vector<Term> merged;
    std::ranges::set_union(sources, expr::symbolsOf(term), std::back_inserter(merged));
    sources = std::move(merged);
  }
  return expr::call("loop", std::move(sources));
}

void Machine::executeRangeFor(const clang::CXXForRangeStmt& loop) {
  if (loop.getRangeInit() == nullptr || loop.getBody() == nullptr) {
    return;
  }
  Value range = evaluate(*loop.getRangeInit());
  if (range.kind == ValueKind::Aggregate && isKind(range.type, TypeKind::Record) &&
      range.type->name == "array") {
    range = read(member(*range.object, "elements"));
  }
  Values elements = range.kind == ValueKind::Pack ? spread(range) : hooks_.itemsIn(range);
  const bool isArray = range.kind == ValueKind::Aggregate && isKind(range.type, TypeKind::Array);
  const std::int64_t limit = listener().unrollLimit(loop);
  for (std::int64_t index = 0; isArray && range.type->length <= limit && index < range.type->length;
       ++index) {
    elements.push_back(read(element(*range.object, expr::integer(index))));
  }
  if (elements.empty()) {
    const Term index = fresh("index");
    Value item = scalar(expr::call("at", {range.term, index}));
    if (isArray) {
      item = read(element(*range.object, index));
    } else if (nameOf(range.type) == "vector") {
      item = load(callMethod(range, nameFor("at"), {scalar(index)}, loop.getRangeInit()));
    }
    bindVariable(*loop.getLoopVariable(), item, nullptr);
    summarise({.site = &loop, .body = loop.getBody(), .isRange = true});
    return;
  }
  withTarget(&Frame::breaks, false, [&] {
    for (std::size_t index = 0; index < elements.size() && alive_; ++index) {
      bindVariable(*loop.getLoopVariable(), elements[index], nullptr);
      runTurn(*loop.getBody(), false);
    }
  });
}

}  // namespace ascdrift::extract::eval
