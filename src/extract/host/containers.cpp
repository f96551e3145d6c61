// The part of `Library` that gives vectors, sets, maps and shapes their meaning.

#include <algorithm>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/eval/tuples.h"
#include "extract/host/library.h"
#include "extract/host/lists.h"

namespace ascdrift::extract::host {
namespace {

using eval::TypeKind;

constexpr std::int64_t kLongestArray = 256;
constexpr std::string_view kHeldPrefix = "held#";

const eval::Type* typeArgument(const eval::Type* container, std::size_t index) {
  return container != nullptr && index < container->arguments.size()
             ? container->arguments[index].type
             : nullptr;
}

bool isPlainRecord(const eval::Type* type) {
  return type != nullptr && type->kind == TypeKind::Record && !type->isOpaque &&
         type->record != nullptr;
}

std::vector<std::string> memberNamesOf(const eval::Type& type) {
  if (eval::isTuple(&type)) {
    return eval::partNamesOf(&type);
  }
  std::vector<std::string> names;
  for (const clang::FieldDecl* field : fieldsOf(*type.record)) {
    names.push_back(field->getName().str());
  }
  return names;
}

std::vector<Value> partsOf(const Value& pack) {
  std::vector<Value> parts;
  for (const Object* part : pack.object->members) {
    parts.push_back(part->value);
  }
  return parts;
}

/// `v(n, x)` rather than `v{n, x}`.
bool usesParentheses(const clang::Expr* site) {
  const clang::Expr* written = site != nullptr ? site->IgnoreImplicit() : nullptr;
  if (const auto* call = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(written)) {
    return !call->isStdInitListInitialization();
  }
  if (llvm::isa_and_nonnull<clang::CallExpr>(written)) {
    return true;
  }
  const auto* open = llvm::dyn_cast_or_null<clang::CXXUnresolvedConstructExpr>(written);
  return open != nullptr
             ? !open->isListInitialization()
             : llvm::isa_and_nonnull<clang::ParenListExpr, clang::RecoveryExpr>(written);
}

Term isFound(const Term& list, const Term& position) {
  return expr::binary(expr::Op::Ne, position, lengthOf(list));
}

}  // namespace

/// A symbol, so that it survives whatever becomes of the container's term.
Term Library::hold(const Value& value) {
  auto known = std::ranges::find_if(held_, [&](const Value& other) {
    return other.object == value.object && other.closure == value.closure &&
           other.term == value.term;
  });
  if (known == held_.end()) {
    known = held_.insert(known, value);
    known->place = nullptr;
  }
  return expr::symbol(expr::SymbolKind::Runtime,
                      std::string(kHeldPrefix) + std::to_string(known - held_.begin()));
}

/// Where the term does not tell which, it is any of those of that kind that the term mentions.
Value Library::heldIn(const Term& term, eval::ValueKind kind) {
  if (held_.empty() || !term.mentions(expr::SymbolKind::Runtime)) {
    return eval::scalar(term);
  }
  if (const auto parts = term.operands(); term.op() == expr::Op::Ite) {
    const Value first = heldIn(parts[1], kind);
    return interpreter_.choose(parts[0], first, heldIn(parts[2], kind));
  }
  std::optional<Value> result;
  for (const Term& symbol : expr::symbolsOf(term)) {
    llvm::StringRef name = symbol.name();
    const auto index = static_cast<std::size_t>(
        name.consume_front(kHeldPrefix) ? parseInteger(name).value_or(-1) : -1);
    if (index < held_.size() && held_[index].kind == kind) {
      result = result ? interpreter_.choose(eval::truthOf(interpreter_.fresh("item")), held_[index],
                                            *result)
                      : held_[index];
    }
  }
  return result.value_or(eval::scalar(term));
}

Term Library::flatten(const Value& value) {
  if (value.kind == eval::ValueKind::Function ||
      (value.kind == eval::ValueKind::Pointer && value.object != nullptr)) {
    return hold(value);
  }
  std::vector<Term> items;
  if (value.kind == eval::ValueKind::Pack) {
    const std::vector<Value> parts = partsOf(value);
    // The call of a constructor wraps its braces, or the container that it copies.
    if (parts.size() == 1 && (parts[0].kind == eval::ValueKind::Pack ||
                              (parts[0].type != nullptr && parts[0].type->isOpaque))) {
      return flatten(parts[0]);
    }
    for (const Value& part : parts) {
      items.push_back(flatten(part));
    }
  } else if (value.kind == eval::ValueKind::Aggregate && isPlainRecord(value.type)) {
    for (const std::string& name : memberNamesOf(*value.type)) {
      items.push_back(flatten(interpreter_.read(interpreter_.member(*value.object, name))));
    }
  } else if (value.kind == eval::ValueKind::Aggregate && value.type != nullptr &&
             value.type->length >= 0 && value.type->length <= kLongestArray) {
    for (std::int64_t index = 0; index < value.type->length; ++index) {
      items.push_back(
          flatten(interpreter_.read(interpreter_.element(*value.object, expr::integer(index)))));
    }
  } else {
    return value.kind == eval::ValueKind::Scalar ? value.term : expr::unknown("an object");
  }
  return listOf(std::move(items));
}

Value Library::unflatten(const Term& term, const eval::Type* type) {
  if (type != nullptr && type->kind == TypeKind::Pointer) {
    Value pointer = heldIn(term, eval::ValueKind::Pointer);
    pointer.type = type;
    return pointer;
  }
  if (!isPlainRecord(type)) {
    return eval::scalar(term, type);
  }
  Object& object = interpreter_.allocate(type, "");
  std::int64_t index = 0;
  for (const std::string& name : memberNamesOf(*type)) {
    Object& member = interpreter_.member(object, name);
    interpreter_.write(member, unflatten(itemAt(term, expr::integer(index++)), member.type));
  }
  return interpreter_.read(object);
}

Term Library::flattenItem(const eval::Type& container, const Value& item) {
  const auto convert = [&](const Value& value, std::size_t argument) {
    return flatten(interpreter_.convert(value, typeArgument(&container, argument)));
  };
  if (container.name != "map") {
    return convert(item, 0);
  }
  const std::vector<Value> pair =
      item.kind == eval::ValueKind::Pack ? partsOf(item) : std::vector<Value>();
  return pair.size() == 2 ? listOf({convert(pair[0], 0), convert(pair[1], 1)}) : flatten(item);
}

Term Library::constructList(const eval::Type& type, const std::vector<Value>& arguments,
                            const clang::Expr* site) {
  const bool wrapsBraces = arguments.size() == 1 && arguments[0].kind == eval::ValueKind::Pack &&
                           !llvm::isa_and_nonnull<clang::InitListExpr>(site);
  if (!wrapsBraces && !arguments.empty() && arguments[0].kind == eval::ValueKind::Pointer) {
    const Sequence* copied = sequenceOf(arguments[0]);
    const bool whole = copied != nullptr && arguments.size() == 2 && arguments[0].term.isFalse() &&
                       arguments[1].term == lengthOf(copied->list);
    return whole ? copied->list : expr::unknown("a copy of a range");
  }
  if (!wrapsBraces && !arguments.empty() && type.name == "vector" && usesParentheses(site)) {
    const Term filling = arguments.size() > 1 ? flattenItem(type, arguments[1]) : expr::integer(0);
    return resized(listOf({}), arguments[0].term, filling);
  }
  std::vector<Term> items;
  for (const Value& item : wrapsBraces ? partsOf(arguments[0]) : arguments) {
    items.push_back(flattenItem(type, item));
  }
  return listOf(std::move(items));
}

Value Library::iteratorInto(const Term& list, const Term& index, const eval::Type* item,
                            Object* owner) {
  auto known = std::ranges::find(sequences_, list, &Sequence::list);
  if (known == sequences_.end()) {
    known = sequences_.insert(known, {list, item});
  }
  known->owner = owner != nullptr ? owner : known->owner;
  return {.kind = eval::ValueKind::Pointer,
          .term = index,
          .handles = {static_cast<std::uint32_t>(known - sequences_.begin())}};
}

const Library::Sequence* Library::sequenceOf(const Value& pointer) const {
  const bool single = pointer.handles.size() == 1 && pointer.handles[0] < sequences_.size();
  return single ? &sequences_[pointer.handles[0]] : nullptr;
}

std::string Library::nameOfMemory(const Value& pointer) {
  const Sequence* sequence = sequenceOf(pointer);
  return sequence != nullptr && sequence->list.op() == expr::Op::Symbol
             ? sequence->list.name()
             : Hooks::nameOfMemory(pointer);
}

Value Library::readMemory(const Value& pointer, const clang::Expr* /*site*/) {
  const Sequence* sequence = sequenceOf(pointer);
  if (sequence == nullptr || isPlainRecord(sequence->item)) {
    return eval::scalar(expr::unknown("an item of a container"));
  }
  const Term list = sequence->isWritten ? interpreter_.read(*sequence->owner).term : sequence->list;
  return eval::scalar(itemAt(list, pointer.term), sequence->item);
}

void Library::writeMemory(const Value& pointer, const Value& value, const clang::Stmt* /*site*/) {
  for (const std::uint32_t handle : pointer.handles) {
    if (handle >= sequences_.size() || sequences_[handle].owner == nullptr) {
      continue;
    }
    Sequence& sequence = sequences_[handle];
    sequence.isWritten = true;
    const Value list = interpreter_.read(*sequence.owner);
    const bool isPlain = pointer.handles.size() == 1 && !isPlainRecord(sequence.item);
    replaceList(list, isPlain ? withItem(list.term, pointer.term, flatten(value))
                              : expr::unknown("changed through an iterator"));
  }
}

std::vector<Value> Library::itemsIn(const Value& range) {
  std::vector<Value> values;
  const bool isMap = eval::nameOf(range.type) == "map";
  const bool isListed = forEachChoice(range.term, [](const Term& one) {
                          return expr::boolean(itemsOf(one).has_value());
                        }).isTrue();
  const std::int64_t count = isListed ? lengthOf(range.term).asInteger().value_or(0) : 0;
  for (std::int64_t position = 0; position < count; ++position) {
    const Term index = expr::integer(position);
    values.push_back(isMap ? entryOf(range, itemAt(range.term, index))
                           : itemPlace(range, index, typeArgument(range.type, 0)));
  }
  return values;
}

Value Library::entryOf(const Value& map, const Term& pair) {
  return unflatten(pair, interpreter_.staticMember(*map.type, "Entry").type);
}

void Library::replaceList(const Value& list, const Term& term) {
  if (list.place == nullptr) {
    return;
  }
  // One turn does not tell what all the turns of a loop make of a container.
  Term changed = term;
  if (openLoops_ > 0) {
    std::vector<Term> sources = expr::symbolsOf(term);
    std::erase_if(sources, [](const Term& one) { return one.isSymbol(expr::SymbolKind::Counter); });
    changed = expr::call("opaque", std::move(sources));
  }
  interpreter_.write(*list.place, eval::scalar(changed, list.type));
  writeBack(*list.place);
}

Value Library::itemPlace(const Value& list, const Term& index, const eval::Type* type) {
  Object& item = interpreter_.allocate(type, "");
  interpreter_.write(item, unflatten(itemAt(list.term, index), type));
  if (list.place != nullptr) {
    itemPlaces_[&item] = {list.place, index};
  }
  return interpreter_.read(item);
}

void Library::assigned(const eval::Assignment& assignment) { writeBack(assignment.target); }

/// Carries a change of an item, or of a part of one, into the container that gave it out.
void Library::writeBack(Object& changed) {
  for (const auto& [condition, one] : changed.choices) {
    if (one != nullptr) {
      writeBack(*one);
    }
  }
  for (Object* part = changed.choices.empty() ? &changed : nullptr; part != nullptr;
       part = part->parent) {
    const auto found = itemPlaces_.find(part);
    if (found == itemPlaces_.end()) {
      continue;
    }
    const auto [owner, index] = found->second;
    const Value list = interpreter_.read(*owner);
    const Term item = flatten(interpreter_.read(*part));
    replaceList(list, eval::nameOf(list.type) == "map" ? withEntry(list.term, index, item)
                                                       : withItem(list.term, index, item));
  }
}

/// An iterator of a map points at a copy of its entry, and the end is null.
std::optional<Value> Library::readMap(const Call& call, const Value& map) {
  if (call.name == "end" || call.name == "cend") {
    return eval::pointerTo(nullptr);
  }
  if (call.name == "begin" || call.name == "cbegin") {
    return unknownCall(call);
  }
  if (call.arguments.size() != 1) {
    return std::nullopt;
  }
  const Term key = flatten(interpreter_.convert(call.arguments[0], typeArgument(map.type, 0)));
  const Term position = positionOf(map.term, key, true);
  if (call.name == "count") {
    return resultOf(call, isFound(map.term, position));
  }
  const Term value = valueFor(map.term, key);
  if (call.name == "find") {
    const Value entry = entryOf(map, listOf({key, value}));
    if (map.place != nullptr && entry.object != nullptr) {
      itemPlaces_[&interpreter_.member(*entry.object, "second")] = {map.place, key};
    }
    return interpreter_.choose(isFound(map.term, position), eval::pointerTo(entry.object),
                               eval::pointerTo(nullptr));
  }
  if (call.name != "at" && call.name != "operator[]") {
    return std::nullopt;
  }
  Object& item = interpreter_.allocate(typeArgument(map.type, 1), "");
  interpreter_.write(item, unflatten(value, item.type));
  if (map.place != nullptr) {
    itemPlaces_[&item] = {map.place, key};
  }
  return interpreter_.read(item);
}

std::optional<Value> Library::readList(const Call& call, const Value& list) {
  const llvm::StringRef name = call.name;
  const eval::Type* item = typeArgument(list.type, 0);
  const Term zero = expr::integer(0);
  if (name == "size" && !call.arguments.empty()) {
    return std::nullopt;
  }
  if (name == "size" || name == "GetDimNum") {
    return resultOf(call, lengthOf(list.term));
  }
  if (name == "empty" || name == "IsScalar") {
    return resultOf(call, expr::binary(expr::Op::Eq, lengthOf(list.term), zero));
  }
  if (name == "GetShapeSize") {
    return resultOf(call, productOf(list.term, zero, lengthOf(list.term)));
  }
  if (name == "GetDim") {
    return resultOf(call, itemAt(list.term, argumentOf(call, 0)));
  }
  if (name == "operator[]" || name == "at") {
    return itemPlace(list, argumentOf(call, 0), item);
  }
  if (name == "front") {
    return itemPlace(list, zero, item);
  }
  if (name == "back") {
    return itemPlace(list, expr::binary(expr::Op::Sub, lengthOf(list.term), expr::integer(1)),
                     item);
  }
  if (name == "begin" || name == "cbegin" || name == "data") {
    return iteratorInto(list.term, zero, item, list.place);
  }
  if (name == "end" || name == "cend") {
    return iteratorInto(list.term, lengthOf(list.term), item);
  }
  if (call.arguments.size() != 1) {
    return std::nullopt;
  }
  if (name == "operator==" || name == "operator!=") {
    const expr::Op test = name == "operator==" ? expr::Op::Eq : expr::Op::Ne;
    return eval::scalar(expr::binary(test, list.term, flatten(call.arguments[0])));
  }
  if (name != "find" && name != "count") {
    return std::nullopt;
  }
  const Term wanted = flatten(interpreter_.convert(call.arguments[0], item));
  const Term position = positionOf(list.term, wanted, false);
  return name == "find" ? iteratorInto(list.term, position, item)
                        : resultOf(call, isFound(list.term, position));
}

std::optional<Value> Library::changeList(const Call& call, const Value& list) {
  const llvm::StringRef name = call.name;
  const bool appends = name == "push_back" || name == "emplace_back" || name == "AppendDim";
  if (appends && call.arguments.size() == 1 && list.type != nullptr) {
    replaceList(list, withAppended(list.term, flattenItem(*list.type, call.arguments[0])));
  } else if (name == "SetDim") {
    replaceList(list, withItem(list.term, argumentOf(call, 0), argumentOf(call, 1)));
  } else if (name == "resize" || name == "SetDimNum") {
    const Term filling = call.arguments.size() > 1 ? flatten(call.arguments[1]) : expr::integer(0);
    replaceList(list, resized(list.term, argumentOf(call, 0), filling));
  } else if (name == "assign") {
    replaceList(list, list.type != nullptr ? constructList(*list.type, call.arguments, call.site)
                                           : expr::unknown("changed by assign"));
  } else if (name == "clear" || name == "SetScalar") {
    replaceList(list, listOf({}));
  } else if (name == "swap" && call.arguments.size() == 1) {
    replaceList(list, argumentOf(call, 0));
    replaceList(call.arguments[0], list.term);
  } else if (name != "reserve") {
    return std::nullopt;
  }
  return list.place != nullptr ? interpreter_.read(*list.place) : list;
}

Value Library::callFromTable(const Call& call, const Value& stored) {
  const Value function = heldIn(stored.term, eval::ValueKind::Function);
  if (function.kind == eval::ValueKind::Function) {
    return interpreter_.runValue(function, call.arguments, call.site);
  }
  if (function.term == expr::unknown(eval::kUnknownFunction)) {
    unread(call.site, "a call of a function that is not known");
  }
  return unknownCall(call);
}

}  // namespace ascdrift::extract::host
