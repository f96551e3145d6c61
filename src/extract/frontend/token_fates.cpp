#include "extract/frontend/token_fates.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>

#include <span>

#include "extract/frontend/syntax_walk.h"
#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {
namespace {

/// The parts of a block, a class or a RecoveryExpr should cover all of it, so a token between
/// them was dropped. Each node paints its tokens over those of the node that holds it.
class FatePainter {
 public:
  explicit FatePainter(const Unit& unit)
      : tokens_(unit.state().tokens),
        sources_(unit.ast().getSourceManager()),
        hadErrors_(!unit.errors().empty()),
        fates_(tokens_.size(), {.dropped = hadErrors_}) {}

  void paint(const clang::Decl& declaration) {
    markName(declaration);
    const bool isContainer =
        llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(declaration);
    setDropped(declaration.getSourceRange(), false);
    if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(&declaration)) {
      setDropped(record->getBraceRange(), true);
    } else if (isContainer) {
      setDropped(declaration.getSourceRange(), true);
    }
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr) {
      return;
    }
    for (TokenFate& fate : within(function->getSourceRange())) {
      fate.function = function;
    }
    if (!function->doesThisDeclarationHaveABody() || function->getBody() == nullptr) {
      return;
    }
    for (TokenFate& fate : within(function->getBody()->getSourceRange())) {
      fate.inBody = true;
    }
    forEachStatement(function->getBody(), [&](const clang::Stmt& statement) { paint(statement); });
  }

  std::vector<TokenFate> take() { return std::move(fates_); }

 private:
  void paint(const clang::Stmt& statement) {
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      setDropped(statement.getSourceRange(), true);
      for (const clang::Decl* declaration : declarations->decls()) {
        markName(*declaration);
        setDropped(declaration->getSourceRange(), false);
      }
    } else if (hadErrors_ && llvm::isa<clang::CompoundStmt, clang::RecoveryExpr>(statement)) {
      setDropped(statement.getSourceRange(), true);
      for (const clang::Stmt* child : statement.children()) {
        setDropped(child->getSourceRange(), false);
      }
    }
  }

  void markName(const clang::Decl& declaration) {
    if (const auto index = tokens_.indexAt(declaration.getLocation())) {
      fates_[*index].isDeclaredName = true;
    }
  }

  void setDropped(clang::SourceRange range, bool dropped) {
    if (!hadErrors_) {
      return;
    }
    for (TokenFate& fate : within(range)) {
      fate.dropped = dropped;
    }
  }

  /// The parser splits a `>>` that closes two lists of template arguments.
  std::optional<std::size_t> lastToken(clang::SourceLocation end) const {
    if (end.isInvalid()) {
      return std::nullopt;
    }
    if (const auto index = tokens_.indexAt(end)) {
      return index;
    }
    return tokens_.indexAt(end.isMacroID() ? sources_.getImmediateExpansionRange(end).getBegin()
                                           : end.getLocWithOffset(-1));
  }

  std::span<TokenFate> within(clang::SourceRange range) {
    const std::optional<std::size_t> first = tokens_.indexAt(range.getBegin());
    const std::optional<std::size_t> last = lastToken(range.getEnd());
    if (!first || !last || *last < *first) {
      return {};
    }
    return std::span(fates_).subspan(*first, *last - *first + 1);
  }

  const TokenList& tokens_;
  const clang::SourceManager& sources_;
  bool hadErrors_;
  std::vector<TokenFate> fates_;
};

}  // namespace

std::vector<TokenFate> tokenFates(const Unit& unit) {
  FatePainter painter(unit);
  forEachDeclaration(unit, [&](const clang::Decl& declaration) { painter.paint(declaration); });
  return painter.take();
}

}  // namespace ascdrift::extract::frontend
