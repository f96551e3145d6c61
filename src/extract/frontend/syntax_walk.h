#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// Gives each declaration that the unit's text holds outside functions, outer ones first. A
/// template is followed by its pattern.
void forEachDeclaration(const Unit& unit, llvm::function_ref<void(const clang::Decl&)> visit);

/// Gives `root` and each statement under it, outer ones first.
void forEachStatement(const clang::Stmt* root, llvm::function_ref<void(const clang::Stmt&)> visit);

/// Whether the function is marked as a kernel entry, or as code that runs on the device.
bool isKernelEntry(const clang::FunctionDecl& function);
bool isDeviceFunction(const clang::FunctionDecl& function);

}  // namespace ascdrift::extract::frontend
