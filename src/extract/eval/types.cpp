// From types as they are written, with their sugar, to the interpreter's own.

#include <algorithm>
#include <functional>
#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

constexpr int kEnumBits = 32;
constexpr int kByteBits = 8;
constexpr std::int64_t kLargestLayout = std::int64_t{1} << 20;

struct Layout {
  std::int64_t size = 0;
  std::int64_t alignment = 1;
};

std::int64_t alignedUp(std::int64_t size, std::int64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

const clang::CXXRecordDecl* writtenRecord(const clang::CXXRecordDecl& record) {
  const clang::CXXRecordDecl* pattern = record.getTemplateInstantiationPattern();
  return (pattern != nullptr ? pattern : &record)->getDefinition();
}

}  // namespace

const Type* Machine::resolve(clang::QualType type) {
  const Nested nested(*this);
  if (type.isNull() || nested.tooDeep(nullptr)) {
    return nullptr;
  }
  if (frame_->packIndex >= 0) {
    return resolveUncached(*type);
  }
  const std::pair<const void*, const Scope*> key(type.getTypePtr(), frame_->scope);
  if (const auto known = resolved_.find(key); known != resolved_.end()) {
    substitutionFailed_ |= known->second.failed;
    return known->second.type;
  }
  const bool failedBefore = std::exchange(substitutionFailed_, false);
  const Type* result = resolveUncached(*type);
  resolved_[key] = {result, substitutionFailed_};
  substitutionFailed_ |= failedBefore;
  return result;
}

const Type* Machine::declaredType(const clang::ValueDecl& declaration) {
  // Clang puts `int` where it could not read a type.
  if (declaration.isInvalidDecl() &&
      declaration.getType().getNonReferenceType().getTypePtr() == context_.IntTy.getTypePtr()) {
    return nullptr;
  }
  return resolve(declaration.getType());
}

const Type* Machine::resolveUncached(const clang::Type& type) {
  using clang::cast;
  switch (type.getTypeClass()) {
    case clang::Type::Builtin:
      return resolveBuiltin(cast<clang::BuiltinType>(type));
    case clang::Type::Pointer:
      return types_.pointer(resolve(type.getPointeeType()), {});
    case clang::Type::LValueReference:
    case clang::Type::RValueReference:
      return resolve(cast<clang::ReferenceType>(type).getPointeeTypeAsWritten());
    case clang::Type::ConstantArray:
    case clang::Type::DependentSizedArray:
    case clang::Type::IncompleteArray:
    case clang::Type::VariableArray:
      return resolveArray(cast<clang::ArrayType>(type));
    case clang::Type::TemplateTypeParm: {
      const auto& parameter = cast<clang::TemplateTypeParmType>(type);
      return templateParameter(parameter.getDepth(), parameter.getIndex(),
                               parameter.isParameterPack())
          .type;
    }
    case clang::Type::Elaborated: {
      const auto& elaborated = cast<clang::ElaboratedType>(type);
      const auto* alias = clang::dyn_cast<clang::TypedefType>(elaborated.getNamedType());
      // Clang looked the name up with the dtypes of the parse, which need not be this run's.
      if (alias != nullptr && resolveQualifier(elaborated.getQualifier()) != nullptr) {
        return resolveMember(elaborated.getQualifier(), alias->getDecl()->getDeclName());
      }
      return resolve(elaborated.getNamedType());
    }
    case clang::Type::Typedef: {
      const clang::TypedefNameDecl& alias = *cast<clang::TypedefType>(type).getDecl();
      const Type* owner = ownerOf(alias);
      const Lookup found = owner != nullptr ? findMember(*owner, alias.getDeclName()) : Lookup();
      return typeOfDeclaration(found.empty() ? Found{&alias, owner} : found.front());
    }
    case clang::Type::Record:
    case clang::Type::InjectedClassName:
      return type.getAsCXXRecordDecl() != nullptr ? typeOfRecord(*type.getAsCXXRecordDecl())
                                                  : nullptr;
    case clang::Type::Enum:
      return typeOfDeclaration({cast<clang::EnumType>(type).getDecl(), nullptr});
    case clang::Type::TemplateSpecialization:
      return resolveSpecialization(cast<clang::TemplateSpecializationType>(type));
    case clang::Type::DependentName: {
      const auto& name = cast<clang::DependentNameType>(type);
      return resolveMember(name.getQualifier(), name.getIdentifier());
    }
    case clang::Type::DependentTemplateSpecialization: {
      const auto& name = cast<clang::DependentTemplateSpecializationType>(type);
      return instantiate(resolveMember(name.getQualifier(), name.getIdentifier()),
                         templateArguments(name.template_arguments()));
    }
    case clang::Type::UnresolvedUsing: {
      const auto& declaration = *cast<clang::UnresolvedUsingType>(type).getDecl();
      return resolveMember(declaration.getQualifier(), declaration.getDeclName());
    }
    case clang::Type::Decltype: {
      const Type* result = nullptr;
      quietly(
          [&] { result = evaluate(*cast<clang::DecltypeType>(type).getUnderlyingExpr()).type; });
      return result;
    }
    case clang::Type::UnaryTransform:
      return resolveTransform(cast<clang::UnaryTransformType>(type));
    case clang::Type::PackExpansion:
      return resolve(cast<clang::PackExpansionType>(type).getPattern());
    case clang::Type::DeducedTemplateSpecialization:
      // Its arguments are spelt with the parameters of a deduction guide, which nothing binds.
      return type.isCanonicalUnqualified() ? nullptr : resolve(type.getCanonicalTypeInternal());
    case clang::Type::Auto:
      return nullptr;
    default: {
      const clang::QualType next = type.getLocallyUnqualifiedSingleStepDesugaredType();
      return next.getTypePtr() != &type ? resolve(next) : nullptr;
    }
  }
}

