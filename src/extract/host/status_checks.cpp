#include "extract/host/status_checks.h"

#include <clang/AST/ASTContext.h>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::host {
namespace {

using Number = std::optional<std::int64_t>;

/// Folds an expression in which a call, or the variable that holds its result, has a value.
struct StatusFolder {
  const clang::ASTContext& context;
  const clang::Expr* site = nullptr;
  const clang::ValueDecl* variable = nullptr;
  std::int64_t value = 0;

  Number fold(const clang::Expr* written) const {
    const clang::Expr* expression = stripped(written);
    if (expression == nullptr) {
      return std::nullopt;
    }
    const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(expression);
    if (expression == site || (named != nullptr && named->getDecl() == variable)) {
      return value;
    }
    if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(expression)) {
      return foldBinary(*binary);
    }
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression);
    if (unary != nullptr && unary->getOpcode() == clang::UO_LNot) {
      const Number inner = fold(unary->getSubExpr());
      return inner ? Number(*inner == 0) : std::nullopt;
    }
    clang::Expr::EvalResult result;
    if (expression->isValueDependent() || !expression->EvaluateAsInt(result, context)) {
      return {};
    }
    return result.Val.getInt().tryExtValue();
  }

  Number foldBinary(const clang::BinaryOperator& binary) const {
    const Number left = fold(binary.getLHS());
    const Number right = fold(binary.getRHS());
    const clang::BinaryOperatorKind kind = binary.getOpcode();
    if (kind == clang::BO_LOr && (left.value_or(0) != 0 || right.value_or(0) != 0)) {
      return 1;
    }
    if (kind == clang::BO_LAnd && (left == 0 || right == 0)) {
      return 0;
    }
    if (!left || !right) {
      return std::nullopt;
    }
    if (kind == clang::BO_EQ) {
      return *left == *right;
    }
    if (kind == clang::BO_NE) {
      return *left != *right;
    }
    return kind == clang::BO_LT ? Number(*left < *right) : std::nullopt;
  }
};

/// The first or the last statement inside braces and the `do` of a macro.
const clang::Stmt* unwrapped(const clang::Stmt* statement, bool last) {
  while (statement != nullptr) {
    if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(statement)) {
      statement = loop->getBody();
    } else if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(statement)) {
      const clang::Stmt* chosen = nullptr;
      for (const clang::Stmt* inner : block->body()) {
        if (!llvm::isa<clang::NullStmt>(inner) && (last || chosen == nullptr)) {
          chosen = inner;
        }
      }
      statement = chosen;
    } else {
      break;
    }
  }
  return statement;
}

bool returnsStatus(const clang::FunctionDecl& function) {
  const auto* alias = function.getReturnType()->getAs<clang::TypedefType>();
  if (alias == nullptr) {
    return function.isMain();
  }
  const std::string name = nameOf(*alias->getDecl());
  return name.ends_with("Status") || name.ends_with("Status_t") || name == "aclError";
}

/// The variable that a statement stores a value in, and that value.
std::pair<const clang::ValueDecl*, const clang::Expr*> storeOf(const clang::Stmt& statement) {
  if (const auto* declaration = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(*declaration->decl_begin());
    return {variable, variable != nullptr ? stripped(variable->getInit()) : nullptr};
  }
  const auto* expression = llvm::dyn_cast<clang::Expr>(&statement);
  const auto assignment =
      expression != nullptr ? asAssignment(*stripped(expression)) : std::nullopt;
  if (!assignment) {
    return {};
  }
  return {rootOf(*assignment->target), stripped(assignment->source)};
}

}  // namespace

bool StatusChecks::fails(llvm::ArrayRef<Frame> frames, std::int64_t value) {
  const Frame& frame = frames.back();
  const bool failsByType = returnsStatus(*frame.function) && value != 0;
  if (frames.size() == 1) {
    return frame.function->getReturnType()->isBooleanType() ? value == 0 : failsByType;
  }
  const llvm::ArrayRef<Frame> callers = frames.drop_back();
  const clang::FunctionDecl& caller = *callers.back().function;
  noteUses(caller);
  const clang::Expr* site = stripped(frame.site);
  const auto found = uses_.find(site);
  if (found == uses_.end()) {
    return failsByType;
  }
  const Use use = found->second;
  const StatusFolder folder{caller.getASTContext(), site, use.variable, value};
  const Number outcome = folder.fold(use.test != nullptr ? use.test->getCond() : use.returned);
  if (!outcome) {
    return failsByType;
  }
  if (use.test == nullptr) {
    return fails(callers, *outcome);
  }
  return armFails(callers, *outcome != 0 ? use.test->getThen() : use.test->getElse(), use, value);
}

bool StatusChecks::armFails(llvm::ArrayRef<Frame> frames, const clang::Stmt* arm, const Use& use,
                            std::int64_t value) {
  const clang::Stmt* last = unwrapped(arm, true);
  if (const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(last)) {
    const auto call = asCall(*stripped(expression));
    return llvm::isa<clang::CXXThrowExpr>(stripped(expression)) ||
           (call && call->function != nullptr && call->function->isNoReturn());
  }
  const auto* exit = llvm::dyn_cast_or_null<clang::ReturnStmt>(last);
  if (exit == nullptr) {
    return false;
  }
  const StatusFolder folder{frames.back().function->getASTContext(), nullptr, use.variable, value};
  const Number returned = folder.fold(exit->getRetValue());
  return returned && fails(frames, *returned);
}

void StatusChecks::noteUses(const clang::FunctionDecl& function) {
  if (!noted_.insert(&function).second) {
    return;
  }
  const auto noteCalls = [&](const clang::Expr* expression, const Use& use) {
    walk(expression, [&](const clang::Stmt& part) {
      if (llvm::isa<clang::CallExpr, clang::RecoveryExpr>(part)) {
        uses_[llvm::cast<clang::Expr>(&part)] = use;
      }
      return true;
    });
  };
  walk(function.getBody(), [&](const clang::Stmt& statement) {
    if (const auto* test = llvm::dyn_cast<clang::IfStmt>(&statement)) {
      noteCalls(test->getCond(), {.test = test});
    } else if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(&statement)) {
      noteCalls(exit->getRetValue(), {.returned = exit->getRetValue()});
    } else if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&statement)) {
      noteSequence(*block);
    }
    return true;
  });
}

void StatusChecks::noteSequence(const clang::CompoundStmt& block) {
  const clang::Stmt* previous = nullptr;
  for (const clang::Stmt* statement : block.body()) {
    const auto* test = llvm::dyn_cast_or_null<clang::IfStmt>(unwrapped(statement, false));
    if (test != nullptr && previous != nullptr) {
      const auto [variable, source] = storeOf(*previous);
      if (variable != nullptr && source != nullptr) {
        uses_[source] = {test, variable};
      }
    }
    previous = statement;
  }
}

}  // namespace ascdrift::extract::host
