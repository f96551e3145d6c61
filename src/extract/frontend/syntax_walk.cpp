#include "extract/frontend/syntax_walk.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Stmt.h>

#include <algorithm>
#include <vector>

namespace ascdrift::extract::frontend {
namespace {

void walkDeclaration(const clang::Decl* declaration,
                     llvm::function_ref<void(const clang::Decl&)> visit) {
  if (declaration == nullptr || declaration->isImplicit()) {
    return;
  }
  visit(*declaration);
  if (const auto* generic = llvm::dyn_cast<clang::TemplateDecl>(declaration)) {
    walkDeclaration(generic->getTemplatedDecl(), visit);
  } else if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(declaration)) {
    walkDeclaration(befriended->getFriendDecl(), visit);
  } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(
                 declaration)) {
    for (const clang::Decl* member : llvm::cast<clang::DeclContext>(declaration)->decls()) {
      walkDeclaration(member, visit);
    }
  }
}

}  // namespace

void forEachDeclaration(const Unit& unit, llvm::function_ref<void(const clang::Decl&)> visit) {
  for (const clang::Decl* declaration : unit.declarations()) {
    walkDeclaration(declaration, visit);
  }
}

void forEachStatement(const clang::Stmt* root, llvm::function_ref<void(const clang::Stmt&)> visit) {
  std::vector<const clang::Stmt*> pending = {root};
  while (!pending.empty()) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (statement == nullptr) {
      continue;
    }
    visit(*statement);
    const auto firstChild = std::ssize(pending);
    for (const clang::Stmt* child : statement->children()) {
      pending.push_back(child);
    }
    std::reverse(pending.begin() + firstChild, pending.end());
  }
}

bool isKernelEntry(const clang::FunctionDecl& function) {
  return llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(),
                      [](const auto* mark) { return mark->getAnnotation() == "global"; });
}

bool isDeviceFunction(const clang::FunctionDecl& function) {
  return function.hasAttr<clang::AnnotateAttr>();
}

}  // namespace ascdrift::extract::frontend
