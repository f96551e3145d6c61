#include "extract/frontend/compiler.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/Preprocessor.h>

#include <array>
#include <utility>
#include <vector>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::frontend {
namespace {

constexpr std::array kArguments = {
    // The same on every machine, and it has both 16-bit floating types.
    "-triple", "aarch64-unknown-linux-gnu", "-target-feature", "+bf16", "-target-feature",
    "+fullfp16", "-x", "c++", "-std=gnu++20", "-fno-char8_t", "-fcxx-exceptions", "-fexceptions",
    "-fsyntax-only", "-undef", "-nostdsysteminc", "-nostdinc++", "-nobuiltininc", "-I", "/search",
    // Correction would turn an unknown Sort into Sqrt.
    "-fno-spell-checking", "-fno-access-control", "-fno-builtin", "-w", "-ferror-limit", "0",
    // Nesting is limited before the parse, by the settings.
    "-fbracket-depth", "1000000", "-ftemplate-depth=256", "-fconstexpr-steps=200000",
    "-fno-validate-pch", "-fshow-overloads=best", "-fallow-pch-with-compiler-errors"};

clang::CompilerInvocation commonInvocation() {
  clang::IgnoringDiagConsumer ignoring;
  clang::DiagnosticsEngine diagnostics(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                                       llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>(),
                                       &ignoring, /*ShouldOwnClient=*/false);
  clang::CompilerInvocation invocation;
  clang::CompilerInvocation::CreateFromArgs(invocation, kArguments, diagnostics);
  invocation.getLangOpts().Modules = false;
  invocation.getLangOpts().CPlusPlusModules = false;
  return invocation;
}

/// Narrowing in braces and the like, which `-w` leaves alone, and which must drop no code.
std::vector<clang::diag::kind> warningsThatAreErrors() {
  std::vector<clang::diag::kind> all;
  clang::DiagnosticIDs::getAllDiagnostics(clang::diag::Flavor::WarningOrError, all);
  std::erase_if(all, [](clang::diag::kind id) {
    return !clang::DiagnosticIDs::isBuiltinWarningOrExtension(id) ||
           !clang::DiagnosticIDs::isDefaultMappingAsError(id);
  });
  return all;
}

}  // namespace

std::string compilerArguments() { return join({kArguments.begin(), kArguments.end()}, " "); }

std::unique_ptr<clang::CompilerInstance> makeCompiler(llvm::IntrusiveRefCntPtr<FileSystem> files,
                                                      std::string_view mainFile,
                                                      clang::DiagnosticConsumer& diagnostics,
                                                      clang::TranslationUnitKind kind) {
  static const clang::CompilerInvocation kInvocation = commonInvocation();
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::make_shared<clang::CompilerInvocation>(kInvocation));
  compiler->createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
  compiler->getDiagnostics().setFatalsAsError(true);
  static const std::vector<clang::diag::kind> kHarmless = warningsThatAreErrors();
  for (const clang::diag::kind warning : kHarmless) {
    compiler->getDiagnostics().setSeverity(warning, clang::diag::Severity::Ignored, {});
  }
  compiler->createTarget();
  compiler->createSourceManager(*compiler->createFileManager(std::move(files)));
  compiler->InitializeSourceManager(clang::FrontendInputFile(mainFile, clang::Language::CXX));
  compiler->createPreprocessor(kind);
  compiler->createASTContext();
  return compiler;
}

}  // namespace ascdrift::extract::frontend
