#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>

#include <utility>

#include "extract/frontend/inventor.h"
#include "extract/frontend/unit_state.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract::frontend {
namespace {

/// Clang crashes when it initialises a member of an invented type from a braced list. A class
/// that has once had a private field is no aggregate, and such a list is a mere error.
void makeNonAggregate(clang::RecordDecl& record) {
  clang::ASTContext& ast = record.getASTContext();
  clang::FieldDecl* field = clang::FieldDecl::Create(ast, &record, {}, {}, nullptr, ast.CharTy,
                                                     nullptr, nullptr, false, clang::ICIS_NoInit);
  field->setAccess(clang::AS_private);
  record.addHiddenDecl(field);
  record.removeDecl(field);
}

class Consumer final : public clang::ASTConsumer, public clang::ASTMutationListener {
 public:
  explicit Consumer(std::function<bool(const clang::FunctionDecl&)> skipBody)
      : skipBody_(std::move(skipBody)) {}

  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const clang::FunctionDecl* function = declaration->getAsFunction();
    return function != nullptr && skipBody_(*function);
  }

  /// Clang cannot lay out a member of an invented type. It keeps a layout once it has one, so it
  /// gets one now, while such members pass for pointers.
  void CompletedTagDefinition(const clang::TagDecl* tag) override {
    const auto* record = llvm::dyn_cast<clang::RecordDecl>(tag);
    if (record == nullptr || record->isDependentContext() || record->isInvalidDecl()) {
      return;
    }
    clang::ASTContext& ast = record->getASTContext();
    std::vector<std::pair<clang::FieldDecl*, clang::QualType>> unknown;
    for (clang::FieldDecl* field : record->fields()) {
      if (!field->getType()->isDependentType()) {
        continue;
      }
      unknown.emplace_back(field, field->getType());
      field->setType(ast.VoidPtrTy);
    }
    if (!unknown.empty()) {
      ast.getASTRecordLayout(record);
      makeNonAggregate(*unknown.front().first->getParent());
    }
    for (const auto& [field, type] : unknown) {
      field->setType(type);
    }
  }

 private:
  std::function<bool(const clang::FunctionDecl&)> skipBody_;
};

/// Ascend C lets a host function and a device function share a signature. To Clang the second is
/// an invalid redefinition, which would spoil every later call of the first.
void allowHostOverload(clang::Decl& declaration) {
  auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (function != nullptr && function->isInvalidDecl() && function->getPreviousDecl() != nullptr) {
    function->setInvalidDecl(false);
  }
}

}  // namespace

void parseTokens(Unit& unit, const ParseRequest& request) {
  Unit::State& state = unit.state();
  clang::CompilerInstance& compiler = *state.compiler;
  auto consumer = std::make_unique<Consumer>(request.skipBody);
  compiler.getASTContext().setASTMutationListener(consumer.get());
  compiler.setASTConsumer(std::move(consumer));
  compiler.createSema(clang::TU_Complete, nullptr);
  if (state.tokens.size() == 0) {
    return;
  }

  clang::Sema& sema = compiler.getSema();
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  const auto inventor = llvm::makeIntrusiveRefCnt<Inventor>(unit);
  state.parser = std::make_unique<clang::Parser>(preprocessor, sema, bool{request.skipBody});
  preprocessor.EnterTokenStream(state.tokens.all(), /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/false);
  state.parser->Initialize();
  sema.addExternalSource(inventor.get());
  preprocessor.setTokenWatcher([&](const clang::Token& token) { inventor->watch(token); });

  const clang::SourceManager& sources = compiler.getSourceManager();
  const clang::SourceLocation mainStart = sources.getLocForStartOfFile(sources.getMainFileID());
  auto fileEnd = state.fileEnds.begin();
  std::size_t firstOfFile = 0;
  auto importState = clang::Sema::ModuleImportState::NotACXX20Module;
  // The end of the unit is never announced, so Sema leaves the bodies of templates alone.
  while (state.parser->getCurToken().isNot(clang::tok::eof)) {
    if (request.afterFile && fileEnd != state.fileEnds.end() &&
        state.parser->getCurToken().getLocation() == mainStart.getLocWithOffset(*fileEnd)) {
      request.afterFile(sema, std::span(state.declarations).subspan(firstOfFile));
      firstOfFile = state.declarations.size();
      ++fileEnd;
    }
    clang::Parser::DeclGroupPtrTy group;
    state.parser->ParseTopLevelDecl(group, importState);
    if (!group) {
      continue;
    }
    for (clang::Decl* declaration : group.get()) {
      allowHostOverload(*declaration);
      if (!llvm::isa<clang::EmptyDecl>(declaration)) {
        state.declarations.push_back(declaration);
      }
    }
  }
  preprocessor.setTokenWatcher(nullptr);
  inventor->stop();
}

}  // namespace ascdrift::extract::frontend
