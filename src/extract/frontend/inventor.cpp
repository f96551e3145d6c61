#include "extract/frontend/inventor.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "extract/frontend/unit_state.h"

namespace ascdrift::extract::frontend {
namespace {

namespace tok = clang::tok;

clang::DeclContext* asScope(clang::NamedDecl* declaration) {
  if (declaration == nullptr) {
    return nullptr;
  }
  if (auto* alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(declaration)) {
    return alias->getNamespace();
  }
  if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration)) {
    const clang::QualType type = alias->getUnderlyingType();
    return type->isDependentType() ? nullptr : asScope(type->getAsTagDecl());
  }
  if (auto* tag = llvm::dyn_cast<clang::TagDecl>(declaration)) {
    return tag->isCompleteDefinition() && !tag->isDependentContext() ? tag : nullptr;
  }
  return llvm::dyn_cast<clang::NamespaceDecl>(declaration);
}

/// Where the tokens allow both: `tile_t` and `TileShape` are types, `TILE` and `tile` are not.
bool looksLikeType(std::string_view name) {
  if (name.ends_with("_t") || name.starts_with("DTYPE_")) {
    return true;
  }
  return name != toUpper(name) && name.substr(0, 1) != toLower(name.substr(0, 1));
}

}  // namespace

Inventor::Inventor(Unit& unit)
    : unit_(unit),
      tokens_(unit.state().tokens),
      openClass_(unit.ast()
                     .getTranslationUnitDecl()
                     ->lookup(&unit.ast().Idents.get("ascdrift_open"))
                     .find_first<clang::CXXRecordDecl>()) {}

void Inventor::watch(const clang::Token& token) {
  if (token.getLocation() != tokens_[next_].getLocation()) {
    return;
  }
  const std::size_t index = next_++;
  if (token.isNot(tok::identifier)) {
    return;
  }
  const llvm::SaveAndRestore paused(active_, false);
  if (tokens_[index - 1].isOneOf(tok::period, tok::arrow, tok::kw_template)) {
    if (tokens_.callParenthesis(index)) {
      declareMethod(*token.getIdentifierInfo());
    }
    return;
  }
  if (seen_.insert(token.getIdentifierInfo()).second) {
    declareApi(*token.getIdentifierInfo());
  }
  if (tokens_.is(index - 1, tok::coloncolon)) {
    declareQualified(index);
  }
}

void Inventor::declareMethod(clang::IdentifierInfo& name) {
  if (openClass_ == nullptr || !methods_.insert(&name).second) {
    return;
  }
  for (clang::NamedDecl* declared :
       StandIns(unit_, *openClass_, name, Origin::Prelude).function()) {
    openClass_->addDecl(declared);
  }
}

clang::NamespaceDecl* Inventor::namespaceAt(std::string_view path) const {
  clang::DeclContext* scope = unit_.ast().getTranslationUnitDecl();
  for (const std::string_view part : split(path, ':')) {
    if (part.empty()) {
      continue;
    }
    scope = scope->lookup(&unit_.ast().Idents.get(part)).find_first<clang::NamespaceDecl>();
    if (scope == nullptr) {
      return nullptr;
    }
  }
  return llvm::dyn_cast<clang::NamespaceDecl>(scope);
}

void Inventor::declareApi(clang::IdentifierInfo& name) {
  for (const catalog::Api* api : catalog::apisNamed(name.getName())) {
    // A global name is left to `LookupUnqualified`, as a project may use it for anything else.
    if (api->scope.empty()) {
      continue;
    }
    clang::NamespaceDecl* scope = namespaceAt(api->scope);
    if (scope == nullptr || !scope->lookup(&name).empty()) {
      continue;
    }
    for (clang::NamedDecl* declared : StandIns(unit_, *scope, name, Origin::Prelude).function()) {
      scope->addDecl(declared);
    }
  }
}

bool Inventor::isOpen(const clang::DeclContext& scope) const {
  // A project's namespace may be continued by a header that is missing.
  return scope.isNamespace() || (!scope.isTranslationUnit() &&
                                 unit_.origin(*llvm::cast<clang::Decl>(&scope)) != Origin::Project);
}

clang::DeclContext* Inventor::scopeBefore(std::size_t index) {
  if (tokens_.is(index - 2, tok::identifier)) {
    return asScope(resolve(index - 2));
  }
  if (tokens_[index - 2].isOneOf(tok::greater, tok::greatergreater, tok::r_paren)) {
    return nullptr;
  }
  return unit_.ast().getTranslationUnitDecl();
}

