#include "extract/switched/regions.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

#include "ascdrift/catalog/switches.h"
#include "ascdrift/support/strings.h"
#include "extract/switched/effects.h"

namespace ascdrift::extract::switched {
namespace {

/// The debug switch that alone decides a test such as `verbose` or `options.debug > 0`.
std::string debugSwitchIn(const clang::Expr* test) {
  test = host::stripped(test);
  if (const auto* binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(test)) {
    const clang::BinaryOperatorKind kind = binary->getOpcode();
    const bool asksForIt = kind == clang::BO_GT || kind == clang::BO_GE || kind == clang::BO_LAnd;
    return asksForIt ? debugSwitchIn(binary->getLHS()) : "";
  }
  if (test == nullptr || llvm::isa<clang::UnaryOperator>(test)) {
    return "";
  }
  const auto call = host::asCall(*test);
  const clang::ValueDecl* variable = call ? nullptr : targetOf(*test);
  const std::string name = call ? call->name : (variable != nullptr ? host::nameOf(*variable) : "");
  // A trace is a sum as often as it is a log.
  return catalog::isDebugSwitch(name) && !hasSubstring(toLower(name), "trace") ? name : "";
}

/// The expressions that a statement overwrites, or hands to something that could.
std::vector<const clang::Expr*> writtenBy(const clang::Stmt& statement) {
  if (const auto assignment = host::asAssignment(statement)) {
    return {assignment->target};
  }
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
  if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) {
    return {unary->getSubExpr()};
  }
  std::vector<const clang::Expr*> written;
  const auto call = host::asCall(statement);
  for (std::size_t index = 0; call && index < call->arguments.size(); ++index) {
    const bool declared = call->function != nullptr && index < call->function->getNumParams();
    const clang::QualType target =
        declared ? call->function->getParamDecl(index)->getType()->getPointeeType()
                 : clang::QualType();
    if (!declared || (!target.isNull() && !target.isConstQualified())) {
      written.push_back(call->arguments[index]);
    }
  }
  return written;
}

}  // namespace

Regions::Regions(const frontend::Unit& unit, const Directives& directives, bool onDevice)
    : unit_(unit), directives_(directives), onDevice_(onDevice) {
  for (const frontend::MacroExpansion& use : unit.macroExpansions()) {
    if (directives.switchEmptying(use.name) == nullptr) {
      continue;
    }
    const SourceRange range = unit.range(use.range);
    macroUses_[{range.file, range.begin}] = {range.end, use.name};
  }
  host::forEachDeclaration(unit, [&](const clang::NamedDecl& declaration) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody()) {
      return;
    }
    functions_.push_back(function);
    if (host::isDeviceFunction(*function) != onDevice) {
      return;
    }
    host::walk(function->getBody(),
               [&](const clang::Stmt& one) { return !findAt(one, *function); });
  });
}

