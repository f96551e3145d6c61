#pragma once

#include <clang/Sema/ExternalSemaSource.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "extract/frontend/name_use.h"
#include "extract/frontend/stand_ins.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// Repairs a parse while it runs. It declares each function of the API catalogue when its name
/// first appears, and invents a declaration for each name that nothing declares, of the kind that
/// the tokens around the name suggest.
class Inventor final : public clang::ExternalSemaSource {
 public:
  explicit Inventor(Unit& unit);

  /// Given each token before the parser is. Sema has no hook for a qualified name that it fails
  /// to find, so those are declared ahead of it.
  void watch(const clang::Token& token);
  bool LookupUnqualified(clang::LookupResult& result, clang::Scope* scope) override;
  /// Later lookups are the readers' own, and must be allowed to fail.
  void stop() { active_ = false; }

 private:
  using Declarations = std::vector<clang::NamedDecl*>;

  void declareApi(clang::IdentifierInfo& name);
  void declareMethod(clang::IdentifierInfo& name);
  void declareQualified(std::size_t index);
  clang::NamespaceDecl* namespaceAt(std::string_view path) const;
  bool isOpen(const clang::DeclContext& scope) const;

  /// What the possibly qualified name that ends at `index` means here; null if nothing.
  clang::NamedDecl* resolve(std::size_t index);
  clang::DeclContext* scopeBefore(std::size_t index);
  std::size_t nextUse(std::size_t index) const;
  bool startsType(std::size_t index);
  NameUse settledUse(std::size_t index);
  StandIns::Parameters parametersOf(std::size_t index);
  Declarations invent(std::size_t index, NameUse use, clang::DeclContext& scope);
  clang::NamespaceDecl* looseNamespace(clang::IdentifierInfo& name);

  Unit& unit_;
  const TokenList& tokens_;
  /// The base of the prelude's classes, which has every method that is called anywhere.
  clang::CXXRecordDecl* openClass_;
  std::size_t next_ = 1;
  bool active_ = true;
  llvm::DenseSet<const clang::IdentifierInfo*> seen_;
  llvm::DenseSet<const clang::IdentifierInfo*> methods_;
  /// Unqualified inventions are in no scope, where they would clash with later declarations.
  std::map<std::tuple<const clang::IdentifierInfo*, NameUse, StandIns::Parameters>, Declarations>
      loose_;
  llvm::DenseMap<const clang::IdentifierInfo*, clang::NamespaceDecl*> looseNamespaces_;
};

}  // namespace ascdrift::extract::frontend
