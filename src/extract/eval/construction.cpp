// Initialising objects, and converting values.

#include <algorithm>
#include <cmath>
#include <utility>

#include "extract/eval/machine.h"
#include "extract/eval/tuples.h"

namespace ascdrift::extract::eval {
namespace {

/// Longer arrays are left to be filled as they are used.
constexpr std::int64_t kLongestConstructed = 64;
constexpr double kLargestInteger = 9e18;

std::int64_t wrapped(std::int64_t value, const Type& type) {
  if (type.bits <= 0 || type.bits >= 64) {
    return value;
  }
  const auto bits = static_cast<unsigned>(type.bits);
  const std::uint64_t low = static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << bits) - 1);
  return type.isSigned ? llvm::SignExtend64(low, bits) : static_cast<std::int64_t>(low);
}

const clang::EnumDecl* enumOf(const Type* type) {
  return isKind(type, TypeKind::Enum)
             ? clang::cast<clang::EnumDecl>(type->declaration)->getDefinition()
             : nullptr;
}

/// With numbers for the enumerators that the term is, or chooses among.
Term numbered(const Term& term, const clang::EnumDecl& enumeration) {
  if (const auto parts = term.operands(); term.op() == expr::Op::Ite) {
    return expr::ite(parts[0], numbered(parts[1], enumeration), numbered(parts[2], enumeration));
  }
  if (term.isWord()) {
    for (const clang::EnumConstantDecl* one : enumeration.enumerators()) {
      if (wordOf(*one) == term) {
        return expr::integer(one->getInitVal().extOrTrunc(64).getSExtValue());
      }
    }
  }
  return term;
}

bool holdsRecords(const Type* type) {
  return isKind(type, TypeKind::Record) ||
         (isKind(type, TypeKind::Array) && holdsRecords(type->element));
}

/// Whether the value is the first element of an array member, as in `std::array<int, 2>{1, 2}`.
bool hasElidedBraces(const Type* member, const Value& first) {
  return isKind(member, TypeKind::Array) &&
         (first.kind == ValueKind::Scalar
              ? !isKind(first.type, TypeKind::Array) && first.type != nullptr
              : first.kind == ValueKind::Aggregate && isKind(first.type, TypeKind::Record));
}

/// One that the class's author wrote.
bool hasOwnCopyConstructor(const Type& type) {
  return !type.isOpaque && type.record != nullptr &&
         type.record->hasUserDeclaredCopyConstructor() &&
         llvm::any_of(type.record->ctors(), [](const clang::CXXConstructorDecl* one) {
           return one->isCopyConstructor() && one->isUserProvided() && one->hasBody();
         });
}

}  // namespace

Object& Machine::create(const Type* type, std::string name, const Values& arguments) {
  Object& object = store_.allocate(type, std::move(name));
  initialise(object, packOf(arguments), nullptr);
  return object;
}

/// A Pack is a list in braces or parentheses; an empty one with no site is no initialiser at all.
void Machine::initialise(Object& object, const Value& value, const clang::Expr* site) {
  const Nested nested(*this);
  if (nested.tooDeep(site)) {
    return;
  }
  const Type* type = object.type;
  const bool isList = value.kind == ValueKind::Pack;
  const std::size_t count = isList ? value.object->members.size() : 1;
  if (type == nullptr) {
    if (isList && count != 1) {
      initialiseArray(object, value, site);
      return;
    }
    const Value only = spread(value).front();
    object.type = only.kind == ValueKind::Pack ? nullptr : only.type;
    write(object, only);
    return;
  }
  if (type->kind == TypeKind::Array && isList) {
    initialiseArray(object, value, site);
    return;
  }
  if (type->kind != TypeKind::Record) {
    if (count > 0 || site != nullptr) {
      write(object, type->kind == TypeKind::Array ? value : convert(value, type));
    }
    return;
  }
  if (count == 1) {
    Value only = isList ? value.object->members.front()->value : value;
    const bool isCopy = only.kind != ValueKind::Pack &&
                        (only.type == nullptr ? !isList || only.kind == ValueKind::Aggregate
                                              : findBase(*only.type, [&](const Type& base) {
                                                  return base.name == type->name;
                                                }) != nullptr);
    // A library's object that is made from a pointer, such as a string, is no copy of it.
    const bool converts =
        type->isOpaque && only.kind == ValueKind::Pointer && only.object != nullptr;
    const bool runsCopy = only.place != nullptr && only.type != nullptr &&
                          hasOwnCopyConstructor(*type) && !isLibrary(*type->record);
    if (!converts && !runsCopy && (isCopy || (type->isOpaque && !isList))) {
      const bool saysMore =
          only.type == nullptr || type->scope == nullptr || !type->scope->hasUnknown;
      only.type = saysMore ? type : only.type;
      write(object, only);
      return;
    }
  }
  if (type->isOpaque) {
    write(object, hooks_.construct(object, spread(value), site));
    return;
  }
  construct(object, *type, isList ? value : packOf({value}), site);
}

