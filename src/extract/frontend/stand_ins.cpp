#include "extract/frontend/stand_ins.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>

#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {

StandIns::StandIns(Unit& unit, clang::DeclContext& scope, clang::IdentifierInfo& name,
                   Origin origin)
    : unit_(unit),
      ast_(unit.ast()),
      scope_(&scope),
      name_(&name),
      origin_(origin),
      location_(
          ast_.getSourceManager().getLocForStartOfFile(ast_.getSourceManager().getMainFileID())) {}

template <class Declaration>
Declaration* StandIns::noted(Declaration* declaration) {
  if (scope_->isRecord()) {
    declaration->setAccess(clang::AS_public);
  }
  unit_.state().supplied[declaration] = origin_;
  return declaration;
}

clang::TypeSourceInfo* StandIns::unknownType() const {
  return ast_.getTrivialTypeSourceInfo(ast_.DependentTy, location_);
}

clang::TemplateParameterList* StandIns::parameterList(const Parameters& parameters) const {
  std::vector<clang::NamedDecl*> list;
  for (unsigned index = 0; index < parameters.size(); ++index) {
    const bool isPack = index + 1 == parameters.size();
    if (parameters[index]) {
      list.push_back(clang::TemplateTypeParmDecl::Create(ast_, scope_, location_, location_, 0,
                                                         index, nullptr, true, isPack));
    } else {
      list.push_back(clang::NonTypeTemplateParmDecl::Create(ast_, scope_, location_, location_, 0,
                                                            index, nullptr, ast_.DependentTy,
                                                            isPack, unknownType()));
    }
  }
  return clang::TemplateParameterList::Create(ast_, location_, location_, list, location_, nullptr);
}

clang::NamedDecl* StandIns::value() {
  return noted(clang::VarDecl::Create(ast_, scope_, location_, location_, name_, ast_.DependentTy,
                                      unknownType(),
                                      scope_->isRecord() ? clang::SC_Static : clang::SC_Extern));
}

clang::NamedDecl* StandIns::type() {
  return noted(
      clang::TypeAliasDecl::Create(ast_, scope_, location_, location_, name_, unknownType()));
}

clang::NamedDecl* StandIns::typeTemplate(const Parameters& parameters) {
  auto* alias = llvm::cast<clang::TypeAliasDecl>(type());
  clang::TypeAliasTemplateDecl* pattern = clang::TypeAliasTemplateDecl::Create(
      ast_, scope_, location_, name_, parameterList(parameters), alias);
  alias->setDescribedAliasTemplate(pattern);
  return noted(pattern);
}

clang::NamedDecl* StandIns::base() {
  clang::CXXRecordDecl* record = clang::CXXRecordDecl::Create(ast_, clang::TagTypeKind::Struct,
                                                              scope_, location_, location_, name_);
  record->startDefinition();
  record->completeDefinition();
  return noted(record);
}

clang::NamedDecl* StandIns::baseTemplate(const Parameters& parameters) {
  clang::CXXRecordDecl* record =
      clang::CXXRecordDecl::Create(ast_, clang::TagTypeKind::Struct, scope_, location_, location_,
                                   name_, nullptr, /*DelayTypeCreation=*/true);
  clang::ClassTemplateDecl* pattern = clang::ClassTemplateDecl::Create(
      ast_, scope_, location_, name_, parameterList(parameters), record);
  record->setDescribedClassTemplate(pattern);
  ast_.getInjectedClassNameType(record, pattern->getInjectedClassNameSpecialization());
  record->startDefinition();
  record->completeDefinition();
  noted(record);
  return noted(pattern);
}

clang::NamespaceDecl* StandIns::space() {
  return noted(clang::NamespaceDecl::Create(ast_, scope_, /*Inline=*/false, location_, location_,
                                            name_, nullptr, /*Nested=*/false));
}

std::vector<clang::NamedDecl*> StandIns::function() {
  clang::FunctionProtoType::ExtProtoInfo variadic;
  variadic.Variadic = true;
  const clang::QualType type = ast_.getFunctionType(ast_.DependentTy, {}, variadic);
  clang::TypeSourceInfo* written = ast_.getTrivialTypeSourceInfo(type, location_);
  clang::FunctionDecl* declared = nullptr;
  if (auto* owner = llvm::dyn_cast<clang::CXXRecordDecl>(scope_)) {
    declared = clang::CXXMethodDecl::Create(ast_, owner, location_, {name_, location_}, type,
                                            written, clang::SC_Static,
                                            /*UsesFPIntrin=*/false, /*isInline=*/false,
                                            clang::ConstexprSpecKind::Unspecified, location_);
  } else {
    declared = clang::FunctionDecl::Create(ast_, scope_, location_, location_, name_, type, written,
                                           clang::SC_None);
  }
  // The template lets `<` follow the name, and the unresolved using-declaration makes the whole
  // set dependent, so that Sema never matches the arguments against it.
  clang::FunctionTemplateDecl* pattern = clang::FunctionTemplateDecl::Create(
      ast_, scope_, location_, name_, parameterList({true}), declared);
  declared->setDescribedFunctionTemplate(pattern);
  noted(declared);
  clang::NestedNameSpecifierLocBuilder qualifier;
  qualifier.MakeGlobal(ast_, location_);
  return {noted(pattern), noted(clang::UnresolvedUsingValueDecl::Create(
                              ast_, scope_, location_, qualifier.getWithLocInContext(ast_),
                              clang::DeclarationNameInfo(name_, location_), {}))};
}

}  // namespace ascdrift::extract::frontend
