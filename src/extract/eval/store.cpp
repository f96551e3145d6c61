#include "extract/eval/store.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <algorithm>
#include <utility>

namespace ascdrift::extract::eval {

Object& Store::allocate(const Type* type, std::string name) {
  return *new (objects_.Allocate()) Object{.name = std::move(name), .type = type, .born = clock_};
}

Object& Store::allocateMember(Object& parent, const Type* type, std::string name) {
  Object& object = allocate(type, std::move(name));
  object.parent = &parent;
  object.born = parent.born;
  parent.members.push_back(&object);
  return object;
}

void Store::set(Object& object, Value value) {
  if (!marks_.empty() && object.born < marks_.back().clock) {
    trail_.push_back({&object, std::move(object.value), object.lastRead});
  }
  object.value = std::move(value);
  object.value.place = nullptr;
}

std::size_t Store::open() {
  marks_.push_back({trail_.size(), ++clock_});
  return marks_.size() - 1;
}

void Store::close() {
  const auto first = trail_.begin() + static_cast<std::ptrdiff_t>(marks_.back().trailSize);
  marks_.pop_back();
  const std::uint64_t outer = marks_.empty() ? 0 : marks_.back().clock;
  trail_.erase(std::remove_if(first, trail_.end(),
                              [outer](const Write& write) { return write.object->born >= outer; }),
               trail_.end());
}

Changes Store::changesSince(std::size_t level) const {
  const Mark& mark = marks_[level];
  Changes changes;
  llvm::SmallPtrSet<const Object*, 16> seen;
  for (std::size_t index = mark.trailSize; index < trail_.size(); ++index) {
    const Write& write = trail_[index];
    if (write.object->born < mark.clock && seen.insert(write.object).second) {
      changes.push_back({write.object, write.object->value, write.lastRead >= mark.clock});
    }
  }
  return changes;
}

void Store::undo() {
  while (trail_.size() > marks_.back().trailSize) {
    trail_.back().object->value = std::move(trail_.back().before);
    trail_.pop_back();
  }
}

}  // namespace ascdrift::extract::eval
