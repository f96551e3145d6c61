// Running statements.

#include <functional>
#include <utility>

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

/// The labels that lead to one place in the body of a `switch`.
struct CaseGroup {
  std::size_t start = 0;
  const clang::SwitchCase* site = nullptr;
  Term condition = expr::boolean(false);
  bool isDefault = false;
};

const clang::Stmt& withoutLabels(const clang::Stmt& statement) {
  const auto* label = clang::dyn_cast<clang::SwitchCase>(&statement);
  return label != nullptr && label->getSubStmt() != nullptr ? withoutLabels(*label->getSubStmt())
                                                            : statement;
}

}  // namespace

void Machine::execute(const clang::Stmt& statement) {
  const Nested nested(*this);
  if (!alive_) {
    skip(&statement);
    return;
  }
  if (nested.tooDeep(&statement) || !spend(&statement) || listener().statement(statement)) {
    return;
  }
  switch (statement.getStmtClass()) {
    case clang::Stmt::CompoundStmtClass:
      return executeBlock(clang::cast<clang::CompoundStmt>(statement));
    case clang::Stmt::DeclStmtClass:
      for (const clang::Decl* declaration : clang::cast<clang::DeclStmt>(statement).decls()) {
        if (const auto* variable = clang::dyn_cast<clang::VarDecl>(declaration)) {
          declare(*variable);
        }
      }
      return;
    case clang::Stmt::IfStmtClass:
      return executeIf(clang::cast<clang::IfStmt>(statement));
    case clang::Stmt::SwitchStmtClass:
      return executeSwitch(clang::cast<clang::SwitchStmt>(statement));
    case clang::Stmt::ForStmtClass: {
      const auto& loop = clang::cast<clang::ForStmt>(statement);
      if (loop.getInit() != nullptr) {
        execute(*loop.getInit());
      }
      return executeLoop({&loop, loop.getCond(), loop.getInc(), loop.getBody()});
    }
    case clang::Stmt::WhileStmtClass: {
      const auto& loop = clang::cast<clang::WhileStmt>(statement);
      return executeLoop({&loop, loop.getCond(), nullptr, loop.getBody()});
    }
    case clang::Stmt::DoStmtClass: {
      const auto& loop = clang::cast<clang::DoStmt>(statement);
      return executeLoop({&loop, loop.getCond(), nullptr, loop.getBody(), true});
    }
    case clang::Stmt::CXXForRangeStmtClass:
      return executeRangeFor(clang::cast<clang::CXXForRangeStmt>(statement));
    case clang::Stmt::ReturnStmtClass:
      return executeReturn(clang::cast<clang::ReturnStmt>(statement));
    case clang::Stmt::BreakStmtClass:
      return jump(frame_->breaks, Jump::Break, statement);
    case clang::Stmt::ContinueStmtClass:
      return jump(frame_->continues, Jump::Continue, statement);
    case clang::Stmt::AttributedStmtClass:
      return execute(*clang::cast<clang::AttributedStmt>(statement).getSubStmt());
    case clang::Stmt::LabelStmtClass:
      return execute(*clang::cast<clang::LabelStmt>(statement).getSubStmt());
    case clang::Stmt::CXXTryStmtClass:
      return execute(*clang::cast<clang::CXXTryStmt>(statement).getTryBlock());
    case clang::Stmt::NullStmtClass:
    case clang::Stmt::GCCAsmStmtClass:
      return;
    default:
      if (const auto* expression = clang::dyn_cast<clang::Expr>(&statement)) {
        locate(*expression);
      } else {
        listener().unread(&statement, clang::isa<clang::GotoStmt>(statement)
                                          ? "a goto"
                                          : "a statement of an unusual kind");
      }
  }
}

void Machine::skip(const clang::Stmt* code) {
  if (code != nullptr) {
    listener().skipped(*code);
  }
}

void Machine::executeBlock(const clang::CompoundStmt& block) {
  for (const clang::Stmt* statement : block.body()) {
    execute(*statement);
  }
}

Value Machine::initialValue(const clang::VarDecl& declaration) {
  const clang::Expr* initialiser = declaration.getInit();
  if (initialiser == nullptr) {
    return packOf({});
  }
  if (!declaration.getType()->isReferenceType()) {
    return evaluate(*initialiser);
  }
  const Value value = evaluateReferable(*initialiser);
  return value.kind == ValueKind::Pack && value.object->members.size() == 1 ? spread(value).front()
                                                                            : value;
}

void Machine::declare(const clang::VarDecl& declaration) {
  const bool isStatic = declaration.isStaticLocal() && !declaration.getType().isConstQualified();
  const std::pair<const clang::Decl*, const Scope*> key(&declaration, frame_->scope);
  if (Object* earlier = isStatic ? constants_.lookup(key) : nullptr) {
    frame_->variables[&declaration] = earlier;
    return;
  }
  const clang::Expr* initialiser = declaration.getInit();
  Object& object = bindVariable(declaration, initialValue(declaration), initialiser);
  // What holds memory is made anew, as a loop that is run again takes its buffers back.
  if (isStatic && object.type != nullptr && object.type->bits > 0) {
    makeLasting(object);
    constants_[key] = &object;
  }
  if (initialiser == nullptr && isKind(object.type, TypeKind::Array)) {
    if (const std::optional<Value> pointer = listener().placeArray(object)) {
      write(object, *pointer);
    }
  }
  if (initialiser != nullptr && object.declaration == &declaration &&
      !clang::isa<clang::DecompositionDecl>(declaration)) {
    listener().assigned({object, read(object), nullptr, initialiser});
  }
}

