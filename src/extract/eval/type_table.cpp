#include "extract/eval/type_table.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>

#include "ascdrift/catalog/dtypes.h"

namespace ascdrift::extract::eval {
namespace {

constexpr int kPointerBits = 64;

Sameness compareLists(const std::vector<Value>& left, const std::vector<Value>& right) {
  if (left.size() != right.size()) {
    return Sameness::Different;
  }
  Sameness result = Sameness::Same;
  for (std::size_t index = 0; index < left.size(); ++index) {
    result = std::min(result, compareArguments(left[index], right[index]));
  }
  return result;
}

}  // namespace

bool isKnownArgument(const Value& argument) {
  switch (argument.kind) {
    case ValueKind::Scalar:
      return !argument.term.hasUnknown();
    case ValueKind::Type:
      return argument.type != nullptr;
    default:
      return true;
  }
}

Sameness compareTypes(const Type* left, const Type* right) {
  if (left == nullptr || right == nullptr) {
    return Sameness::Undecided;
  }
  if (left == right) {
    return Sameness::Same;
  }
  if (left->kind != right->kind) {
    return Sameness::Different;
  }
  if (left->kind == TypeKind::Pointer) {
    return compareTypes(left->element, right->element);
  }
  const bool oneTemplate = left->declaration != nullptr && left->declaration == right->declaration;
  return oneTemplate
             ? std::min(Sameness::Undecided, compareLists(left->arguments, right->arguments))
             : Sameness::Different;
}

Sameness compareArguments(const Value& left, const Value& right) {
  if (!isKnownArgument(left) || !isKnownArgument(right)) {
    return Sameness::Undecided;
  }
  if (left.kind != right.kind) {
    return Sameness::Different;
  }
  if (left.kind == ValueKind::Type) {
    return compareTypes(left.type, right.type);
  }
  if (left.kind != ValueKind::Scalar) {
    return left.object == right.object && left.closure == right.closure ? Sameness::Same
                                                                        : Sameness::Different;
  }
  const Term equal = expr::binary(expr::Op::Eq, left.term, right.term);
  if (equal.isTrue()) {
    return Sameness::Same;
  }
  return equal.isFalse() ? Sameness::Different : Sameness::Undecided;
}

const Type* TypeTable::voidType() { return &void_; }

const Type* TypeTable::dtype(llvm::StringRef name) {
  if (const auto known = dtypes_.find(name); known != dtypes_.end()) {
    return known->second;
  }
  const catalog::Dtype* entry = catalog::findDtype(name);
  if (entry == nullptr || entry->name != name) {
    const Type* type = entry != nullptr ? dtype(entry->name) : nullptr;
    return dtypes_[name] = type;
  }
  Type& type = types_.emplace_back();
  type.kind = entry->floating ? TypeKind::Real : TypeKind::Integer;
  if (name == "bool") {
    type.kind = TypeKind::Bool;
  }
  type.name = entry->name;
  type.bits = entry->bits;
  type.isSigned = !name.starts_with("u") && name != "bool";
  return dtypes_[name] = &type;
}

const Type* TypeTable::boolean() {
  boolean_ = boolean_ != nullptr ? boolean_ : dtype("bool");
  return boolean_;
}

const Type* TypeTable::integer(int bits, bool isSigned) {
  const auto [slot, isNew] = integers_.try_emplace(isSigned ? -bits : bits);
  if (isNew) {
    slot->second = dtype((isSigned ? "int" : "uint") + std::to_string(bits));
  }
  return slot->second;
}

const Type* TypeTable::pointer(const Type* element, llvm::StringRef space) {
  llvm::SmallVector<const Type*, 2>& known = pointers_[element];
  for (const Type* type : known) {
    if (type->space == space) {
      return type;
    }
  }
  return known.emplace_back(&types_.emplace_back(Type{
      .kind = TypeKind::Pointer, .bits = kPointerBits, .element = element, .space = space.str()}));
}

const Type* TypeTable::array(const Type* element, std::int64_t length) {
  length = std::max<std::int64_t>(length, -1);
  const Type*& slot = arrays_[{element, length}];
  if (slot == nullptr) {
    slot =
        &types_.emplace_back(Type{.kind = TypeKind::Array, .element = element, .length = length});
  }
  return slot;
}

void TypeTable::addToKey(Key& key, const Value& argument) {
  switch (argument.kind) {
    case ValueKind::Scalar:
      // An Unknown is equal to nothing, so it would never be found again.
      key.arguments.emplace_back(nullptr,
                                 argument.term.hasUnknown() ? expr::word("?") : argument.term);
      break;
    case ValueKind::Type:
      key.arguments.emplace_back(argument.type, expr::integer(0));
      break;
    case ValueKind::Function:
      key.arguments.emplace_back(argument.closure, expr::integer(0));
      break;
    case ValueKind::Pack:
      key.arguments.emplace_back(
          nullptr, expr::integer(static_cast<std::int64_t>(argument.object->members.size())));
      for (const Object* member : argument.object->members) {
        addToKey(key, member->value);
      }
      break;
    default:
      key.arguments.emplace_back(argument.object, expr::integer(0));
  }
}

std::size_t TypeTable::KeyHash::operator()(const Key& key) const {
  llvm::hash_code hash = llvm::hash_combine(key.declaration, key.parent);
  for (const auto& [address, term] : key.arguments) {
    hash = llvm::hash_combine(hash, address, term.hash());
  }
  return hash;
}

std::pair<Type*, bool> TypeTable::declared(const clang::NamedDecl& declaration, const Scope* parent,
                                           const std::vector<Value>& arguments) {
  Key key{&declaration, parent, {}};
  for (const Value& argument : arguments) {
    addToKey(key, argument);
  }
  const auto [slot, isNew] = declared_.try_emplace(std::move(key));
  return {&slot->second, isNew};
}

const Scope* TypeTable::scope(const clang::TemplateParameterList* parameters, const Scope* parent,
                              std::vector<Value> arguments, const Type* owner) {
  Key key{owner != nullptr ? static_cast<const void*>(owner) : parameters, parent, {}};
  for (const Value& argument : arguments) {
    addToKey(key, argument);
  }
  const auto [slot, isNew] = scopes_.try_emplace(std::move(key));
  if (isNew) {
    const bool hasUnknown = (parent != nullptr && parent->hasUnknown) ||
                            !std::all_of(arguments.begin(), arguments.end(), isKnownArgument);
    slot->second = {parent, parameters, std::move(arguments), owner, hasUnknown};
  }
  return &slot->second;
}

}  // namespace ascdrift::extract::eval
