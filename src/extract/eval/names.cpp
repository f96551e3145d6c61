// What a name stands for: a variable, a member, a constant, an enumerator or a function.

#include <llvm/ADT/StringSwitch.h>

#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {

Term wordOf(const clang::EnumConstantDecl& enumerator) {
  const llvm::StringRef name = identifierOf(enumerator);
  const catalog::Dtype* dtype = name.starts_with("DT_") ? catalog::findDtype(name) : nullptr;
  if (identifierOf(*clang::cast<clang::EnumDecl>(enumerator.getDeclContext())) == "ScalarType") {
    // PyTorch has up to three names for one dtype: Half, kHalf and kFloat16.
    const llvm::StringRef bare = name.drop_front(name.starts_with("k") ? 1 : 0);
    dtype = catalog::findDtype(llvm::StringSwitch<llvm::StringRef>(bare)
                                   .Case("Byte", "uint8")
                                   .Case("Char", "int8")
                                   .Case("Short", "int16")
                                   .Case("Int", "int32")
                                   .Case("Long", "int64")
                                   .Default(bare));
  }
  return expr::word(dtype != nullptr ? llvm::StringRef(dtype->name) : name);
}

Value Machine::locateName(const clang::Expr& site, const NameParts& parts) {
  if (parts.isMember) {
    return locateMember(site, parts);
  }
  if (parts.declarations.size() == 1) {
    const clang::NamedDecl* declaration = parts.declarations.front();
    if (const auto local = frame_->variables.find(declaration); local != frame_->variables.end()) {
      return declaration->isParameterPack() ? packElement(local->second->value)
                                            : placeValue(*local->second);
    }
    if (const auto* parameter = clang::dyn_cast<clang::NonTypeTemplateParmDecl>(declaration)) {
      return templateParameter(parameter->getDepth(), parameter->getIndex(),
                               parameter->isParameterPack());
    }
  }
  const Lookup found = lookUp(parts);
  if (found.empty()) {
    const Type* owner = resolveQualifier(parts.qualifier);
    substitutionFailed_ |= owner != nullptr && isFullyKnown(*owner);
    return scalar(expr::unknown(parts.name.getAsString() + " is not declared"));
  }
  return valueOf(found, templateArguments(parts.templateArguments));
}

/// The class that `this` or a reference is declared with; null where it is the object's own.
const Type* Machine::viewOf(const NameParts& parts) {
  if (const Type* named = resolveQualifier(parts.qualifier)) {
    return named;
  }
  if (parts.base == nullptr) {
    return currentClass();
  }
  const auto* name = clang::dyn_cast<clang::DeclRefExpr>(&unwrapped(*parts.base));
  const bool isParameter = name != nullptr && clang::isa<clang::ParmVarDecl>(name->getDecl());
  return isParameter && !parts.isArrow ? declaredType(*name->getDecl()) : nullptr;
}

Value Machine::receiverOf(const NameParts& parts) {
  if (parts.base == nullptr) {
    return frame_->self != nullptr ? read(*frame_->self) : Value();
  }
  if (!parts.isArrow && asChoice(*parts.base) != nullptr) {
    return evaluateReferable(*parts.base);
  }
  Value base = parts.isArrow ? evaluate(*parts.base) : locate(*parts.base);
  if (parts.isArrow && base.kind == ValueKind::Pointer && base.object != nullptr) {
    return read(dereference(base));
  }
  return base.place != nullptr && base.place->isMemory ? base : load(std::move(base));
}

Value Machine::locateMember(const clang::Expr& site, const NameParts& parts) {
  Value receiver = receiverOf(parts);
  const clang::IdentifierInfo* name = parts.name.getAsIdentifierInfo();
  if (name == nullptr) {
    // An anonymous union or struct.
    return receiver;
  }
  Object* object = receiver.kind == ValueKind::Aggregate ? receiver.object : receiver.place;
  if (receiver.kind == ValueKind::Pointer) {
    object = &dereference(receiver);
  } else if (object == nullptr || (parts.isArrow && receiver.kind == ValueKind::Scalar)) {
    object = &store_.allocate(receiver.type, {});
    store_.set(*object, receiver);
  }
  const Type* type = parts.base == nullptr ? currentClass() : object->type;
  if (type != nullptr) {
    const Lookup found = findMember(*type, parts.name);
    if (!found.empty() &&
        !clang::isa<clang::FieldDecl, clang::IndirectFieldDecl>(found.front().declaration)) {
      return valueOf(found, templateArguments(parts.templateArguments));
    }
  }
  Object& result = member(*object, name->getName(), viewOf(parts));
  memorySite_ = result.isMemory ? &site : memorySite_;
  listener().memberUsed(result, site);
  return placeValue(result);
}