void Machine::executeIf(const clang::IfStmt& first) {
  // A long chain of `else if` that constants decide takes no stack.
  const clang::Stmt* next = &first;
  while (const auto* statement = clang::dyn_cast_or_null<clang::IfStmt>(next)) {
    if (statement->getInit() != nullptr) {
      execute(*statement->getInit());
    }
    if (statement->getConditionVariable() != nullptr) {
      declare(*statement->getConditionVariable());
    }
    const clang::Expr* test = statement->getCond();
    const Term condition = test != nullptr ? decide(truth(evaluate(*test))) : Term();
    if (!alive_) {
      return;
    }
    if (!condition.asInteger()) {
      branch(
          condition, test, *statement, [&] { execute(*statement->getThen()); },
          [&] {
            if (statement->getElse() != nullptr) {
              execute(*statement->getElse());
            }
          });
      return;
    }
    skip(condition.isTrue() ? statement->getElse() : statement->getThen());
    next = condition.isTrue() ? statement->getThen() : statement->getElse();
  }
  if (next != nullptr) {
    execute(*next);
  }
}

void Machine::executeSwitch(const clang::SwitchStmt& statement) {
  if (statement.getInit() != nullptr) {
    execute(*statement.getInit());
  }
  const Value subject = evaluate(*statement.getCond());
  std::vector<const clang::Stmt*> body{statement.getBody()};
  if (const auto* block = clang::dyn_cast<clang::CompoundStmt>(statement.getBody())) {
    body.assign(block->body_begin(), block->body_end());
  }
  std::vector<CaseGroup> groups;
  std::optional<std::size_t> fallback;
  for (std::size_t index = 0; index < body.size(); ++index) {
    CaseGroup group{index, clang::dyn_cast<clang::SwitchCase>(body[index])};
    for (const clang::SwitchCase* label = group.site; label != nullptr;
         label = clang::dyn_cast_or_null<clang::SwitchCase>(label->getSubStmt())) {
      const auto* value = clang::dyn_cast<clang::CaseStmt>(label);
      group.isDefault |= value == nullptr;
      if (value != nullptr) {
        group.condition = expr::either(
            group.condition, arithmetic(clang::BO_EQ, subject, evaluate(*value->getLHS())).term);
      }
    }
    if (group.isDefault) {
      fallback = index;
    } else if (group.site != nullptr) {
      groups.push_back(group);
    }
  }
  for (const clang::Stmt* code : body) {
    skip(&withoutLabels(*code));
  }
  const auto runFrom = [&](std::size_t start) {
    withTarget(&Frame::breaks, false, [&] {
      for (std::size_t index = start; index < body.size() && alive_; ++index) {
        execute(withoutLabels(*body[index]));
      }
    });
  };
  const std::function<void(std::size_t)> tryFrom = [&](std::size_t next) {
    const Nested nested(*this);
    while (next < groups.size() && decide(groups[next].condition).isFalse()) {
      ++next;
    }
    if (next == groups.size()) {
      runFrom(fallback.value_or(body.size()));
    } else if (decide(groups[next].condition).isTrue()) {
      runFrom(groups[next].start);
    } else if (!nested.tooDeep(&statement)) {
      branch(
          groups[next].condition, statement.getCond(), *groups[next].site,
          [&] { runFrom(groups[next].start); }, [&] { tryFrom(next + 1); });
    }
  };
  tryFrom(0);
}

void Machine::executeReturn(const clang::ReturnStmt& statement) {
  const clang::FunctionDecl* function = frame_->function;
  Value value;
  if (statement.getRetValue() != nullptr && function != nullptr) {
    const clang::QualType type = function->getDeclaredReturnType();
    const bool isWritable =
        type->isReferenceType() && !type.getNonReferenceType().isConstQualified();
    value = isWritable ? evaluateReferable(*statement.getRetValue())
                       : evaluate(*statement.getRetValue());
    if (!type->isReferenceType() || value.place == nullptr) {
      value = convert(std::move(value), function->isInvalidDecl() ? nullptr : resolve(type));
      if (value.kind == ValueKind::Aggregate && !type->isReferenceType()) {
        // The copy keeps what this path wrote, whatever the other paths do to the original.
        Object& copy = store_.allocate(value.type, {});
        copyObject(copy, *value.object);
        value.object = &copy;
      }
      value.place = nullptr;
    }
    // Empty braces that are still a list here are of a type that is not known, and are no zero.
    const bool isEmptyList = value.kind == ValueKind::Pack && value.object->members.empty();
    if (isEmptyList || (isUnset(value) && value.place == nullptr)) {
      value = scalar(expr::unknown("not known"));
    }
  }
  if (!alive_) {
    return;
  }
  if (function != nullptr && listener().rejects(*function, value, statement)) {
    alive_ = false;
    return;
  }
  jump(frame_->returns, Jump::Return, statement, std::move(value));
}

}  // namespace ascdrift::extract::eval
