#include "extract/frontend/unit.h"

#include <clang/AST/DeclBase.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>
#include <utility>

#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {

void ErrorLog::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic& diagnostic) {
  constexpr std::size_t kMostErrors = 5000;
  if (diagnostic.getID() == clang::diag::err_pp_include_too_deep) {
    endlessInclude = diagnostic.getLocation();
  }
  if (level < clang::DiagnosticsEngine::Error || errors.size() == kMostErrors) {
    return;
  }
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  errors.push_back({diagnostic.getLocation(), std::string(message)});
}

const Unit::State::File& Unit::State::fileOf(clang::FileID file) const {
  const auto [entry, isNew] = fileCache.try_emplace(file);
  if (!isNew) {
    return entry->second;
  }
  const clang::SourceManager& sources = compiler->getSourceManager();
  if (sources.isLoadedFileID(file)) {
    entry->second.origin = Origin::Prelude;
  } else if (const clang::OptionalFileEntryRef opened = sources.getFileEntryRefForID(file)) {
    if (const std::optional<std::string> path = projectPath(opened->getName())) {
      entry->second = {Origin::Project, FileName(*path)};
    }
  }
  return entry->second;
}

Unit::Unit(std::unique_ptr<State> state) : state_(std::move(state)) {}
Unit::~Unit() = default;

clang::ASTContext& Unit::ast() const { return state_->compiler->getASTContext(); }
clang::Sema& Unit::sema() const { return state_->compiler->getSema(); }
clang::Preprocessor& Unit::preprocessor() const { return state_->compiler->getPreprocessor(); }
const std::vector<clang::Decl*>& Unit::declarations() const { return state_->declarations; }
const std::vector<std::string>& Unit::files() const { return state_->files; }
const std::vector<ParseError>& Unit::errors() const { return state_->log.errors; }
const std::vector<MissingInclude>& Unit::missingIncludes() const { return state_->missingIncludes; }
const Text& Unit::exceededLimit() const { return state_->exceededLimit; }

const std::vector<MacroDefinition>& Unit::macroDefinitions() const {
  return state_->macroDefinitions;
}

const std::vector<MacroExpansion>& Unit::macroExpansions() const { return state_->macroExpansions; }

SourceRange Unit::range(clang::SourceRange where) const {
  if (where.getBegin().isInvalid()) {
    return {};
  }
  const clang::SourceManager& sources = state_->compiler->getSourceManager();
  const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(where.getBegin()));
  const State::File& found = state_->fileOf(file);
  if (found.origin != Origin::Project) {
    return {};
  }
  SourceRange result{.file = found.path,
                     .line = sources.getLineNumber(file, offset),
                     .column = sources.getColumnNumber(file, offset),
                     .begin = offset,
                     .end = offset};
  result.endLine = result.line;
  if (where.getEnd().isValid() && where.getEnd() != where.getBegin()) {
    const auto [endFile, endOffset] = sources.getDecomposedLoc(sources.getFileLoc(where.getEnd()));
    if (endFile == file && endOffset > offset) {
      result.end = endOffset;
      result.endLine = sources.getLineNumber(file, endOffset);
    }
  }
  return result;
}

Origin Unit::origin(clang::SourceLocation location) const {
  if (location.isInvalid()) {
    return Origin::Prelude;
  }
  const clang::SourceManager& sources = state_->compiler->getSourceManager();
  if (sources.isLoadedSourceLocation(location)) {
    return Origin::Prelude;
  }
  return state_->fileOf(sources.getFileID(sources.getExpansionLoc(location))).origin;
}

Origin Unit::origin(const clang::Decl& declaration) const {
  const auto supplied = state_->supplied.find(&declaration);
  return supplied == state_->supplied.end() ? origin(declaration.getLocation()) : supplied->second;
}

}  // namespace ascdrift::extract::frontend
