// Control flow, as the interpreter tells it, to steps.

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include <utility>

#include "extract/eval/syntax.h"
#include "extract/kernel/tracer.h"

namespace ascdrift::extract::kernel {
namespace {

/// Loops that only compute, such as a logarithm, are run to their end.
constexpr std::int64_t kMostScalarTurns = 64;
/// Loops that set up a few buffers or flags are run turn by turn, to tell those apart.
constexpr std::int64_t kMostSetUpTurns = 16;

struct LoopContents {
  bool calls = false;
  bool works = false;  ///< It calls something that does not merely set up.
  bool indexes = false;
  bool setsUp = false;
  bool jumps = false;
};

void survey(const clang::Stmt* code, LoopContents& contents) {
  if (code == nullptr || (contents.works && contents.jumps)) {
    return;
  }
  contents.jumps |= clang::isa<clang::BreakStmt, clang::ContinueStmt>(code);
  contents.indexes |= clang::isa<clang::ArraySubscriptExpr>(code);
  const auto* call = clang::dyn_cast<clang::CallExpr>(code);
  if (call != nullptr && !clang::isa<clang::CXXOperatorCallExpr>(call)) {
    const std::optional<eval::NameParts> parts =
        eval::namePartsOf(eval::unwrapped(*call->getCallee()));
    const llvm::StringRef name = parts ? eval::spellingOf(parts->name) : "";
    const bool setsUp = name.starts_with("Init") || name.ends_with("Flag") ||
                        name.ends_with("EventID") ||
                        (name.starts_with("Get") && name != "GetValue" && name != "GetTensorC") ||
                        name == "ReinterpretCast" || name == "SetGlobalBuffer" ||
                        name == "AllocTensor" || name == "FreeTensor" || name == "Alloc";
    contents.calls = true;
    contents.setsUp |= setsUp;
    contents.works |= !setsUp;
  }
  for (const clang::Stmt* child : code->children()) {
    survey(child, contents);
  }
}

std::int64_t turnsWorthRunning(const clang::Stmt& loop) {
  LoopContents contents;
  survey(&loop, contents);
  if (!contents.calls) {
    return contents.indexes ? kMostSetUpTurns : kMostScalarTurns;
  }
  return contents.works || contents.jumps ? 0 : kMostSetUpTurns;
}

bool isOfCatlass(const clang::FunctionDecl& function) {
  const clang::DeclContext* scope = function.getDeclContext();
  while (scope->getParent() != nullptr && !scope->getParent()->isTranslationUnit()) {
    scope = scope->getParent();
  }
  const auto* outermost = clang::dyn_cast<clang::NamespaceDecl>(scope);
  return outermost != nullptr && eval::identifierOf(*outermost) == "Catlass";
}

/// The keys in `key == 3 || key == 4`.
void addKeys(const Term& condition, std::set<std::uint64_t>& keys) {
  if (!condition.mentions(expr::SymbolKind::TilingKey)) {
    return;
  }
  const bool compares = condition.op() == expr::Op::Eq || condition.op() == expr::Op::Ne;
  if (compares && condition.operands()[0].isSymbol(expr::SymbolKind::TilingKey)) {
    if (const std::optional<std::int64_t> key = condition.operands()[1].asInteger()) {
      keys.insert(static_cast<std::uint64_t>(*key));
    }
  }
  for (const Term& operand : condition.operands()) {
    addKeys(operand, keys);
  }
}

}  // namespace

bool Tracer::hostStatement(const clang::Stmt& statement) {
  if (!calls_.empty() && isEntry(*calls_.back().function)) {
    return true;
  }
  const auto* choice = clang::dyn_cast<clang::IfStmt>(&statement);
  if (!triesEveryArm_ || choice == nullptr || choice->isConstexpr()) {
    return false;
  }
  const auto run = [&](const clang::Stmt* code) {
    if (code != nullptr) {
      interpreter_.execute(*code);
    }
  };
  run(choice->getInit());
  run(choice->getConditionVariableDeclStmt());
  run(choice->getCond());
  interpreter_.branch(
      eval::truthOf(interpreter_.fresh("test")), *choice, [&] { run(choice->getThen()); },
      [&] { run(choice->getElse()); });
  return true;
}

bool Tracer::statement(const clang::Stmt& statement) {
  if (launches_) {
    return hostStatement(statement);
  }
  source_.noteRun(statement);
  if (trace_->isReached && trace_->typesDependOnCore && !trace_->onVectorCore) {
    // This run will be thrown away.
    return true;
  }
  if (const auto* loop = clang::dyn_cast<clang::ForStmt>(&statement)) {
    if (const auto* counters = clang::dyn_cast_or_null<clang::DeclStmt>(loop->getInit())) {
      trace_->loopCounters.insert(counters->decl_begin(), counters->decl_end());
    }
  }
  if (clang::isa<clang::BreakStmt, clang::ContinueStmt>(statement)) {
    leaveBlocks(statement);
  }
  if (!source_.hasDestructors()) {
    return false;
  }
  const auto* block = clang::dyn_cast<clang::CompoundStmt>(&statement);
  if (block == nullptr) {
    return runWithTemporaries(statement);
  }
  runBlock(*block);
  return true;
}

void Tracer::skipped(const clang::Stmt& code) {
  if (!launches_) {
    source_.noteSkipped(code);
  }
}

void Tracer::unread(const clang::Stmt* site, const std::string& what) {
  trace_->addUnread(site, interpreter_.exhausted() ? "step-limit" : "unread-code",
                    interpreter_.exhausted()
                        ? bilingual("The kernel is larger than the limit on steps allows.",
                                    "核函数的规模超出了步数上限。")
                        : bilingual("The kernel has {}, which cannot be followed.",
                                    "核函数中有无法跟踪的代码（{}）。", what));
}

void Tracer::enterBranch(const Term& condition, const clang::Expr* test, const clang::Stmt& site) {
  addKeys(condition, trace_->testedKeys);
  OpenBranch open{.branch = {.condition = condition}, .standsAlone = test != nullptr};
  open.range =
      trace_->rangeOf(test != nullptr && !clang::isa<clang::SwitchCase>(site) ? test : &site);
  if (test != nullptr) {
    const auto* label = clang::dyn_cast<clang::CaseStmt>(&site);
    const Term subject = source_.asWritten(*test);
    open.branch.asWritten =
        label != nullptr ? expr::binary(expr::Op::Eq, subject, source_.asWritten(*label->getLHS()))
                         : eval::truthOf(subject);
  }
  branches_.push_back(std::move(open));
  trace_->builder().open();
}

void Tracer::enterOtherwise() { trace_->builder().open(); }

void Tracer::leaveBranch() {
  OpenBranch& open = branches_.back();
  trace_->builder().closeBranch(open.range, std::move(open.branch), open.standsAlone);
  branches_.pop_back();
}

void Tracer::enterLoop() { trace_->builder().open(); }

void Tracer::leaveLoop(const eval::LoopFacts& loop) {
  graph::Loop step{.counter = loop.counter, .trips = loop.trips, .condition = loop.condition};
  for (const eval::CarriedValue& value : loop.carried) {
    step.carried.push_back({value.symbol, value.before, value.afterTurn});
  }
  trace_->builder().closeLoop(trace_->rangeOf(loop.site), std::move(step));
}

void Tracer::enterFunction(const clang::FunctionDecl& function, const eval::Scope* scope,
                           const clang::Expr* site) {
  if (launches_ && isEntry(function)) {
    Launch& launch = launches_->emplace_back(Launch{&function, {}});
    for (const auto& [parameter, value] : eval::Interpreter::bindingsOf(scope)) {
      launch.templateArguments.push_back(value);
    }
  }
  if (trace_->isReached) {
    harvest_.reach(source_.range(&function));
    defineTemplateArguments(scope);
    if (isOfCatlass(function)) {
      harvest_.useDialect("catlass");
    }
  }
  // An entry that names no kind of core is a SIMT kernel.
  const bool isThreaded = annotationOf(function, "simt") ||
                          (calls_.empty() && trace_->entry().declaredType.spelling == "__global__");
  trace_->threadDepth += isThreaded ? 1 : 0;
  if (!calls_.empty()) {
    trace_->callSites.push_back(trace_->rangeOf(site));
    trace_->builder().open();
  }
  calls_.push_back({&function, isThreaded, locals_.size()});
}

void Tracer::leaveFunction() {
  const OpenCall call = calls_.back();
  calls_.pop_back();
  trace_->threadDepth -= call.isThreaded ? 1 : 0;
  if (calls_.empty()) {
    return;
  }
  const auto* method = clang::dyn_cast<clang::CXXMethodDecl>(call.function);
  graph::Helper helper{.name = call.function->getNameAsString(),
                       .owner = method != nullptr ? method->getParent()->getName().str() : "",
                       .definition = source_.range(call.function)};
  if (clang::isa<clang::CXXConstructorDecl>(call.function)) {
    helper.name = helper.owner;
  } else if (clang::isa<clang::CXXDestructorDecl>(call.function)) {
    helper.name = "~" + helper.owner;
  }
  // The tests within a `Min` or a `CeilDiv` are arithmetic, not the kernel's choices.
  const bool testsMatter =
      source_.isOwn(helper.definition) && call.function->getReturnType()->isVoidType();
  trace_->builder().closeHelper(trace_->callSites.back(), std::move(helper), testsMatter);
  trace_->callSites.pop_back();
}

void Tracer::jumped(eval::Jump jump, const clang::Stmt* site) {
  static constexpr graph::ExitKind kKinds[] = {graph::ExitKind::Return, graph::ExitKind::Break,
                                               graph::ExitKind::Continue, graph::ExitKind::Trap};
  if (jump == eval::Jump::Return && !calls_.empty()) {
    destroyLocals(calls_.back().outerLocals);
  }
  trace_->builder().add(trace_->rangeOf(site), graph::Exit{kKinds[static_cast<int>(jump)]});
}

std::int64_t Tracer::unrollLimit(const clang::Stmt& loop) {
  const auto [slot, isNew] = source_.unrollLimits.try_emplace(&loop);
  if (isNew) {
    slot->second = turnsWorthRunning(loop);
  }
  return slot->second;
}

std::size_t Tracer::mark() { return trace_->builder().mark(); }

void Tracer::rewind(std::size_t mark) { trace_->rewind(mark); }

}  // namespace ascdrift::extract::kernel
