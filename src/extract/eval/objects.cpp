// Reading and writing objects, their members and their elements.

#include <algorithm>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/eval/machine.h"
#include "extract/eval/tuples.h"

namespace ascdrift::extract::eval {
namespace {

/// Up to this length, an index that is known only at run time chooses among the elements.
constexpr std::int64_t kLongestChoice = 16;
constexpr llvm::StringLiteral kAnyElement = "?";

bool isArray(const Object& object) {
  return isKind(object.type, TypeKind::Array) ||
         (object.type == nullptr && !object.members.empty() && object.members.front()->name == "0");
}

Object* findChild(const Object& object, llvm::StringRef name) {
  for (Object* member : object.members) {
    if (member->name.size() == name.size() && member->name == name) {
      return member;
    }
  }
  return nullptr;
}

bool isReferenceMember(const Object& object) {
  const auto* field = clang::dyn_cast_or_null<clang::FieldDecl>(object.declaration);
  return field != nullptr && field->getType()->isReferenceType();
}

/// What a part holds while only the whole was written.
Term partOf(const Term& whole, const std::string& name) {
  const std::optional<std::int64_t> index = parseInteger(name);
  if (whole.isUnknown() || whole.isFalse()) {
    return whole;
  }
  if (whole.op() == expr::Op::Symbol && !index) {
    return expr::symbol(whole.symbolKind(),
                        whole.name().empty() ? name : whole.name() + "." + name);
  }
  return expr::call("at", {whole, index ? expr::integer(*index) : expr::word(name)});
}

void addHandles(Handles& handles, const Handles& more) {
  for (const std::uint32_t handle : more) {
    if (!llvm::is_contained(handles, handle)) {
      handles.push_back(handle);
    }
  }
}

/// The bits of a number as another type reads them.
Value reinterpreted(const Term& number, const Type* type) {
  return scalar(number.asReal() == 0 ? number : expr::call("bits", {number, termOf(type)}), type);
}

}  // namespace

Object& Machine::allocate(const Type* type, std::string name) {
  Object& object = store_.allocate(type, std::move(name));
  object.value.term = expr::unknown(object.name + " is not known");
  return object;
}

Object& Machine::choiceOf(std::vector<std::pair<Term, Object*>> choices) {
  Object& choice = store_.allocate(nullptr, {});
  for (const auto& [condition, object] : choices) {
    if (object != nullptr && choice.name.empty()) {
      choice.name = object->name;
      choice.type = object->type;
      choice.parent = object->parent;
      choice.declaration = object->declaration;
    }
  }
  choice.choices = std::move(choices);
  return choice;
}

Object& Machine::member(Object& object, llvm::StringRef name, const Type* view) {
  if (!object.choices.empty()) {
    std::vector<std::pair<Term, Object*>> choices = object.choices;
    for (auto& [condition, one] : choices) {
      one = one != nullptr ? &member(*one, name, view) : nullptr;
    }
    return choiceOf(std::move(choices));
  }
  const auto fieldOf = [&](const Type* type) {
    const Lookup found =
        isKind(type, TypeKind::Record) ? findMember(*type, nameFor(name)) : Lookup();
    return found.empty() ? Found() : found.front();
  };
  Found found;
  std::string hidden;
  if (view != nullptr && view != object.type && object.type != nullptr) {
    found = fieldOf(view);
    const Type* usual = fieldOf(object.type).owner;
    if (found.owner != nullptr && usual != nullptr && found.owner != usual &&
        findBase(*object.type, [&](const Type& base) { return &base == found.owner; }) != nullptr) {
      hidden = expr::toString(termOf(found.owner)) + "::" + name.str();
    }
  }
  if (Object* known = findChild(object, hidden.empty() ? name : hidden)) {
    return isReferenceMember(*known) && known->value.object != nullptr ? *known->value.object
                                                                       : *known;
  }
  found = hidden.empty() ? fieldOf(object.type) : found;
  const Type* type = isKind(object.type, TypeKind::Array) ? object.type->element : nullptr;
  const auto* field = clang::dyn_cast_or_null<clang::ValueDecl>(found.declaration);
  if (field != nullptr) {
    const Entered entered(*this, found.owner->scope);
    type = declaredType(*field);
  } else if (isTuple(object.type)) {
    const auto index = static_cast<std::size_t>(parseInteger(name).value_or(-1));
    type = index < object.type->arguments.size() ? object.type->arguments[index].type : nullptr;
  }
  Object& result = store_.allocateMember(object, type, hidden.empty() ? name.str() : hidden);
  result.declaration = field;
  if (object.isMemory) {
    result.isMemory = true;
    result.value = object.value;
    if (field != nullptr && type != nullptr && type->bits > 0) {
      result.value.term = expr::unknown("the offset of " + result.name);
    }
    result.value.type =
        types_.pointer(type, object.value.type != nullptr ? object.value.type->space : "");
  }
  return result;
}

Object& Machine::element(Object& array, const Term& index) {
  if (!array.choices.empty()) {
    std::vector<std::pair<Term, Object*>> choices = array.choices;
    for (auto& [condition, one] : choices) {
      one = one != nullptr ? &element(*one, index) : nullptr;
    }
    return choiceOf(std::move(choices));
  }
  if (const std::optional<std::int64_t> position = index.asInteger()) {
    return member(array, std::to_string(*position));
  }
  const std::int64_t length = array.type != nullptr ? array.type->length : -1;
  const bool isWhole = heldBy(array).term.op() == expr::Op::Symbol || array.isMemory;
  if (length <= 0 || length > kLongestChoice || isWhole) {
    return elementAtRunTime(array, index);
  }
  std::vector<std::pair<Term, Object*>> choices;
  for (std::int64_t position = 0; position < length; ++position) {
    const Term chosen = decide(expr::binary(expr::Op::Eq, index, expr::integer(position)));
    if (!chosen.isFalse()) {
      choices.emplace_back(chosen, &member(array, std::to_string(position)));
    }
  }
  return choices.empty() ? elementAtRunTime(array, index) : choiceOf(std::move(choices));
}

Object& Machine::elementAtRunTime(Object& array, const Term& index) {
  Object& result =
      store_.allocate(array.type != nullptr ? array.type->element : nullptr, kAnyElement.str());
  result.parent = &array;
  result.isMemory = array.isMemory;
  store_.noteRead(array);
  result.value = heldBy(array);
  if (array.isMemory) {
    return result;
  }
  std::vector<Term> held;
  if (!isUnset(result.value)) {
    held.push_back(result.value.term);
  }
  for (Object* member : array.members) {
    store_.noteRead(*member);
    if (!isUnset(member->value)) {
      held.push_back(member->value.term);
      addHandles(result.value.handles, member->value.handles);
    }
  }
  sortUnique(held);
  result.value.type = result.type;
  result.value.term =
      expr::call("at", {held.size() == 1 ? held.front() : expr::call("elements", held), index});
  return result;
}

Value Machine::heldBy(const Object& object) {
  if (!isUnset(object.value) || object.parent == nullptr) {
    return object.value;
  }
  store_.noteRead(*object.parent);
  Value whole = heldBy(*object.parent);
  if (isUnset(whole)) {
    return whole;
  }
  return {.type = object.type, .term = partOf(whole.term, object.name), .handles = whole.handles};
}

Value Machine::read(Object& object) {
  Value value;
  if (hasMembers(object.type)
          ? object.value.kind == ValueKind::Scalar
          : object.type == nullptr && isUnset(object.value) && !object.members.empty()) {
    value = {.kind = ValueKind::Aggregate, .term = heldBy(object).term, .object = &object};
  } else if (!object.choices.empty()) {
    for (auto choice = object.choices.rbegin(); choice != object.choices.rend(); ++choice) {
      if (choice->second != nullptr) {
        value = choose(decide(choice->first), read(*choice->second), value);
      }
    }
  } else if (object.original != nullptr) {
    value = reinterpreted(read(*object.original).term, object.type);
  } else if (object.isMemory) {
    value = isKind(object.type, TypeKind::Array) ? object.value
                                                 : listener().readMemory(object.value, memorySite_);
    value.type = value.type != nullptr ? value.type : object.type;
    return value;
  } else {
    store_.noteRead(object);
    value = heldBy(object);
    while (value.term.op() == expr::Op::Ite) {
      const Term known = decide(value.term.operands()[0]);
      if (!known.asInteger()) {
        break;
      }
      value.term = Term(value.term.operands()[known.isTrue() ? 1 : 2]);
    }
  }
  if (value.type == nullptr) {
    value.type = object.type;
  }
  value.place = &object;
  return value;
}

void Machine::forgetMembers(Object& object) {
  for (Object* member : object.members) {
    if (!isUnset(member->value)) {
      store_.set(*member, {});
    }
    forgetMembers(*member);
  }
}

void Machine::copyObject(Object& target, Object& source) {
  const Nested nested(*this);
  if (&target == &source || nested.tooDeep(nullptr)) {
    return;
  }
  if (!source.choices.empty()) {
    // Every member that any of the choices has.
    for (const auto& [condition, one] : source.choices) {
      for (std::size_t index = 0; one != nullptr && index < one->members.size(); ++index) {
        const std::string& name = one->members[index]->name;
        write(member(target, name), read(member(source, name)));
      }
    }
    return;
  }
  store_.noteRead(source);
  const Value whole = heldBy(source);
  forgetMembers(target);
  store_.set(target, whole);
  for (std::size_t index = 0; index < source.members.size(); ++index) {
    Object& part = *source.members[index];
    if (!isUnset(part.value) || !part.members.empty()) {
      Object* known = findChild(target, part.name);
      if (known == nullptr) {
        known = &store_.allocateMember(target, part.type, part.name);
        known->declaration = part.declaration;
      }
      copyObject(*known, part);
    }
  }
}

void Machine::write(Object& object, const Value& value, const clang::Stmt* site) {
  if (!object.choices.empty()) {
    Term earlier = expr::boolean(false);
    for (const auto& [condition, one] : object.choices) {
      // The elements of an array exclude one another; the last of two pointers has no test.
      const Term chosen = condition.isTrue() ? expr::negation(earlier) : condition;
      earlier = expr::either(earlier, condition);
      if (one != nullptr) {
        write(*one, choose(chosen, value, read(*one)), site);
      }
    }
  } else if (object.original != nullptr) {
    write(*object.original, reinterpreted(value.term, object.original->type), site);
  } else if (object.isMemory) {
    listener().writeMemory(object.value, value, site);
  } else if (object.name == kAnyElement && object.parent != nullptr) {
    Value whole = object.value;
    // A loop may have put a symbol in place of `at(all, index)`.
    const Term others = whole.term.operands().empty() ? whole.term : whole.term.operands()[0];
    whole.term = expr::call("elements", {others, value.term});
    addHandles(whole.handles, value.handles);
    forgetMembers(*object.parent);
    store_.set(*object.parent, whole);
  } else if (value.kind == ValueKind::Aggregate) {
    object.type = object.type != nullptr ? object.type : value.type;
    copyObject(object, *value.object);
  } else {
    forgetMembers(object);
    store_.set(object, isUnset(value) ? scalar(expr::unknown("not known")) : value);
  }
}

void Machine::assign(Object& target, const Value& value, const clang::Stmt* site,
                     const clang::Expr* source) {
  const Value converted = convert(value, target.type);
  write(target, converted, site);
  const auto* field = clang::dyn_cast_or_null<clang::FieldDecl>(target.declaration);
  if (field != nullptr && field->getParent()->isUnion() && target.parent != nullptr) {
    for (const clang::FieldDecl* other : field->getParent()->fields()) {
      if (other != field && other->getIdentifier() != nullptr) {
        Object& alias = member(*target.parent, other->getName());
        write(alias, scalar(expr::call("bits", {converted.term, termOf(alias.type)}), alias.type));
      }
    }
  }
  listener().assigned({target, converted, site, source});
}

Value Machine::choose(const Term& condition, const Value& first, const Value& second) {
  if (condition.asInteger() || isUnset(first) || isUnset(second)) {
    Value result = condition.isFalse() || (!condition.isTrue() && isUnset(first)) ? second : first;
    result.place = nullptr;
    return result;
  }
  if (first.kind == ValueKind::Function || second.kind == ValueKind::Function) {
    return chooseFunction(condition, first, second);
  }
  Value result = first.kind == ValueKind::Scalar ? second : first;
  result.place = nullptr;
  result.type = first.type != nullptr ? first.type : second.type;
  result.handles = first.handles;
  addHandles(result.handles, second.handles);
  // A tensor that was never given memory has no offset to choose.
  const auto isUnbound = [](const Value& one, const Value& other) {
    return one.handles.empty() && one.term == Term() && !other.handles.empty();
  };
  if (isUnbound(first, second) || isUnbound(second, first)) {
    result.term = first.handles.empty() ? second.term : first.term;
  } else if (first.term != second.term) {
    result.term = first.term.isUnknown() && second.term.isUnknown()
                      ? first.term
                      : expr::ite(condition, first.term, second.term);
  }
  if (first.object != second.object && result.kind != ValueKind::Pack) {
    result.object = &choiceOf({{condition, first.object}, {expr::boolean(true), second.object}});
  }
  return result;
}

Object& Machine::dereference(const Value& pointer) {
  const Type* pointee = pointer.type != nullptr ? pointer.type->element : nullptr;
  Object* target = pointer.object;
  if (target == nullptr) {
    const bool isMemory =
        !pointer.handles.empty() || (pointer.type != nullptr && !pointer.type->space.empty());
    Object& result = store_.allocate(pointee, {});
    result.isMemory = isMemory;
    result.value = isMemory ? pointer
                            : scalar(pointer.term.isUnknown() ? expr::unknown("an unknown pointer")
                                                              : expr::call("at", {pointer.term}));
    result.value.place = nullptr;
    return result;
  }
  if (isArray(*target) && pointee != target->type) {
    return element(*target, pointer.term);
  }
  if (pointer.term.isFalse() || pointer.kind == ValueKind::Aggregate) {
    return seenAs(*target, pointee);
  }
  const std::optional<std::int64_t> index = parseInteger(target->name);
  if (index && target->parent != nullptr) {
    return element(*target->parent,
                   expr::binary(expr::Op::Add, expr::integer(*index), pointer.term));
  }
  return target->type == nullptr ? element(*target, pointer.term) : allocate(pointee, target->name);
}

/// The object itself, unless it is a number whose bits mean another number in that type.
Object& Machine::seenAs(Object& object, const Type* type) {
  const auto isNumber = [](const Type* one) {
    return isKind(one, TypeKind::Integer) || isKind(one, TypeKind::Real);
  };
  if (type == object.type || !isNumber(type) || !isNumber(object.type) ||
      (type->kind == TypeKind::Integer && object.type->kind == TypeKind::Integer)) {
    return object;
  }
  Object& view = store_.allocate(type, object.name);
  view.original = &object;
  return view;
}

Value Machine::addressOf(const Value& located) {
  Object* object = located.place != nullptr ? located.place : located.object;
  if (object == nullptr) {
    return located;
  }
  if (object->isMemory) {
    return object->value;
  }
  Value pointer = pointerTo(object);
  pointer.type = types_.pointer(object->type, {});
  return pointer;
}

Value Machine::packOf(Values values) {
  Object& pack = store_.allocate(nullptr, {});
  for (Value& value : values) {
    store_.allocateMember(pack, value.type, {}).value = std::move(value);
  }
  return {.kind = ValueKind::Pack, .object = &pack};
}

}  // namespace ascdrift::extract::eval