const Type* Machine::resolveBuiltin(const clang::BuiltinType& type) {
  switch (type.getKind()) {
    case clang::BuiltinType::Void:
      return types_.voidType();
    case clang::BuiltinType::Bool:
      return types_.boolean();
    case clang::BuiltinType::Half:
    case clang::BuiltinType::Float16:
      return types_.dtype("float16");
    case clang::BuiltinType::BFloat16:
      return types_.dtype("bfloat16");
    case clang::BuiltinType::Float:
      return types_.dtype("float32");
    case clang::BuiltinType::Double:
    case clang::BuiltinType::LongDouble:
      return types_.dtype("float64");
    default:
      return type.isInteger() ? types_.integer(static_cast<int>(context_.getTypeSize(&type)),
                                               type.isSignedInteger())
                              : nullptr;
  }
}

const Type* Machine::resolveTransform(const clang::UnaryTransformType& type) {
  using Kind = clang::UnaryTransformType::UTTKind;
  const Type* base = resolve(type.getBaseType());
  if (base == nullptr) {
    return nullptr;
  }
  switch (type.getUTTKind()) {
    case Kind::RemovePointer:
      return base->kind == TypeKind::Pointer ? base->element : base;
    case Kind::MakeSigned:
    case Kind::MakeUnsigned:
    case Kind::EnumUnderlyingType:
      return types_.integer(base->bits, type.getUTTKind() != Kind::MakeUnsigned);
    default:
      return base;
  }
}

const Type* Machine::resolveArray(const clang::ArrayType& type) {
  std::int64_t length = -1;
  if (const auto* fixed = clang::dyn_cast<clang::ConstantArrayType>(&type)) {
    length = static_cast<std::int64_t>(fixed->getLimitedSize());
  } else if (const auto* sized = clang::dyn_cast<clang::DependentSizedArrayType>(&type);
             sized != nullptr && sized->getSizeExpr() != nullptr) {
    quietly([&] { length = numberOf(evaluate(*sized->getSizeExpr())).asInteger().value_or(-1); });
  }
  return types_.array(resolve(type.getElementType()), length);
}

const Type* Machine::resolveSpecialization(const clang::TemplateSpecializationType& type) {
  return instantiate(templateNamed(type.getTemplateName()),
                     templateArguments(type.template_arguments()));
}

const Type* Machine::resolveMember(const clang::NestedNameSpecifier* qualifier,
                                   clang::DeclarationName name) {
  const Type* owner = resolveQualifier(qualifier);
  if (owner == nullptr) {
    return nullptr;
  }
  const Lookup found = findMember(*owner, name);
  if (found.empty()) {
    substitutionFailed_ |= isFullyKnown(*owner);
    return nullptr;
  }
  return typeOfDeclaration(found.front());
}

