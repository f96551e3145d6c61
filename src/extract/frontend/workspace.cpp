#include "extract/frontend/workspace.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <utility>

#include "extract/frontend/compiler.h"
#include "extract/frontend/prelude.h"
#include "extract/frontend/preprocess.h"
#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {
namespace {

std::vector<std::string> allIncludeFolders(const Options& options,
                                           const std::vector<std::string>& more) {
  std::vector<std::string> folders = options.includeFolders;
  folders.insert(folders.end(), more.begin(), more.end());
  return folders;
}

void writeMainFile(const ParseRequest& request, const Options& options, Unit::State& state) {
  std::map<std::string, std::string> definitions = options.definitions;
  definitions.insert(request.definitions.begin(), request.definitions.end());
  std::string& text = state.mainText;
  for (const auto& [name, value] : definitions) {
    text += fmt::format("#define {} {}\n\n", name, value.substr(0, value.find('\n')));
  }
  text += request.before + "\n";
  for (const std::string& file : request.files) {
    text += fmt::format("#include \"{}{}\"\n", kProjectFolder, file);
    state.fileEnds.push_back(text.size());
    text += ";\n";
  }
  text += request.after + "\n";
}

}  // namespace

struct Workspace::State {
  Options options;
  Sources sources;
  IncludeSearch search;
};

Workspace::Workspace(const project::Operator& op, const project::FileSource& files,
                     const Options& options, const std::vector<std::string>& includeFolders)
    : state_(new State{options, Sources(files, options.limits.fileBytes),
                       IncludeSearch(files, op.path, allIncludeFolders(options, includeFolders))}) {
}

Workspace::~Workspace() = default;

std::unique_ptr<Unit> Workspace::preprocess(const ParseRequest& request) {
  auto unit = std::make_unique<Unit>(std::make_unique<Unit::State>());
  Unit::State& state = unit->state();
  writeMainFile(request, state_->options, state);
  state.fileSystem = llvm::makeIntrusiveRefCnt<FileSystem>(state_->sources, state_->search);
  state.fileSystem->add(kMainFile, state.mainText);
  compiledPrelude(request.prelude, state_->options.preludeCache).addTo(*state.fileSystem);
  state.compiler = makeCompiler(state.fileSystem, kMainFile, state.log, clang::TU_Complete);
  state.compiler->createPCHExternalASTSource(kPrecompiledFile,
                                             clang::DisableValidationForModuleKind::All,
                                             /*AllowPCHWithCompilerErrors=*/true, nullptr, false);
  if (request.beforeTokens) {
    request.beforeTokens(unit->preprocessor());
  }
  readTokens(*unit, state_->options.limits);
  return unit;
}

std::unique_ptr<Unit> Workspace::parse(const ParseRequest& request) {
  std::unique_ptr<Unit> unit = preprocess(request);
  parseTokens(*unit, request);
  return unit;
}

const std::string* Workspace::text(const std::string& path) {
  const Result<SourceText>& source = state_->sources.read(path);
  return source ? &source->text : nullptr;
}

std::vector<std::string> Workspace::filesRead() const { return state_->sources.paths(); }

Text Workspace::whyUnreadable(const std::string& path) {
  const Result<SourceText>& source = state_->sources.read(path);
  return source ? Text() : source.error().cause;
}

const std::map<std::uint32_t, std::string>& Workspace::launches(const std::string& path) {
  static const std::map<std::uint32_t, std::string> kNone;
  const Result<SourceText>& source = state_->sources.read(path);
  return source ? source->launches : kNone;
}

}  // namespace ascdrift::extract::frontend