void Machine::initialiseArray(Object& array, const Value& list, const clang::Expr* site) {
  const Values values = spread(list);
  const Type* elementType = array.type != nullptr ? array.type->element : nullptr;
  const auto count = static_cast<std::int64_t>(values.size());
  if (array.type != nullptr && array.type->length < 0 && count > 0) {
    array.type = types_.array(elementType, count);
  }
  std::int64_t length = count;
  if (holdsRecords(elementType)) {
    length = std::max(count, std::min(array.type->length, kLongestConstructed));
  } else if (array.type != nullptr && site != nullptr && count < array.type->length) {
    store_.set(array, scalar(expr::integer(0)));
  }
  for (std::int64_t index = 0; index < length; ++index) {
    // Searching the elements for each new one would be quadratic in a long table.
    Object& one = index >= kLongestConstructed
                      ? store_.allocateMember(array, elementType, std::to_string(index))
                      : member(array, std::to_string(index));
    initialise(one, index < count ? values[index] : packOf({}), site);
  }
}

void Machine::construct(Object& object, const Type& type, const Value& list,
                        const clang::Expr* site) {
  if (type.isOpaque || type.record == nullptr) {
    store_.set(object, type.isOpaque ? hooks_.construct(object, spread(list), site)
                                     : scalar(expr::unknown(type.name + " is not defined")));
    return;
  }
  if (isTuple(&type)) {
    const Values values = spread(list);
    for (std::size_t index = 0; index < type.arguments.size(); ++index) {
      initialise(part(object, index), index < values.size() ? values[index] : packOf({}), site);
    }
    return;
  }
  const Call call{.arguments = spread(list)};
  // A base may be initialised from an object of its own class, or of one that derives from it.
  const Value* only = call.arguments.size() == 1 ? &call.arguments.front() : nullptr;
  const bool mayCopy =
      only != nullptr && only->kind == ValueKind::Aggregate && only->type != nullptr &&
      only->object != &object && !hasOwnCopyConstructor(type) &&
      findBase(*only->type, [&](const Type& base) { return &base == &type; }) != nullptr;
  Lookup constructors;
  for (const clang::Decl* declaration : type.record->decls()) {
    const auto* constructor =
        clang::dyn_cast_or_null<clang::CXXConstructorDecl>(declaration->getAsFunction());
    if (constructor != nullptr && !constructor->isImplicit() && !constructor->isDefaulted() &&
        constructor->hasBody()) {
      constructors.push_back({clang::cast<clang::NamedDecl>(declaration), &type});
    }
  }
  Callee best;
  std::optional<int> bestScore;
  for (const Found& candidate : constructors) {
    Callee callee;
    const std::optional<int> score =
        tryCandidate(candidate, call, mayCopy || constructors.size() > 1, callee);
    if (score && (!bestScore || *score > *bestScore)) {
      bestScore = score;
      best = callee;
    }
  }
  if (mayCopy && (only->type == &type || bestScore.value_or(-1) < 0)) {
    copyFields(object, *only->object, type);
  } else if (best.function != nullptr) {
    invoke(best, call.arguments, &object, site);
  } else {
    initialiseFields(object, type, list, site);
  }
}

/// Those that both objects have as a `type`; the target's other members stay.
void Machine::copyFields(Object& target, Object& source, const Type& type) {
  if (type.record == nullptr || type.isOpaque) {
    store_.set(target, heldBy(source));
    return;
  }
  for (const Type* base : basesOf(type)) {
    copyFields(target, source, *base);
  }
  const Entered entered(*this, type.scope, &target);
  for (const clang::FieldDecl* field : type.record->fields()) {
    if (field->getIdentifier() != nullptr) {
      const Value value = read(member(source, field->getName(), &type));
      initialiseField(target, *field, &value, nullptr);
    }
  }
}

