#include "extract/eval/loop_memory.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "extract/eval/machine.h"

namespace ascdrift::extract::eval {
namespace {

Term constantIn(const Object& object) {
  return object.value.term.asReal() || object.value.term.isWord() ? object.value.term : Term();
}

Object* liveVariable(const clang::NamedDecl* declaration, const Frame* frame) {
  for (; frame != nullptr; frame = frame->caller) {
    if (Object* object = frame->variables.lookup(declaration)) {
      return object;
    }
  }
  return nullptr;
}

/// Null unless it is the same member as in the other run, whose types may have been others.
Object* memberOf(Object& object, const clang::NamedDecl* declaration, const std::string& name,
                 Machine& machine) {
  for (Object* member : object.members) {
    if (member->name == name) {
      return member->declaration == declaration ? member : nullptr;
    }
  }
  const bool isDeclared =
      hasMembers(object.type) &&
      (isKind(object.type, TypeKind::Array) ||
       llvm::any_of(machine.findMember(*object.type, machine.nameFor(name)),
                    [&](const Found& found) { return found.declaration == declaration; }));
  return isDeclared && object.choices.empty() ? &machine.member(object, name) : nullptr;
}

}  // namespace

LoopMemory::Key LoopMemory::keyOf(const clang::Stmt& loop, const Frame& frame) {
  llvm::hash_code key = llvm::hash_value(&loop);
  for (const Frame* caller = frame.caller; caller != nullptr; caller = caller->caller) {
    key = llvm::hash_combine(key, caller->function);
  }
  return key;
}

LoopMemory::Place LoopMemory::placeOf(const Object& object) {
  Place place{.constant = constantIn(object)};
  for (const Object* part = &object; part != nullptr; part = part->parent) {
    place.path.emplace_back(part->declaration, part->name);
  }
  std::ranges::reverse(place.path);
  return place;
}

std::vector<Object*> LoopMemory::recall(Key loop, Machine& machine) const {
  std::vector<Object*> objects;
  const auto known = places_.find(loop);
  if (known == places_.end()) {
    return objects;
  }
  for (const Place& place : known->second) {
    Object* object = liveVariable(place.path.front().first, &machine.frame());
    for (const auto& [declaration, name] : llvm::drop_begin(place.path)) {
      object = object != nullptr ? memberOf(*object, declaration, name, machine) : nullptr;
    }
    if (object != nullptr && constantIn(*object) == place.constant) {
      objects.push_back(object);
    }
  }
  return objects;
}

void LoopMemory::remember(Key loop, const Object& changed) {
  Place place = placeOf(changed);
  if (place.path.front().first != nullptr && !contains(places_[loop], place)) {
    places_[loop].push_back(std::move(place));
  }
}

void LoopMemory::forget(Key loop, const Object& unchanged) {
  std::erase(places_[loop], placeOf(unchanged));
}

}  // namespace ascdrift::extract::eval
