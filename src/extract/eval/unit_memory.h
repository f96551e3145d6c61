#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <utility>

#include "extract/eval/loop_memory.h"
#include "extract/eval/syntax.h"

namespace ascdrift::extract::eval {

/// What holds in every run over one parsed unit, and is worked out once.
class UnitMemory {
 public:
  using Declarations = llvm::SmallVector<const clang::NamedDecl*, 2>;

  /// What the context itself declares by that name. Valid until the next question.
  llvm::ArrayRef<const clang::NamedDecl*> declaredIn(const clang::DeclContext& context,
                                                     clang::DeclarationName name);
  /// The functions of that name in the namespaces around the declaration, innermost first.
  llvm::ArrayRef<const clang::NamedDecl*> functionsAround(const clang::Decl& declaration,
                                                          clang::DeclarationName name);
  Recovered shapeOf(const clang::RecoveryExpr& expression, clang::ASTContext& context);

  LoopMemory loops;
  llvm::DenseMap<const clang::Decl*, bool> isLibrary;

 private:
  using Question = std::pair<const void*, void*>;

  llvm::DenseMap<Question, Declarations> declared_;
  llvm::DenseMap<Question, Declarations> around_;
  llvm::DenseMap<const clang::RecoveryExpr*, Recovered> shapes_;
};

}  // namespace ascdrift::extract::eval