clang::NamedDecl* Inventor::resolve(std::size_t index) {
  clang::Sema& sema = unit_.sema();
  clang::IdentifierInfo* name = tokens_[index].getIdentifierInfo();
  const bool isScope = tokens_.is(index + 1, tok::coloncolon);
  clang::LookupResult result(
      sema, name, tokens_[index].getLocation(),
      isScope ? clang::Sema::LookupNestedNameSpecifierName : clang::Sema::LookupOrdinaryName);
  result.suppressDiagnostics();
  if (!tokens_.is(index - 1, tok::coloncolon)) {
    sema.LookupName(result, sema.getCurScope());
    if (result.empty() && isScope && settledUse(index) == NameUse::Scope) {
      return looseNamespace(*name);
    }
  } else if (clang::DeclContext* scope = scopeBefore(index)) {
    sema.LookupQualifiedName(result, scope);
  }
  return result.empty() ? nullptr : (*result.begin())->getUnderlyingDecl();
}

void Inventor::declareQualified(std::size_t index) {
  constexpr std::size_t kLongestName = 32;
  const std::size_t start = startOfName(tokens_, index);
  const bool namesNamespace = tokens_.is(start - 1, tok::kw_namespace);
  const bool isUsing = tokens_.is(start - (namesNamespace ? 2 : 1), tok::kw_using);
  if (index - start > kLongestName || (namesNamespace && !isUsing)) {
    return;
  }
  clang::DeclContext* scope = scopeBefore(index);
  if (scope == nullptr && tokens_.callParenthesis(index)) {
    declareMethod(*tokens_[index].getIdentifierInfo());
  }
  if (scope == nullptr || !isOpen(*scope) || resolve(index) != nullptr) {
    return;
  }

  NameUse use = settledUse(index);
  std::size_t sample = index;
  if (namesNamespace || tokens_.is(start - 3, tok::kw_namespace)) {
    use = NameUse::Scope;
  } else if (isUsing && use == NameUse::Value) {
    // A using-declaration says nothing of the kind, but the name's next use does.
    sample = nextUse(index);
    use = settledUse(sample);
  }
  if (use == NameUse::Declarator) {
    return;
  }
  clang::IdentifierInfo& name = *tokens_[index].getIdentifierInfo();
  if (auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(scope)) {
    scope->addDecl(StandIns(unit_, *enumeration, name, Origin::Invented).value());
    return;
  }
  unit_.state().unknownNames.push_back({name.getName().str(), index});
  for (clang::NamedDecl* declared : invent(sample, use, *scope)) {
    scope->addDecl(declared);
  }
}

std::size_t Inventor::nextUse(std::size_t index) const {
  for (std::size_t later = index + 1; later < tokens_.size(); ++later) {
    if (tokens_.is(later, tok::identifier) && !tokens_.is(later + 1, tok::semi) &&
        tokens_[later].getIdentifierInfo() == tokens_[index].getIdentifierInfo()) {
      return later;
    }
  }
  return index;
}

bool Inventor::startsType(std::size_t index) {
  while (tokens_.is(index, tok::kw___attribute)) {
    index = tokens_.partner(index + 1) + 1;
  }
  if (tokens_.is(index, tok::coloncolon)) {
    ++index;
  }
  const clang::Token& first = tokens_[index];
  if (first.isNot(tok::identifier)) {
    return first.getIdentifierInfo() != nullptr &&
           !first.isOneOf(tok::kw_true, tok::kw_false, tok::kw_sizeof, tok::kw_nullptr,
                          tok::kw_static_cast);
  }
  while (tokens_.is(index + 1, tok::coloncolon) && tokens_.is(index + 2, tok::identifier)) {
    index += 2;
  }
  const std::size_t next = tokens_.closingAngle(index + 1).value_or(index) + 1;
  if (tokens_.is(next, tok::coloncolon)) {
    return toLower(tokens_.name(next + 1)).ends_with("type");
  }
  if (tokens_[next].isOneOf(tok::l_paren, tok::l_brace)) {
    return false;
  }
  if (const clang::NamedDecl* found = resolve(index)) {
    return llvm::isa<clang::TypeDecl, clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(
        found);
  }
  // A member of a dependent type is a value, unless `typename` says otherwise.
  const bool isQualified = tokens_.is(index - 1, tok::coloncolon);
  if (isQualified && resolve(startOfName(tokens_, index)) != nullptr &&
      asScope(resolve(startOfName(tokens_, index))) == nullptr) {
    return false;
  }
  return settledUse(index) == NameUse::Type;
}

