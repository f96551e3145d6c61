#include "extract/kernel/survey.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringMap.h>

#include "extract/eval/syntax.h"
#include "extract/macros.h"

namespace ascdrift::extract::kernel {
namespace {

/// Calls `visit` on each node, with a stack of its own: a long sum is a very deep tree.
template <class Visit>
void forEachNode(const clang::Stmt* code, Visit visit) {
  std::vector<const clang::Stmt*> pending{code};
  while (!pending.empty()) {
    const clang::Stmt* node = pending.back();
    pending.pop_back();
    if (node != nullptr) {
      visit(*node);
      llvm::append_range(pending, node->children());
    }
  }
}

class Surveyor {
 public:
  Surveyor(SourceView& source, Harvest& harvest) : source_(source), harvest_(harvest) {
    for (const graph::TilingStruct& tiling : harvest.graph().tilingStructs) {
      for (const graph::TilingField& field : tiling.fields) {
        const auto [slot, isNew] = structOfField_.try_emplace(field.name, tiling.name);
        slot->second = isNew || slot->second == tiling.name ? tiling.name : "";
      }
    }
  }

  void visit(const clang::Decl& declaration) {
    if (declaration.isImplicit()) {
      return;
    }
    if (const auto* pattern = clang::dyn_cast<clang::TemplateDecl>(&declaration)) {
      if (pattern->getTemplatedDecl() != nullptr) {
        visit(*pattern->getTemplatedDecl());
      }
    } else if (const auto* function = clang::dyn_cast<clang::FunctionDecl>(&declaration)) {
      visitFunction(*function);
    } else if (clang::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::TagDecl>(
                   declaration)) {
      const auto* tag = clang::dyn_cast<clang::TagDecl>(&declaration);
      if (tag != nullptr &&
          (!tag->isThisDeclarationADefinition() || !add(*tag, graph::NameKind::Class))) {
        return;
      }
      for (const clang::Decl* inner :
           clang::cast<clang::DeclContext>(&declaration)->noload_decls()) {
        visit(*inner);
      }
    } else if (const auto* field = clang::dyn_cast<clang::FieldDecl>(&declaration)) {
      add(*field, graph::NameKind::Field);
    } else if (clang::isa<clang::VarDecl, clang::EnumConstantDecl, clang::TypedefNameDecl>(
                   declaration)) {
      const auto& named = clang::cast<clang::NamedDecl>(declaration);
      const bool isAlias = clang::isa<clang::TypedefNameDecl>(named);
      if (add(named, isAlias ? graph::NameKind::Class : graph::NameKind::Variable)) {
        survey.constants.push_back(&named);
      }
    }
  }

  Survey survey;

 private:
  /// False if it is not the operator's own.
  bool add(const clang::NamedDecl& declaration, graph::NameKind kind) {
    const SourceRange range = source_.range(&declaration);
    if (!source_.isOwn(range)) {
      return false;
    }
    if (declaration.getIdentifier() != nullptr) {
      harvest_.declare({declaration.getNameAsString(), range, kind, scopeNameOf(declaration)});
    }
    return true;
  }

  void visitFunction(const clang::FunctionDecl& function) {
    if (!function.doesThisDeclarationHaveABody() || function.getBody() == nullptr) {
      return;
    }
    if (isEntry(function)) {
      survey.entries.push_back(&function);
    }
    if (!source_.isOwn(source_.range(&function))) {
      return;
    }
    const bool onDevice = isDeviceFunction(function);
    (onDevice ? survey.deviceFunctions : survey.hostFunctions).push_back(&function);
    if (onDevice) {
      add(function, graph::NameKind::Function);
    }
    forEachNode(function.getBody(), [&](const clang::Stmt& node) {
      if (const auto* statement = clang::dyn_cast<clang::DeclStmt>(&node)) {
        addLocalConstants(*statement);
      } else if (const auto* expression = clang::dyn_cast<clang::Expr>(&node);
                 expression && onDevice) {
        addFieldUse(*expression);
      }
    });
  }

  void addLocalConstants(const clang::DeclStmt& statement) {
    for (const clang::Decl* declaration : statement.decls()) {
      const auto* variable = clang::dyn_cast<clang::VarDecl>(declaration);
      if ((variable != nullptr && variable->isConstexpr()) ||
          clang::isa<clang::TypedefNameDecl>(declaration)) {
        survey.constants.push_back(clang::cast<clang::NamedDecl>(declaration));
      }
    }
  }

  void addFieldUse(const clang::Expr& expression) {
    if (!clang::isa<clang::MemberExpr, clang::CXXDependentScopeMemberExpr>(expression)) {
      return;
    }
    const eval::NameParts parts = *eval::namePartsOf(expression);
    const llvm::StringRef name = eval::spellingOf(parts.name);
    const bool isResolved = !parts.declarations.empty();
    const std::string owner =
        isResolved ? scopeNameOf(*parts.declarations.front()) : structOfField_.lookup(name);
    const bool isField = isResolved ? clang::isa<clang::FieldDecl>(parts.declarations.front()) &&
                                          harvest_.isTilingStruct(owner)
                                    : structOfField_.contains(name);
    if (parts.base != nullptr && isField) {
      harvest_.access({.structName = owner,
                       .field = name.str(),
                       .range = source_.range(&expression),
                       .reached = false});
    }
  }

  SourceView& source_;
  Harvest& harvest_;
  llvm::StringMap<std::string> structOfField_;  ///< Empty where several structs have the field.
};

}  // namespace

Survey surveyUnit(SourceView& source, Harvest& harvest) {
  Surveyor surveyor(source, harvest);
  for (const clang::Decl* declaration : source.unit().declarations()) {
    surveyor.visit(*declaration);
  }
  for (graph::Definition& macro : macrosOf(source.unit())) {
    if (!source.isOwn(macro.range)) {
      continue;
    }
    harvest.declare({.name = macro.name, .range = macro.range, .kind = graph::NameKind::Macro});
    if (!macro.asWritten.isUnknown()) {
      harvest.define(std::move(macro));
    }
  }
  return std::move(surveyor.survey);
}

void addNamesUsed(const clang::Stmt* code, std::set<llvm::StringRef>& names) {
  forEachNode(code, [&](const clang::Stmt& node) {
    const auto* expression = clang::dyn_cast<clang::Expr>(&node);
    if (const auto parts = expression != nullptr ? eval::namePartsOf(*expression) : std::nullopt) {
      names.insert(eval::spellingOf(parts->name));
      for (const clang::TemplateArgumentLoc& argument : parts->templateArguments) {
        if (argument.getArgument().getKind() == clang::TemplateArgument::Expression) {
          addNamesUsed(argument.getArgument().getAsExpr(), names);
        }
      }
    }
  });
}

}  // namespace ascdrift::extract::kernel