const Type* Machine::resolveQualifier(const clang::NestedNameSpecifier* qualifier) {
  if (qualifier == nullptr) {
    return nullptr;
  }
  if (const clang::IdentifierInfo* name = qualifier->getAsIdentifier()) {
    return resolveMember(qualifier->getPrefix(), name);
  }
  const clang::Type* type = qualifier->getAsType();
  const auto* alias = clang::dyn_cast_or_null<clang::TypedefType>(type);
  if (alias != nullptr && resolveQualifier(qualifier->getPrefix()) != nullptr) {
    return resolveMember(qualifier->getPrefix(), alias->getDecl()->getDeclName());
  }
  return resolve(clang::QualType(type, 0));
}

const Type* Machine::libraryDtype(const clang::NamedDecl& declaration) {
  const llvm::StringRef name = identifierOf(declaration);
  if (name.empty() || declaration.isCXXClassMember() || !isLibrary(declaration)) {
    return nullptr;
  }
  // The catalogue ignores case, and C++ does not.
  const catalog::Dtype* dtype = catalog::findDtype(name);
  const bool isExact = dtype != nullptr && (dtype->kernelType == name || dtype->name == name ||
                                            contains(dtype->aliases, name));
  return isExact ? types_.dtype(dtype->name) : nullptr;
}

const Type* Machine::typeOfDeclaration(const Found& found) {
  const clang::NamedDecl& declaration = *found.declaration;
  if (const auto* alias = clang::dyn_cast<clang::TypedefNameDecl>(&declaration)) {
    if (const Type* type = hooks_.overrideAlias(identifierOf(*alias))) {
      return type;
    }
    if (const Type* type = libraryDtype(*alias)) {
      return type;
    }
    if (alias->isInvalidDecl() || hooks_.isInvented(*alias)) {
      return nullptr;
    }
    std::optional<Entered> entered;
    if (alias->getParentFunctionOrMethod() == nullptr || found.owner != nullptr) {
      entered.emplace(*this, scopeOf(found));
    }
    const Type* type = resolve(alias->getUnderlyingType());
    hooks_.aliased(*alias, type);
    return type;
  }
  if (const auto* record = clang::dyn_cast<clang::CXXRecordDecl>(&declaration)) {
    return record->isInjectedClassName() ? found.owner : plainRecord(*record, scopeOf(found));
  }
  const auto* enumeration = clang::dyn_cast<clang::EnumDecl>(&declaration);
  if (enumeration == nullptr && !clang::isa<clang::TemplateDecl>(declaration)) {
    return nullptr;
  }
  const Scope* parent = enumeration != nullptr ? nullptr : scopeOf(found);
  const auto& canonical = *clang::cast<clang::NamedDecl>(declaration.getCanonicalDecl());
  // A template's key has a mark, to keep it apart from its instance with no arguments.
  const auto [type, isNew] = types_.declared(canonical, parent, {scalar(expr::word("template"))});
  if (isNew) {
    type->kind = enumeration != nullptr ? TypeKind::Enum : TypeKind::Template;
    type->name = identifierOf(declaration);
    type->declaration = &canonical;
    type->scope = parent;
    if (enumeration != nullptr) {
      const Type* underlying = resolve(enumeration->getIntegerType());
      type->bits = underlying != nullptr ? underlying->bits : kEnumBits;
    }
  }
  return type;
}

const Type* Machine::plainRecord(const clang::CXXRecordDecl& record, const Scope* parent) {
  if (const Type* dtype = libraryDtype(record)) {
    return dtype;
  }
  const auto [type, isNew] = types_.declared(*record.getCanonicalDecl(), parent, {});
  if (isNew) {
    type->kind = TypeKind::Record;
    const clang::TypedefNameDecl* alias = record.getTypedefNameForAnonDecl();
    type->name = alias != nullptr ? identifierOf(*alias) : identifierOf(record);
    type->declaration = record.getCanonicalDecl();
    type->record = hooks_.isInvented(record) ? nullptr : record.getDefinition();
    type->scope = types_.scope(nullptr, parent, {}, type);
    type->isOpaque = hooks_.isOpaque(*type);
  }
  return type;
}

