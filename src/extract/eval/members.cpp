// Looking names up in the interpreter's own types, and in namespaces.

#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

/// The template that a function was made from, else the declaration itself.
const clang::NamedDecl* writtenDeclaration(const clang::NamedDecl& declaration) {
  const clang::NamedDecl* target = declaration.getUnderlyingDecl();
  if (const auto* function = clang::dyn_cast<clang::FunctionDecl>(target)) {
    if (function->getPrimaryTemplate() != nullptr) {
      return function->getPrimaryTemplate();
    }
  }
  if (const auto* variable = clang::dyn_cast<clang::VarTemplateSpecializationDecl>(target)) {
    return variable->getSpecializedTemplate();
  }
  return target;
}

void addOnce(Lookup& lookup, Found found) {
  const auto isSame = [&](const Found& other) {
    return other.declaration->getCanonicalDecl() == found.declaration->getCanonicalDecl();
  };
  if (llvm::none_of(lookup, isSame)) {
    lookup.push_back(found);
  }
}

}  // namespace

clang::DeclarationName Machine::nameFor(llvm::StringRef name) const {
  return &context_.Idents.get(name);
}

bool Machine::isLibrary(const clang::Decl& declaration) {
  const auto [slot, isNew] = memory_.isLibrary.try_emplace(&declaration);
  if (isNew) {
    slot->second = hooks_.isLibrary(declaration);
  }
  return slot->second;
}

const std::vector<const Type*>& Machine::basesOf(const Type& type) {
  const auto [slot, isNew] = bases_.try_emplace(&type);
  const Nested nested(*this);
  if (isNew && type.record != nullptr && !nested.tooDeep(nullptr)) {
    std::vector<const Type*> bases;
    const Entered entered(*this, type.scope);
    for (const clang::CXXBaseSpecifier& specifier : type.record->bases()) {
      expandIf(specifier.isPackExpansion(), [&] {
        const Type* base = resolve(specifier.getType());
        // A class can never come to derive from itself, as the bases of a base are found first.
        if (!probing_ && base != nullptr &&
            findBase(*base, [&](const Type& one) { return &one == &type; }) == nullptr) {
          bases.push_back(base);
        }
      });
    }
    slot->second = std::move(bases);
  }
  return slot->second;
}

const Type* Machine::findBase(const Type& type, llvm::function_ref<bool(const Type&)> wanted) {
  if (wanted(type)) {
    return &type;
  }
  if (type.record == nullptr || type.record->getNumBases() == 0) {
    return nullptr;
  }
  for (const Type* base : basesOf(type)) {
    if (const Type* found = findBase(*base, wanted)) {
      return found;
    }
  }
  return nullptr;
}

/// Whether a name that is not found in it is truly not there.
bool Machine::isFullyKnown(const Type& type) {
  if (type.kind != TypeKind::Record || incomplete_.contains(&type)) {
    return true;
  }
  return findBase(type, [&](const Type& one) {
           return one.record == nullptr || one.record->isInvalidDecl() ||
                  basesOf(one).size() < one.record->getNumBases();
         }) == nullptr;
}

Lookup Machine::findMember(const Type& type, clang::DeclarationName name) {
  const std::pair key(&type, name.getAsOpaquePtr());
  if (const auto known = members_.find(key); known != members_.end()) {
    return known->second;
  }
  const clang::DeclContext* context = type.record;
  if (type.kind == TypeKind::Enum) {
    context = clang::cast<clang::EnumDecl>(type.declaration)->getDefinition();
  }
  if (context == nullptr) {
    return {};
  }
  Lookup lookup;
  bool usesBases = false;
  for (const clang::NamedDecl* found : memory_.declaredIn(*context, name)) {
    if (clang::isa<clang::BaseUsingDecl, clang::UsingShadowDecl, clang::UnresolvedUsingValueDecl,
                   clang::UnresolvedUsingTypenameDecl>(found)) {
      usesBases = true;
    } else {
      lookup.push_back({found, &type});
    }
  }
  if (usesBases || lookup.empty()) {
    Lookup inherited;
    for (const Type* base : basesOf(type)) {
      const Lookup more = findMember(*base, name);
      // What overrides a member of a shared base hides it on every path to that base.
      const auto isHiddenBy = [&](const Lookup& others, const Found& one) {
        return llvm::any_of(others, [&](const Found& other) {
          return other.owner != one.owner &&
                 findBase(*other.owner, [&](const Type& above) { return &above == one.owner; });
        });
      };
      llvm::erase_if(inherited, [&](const Found& one) { return isHiddenBy(more, one); });
      const Lookup earlier = inherited;
      llvm::copy_if(more, std::back_inserter(inherited),
                    [&](const Found& one) { return !isHiddenBy(earlier, one); });
    }
    llvm::append_range(lookup, inherited);
  }
  // Nothing found may only mean that the bases are still being resolved.
  if (!lookup.empty() || type.record == nullptr || type.record->getNumBases() == 0) {
    members_[key] = lookup;
  }
  return lookup;
}

const Type* Machine::currentClass() const {
  for (const Scope* scope = frame_->scope; scope != nullptr; scope = scope->parent) {
    if (scope->owner != nullptr) {
      return scope->owner;
    }
  }
  return nullptr;
}

/// Finds what was declared after the call, or beside the type of an argument.
Lookup Machine::findInNamespaces(clang::DeclarationName name, const Values& arguments) {
  Lookup lookup;
  const auto addAround = [&](const clang::Decl* declaration) {
    if (declaration == nullptr) {
      return;
    }
    for (const clang::NamedDecl* function : memory_.functionsAround(*declaration, name)) {
      addOnce(lookup, {function, nullptr});
    }
  };
  addAround(currentFunction());
  for (const Value& argument : arguments) {
    addAround(argument.type != nullptr ? argument.type->declaration : nullptr);
  }
  return lookup;
}

Lookup Machine::lookUp(const NameParts& parts) {
  if (const Type* owner = resolveQualifier(parts.qualifier)) {
    if (Lookup lookup = findMember(*owner, parts.name);
        !lookup.empty() || owner->record == nullptr) {
      return lookup;
    }
  }
  Lookup lookup;
  for (const clang::NamedDecl* declaration : parts.declarations) {
    const clang::NamedDecl* written = writtenDeclaration(*declaration);
    if (clang::isa<clang::UnresolvedUsingValueDecl>(written) && !written->isCXXClassMember()) {
      continue;
    }
    if (written->isCXXClassMember()) {
      const Type* owner = ownerOf(*written);
      if (Lookup members = owner != nullptr ? findMember(*owner, parts.name) : Lookup();
          !members.empty()) {
        return members;
      }
    }
    addOnce(lookup, {written, nullptr});
  }
  // Clang chose among the overloads with the dtypes of the parse, which need not be this run's.
  if (lookup.size() == 1 && lookup.front().declaration->getAsFunction() != nullptr &&
      !isLibrary(*lookup.front().declaration) &&
      lookup.front().declaration->getDeclContext()->getRedeclContext()->isFileContext()) {
    const clang::DeclContext& space =
        *lookup.front().declaration->getDeclContext()->getRedeclContext();
    for (const clang::NamedDecl* found : memory_.declaredIn(space, parts.name)) {
      if (found->getUnderlyingDecl()->getAsFunction() != nullptr) {
        addOnce(lookup, {found->getUnderlyingDecl(), nullptr});
      }
    }
  }
  if (lookup.empty() && parts.qualifier == nullptr && currentClass() != nullptr) {
    return findMember(*currentClass(), parts.name);
  }
  return lookup;
}

}  // namespace ascdrift::extract::eval
