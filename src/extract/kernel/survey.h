#pragma once

#include <clang/AST/Decl.h>

#include <set>
#include <string>
#include <vector>

#include "extract/kernel/harvest.h"
#include "extract/kernel/source_view.h"

namespace ascdrift::extract::kernel {

/// What a unit declares, found without running it. Templates are there as their patterns.
struct Survey {
  std::vector<const clang::FunctionDecl*> entries;
  /// These are of the operator's own files only.
  std::vector<const clang::FunctionDecl*> deviceFunctions;
  std::vector<const clang::FunctionDecl*> hostFunctions;
  std::vector<const clang::NamedDecl*> constants;  ///< Enumerators and aliases too.
};

/// Also gives the harvest the declarations, the macros, and the members that are spelled like
/// tiling fields.
Survey surveyUnit(SourceView& source, Harvest& harvest);

/// The names that a function's body calls or mentions.
void addNamesUsed(const clang::Stmt* code, std::set<llvm::StringRef>& names);

}  // namespace ascdrift::extract::kernel
