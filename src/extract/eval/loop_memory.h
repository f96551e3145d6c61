#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "extract/eval/value.h"

namespace clang {
class Stmt;
}  // namespace clang

namespace ascdrift::extract::eval {

class Machine;
struct Frame;

/// What each loop was found to change, by names that hold in every run over one unit. A loop is
/// run again whenever another such variable turns up, and so is all that it holds; one that starts
/// with them is run once.
class LoopMemory {
 public:
  /// One loop, under one chain of calls.
  using Key = std::size_t;

  static Key keyOf(const clang::Stmt& loop, const Frame& frame);
  /// Those that exist in this run, and start with the constant, or lack of one, that they did.
  std::vector<Object*> recall(Key loop, Machine& machine) const;
  /// Before the loop's changes are applied to it.
  void remember(Key loop, const Object& changed);
  void forget(Key loop, const Object& unchanged);

 private:
  struct Place {
    /// The variable first, then its members.
    std::vector<std::pair<const clang::NamedDecl*, std::string>> path;
    Term constant;

    bool operator==(const Place&) const = default;
  };

  static Place placeOf(const Object& object);

  std::unordered_map<Key, std::vector<Place>> places_;
};

}  // namespace ascdrift::extract::eval
