#include "extract/host/names.h"

#include <utility>

#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "extract/host/library.h"
#include "extract/macros.h"

namespace ascdrift::extract::host {
namespace {

constexpr eval::Budget kConstantsBudget{.steps = 100'000};

graph::NameKind kindOf(const clang::NamedDecl& declaration) {
  if (llvm::isa<clang::FunctionDecl>(declaration)) {
    return graph::NameKind::Function;
  }
  if (llvm::isa<clang::TypeDecl>(declaration)) {
    return graph::NameKind::Class;
  }
  if (llvm::isa<clang::FieldDecl>(declaration)) {
    return graph::NameKind::Field;
  }
  return llvm::isa<clang::ValueDecl>(declaration) ? graph::NameKind::Variable
                                                  : graph::NameKind::Unknown;
}

class NameReader {
 public:
  NameReader(const Program& program, const std::set<const clang::FunctionDecl*>& reached,
             graph::KernelGraph& graph)
      : program_(program), graph_(graph), library_(program, kConstantsBudget) {
    for (const clang::FunctionDecl* function : reached) {
      used_.insert(function->getCanonicalDecl());
      used_.insert(llvm::cast<clang::Decl>(function->getDeclContext())->getCanonicalDecl());
      walk(function->getBody(), [&](const clang::Stmt& statement) {
        if (const auto* named = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) {
          used_.insert(named->getDecl()->getCanonicalDecl());
        } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement)) {
          used_.insert(member->getMemberDecl()->getCanonicalDecl());
        }
        return true;
      });
    }
  }

  void read() {
    forEachDeclaration(program_.unit(), [&](const clang::NamedDecl& one) { readDeclaration(one); });
    for (const clang::FunctionDecl* function : program_.functions()) {
      if (program_.isOwn(program_.range(*function))) {
        readLocalConstants(*function);
      }
    }
  }

 private:
  void readDeclaration(const clang::NamedDecl& declaration) {
    const SourceRange range = program_.range(declaration);
    const bool isUsed = used_.contains(declaration.getCanonicalDecl());
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (declaration.getIdentifier() == nullptr || kindOf(declaration) == graph::NameKind::Unknown ||
        declaration.getName().starts_with("ascdrift_") || !(isUsed || program_.isOwn(range)) ||
        (function != nullptr && isDeviceFunction(*function))) {
      return;
    }
    // The kernel's reader tells of its own files, but not that the host uses a name in them.
    if (!isUsed && project::isInKernelFolder(range.file.str())) {
      return;
    }
    graph_.declarations.push_back({.name = nameOf(declaration),
                                   .range = range,
                                   .kind = kindOf(declaration),
                                   .owner = ownerOf(declaration),
                                   .side = graph::Side::Host,
                                   .reached = isUsed});
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      addConstant(*variable);
    } else if (const auto* enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
      const clang::Expr* written = enumerator->getInitExpr();
      if (written != nullptr && (written->isValueDependent() || written->containsErrors())) {
        return;
      }
      const Term value = expr::integer(enumerator->getInitVal().tryExtValue().value_or(0));
      addDefinition(declaration, value, value);
    }
  }

  void readLocalConstants(const clang::FunctionDecl& function) {
    walk(function.getBody(), [&](const clang::Stmt& statement) {
      const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
      if (declarations == nullptr) {
        return !llvm::isa<clang::Expr>(statement);
      }
      for (const clang::Decl* declaration : declarations->decls()) {
        if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
          addConstant(*variable);
        }
      }
      return false;
    });
  }

  void addConstant(const clang::VarDecl& variable) {
    const clang::QualType type = variable.getType();
    if (variable.getInit() == nullptr || !type.isConstQualified() || type->isPointerType() ||
        (variable.isLocalVarDecl() && !type->isArithmeticType())) {
      return;
    }
    Object* object = library_.interpreter().variable(variable);
    const Term value =
        object != nullptr ? library_.flatten(library_.interpreter().read(*object)) : Term();
    if (variable.isLocalVarDecl() && !value.asReal()) {
      return;
    }
    addDefinition(variable, value, eval::asWritten(*variable.getInit(), program_.unit().ast()));
  }

  void addDefinition(const clang::NamedDecl& declaration, const Term& value,
                     const Term& asWritten) {
    graph_.definitions.push_back({.name = nameOf(declaration),
                                  .range = program_.range(declaration),
                                  .kind = graph::ValueKind::Constant,
                                  .value = value,
                                  .asWritten = asWritten,
                                  .scope = ownerOf(declaration)});
  }

  const Program& program_;
  graph::KernelGraph& graph_;
  Library library_;
  std::set<const clang::Decl*> used_;
};

}  // namespace

void addMacros(const Program& program, const std::vector<std::string>& deviceFiles,
               graph::KernelGraph& graph) {
  for (graph::Definition& macro : macrosOf(program.unit())) {
    if (!program.isOwn(macro.range) || contains(deviceFiles, macro.range.file.str())) {
      continue;
    }
    graph.declarations.push_back({.name = macro.name,
                                  .range = macro.range,
                                  .kind = graph::NameKind::Macro,
                                  .side = graph::Side::Host});
    if (!macro.asWritten.isUnknown()) {
      graph.definitions.push_back(std::move(macro));
    }
  }
}

void addNames(const Program& program, const std::set<const clang::FunctionDecl*>& reached,
              graph::KernelGraph& graph) {
  NameReader(program, reached, graph).read();
}

}  // namespace ascdrift::extract::host