NameUse Inventor::settledUse(std::size_t index) {
  const NameUse use = useOfName(tokens_, index);
  const std::string_view name = tokens_.name(index);
  if (use == NameUse::TypeOrValue) {
    const bool isType =
        looksLikeType(name) || (hasTemplateArguments(tokens_, index) && !name.ends_with("_v"));
    return isType ? NameUse::Type : NameUse::Value;
  }
  if (use != NameUse::Scope) {
    return use;
  }
  if (hasTemplateArguments(tokens_, index)) {
    return NameUse::Type;
  }
  // `Mode::FAST` makes `Mode` a type, which it may be used as elsewhere.
  const bool holdsConstant =
      useOfName(tokens_, index + 2) != NameUse::Scope && settledUse(index + 2) == NameUse::Value;
  return holdsConstant && tokens_.is(index - 1, tok::coloncolon) && looksLikeType(name)
             ? NameUse::Type
             : NameUse::Scope;
}

StandIns::Parameters Inventor::parametersOf(std::size_t index) {
  StandIns::Parameters parameters;
  for (const std::size_t start : templateArgumentStarts(tokens_, index)) {
    parameters.push_back(startsType(start));
  }
  while (parameters.size() > 1 && parameters.back() == parameters[parameters.size() - 2]) {
    parameters.pop_back();
  }
  if (parameters.empty()) {
    parameters.push_back(true);
  }
  return parameters;
}

Inventor::Declarations Inventor::invent(std::size_t index, NameUse use, clang::DeclContext& scope) {
  const bool isApi = use == NameUse::Function && !catalog::apisNamed(tokens_.name(index)).empty();
  StandIns make(unit_, scope, *tokens_[index].getIdentifierInfo(),
                isApi ? Origin::Prelude : Origin::Invented);
  const bool isTemplate = hasTemplateArguments(tokens_, index);
  switch (use) {
    case NameUse::Function:
      return make.function();
    case NameUse::Type:
      return {isTemplate ? make.typeTemplate(parametersOf(index)) : make.type()};
    case NameUse::Base:
      return {isTemplate ? make.baseTemplate(parametersOf(index)) : make.base()};
    case NameUse::Scope:
      return {scope.isRecord() ? make.type() : make.space()};
    default:
      return isTemplate ? make.function() : Declarations{make.value()};
  }
}

clang::NamespaceDecl* Inventor::looseNamespace(clang::IdentifierInfo& name) {
  clang::NamespaceDecl*& space = looseNamespaces_[&name];
  if (space == nullptr) {
    space = StandIns(unit_, *unit_.ast().getTranslationUnitDecl(), name, Origin::Invented).space();
  }
  return space;
}

bool Inventor::LookupUnqualified(clang::LookupResult& result, clang::Scope* /*scope*/) {
  clang::IdentifierInfo* name = result.getLookupName().getAsIdentifierInfo();
  const clang::Sema::LookupNameKind kind = result.getLookupKind();
  if (!active_ || name == nullptr || result.isForRedeclaration() || name->getBuiltinID() != 0 ||
      (kind != clang::Sema::LookupOrdinaryName && kind != clang::Sema::LookupNamespaceName &&
       kind != clang::Sema::LookupNestedNameSpecifierName)) {
    return false;
  }
  // Some lookups are given no place. They are of the token at which the parser stands.
  const clang::SourceLocation location = result.getNameLoc().isValid()
                                             ? result.getNameLoc()
                                             : unit_.state().parser->getCurToken().getLocation();
  const std::optional<std::size_t> index = tokens_.indexAt(location);
  if (!index || tokens_[*index].getIdentifierInfo() != name ||
      tokens_[*index - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon)) {
    return false;
  }
  const llvm::SaveAndRestore paused(active_, false);
  const NameUse use =
      kind == clang::Sema::LookupNamespaceName ? NameUse::Scope : settledUse(*index);
  if (use == NameUse::Declarator) {
    return false;
  }
  if (use == NameUse::Scope) {
    result.addDecl(looseNamespace(*name));
  } else {
    const bool isTemplate = use != NameUse::Function && hasTemplateArguments(tokens_, *index);
    Declarations& invented =
        loose_[{name, use, isTemplate ? parametersOf(*index) : StandIns::Parameters()}];
    if (invented.empty()) {
      invented = invent(*index, use, *unit_.ast().getTranslationUnitDecl());
    }
    for (clang::NamedDecl* declared : invented) {
      result.addDecl(declared);
    }
    unit_.state().unknownNames.push_back({name->getName().str(), *index});
  }
  result.resolveKind();
  return true;
}

}  // namespace ascdrift::extract::frontend
