#include "extract/host/syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

#include <algorithm>

namespace ascdrift::extract::host {
namespace {

using llvm::dyn_cast;
using llvm::isa;

const clang::FunctionDecl* firstFitting(const clang::OverloadExpr& overloads, std::size_t count) {
  for (const clang::NamedDecl* candidate : overloads.decls()) {
    const clang::FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction();
    if (function != nullptr && function->getMinRequiredArguments() <= count &&
        (count <= function->getNumParams() || function->isTemplated() || function->isVariadic())) {
      return function;
    }
  }
  return nullptr;
}

template <class Name>
void takeName(const Name& expression, const clang::DeclarationNameInfo& name, CallSyntax& call) {
  if (name.getName().isIdentifier()) {
    call.name = name.getAsString();
  }
  call.nameLocation = name.getLoc();
  call.templateArguments = expression.template_arguments();
}

void readCallee(const clang::Expr& callee, CallSyntax& call) {
  if (const auto* named = dyn_cast<clang::DeclRefExpr>(&callee)) {
    takeName(*named, named->getNameInfo(), call);
    call.function = dyn_cast<clang::FunctionDecl>(named->getDecl());
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&callee)) {
    takeName(*member, member->getMemberNameInfo(), call);
    call.function = dyn_cast<clang::FunctionDecl>(member->getMemberDecl());
    call.object = member->getBase();
  } else if (const auto* overloads = dyn_cast<clang::OverloadExpr>(&callee)) {
    takeName(*overloads, overloads->getNameInfo(), call);
    call.function = firstFitting(*overloads, call.arguments.size());
    const auto* method = dyn_cast<clang::UnresolvedMemberExpr>(overloads);
    if (method != nullptr && !method->isImplicitAccess()) {
      call.object = method->getBase();
    }
  } else if (const auto* dependent = dyn_cast<clang::CXXDependentScopeMemberExpr>(&callee)) {
    takeName(*dependent, dependent->getMemberNameInfo(), call);
    if (!dependent->isImplicitAccess()) {
      call.object = dependent->getBase();
    }
  } else if (const auto* scoped = dyn_cast<clang::DependentScopeDeclRefExpr>(&callee)) {
    takeName(*scoped, scoped->getNameInfo(), call);
  }
}

bool hasAnnotation(const clang::FunctionDecl& function, llvm::ArrayRef<llvm::StringRef> names) {
  return llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(), [&](const auto* attribute) {
    return llvm::is_contained(names, attribute->getAnnotation());
  });
}

void visitDeclaration(const frontend::Unit& unit, const clang::Decl* declaration,
                      llvm::function_ref<void(const clang::NamedDecl&)> visit) {
  if (const auto* pattern = dyn_cast<clang::TemplateDecl>(declaration)) {
    declaration = pattern->getTemplatedDecl();
  }
  if (declaration == nullptr || declaration->isImplicit() ||
      unit.origin(*declaration) != frontend::Origin::Project) {
    return;
  }
  if (const auto* named = dyn_cast<clang::NamedDecl>(declaration)) {
    visit(*named);
  }
  if (!isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::TagDecl>(declaration)) {
    return;
  }
  for (const clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration)->noload_decls()) {
    visitDeclaration(unit, inner, visit);
  }
}

}  // namespace

std::optional<CallSyntax> asCall(const clang::Stmt& statement) {
  CallSyntax call{.site = dyn_cast<clang::Expr>(&statement)};
  const clang::Expr* callee = nullptr;
  if (const auto* resolved = dyn_cast<clang::CallExpr>(&statement)) {
    if (isa<clang::CXXOperatorCallExpr>(resolved)) {
      return std::nullopt;
    }
    callee = resolved->getCallee();
    call.arguments.assign(resolved->arg_begin(), resolved->arg_end());
  } else if (const auto* broken = dyn_cast<clang::RecoveryExpr>(&statement)) {
    const auto parts = broken->subExpressions();
    if (parts.empty()) {
      return std::nullopt;
    }
    callee = parts.front();
    call.arguments.assign(parts.begin() + 1, parts.end());
  }
  if (callee == nullptr) {
    return std::nullopt;
  }
  readCallee(*callee->IgnoreParenImpCasts(), call);
  const bool namesNoFunction = call.function == nullptr && isa<clang::RecoveryExpr>(statement) &&
                               isa<clang::DeclRefExpr, clang::MemberExpr>(stripped(callee));
  if (call.name.empty() || namesNoFunction) {
    return std::nullopt;
  }
  return call;
}

std::optional<AssignmentSyntax> asAssignment(const clang::Stmt& statement) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&statement)) {
    if (!binary->isAssignmentOp()) {
      return std::nullopt;
    }
    return AssignmentSyntax{binary->getLHS(), binary->getRHS(), binary->isCompoundAssignmentOp()};
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&statement)) {
    if (!unary->isIncrementDecrementOp()) {
      return std::nullopt;
    }
    return AssignmentSyntax{unary->getSubExpr(), nullptr, true};
  }
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&statement);
  if (call == nullptr || !call->isAssignmentOp() || call->getNumArgs() != 2) {
    return std::nullopt;
  }
  return AssignmentSyntax{call->getArg(0), call->getArg(1), call->getOperator() != clang::OO_Equal};
}

