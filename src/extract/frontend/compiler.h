#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include <memory>
#include <string>
#include <string_view>

#include "extract/frontend/file_system.h"

namespace ascdrift::extract::frontend {

/// The options of every parse, which a precompiled header depends on.
std::string compilerArguments();

/// A compiler with its preprocessor and AST context made, ready to read `mainFile`.
std::unique_ptr<clang::CompilerInstance> makeCompiler(llvm::IntrusiveRefCntPtr<FileSystem> files,
                                                      std::string_view mainFile,
                                                      clang::DiagnosticConsumer& diagnostics,
                                                      clang::TranslationUnitKind kind);

}  // namespace ascdrift::extract::frontend