const Type* Machine::typeOfRecord(const clang::CXXRecordDecl& record) {
  if (record.isDependentContext()) {
    for (const Scope* scope = frame_->scope; scope != nullptr; scope = scope->parent) {
      if (scope->owner != nullptr && scope->owner->record == record.getDefinition()) {
        return scope->owner;
      }
    }
  }
  const Found found{&record, ownerOf(record)};
  if (const auto* partial = clang::dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&record);
      partial != nullptr || record.getDescribedClassTemplate() != nullptr) {
    const clang::TemplateParameterList* parameters = record.getDescribedTemplateParams();
    const auto [type, isNew] = types_.declared(record, scopeOf(found), {});
    if (isNew) {
      *type = {.kind = TypeKind::Record,
               .name = identifierOf(record).str(),
               .declaration = &record,
               .record = record.getDefinition()};
      type->scope = types_.scope(parameters, scopeOf(found), Values(parameters->size()), type);
    }
    return type;
  }
  if (const auto* instance = clang::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record)) {
    return instantiate(templateNamed(clang::TemplateName(instance->getSpecializedTemplate())),
                       templateArguments(instance->getTemplateArgs().asArray()));
  }
  const clang::CXXRecordDecl* written = writtenRecord(record);
  return plainRecord(written != nullptr ? *written : record, scopeOf(found));
}

const Type* Machine::ownerOf(const clang::Decl& declaration) {
  const auto* record =
      clang::dyn_cast<clang::CXXRecordDecl>(declaration.getDeclContext()->getRedeclContext());
  if (record == nullptr) {
    return nullptr;
  }
  const clang::CXXRecordDecl* written = writtenRecord(*record);
  for (const Scope* scope = frame_->scope; scope != nullptr; scope = scope->parent) {
    if (scope->owner == nullptr) {
      continue;
    }
    if (const Type* base =
            findBase(*scope->owner, [&](const Type& type) { return type.record == written; })) {
      return base;
    }
  }
  return typeOfRecord(*record);
}

const Scope* Machine::scopeOf(const Found& found) {
  if (found.owner != nullptr) {
    return found.owner->scope;
  }
  // A lambda may also stand outside any function, as the initialiser of a class's constant.
  const auto* closure = clang::dyn_cast<clang::CXXRecordDecl>(found.declaration->getDeclContext());
  const bool isLocal = found.declaration->getParentFunctionOrMethod() != nullptr ||
                       (closure != nullptr && closure->isLambda());
  return isLocal ? frame_->scope : nullptr;
}

Term Machine::sizeOf(const Type* type) {
  if (type == nullptr) {
    return expr::unknown("the size of a type that is not known");
  }
  if (type->bits > 0) {
    return expr::integer(std::max(1, type->bits / kByteBits));
  }
  if (type->kind == TypeKind::Array && type->length >= 0) {
    return expr::binary(expr::Op::Mul, sizeOf(type->element), expr::integer(type->length));
  }
  // Clang's own layout crashes on a field of an invented type.
  const std::function<std::optional<Layout>(const Type*)> layoutOf =
      [&](const Type* one) -> std::optional<Layout> {
    const Nested nested(*this);
    if (one == nullptr || nested.tooDeep(nullptr)) {
      return std::nullopt;
    }
    if (one->bits > 0) {
      const std::int64_t bytes = std::max(1, one->bits / kByteBits);
      return Layout{bytes, bytes};
    }
    if (one->kind == TypeKind::Array) {
      const std::optional<Layout> each =
          one->length >= 0 && one->length < kLargestLayout ? layoutOf(one->element) : std::nullopt;
      return each && each->size < kLargestLayout
                 ? std::optional(Layout{each->size * one->length, each->alignment})
                 : std::nullopt;
    }
    if (one->record == nullptr || isLibrary(*one->record) || one->record->getNumBases() > 0 ||
        one->record->isUnion() || one->record->hasAttrs() || one->record->isInvalidDecl()) {
      return std::nullopt;
    }
    const Entered entered(*this, one->scope);
    Layout whole;
    for (const clang::FieldDecl* field : one->record->fields()) {
      const std::optional<Layout> part =
          field->isBitField() ? std::nullopt : layoutOf(declaredType(*field));
      if (!part || part->size >= kLargestLayout || whole.size >= kLargestLayout) {
        return std::nullopt;
      }
      whole.size = alignedUp(whole.size, part->alignment) + part->size;
      whole.alignment = std::max(whole.alignment, part->alignment);
    }
    whole.size = std::max<std::int64_t>(1, alignedUp(whole.size, whole.alignment));
    return whole.size < kLargestLayout ? std::optional(whole) : std::nullopt;
  };
  if (const std::optional<Layout> layout = layoutOf(type)) {
    return expr::integer(layout->size);
  }
  return expr::call("sizeof", {termOf(type)});
}

}  // namespace ascdrift::extract::eval
