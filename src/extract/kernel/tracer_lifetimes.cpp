// Destructors, in which a class often waits for the flags that its constructor set.

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Stmt.h>
#include <clang/AST/StmtCXX.h>

#include "extract/kernel/tracer.h"

namespace ascdrift::extract::kernel {
namespace {

/// Of bases and members within one another.
constexpr int kDeepestClass = 16;

/// Null if it has none, or one that does nothing.
const clang::FunctionDecl* destructorOf(const clang::CXXRecordDecl& record) {
  for (const clang::Decl* member : record.noload_decls()) {
    const auto* destructor = clang::dyn_cast<clang::CXXDestructorDecl>(member);
    if (destructor != nullptr && doesSomething(*destructor)) {
      return destructor;
    }
  }
  return nullptr;
}

/// Whether `jump` lies within `code`, and lands outside it.
bool escapes(const clang::Stmt* code, const clang::Stmt& jump) {
  if (code == nullptr || code == &jump) {
    return code != nullptr;
  }
  if (clang::isa<clang::Expr, clang::ForStmt, clang::WhileStmt, clang::DoStmt,
                 clang::CXXForRangeStmt>(code) ||
      (clang::isa<clang::SwitchStmt>(code) && clang::isa<clang::BreakStmt>(jump))) {
    return false;
  }
  return llvm::any_of(code->children(),
                      [&](const clang::Stmt* child) { return escapes(child, jump); });
}

bool hasPartOfType(const eval::Object& whole, const eval::Type* type) {
  return whole.type == type || llvm::any_of(whole.members, [&](const eval::Object* member) {
           return hasPartOfType(*member, type);
         });
}

}  // namespace

/// False for a statement that is not one expression or declaration, or that this runs already.
bool Tracer::runWithTemporaries(const clang::Stmt& statement) {
  if (!clang::isa<clang::Expr, clang::DeclStmt>(statement) ||
      (!statements_.empty() && statements_.back().code == &statement &&
       statements_.back().calls == calls_.size())) {
    return false;
  }
  statements_.push_back({&statement, calls_.size(), branches_.size(), {}});
  interpreter_.execute(statement);
  std::vector<eval::Object*> temporaries = std::move(statements_.back().temporaries);
  statements_.pop_back();
  const auto* declarations = clang::dyn_cast<clang::DeclStmt>(&statement);
  if (declarations != nullptr && !temporaries.empty()) {
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = clang::dyn_cast<clang::VarDecl>(declaration);
      eval::Object* object = variable != nullptr ? interpreter_.variable(*variable) : nullptr;
      // A reference keeps its temporary alive, and a variable is its initialiser.
      if (llvm::is_contained(temporaries, object)) {
        locals_.push_back(object);
      }
      std::erase_if(temporaries, [&](const eval::Object* one) {
        return object != nullptr && hasPartOfType(*object, one->type);
      });
    }
  }
  for (eval::Object* object : llvm::reverse(temporaries)) {
    destroy(*object, object->type, 0);
  }
  return true;
}

void Tracer::madeTemporary(eval::Object& object) {
  if (!statements_.empty() && statements_.back().calls == calls_.size() &&
      statements_.back().branches == branches_.size()) {
    statements_.back().temporaries.push_back(&object);
  }
}

void Tracer::runBlock(const clang::CompoundStmt& block) {
  const std::size_t outer = locals_.size();
  blocks_.emplace_back(&block, outer);
  for (const clang::Stmt* statement : block.body()) {
    interpreter_.execute(*statement);
    const auto* declarations = clang::dyn_cast<clang::DeclStmt>(statement);
    if (declarations == nullptr) {
      continue;
    }
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = clang::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && variable->hasLocalStorage() &&
          !variable->getType()->isReferenceType()) {
        locals_.push_back(interpreter_.variable(*variable));
      }
    }
  }
  destroyLocals(outer);
  locals_.resize(outer);
  blocks_.pop_back();
}

void Tracer::leaveBlocks(const clang::Stmt& jump) {
  std::size_t kept = locals_.size();
  for (const auto& [block, outer] : llvm::reverse(blocks_)) {
    if (!escapes(block, jump)) {
      break;
    }
    kept = outer;
  }
  destroyLocals(kept);
}

void Tracer::destroyLocals(std::size_t kept) {
  for (std::size_t index = locals_.size(); index > kept; --index) {
    if (eval::Object* object = locals_[index - 1]) {
      destroy(*object, object->type, 0);
    }
  }
}

void Tracer::destroy(eval::Object& object, const eval::Type* type, int depth) {
  if (type != nullptr && type->kind == eval::TypeKind::Array) {
    const std::vector<eval::Object*> elements = object.members;
    for (eval::Object* element : llvm::reverse(elements)) {
      destroy(*element, type->element, depth + 1);
    }
  }
  if (type == nullptr || type->isOpaque || type->record == nullptr || depth > kDeepestClass) {
    return;
  }
  if (const clang::FunctionDecl* destructor = destructorOf(*type->record)) {
    interpreter_.run(*destructor, {}, &object);
  }
  // A destructor may name further members, which then join the list.
  const std::vector<eval::Object*> members = object.members;
  for (eval::Object* member : llvm::reverse(members)) {
    const auto* field = clang::dyn_cast_or_null<clang::FieldDecl>(member->declaration);
    if (field != nullptr && field->getParent() == type->record &&
        !field->getType()->isReferenceType()) {
      destroy(*member, member->type, depth + 1);
    }
  }
  const std::vector<const eval::Type*> bases = interpreter_.basesOf(*type);
  for (const eval::Type* base : llvm::reverse(bases)) {
    destroy(object, base, depth + 1);
  }
}

}  // namespace ascdrift::extract::kernel
