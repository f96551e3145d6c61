#pragma once

#include <clang/AST/DeclTemplate.h>

#include <vector>

#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// Makes declarations of a dependent type, of which Sema checks nothing and evaluates nothing.
/// They belong to `scope`, but no lookup finds them until they are added to it.
class StandIns {
 public:
  /// For each template parameter, whether it is a type. The last one is a pack.
  using Parameters = std::vector<bool>;

  StandIns(Unit& unit, clang::DeclContext& scope, clang::IdentifierInfo& name, Origin origin);

  clang::NamedDecl* value();
  clang::NamedDecl* type();
  clang::NamedDecl* typeTemplate(const Parameters& parameters);
  /// A class with a dependent base is invalid, so these two are empty classes.
  clang::NamedDecl* base();
  clang::NamedDecl* baseTemplate(const Parameters& parameters);
  clang::NamespaceDecl* space();
  /// An overload set that leaves each call unresolved, with its arguments as they are written.
  std::vector<clang::NamedDecl*> function();

 private:
  template <class Declaration>
  Declaration* noted(Declaration* declaration);
  clang::TypeSourceInfo* unknownType() const;
  clang::TemplateParameterList* parameterList(const Parameters& parameters) const;

  Unit& unit_;
  clang::ASTContext& ast_;
  clang::DeclContext* scope_;
  clang::IdentifierInfo* name_;
  Origin origin_;
  clang::SourceLocation location_;
};

}  // namespace ascdrift::extract::frontend