const clang::Expr* stripped(const clang::Expr* expression) {
  while (expression != nullptr) {
    const clang::Expr* inner = expression->IgnoreImplicit()->IgnoreParenCasts();
    const auto* copy = dyn_cast<clang::CXXConstructExpr>(inner);
    if (copy != nullptr && copy->getNumArgs() == 1 &&
        copy->getConstructor()->isCopyOrMoveConstructor()) {
      inner = copy->getArg(0);
    }
    if (inner == expression) {
      break;
    }
    expression = inner;
  }
  return expression;
}

const clang::Expr* baseOf(const clang::Expr& expression) {
  if (const auto* member = dyn_cast<clang::MemberExpr>(&expression)) {
    return stripped(member->getBase());
  }
  if (const auto* member = dyn_cast<clang::CXXDependentScopeMemberExpr>(&expression)) {
    return member->isImplicitAccess() ? nullptr : stripped(member->getBase());
  }
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(&expression)) {
    return stripped(element->getLHS());
  }
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) {
    const bool follows = unary->getOpcode() == clang::UO_Deref;
    return follows || unary->getOpcode() == clang::UO_AddrOf ? stripped(unary->getSubExpr())
                                                             : nullptr;
  }
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&expression);
  const bool accesses = call != nullptr && (call->getOperator() == clang::OO_Subscript ||
                                            call->getOperator() == clang::OO_Arrow);
  return accesses ? stripped(call->getArg(0)) : nullptr;
}

const clang::ValueDecl* rootOf(const clang::Expr& expression) {
  const clang::Expr* part = stripped(&expression);
  for (const clang::Expr* base = baseOf(*part); base != nullptr; base = baseOf(*part)) {
    if (isa<clang::CXXThisExpr>(base)) {
      const auto* member = dyn_cast<clang::MemberExpr>(part);
      return member != nullptr ? member->getMemberDecl() : nullptr;
    }
    part = base;
  }
  const auto* named = dyn_cast<clang::DeclRefExpr>(part);
  return named != nullptr ? dyn_cast<clang::VarDecl>(named->getDecl()) : nullptr;
}

const clang::CXXRecordDecl* recordOf(clang::QualType type) {
  if (type.isNull()) {
    return nullptr;
  }
  const clang::Type* plain = type.getNonReferenceType()->getPointeeOrArrayElementType();
  const clang::CXXRecordDecl* record = plain->getAsCXXRecordDecl();
  const auto* written = plain->getAs<clang::TemplateSpecializationType>();
  if (const auto* made = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(record)) {
    record = made->getSpecializedTemplate()->getTemplatedDecl();
  } else if (record == nullptr && written != nullptr) {
    const auto* pattern = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(
        written->getTemplateName().getAsTemplateDecl());
    record = pattern != nullptr ? pattern->getTemplatedDecl() : nullptr;
  }
  return record != nullptr ? record->getDefinition() : nullptr;
}

bool derivesFrom(const clang::CXXRecordDecl& record, llvm::StringRef baseName) {
  std::vector<const clang::CXXRecordDecl*> found{&record};
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (!found[index]->hasDefinition()) {
      continue;
    }
    for (const clang::CXXBaseSpecifier& specifier : found[index]->bases()) {
      const clang::CXXRecordDecl* base = recordOf(specifier.getType());
      if (base == nullptr || llvm::is_contained(found, base)) {
        continue;
      }
      if (nameOf(*base) == baseName) {
        return true;
      }
      found.push_back(base);
    }
  }
  return false;
}

std::string nameOf(const clang::NamedDecl& declaration) {
  const auto* tag = dyn_cast<clang::TagDecl>(&declaration);
  const clang::NamedDecl* alias = tag != nullptr ? tag->getTypedefNameForAnonDecl() : nullptr;
  return (alias != nullptr ? alias : &declaration)->getNameAsString();
}

std::string ownerOf(const clang::Decl& declaration) {
  const auto* owner = dyn_cast<clang::NamedDecl>(declaration.getDeclContext());
  return owner != nullptr ? nameOf(*owner) : "";
}

bool isKernelEntry(const clang::FunctionDecl& function) {
  return hasAnnotation(function, {"global"});
}

bool isDeviceFunction(const clang::FunctionDecl& function) {
  return hasAnnotation(function, {"global", "aicore", "simt_vf", "simd_vf", "simt_callee",
                                  "simd_callee", "vector", "cube"});
}

void walk(const clang::Stmt* root, llvm::function_ref<bool(const clang::Stmt&)> visit) {
  std::vector<const clang::Stmt*> pending{root};
  while (!pending.empty()) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (statement == nullptr || !visit(*statement)) {
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(pending.size());
    for (const clang::Stmt* child : statement->children()) {
      pending.push_back(child);
    }
    std::reverse(pending.begin() + first, pending.end());
  }
}

void forEachDeclaration(const frontend::Unit& unit,
                        llvm::function_ref<void(const clang::NamedDecl&)> visit) {
  for (const clang::Decl* declaration : unit.declarations()) {
    visitDeclaration(unit, declaration, visit);
  }
}

}  // namespace ascdrift::extract::host
