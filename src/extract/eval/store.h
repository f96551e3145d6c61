#pragma once

#include <llvm/Support/Allocator.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "extract/eval/value.h"

namespace ascdrift::extract::eval {

/// What an object came to hold after a mark.
struct Change {
  Object* object = nullptr;
  Value value;
  bool readFirst = false;  ///< It was read after the mark and before it was changed.
};

using Changes = std::vector<Change>;

/// Owns the objects, and keeps a trail of writes so that a path can be tried and taken back.
class Store {
 public:
  Object& allocate(const Type* type, std::string name);
  /// A member is as old as its parent, however late it is first named.
  Object& allocateMember(Object& parent, const Type* type, std::string name);
  void set(Object& object, Value value);
  void noteRead(Object& object) { object.lastRead = clock_; }

  /// Marks nest: `open` returns the level, and `close` ends the innermost and keeps its writes.
  std::size_t open();
  void close();
  std::size_t levels() const { return marks_.size(); }
  /// Of the objects that are older than the mark, in the order of their first writes.
  Changes changesSince(std::size_t level) const;
  /// Takes back the writes of the innermost mark, which stays open.
  void undo();

 private:
  struct Mark {
    std::size_t trailSize = 0;
    std::uint64_t clock = 0;
  };
  struct Write {
    Object* object = nullptr;
    Value before;
    std::uint64_t lastRead = 0;
  };

  llvm::SpecificBumpPtrAllocator<Object> objects_;
  std::vector<Write> trail_;
  std::vector<Mark> marks_;
  std::uint64_t clock_ = 1;
};

}  // namespace ascdrift::extract::eval