void Machine::initialiseFields(Object& object, const Type& type, const Value& list,
                               const clang::Expr* site) {
  const std::vector<Object*>& given = list.object->members;
  const Entered entered(*this, type.scope, &object);
  // With no field of its own, a class hands its arguments to a base whose constructors it uses.
  const bool inherits = type.record->field_empty() || type.record->hasInheritedConstructor();
  for (const Type* base : basesOf(type)) {
    construct(object, *base, inherits ? list : packOf({}), site);
  }
  const bool zeroes = site != nullptr && !clang::isa<clang::CXXConstructExpr>(site) &&
                      type.record->isAggregate() && isUnset(object.value);
  if (zeroes) {
    store_.set(object, scalar(expr::integer(0)));
  }
  std::size_t next = inherits ? given.size() : 0;
  for (const clang::FieldDecl* field : type.record->fields()) {
    const bool isGiven = next < given.size() &&
                         (given[next]->name.empty() || given[next]->name == identifierOf(*field));
    const Type* fieldType = isGiven ? declaredType(*field) : nullptr;
    if (!isGiven || !hasElidedBraces(fieldType, given[next]->value)) {
      initialiseField(object, *field, isGiven ? &given[next++]->value : nullptr, nullptr);
      continue;
    }
    Values items;
    while (next < given.size() &&
           (fieldType->length < 0 || std::ssize(items) < fieldType->length)) {
      items.push_back(given[next++]->value);
    }
    const Value braced = packOf(std::move(items));
    initialiseField(object, *field, &braced, nullptr);
  }
}

void Machine::initialiseField(Object& object, const clang::FieldDecl& field, const Value* value,
                              const clang::Expr* source) {
  if (field.isAnonymousStructOrUnion()) {
    const clang::RecordDecl& inner = *field.getType()->getAsRecordDecl();
    if (!inner.field_empty()) {
      initialiseField(object, **inner.field_begin(), value, source);
    }
    return;
  }
  if (value == nullptr) {
    source = field.getInClassInitializer();
  }
  const bool isGiven = value != nullptr || source != nullptr;
  if (field.getIdentifier() == nullptr || (!isGiven && !holdsRecords(declaredType(field)))) {
    return;
  }
  Value initial = packOf({});
  if (isGiven) {
    initial = value != nullptr ? *value : evaluate(*source);
  }
  Object& target = member(object, field.getName(), currentClass());
  if (field.getType()->isReferenceType()) {
    const Values referred = spread(initial);
    if (referred.size() == 1 && (referred[0].place != nullptr || referred[0].object != nullptr)) {
      store_.set(target, addressOf(referred[0]));
      return;
    }
  }
  initialise(target, initial, source);
  if (isGiven) {
    listener().assigned({target, read(target), nullptr, source});
  }
}

void Machine::runInitialisers(const clang::CXXConstructorDecl& constructor, const Type& type) {
  Object& self = *frame_->self;
  const auto listOf = [&](const clang::CXXCtorInitializer& initialiser) {
    const Value value = evaluate(*initialiser.getInit());
    return value.kind == ValueKind::Pack ? value : packOf({value});
  };
  llvm::SmallDenseMap<const Type*, Value, 2> bases;
  llvm::SmallDenseMap<const clang::FieldDecl*, const clang::Expr*, 8> fields;
  for (const clang::CXXCtorInitializer* initialiser : constructor.inits()) {
    if (!initialiser->isWritten()) {
      continue;
    }
    if (initialiser->isAnyMemberInitializer()) {
      fields[initialiser->getAnyMember()] = initialiser->getInit();
      continue;
    }
    expandIf(initialiser->isPackExpansion(), [&] {
      const Type* base = resolve(initialiser->getTypeSourceInfo()->getType());
      const Value arguments = listOf(*initialiser);
      if (!probing_) {
        bases[base] = arguments;
      }
    });
  }
  if (bases.contains(&type)) {
    construct(self, type, bases[&type], nullptr);
    return;
  }
  for (const Type* base : basesOf(type)) {
    construct(self, *base, bases.contains(base) ? bases[base] : packOf({}), nullptr);
  }
  for (const clang::FieldDecl* field : constructor.getParent()->fields()) {
    const clang::Expr* source = fields.lookup(field);
    const Value value = source != nullptr ? evaluate(*source) : Value();
    initialiseField(self, *field, source != nullptr ? &value : nullptr, source);
  }
}

Term Machine::numberOf(const Value& value) {
  if (value.kind == ValueKind::Aggregate && isKind(value.type, TypeKind::Record)) {
    return convertNumber(value, *types_.integer(64, true)).term;
  }
  const clang::EnumDecl* enumeration = enumOf(value.type);
  return enumeration != nullptr ? numbered(value.term, *enumeration) : value.term;
}

