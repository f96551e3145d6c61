#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <string>
#include <vector>

#include "extract/frontend/unit.h"

/// Questions about the AST that hold for resolved, dependent and erroneous code alike.
namespace ascdrift::extract::host {

struct CallSyntax {
  const clang::Expr* site = nullptr;
  std::string name;
  clang::SourceLocation nameLocation;
  const clang::FunctionDecl* function = nullptr;  ///< The first that fits, if several do.
  const clang::Expr* object = nullptr;
  std::vector<const clang::Expr*> arguments;
  llvm::ArrayRef<clang::TemplateArgumentLoc> templateArguments;
};

/// None for an operator, and for a call of something that has no name.
std::optional<CallSyntax> asCall(const clang::Stmt& statement);

struct AssignmentSyntax {
  const clang::Expr* target = nullptr;
  const clang::Expr* source = nullptr;  ///< Null for `++` and `--`.
  bool readsTarget = false;
};

std::optional<AssignmentSyntax> asAssignment(const clang::Stmt& statement);

/// Without parentheses, casts, temporaries and copies.
const clang::Expr* stripped(const clang::Expr* expression);
/// What `a.b`, `a[i]`, `*a` or `&a` is taken from; null for any other expression.
const clang::Expr* baseOf(const clang::Expr& expression);
/// The variable, or the member of `this`, that an expression is part of; may be null.
const clang::ValueDecl* rootOf(const clang::Expr& expression);
/// The class that a type, or what it points or refers to, stands for; a template's pattern.
const clang::CXXRecordDecl* recordOf(clang::QualType type);
bool derivesFrom(const clang::CXXRecordDecl& record, llvm::StringRef baseName);
std::string nameOf(const clang::NamedDecl& declaration);
/// The name of the function, class or namespace that holds a declaration.
std::string ownerOf(const clang::Decl& declaration);
bool isKernelEntry(const clang::FunctionDecl& function);
bool isDeviceFunction(const clang::FunctionDecl& function);

/// Visits a statement and, where `visit` returns true, its children, in source order.
void walk(const clang::Stmt* root, llvm::function_ref<bool(const clang::Stmt&)> visit);
/// Visits the project's declarations outside functions. Templates are given as their patterns.
void forEachDeclaration(const frontend::Unit& unit,
                        llvm::function_ref<void(const clang::NamedDecl&)> visit);

}  // namespace ascdrift::extract::host