Value Machine::valueOf(const Lookup& found, const Values& templateArguments) {
  if (found.empty()) {
    return {};
  }
  const Found& first = found.front();
  const clang::NamedDecl& declaration = *first.declaration;
  if (declaration.getAsFunction() != nullptr) {
    return functionValue(found, templateArguments);
  }
  if (hooks_.isInvented(declaration)) {
    return scalar(expr::unknown(identifierOf(declaration).str() + " is not declared"));
  }
  if (const auto* value = clang::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
    return enumerator(*value, first.owner);
  }
  if (const auto* pattern = clang::dyn_cast<clang::VarTemplateDecl>(&declaration)) {
    return variableTemplate(*pattern, scopeOf(first), templateArguments);
  }
  if (const auto* global = clang::dyn_cast<clang::VarDecl>(&declaration)) {
    if (std::optional<Value> value = hooks_.overrideGlobal(*global)) {
      return *value;
    }
    return placeValue(constant(*global, scopeOf(first)));
  }
  if (clang::isa<clang::FieldDecl, clang::IndirectFieldDecl>(declaration)) {
    if (frame_->self != nullptr) {
      return placeValue(member(*frame_->self, identifierOf(declaration), first.owner));
    }
    const Entered entered(*this, scopeOf(first));
    return {.type = declaredType(clang::cast<clang::ValueDecl>(declaration))};
  }
  if (clang::isa<clang::TypeDecl, clang::TemplateDecl>(declaration)) {
    return typeValue(typeOfDeclaration(first));
  }
  return {};
}

Value Machine::enumerator(const clang::EnumConstantDecl& declaration, const Type* owner) {
  const auto& enumeration = *clang::cast<clang::EnumDecl>(declaration.getDeclContext());
  const Type* type = typeOfDeclaration({&enumeration, nullptr});
  if (enumeration.hasNameForLinkage() && isLibrary(enumeration)) {
    return scalar(wordOf(declaration), type);
  }
  // Clang gives no value in a template, and zero where it could not read the initialiser.
  std::int64_t offset = 0;
  const clang::Expr* start = nullptr;
  for (const clang::EnumConstantDecl* one : enumeration.enumerators()) {
    if (one->getInitExpr() != nullptr) {
      start = one->getInitExpr();
      offset = 0;
    }
    if (one == &declaration) {
      break;
    }
    ++offset;
  }
  Term base = expr::integer(0);
  if (start != nullptr) {
    const Entered entered(*this, isKind(owner, TypeKind::Record) ? owner->scope : frame_->scope);
    quietly([&] { base = numberOf(evaluate(*start)); });
  }
  return scalar(expr::binary(expr::Op::Add, base, expr::integer(offset)), type);
}

Value Machine::functionValue(const Lookup& found, const Values& templateArguments) {
  const Closure& closure = closures_.emplace_back(
      Closure{identifierOf(*found.front().declaration), found, templateArguments, Variables()});
  return {.kind = ValueKind::Function, .term = expr::word(closure.name), .closure = &closure};
}

Object& Machine::constant(const clang::VarDecl& declaration, const Scope* scope) {
  const std::pair<const clang::Decl*, const Scope*> key(declaration.getCanonicalDecl(), scope);
  if (const auto known = constants_.find(key); known != constants_.end()) {
    return *known->second;
  }
  const Entered entered(*this, scope);
  Object* object = &store_.allocate(declaredType(declaration), identifierOf(declaration).str());
  object->declaration = &declaration;
  constants_[key] = object;
  const clang::Expr* initialiser = declaration.getAnyInitializer();
  const bool isFixed =
      declaration.isConstexpr() ||
      context_.getBaseElementType(declaration.getType().getNonReferenceType()).isConstQualified();
  const bool isRecord = isKind(object->type, TypeKind::Record);
  // Outside a run of its function, nothing tells what a parameter or a variable holds.
  const bool isOfARun =
      clang::isa<clang::ParmVarDecl>(declaration) || (!isFixed && declaration.hasLocalStorage());
  if (isOfARun || (!isRecord && initialiser == nullptr)) {
    store_.set(*object, scalar(declaration.isInvalidDecl() || isFixed
                                   ? expr::unknown(object->name + " could not be read")
                                   : fresh(object->name),
                               object->type));
    makeLasting(*object);
    return *object;
  }
  const bool failedBefore = substitutionFailed_;
  const bool wasProbing = std::exchange(probing_, false);
  quietly([&] {
    initialise(*object, initialiser != nullptr ? evaluate(*initialiser) : packOf({}), initialiser);
  });
  probing_ = wasProbing;
  substitutionFailed_ = failedBefore;
  if (!isFixed) {
    makeLasting(*object);
  }
  if (initialiser != nullptr) {
    hooks_.assigned({*object, read(*object), nullptr, initialiser});
  }
  return *object;
}

Object* Machine::variable(const clang::VarDecl& declaration) {
  if (const auto local = frame_->variables.find(&declaration); local != frame_->variables.end()) {
    return local->second;
  }
  return valueOf({{&declaration, ownerOf(declaration)}}, {}).place;
}

void Machine::quietly(Action action) {
  ++quiet_;
  const bool wasAlive = std::exchange(alive_, true);
  std::vector<Assumption> outer = std::exchange(path_, {});
  action();
  path_ = std::move(outer);
  alive_ = wasAlive;
  --quiet_;
}

}  // namespace ascdrift::extract::eval