Value Machine::convert(Value value, const Type* type) {
  if (type == nullptr || (value.type == type && value.kind != ValueKind::Pack)) {
    return value;
  }
  if (type->kind == TypeKind::Record ||
      (type->kind == TypeKind::Array && value.kind == ValueKind::Pack)) {
    if (value.kind == ValueKind::Function ||
        (value.kind == ValueKind::Aggregate &&
         (value.type == nullptr || findBase(*value.type, [&](const Type& base) {
                                     return base.name == type->name;
                                   }) != nullptr))) {
      return value;
    }
    Object& object = store_.allocate(type, {});
    initialise(object, value, nullptr);
    value = read(object);
    value.place = nullptr;
    return value;
  }
  if (value.kind == ValueKind::Pack) {
    const Values values = spread(value);
    return convert(values.empty() ? scalar(expr::integer(0)) : values.front(), type);
  }
  value.place = nullptr;
  switch (type->kind) {
    case TypeKind::Pointer:
      return convertPointer(std::move(value), *type);
    case TypeKind::Bool:
      return scalar(truth(value), type);
    case TypeKind::Integer:
    case TypeKind::Real:
    case TypeKind::Enum:
      return convertNumber(std::move(value), *type);
    default:
      return value;
  }
}

Value Machine::convertNumber(Value value, const Type& type) {
  if (value.kind == ValueKind::Aggregate && isKind(value.type, TypeKind::Record)) {
    // What `integral_constant` and its like convert to.
    const Lookup found = findMember(*value.type, nameFor("value"));
    const bool isConstant = !found.empty() && clang::isa<clang::VarDecl>(found.front().declaration);
    return isConstant ? convert(load(valueOf(found, {})), &type)
                      : scalar(expr::unknown("a conversion of " + value.type->name), &type);
  }
  if (value.object == nullptr) {
    value.kind = ValueKind::Scalar;
  }
  if (isKind(value.type, TypeKind::Pointer)) {
    value.term = expr::binary(expr::Op::Mul, value.term,
                              value.term.isFalse() ? value.term : sizeOf(value.type->element));
  }
  Term term = numberOf(value);
  const std::optional<std::int64_t> whole = term.asInteger();
  if (const clang::EnumDecl* enumeration = enumOf(&type)) {
    if (whole && enumeration->hasNameForLinkage() && isLibrary(*enumeration)) {
      const auto named = llvm::find_if(enumeration->enumerators(), [&](const auto* one) {
        return one->getInitVal().extOrTrunc(64).getSExtValue() == *whole;
      });
      term = named != enumeration->enumerator_end() ? wordOf(**named) : term;
    }
  } else if (type.kind == TypeKind::Real) {
    term = whole ? expr::real(static_cast<double>(*whole)) : term;
  } else if (whole) {
    term = expr::integer(wrapped(*whole, type));
  } else if (const std::optional<double> real = term.asReal()) {
    term = std::abs(*real) < kLargestInteger ? expr::integer(static_cast<std::int64_t>(*real))
                                             : expr::unknown("a number out of range");
  } else if (term.op() == expr::Op::Call && term.name() == "divide") {
    term = expr::binary(expr::Op::Div, term.operands()[0], term.operands()[1]);
  }
  value.term = std::move(term);
  value.type = &type;
  return value;
}

Value Machine::convertPointer(Value value, const Type& type) {
  if (value.kind == ValueKind::Function) {
    return value;
  }
  // A `void*` into memory remembers its elements, in which the offset is counted.
  const bool keepsElement =
      type.element == nullptr || (isKind(type.element, TypeKind::Void) && !value.handles.empty() &&
                                  isKind(value.type, TypeKind::Pointer));
  if (value.kind == ValueKind::Aggregate) {
    value.term = expr::integer(0);
  } else if (!keepsElement && value.object == nullptr && !value.term.isFalse() &&
             !value.term.isUnknown() && (!value.handles.empty() || !type.space.empty())) {
    // The offset counts elements, so it changes with their size.
    const auto bytesOf = [&](const Type* pointer) {
      const Type* pointee = isKind(pointer, TypeKind::Pointer) ? pointer->element : nullptr;
      return pointee != nullptr && pointee->kind != TypeKind::Void ? sizeOf(pointee)
                                                                   : expr::integer(1);
    };
    if (bytesOf(value.type) != bytesOf(&type)) {
      value.term =
          expr::binary(expr::Op::Div, expr::binary(expr::Op::Mul, value.term, bytesOf(value.type)),
                       bytesOf(&type));
    }
  }
  if (value.kind != ValueKind::Scalar || !value.handles.empty() || !type.space.empty() ||
      value.term.isFalse()) {
    value.kind = ValueKind::Pointer;
  }
  const bool keepsSpace = type.space.empty() && isKind(value.type, TypeKind::Pointer);
  const Type* pointee = keepsElement && value.type != nullptr ? value.type->element : type.element;
  value.type = types_.pointer(pointee, keepsSpace ? value.type->space : type.space);
  return value;
}

}  // namespace ascdrift::extract::eval
