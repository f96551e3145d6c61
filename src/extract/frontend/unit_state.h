#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSet.h>

#include <memory>
#include <string>
#include <vector>

#include "extract/frontend/file_system.h"
#include "extract/frontend/token_list.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

inline constexpr llvm::StringLiteral kKeyMacro = "TILING_KEY_VAR";

class ErrorLog final : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override;

  std::vector<ParseError> errors;
  clang::SourceLocation endlessInclude;
};

/// A name that nothing declares, at one of its uses.
struct UnknownName {
  std::string name;
  std::size_t token = 0;
};

/// What the front end's own parts share of a unit.
struct Unit::State {
  struct File {
    Origin origin = Origin::Generated;
    FileName path;
  };

  const File& fileOf(clang::FileID file) const;

  std::string mainText;
  ErrorLog log;
  llvm::IntrusiveRefCntPtr<FileSystem> fileSystem;
  TokenList tokens;
  std::unique_ptr<clang::CompilerInstance> compiler;
  std::unique_ptr<clang::Parser> parser;

  /// In the main text, the offset of the `;` that follows each file of the request.
  std::vector<std::size_t> fileEnds;
  std::vector<std::string> files;
  std::vector<MissingInclude> missingIncludes;
  std::vector<MacroDefinition> macroDefinitions;
  std::vector<MacroExpansion> macroExpansions;
  /// Other definitions than these could change without changing a token.
  llvm::StringSet<> consultedMacros;
  /// The `#if` and `#elif` conditions that test the tiling key.
  std::vector<clang::SourceRange> keyConditions;
  Text exceededLimit;
  clang::SourceLocation limitLocation;

  std::vector<clang::Decl*> declarations;
  /// What the front end declared itself, during the parse.
  llvm::DenseMap<const clang::Decl*, Origin> supplied;
  std::vector<UnknownName> unknownNames;

  mutable llvm::DenseMap<clang::FileID, File> fileCache;
};

}  // namespace ascdrift::extract::frontend