/// True if the whole statement is switched.
bool Regions::findAt(const clang::Stmt& statement, const clang::FunctionDecl& function) {
  const auto add = [&](RegionKind kind, const clang::Stmt* code, std::string facility,
                       std::string name) {
    regions_.push_back({kind, code, &function, std::move(facility), std::move(name)});
    switched_.insert(code);
    return true;
  };
  if (switched_.contains(&statement)) {
    return true;
  }
  const auto call = llvm::isa<clang::CallExpr>(statement) ? host::asCall(statement) : std::nullopt;
  if (call && call->name == "ascdrift_switched" && !call->arguments.empty()) {
    const auto* name = llvm::dyn_cast<clang::StringLiteral>(host::stripped(call->arguments[0]));
    const catalog::Facility* facility =
        name != nullptr ? catalog::findFacility(name->getBytes()) : nullptr;
    if (facility == nullptr || (facility->deviceOnly && !onDevice_)) {
      return true;
    }
    for (const clang::Expr* argument : llvm::drop_begin(call->arguments)) {
      const bool asserted = facility->asserts && argument == call->arguments[1];
      add(asserted ? RegionKind::Assertion : RegionKind::Log, argument, facility->name,
          facility->switchName);
    }
    return true;
  }
  if (const auto* test = llvm::dyn_cast<clang::IfStmt>(&statement)) {
    const std::string name = debugSwitchIn(test->getCond());
    if (!name.empty()) {
      add(RegionKind::Branch, test->getThen(), "if (" + name + ")", name);
    }
  }
  if (macroUses_.empty() && directives_.blocks().empty()) {
    return false;
  }
  const SourceRange range = unit_.range(statement.getSourceRange());
  for (const DebugBlock& block : directives_.blocks()) {
    if (block.file == range.file && block.begin < range.begin && range.end < block.end) {
      return add(RegionKind::Branch, &statement, "#if", block.switchName);
    }
  }
  // What stands after the name of the macro and before its end is one of its arguments.
  const auto use = macroUses_.lower_bound({range.file, range.begin});
  if (use == macroUses_.begin() || !llvm::isa<clang::Expr>(statement)) {
    return false;
  }
  const auto& [start, rest] = *std::prev(use);
  const auto& [end, macro] = rest;
  if (start.first != range.file || range.begin >= end) {
    return false;
  }
  return add(hasSubstring(toLower(macro), "assert") ? RegionKind::Assertion : RegionKind::Log,
             &statement, macro, *directives_.switchEmptying(macro));
}

const Mentions& Regions::inRelease(const clang::ValueDecl& declaration) {
  if (!std::exchange(indexed_, true)) {
    indexMentions();
  }
  return mentions_[declaration.getCanonicalDecl()];
}

void Regions::indexMentions() {
  std::set<std::string> debugCallees;
  const auto eachCallee = [&](const clang::Stmt* code, bool skipsRegions, auto visit) {
    host::walk(code, [&](const clang::Stmt& statement) {
      if (skipsRegions && switched_.contains(&statement)) {
        return false;
      }
      if (const auto call = host::asCall(statement)) {
        visit(call->name);
      }
      return true;
    });
  };
  for (const Region& region : regions_) {
    eachCallee(region.code, false, [&](const std::string& name) { debugCallees.insert(name); });
  }
  for (const clang::FunctionDecl* function : functions_) {
    eachCallee(function->getBody(), true,
               [&](const std::string& name) { debugCallees.erase(name); });
  }
  for (const clang::FunctionDecl* function : functions_) {
    if (debugCallees.contains(host::nameOf(*function))) {
      continue;
    }
    addMentions(function->getBody());
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function);
    if (constructor == nullptr) {
      continue;
    }
    for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
      if (initialiser->isWritten() && initialiser->isMemberInitializer()) {
        mentions_[initialiser->getMember()].written = true;
      }
    }
  }
}

void Regions::addMentions(const clang::Stmt* code) {
  std::set<const clang::Stmt*> overwritten;
  host::walk(code, [&](const clang::Stmt& statement) {
    if (switched_.contains(&statement)) {
      return false;
    }
    for (const clang::Expr* expression : writtenBy(statement)) {
      if (const clang::ValueDecl* target = targetOf(*expression)) {
        mentions_[target->getCanonicalDecl()].written = true;
      }
    }
    const auto assignment = host::asAssignment(statement);
    if (assignment && !assignment->readsTarget) {
      overwritten.insert(host::stripped(assignment->target));
    }
    // `(void)status` only keeps a compiler quiet.
    const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement);
    if (cast != nullptr && cast->getType()->isVoidType()) {
      overwritten.insert(host::stripped(cast));
    }
    if (llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(statement) &&
        !overwritten.contains(&statement)) {
      const auto& expression = llvm::cast<clang::Expr>(statement);
      const clang::ValueDecl& named = *targetOf(expression);
      Mentions& mentions = mentions_[named.getCanonicalDecl()];
      mentions.reads.push_back(&expression);
      mentions.written = mentions.written || llvm::isa<clang::FunctionDecl>(named);
    }
    return true;
  });
}

}  // namespace ascdrift::extract::switched
