#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <optional>
#include <set>
#include <string>

#include "ascdrift/expr/term.h"
#include "extract/eval/unit_memory.h"
#include "extract/frontend/unit.h"
#include "extract/kernel/reader.h"

namespace ascdrift::extract::kernel {

/// The annotation that a keyword such as `__mix__` leaves, by the start of its name; else null.
const clang::AnnotateAttr* annotationOf(const clang::FunctionDecl& function, llvm::StringRef tag);
bool isEntry(const clang::FunctionDecl& function);
bool isDeviceFunction(const clang::FunctionDecl& function);
/// It has a body that is not empty.
bool doesSomething(const clang::FunctionDecl& function);
/// The class or function, else the namespace, that the declaration stands in.
std::string scopeNameOf(const clang::Decl& declaration);

/// What all the runs of one unit ask of it, worked out once, and where they have been.
class SourceView {
 public:
  SourceView(const frontend::Unit& unit, const std::set<std::string>& ownFiles);

  /// Of device code, and not empty.
  bool hasDestructors() const { return hasDestructors_; }
  const frontend::Unit& unit() const { return unit_; }
  frontend::Origin origin(const clang::Decl& declaration);
  SourceRange range(const clang::Stmt* code);
  /// Of its name.
  SourceRange range(const clang::Decl* declaration);
  /// In the operator's own files, not in a library that it includes.
  bool isOwn(const SourceRange& range) const { return ownFiles_.contains(&range.file.str()); }
  /// "ubuf" where `__ubuf__` is written within the range, or just before it on its line. The
  /// prelude defines such qualifiers away, so the types do not have them.
  llvm::StringRef addressSpaceAt(clang::SourceRange where) const;
  const expr::Term& asWritten(const clang::Expr& expression);

  eval::UnitMemory& memory() { return memory_; }

  void noteCall(const clang::Expr& callee) { called_.insert(&callee); }
  void noteRun(const clang::Stmt& code) { run_.insert(&code); }
  void noteSkipped(const clang::Stmt& code) { skipped_.insert(&code); }
  Coverage coverage();

  /// Set if the unit was preprocessed for one kind of core.
  std::optional<bool> onVectorCore;
  /// How many turns of each loop may be run one by one.
  llvm::DenseMap<const clang::Stmt*, std::int64_t> unrollLimits;

 private:
  const frontend::Unit& unit_;
  bool hasDestructors_ = false;
  llvm::DenseSet<const std::string*> ownFiles_;  ///< Paths are interned.
  llvm::DenseMap<const clang::Decl*, frontend::Origin> origins_;
  llvm::DenseMap<const void*, SourceRange> ranges_;
  llvm::DenseMap<const clang::Expr*, expr::Term> spellings_;
  eval::UnitMemory memory_;
  llvm::DenseSet<const clang::Expr*> called_;
  llvm::DenseSet<const clang::Stmt*> run_;
  llvm::DenseSet<const clang::Stmt*> skipped_;
};

}  // namespace ascdrift::extract::kernel
