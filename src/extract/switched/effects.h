#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/host/syntax.h"

namespace ascdrift::extract::switched {

/// Something that code changes.
struct Effect {
  std::string subject;  ///< The callee, or else the variable.
  const clang::Stmt* site = nullptr;
  /// The variable or the member that is written; null for work on the device or the system.
  const clang::ValueDecl* target = nullptr;
  /// The variable, or the member of `this`, that `target` is part of.
  const clang::ValueDecl* root = nullptr;
  const clang::Expr* source = nullptr;  ///< What a plain assignment stores.
  bool throughCall = false;
};

/// The variable or the member that an expression names last; may be null.
const clang::ValueDecl* targetOf(const clang::Expr& expression);

/// Finds what code changes, following the functions that it calls. A call of something that is
/// neither defined nor catalogued is taken to change nothing.
class Effects {
 public:
  Effects(const frontend::Unit& unit, bool onDevice) : unit_(unit), onDevice_(onDevice) {}

  std::vector<Effect> of(const clang::Stmt& code);

 private:
  void addCall(const host::CallSyntax& call, std::vector<Effect>& effects);
  void addLibraryCall(const host::CallSyntax& call, std::vector<Effect>& effects) const;
  /// Those that outlive a call of the function.
  const std::vector<Effect>& summaryOf(const clang::FunctionDecl& function);

  const frontend::Unit& unit_;
  bool onDevice_;
  int depth_ = 0;
  std::map<const clang::FunctionDecl*, std::vector<Effect>> summaries_;
};

}  // namespace ascdrift::extract::switched
