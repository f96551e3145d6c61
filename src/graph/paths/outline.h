#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ascdrift/graph/paths.h"

namespace ascdrift::graph::walking {

struct Part;

/// A step that matters, or that decides whether one runs.
struct Item {
  const Step* step = nullptr;
  const Part* inner = nullptr;  ///< The first arm, or the body.
  const Part* otherwise = nullptr;
};

/// What is left of a block.
struct Part {
  std::vector<Item> items;
  std::vector<const Operation*> operations;  ///< At any depth, each once.
  bool hasUnread = false;
  bool returns = false;  ///< It may leave its function.
  bool breaks = false;   ///< It may leave its loop, or a turn of it.

  bool hasWork() const { return !operations.empty() || hasUnread; }
  bool leaves() const { return returns || breaks; }
};

/// An entry without the steps that cannot bear on the operations that matter.
class Outline {
 public:
  Outline(const Entry& entry, const PathWalker::Filter& matters);

  const Part& root() const { return *root_; }
  /// Whether a condition or a flag id needs the symbol, if only through a loop's variables.
  bool needs(const Term& symbol) const { return needed_.contains(symbol); }
  /// The numbers above 1 that those terms hold, sorted.
  const std::vector<std::int64_t>& constants() const { return constants_; }

 private:
  const Part* prune(const Block& block);
  void add(const Step& step, Part& part);
  void collect(const Part& part);
  void need(const Term& term);

  const PathWalker::Filter& matters_;
  std::deque<Part> parts_;
  std::unordered_map<const Block*, const Part*> pruned_;
  std::unordered_set<const Part*> collected_;
  std::unordered_map<Term, const Carried*> carried_;
  std::unordered_set<Term> needed_;
  std::vector<std::int64_t> constants_;
  const Part* root_ = nullptr;
};

/// The id of a flag operation; null for any other.
const Term* flagTermOf(const Operation& operation);

}  // namespace ascdrift::graph::walking
