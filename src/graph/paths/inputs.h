#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <unordered_map>
#include <vector>

#include "ascdrift/graph/nodes.h"

namespace ascdrift::graph::walking {

struct Value {
  std::int64_t number = 0;
  /// It stands for something that the code computes, in a way that was not followed.
  bool guessed = false;
};

/// The values of one round. A symbol gets its value when it is first needed, and keeps it.
class Inputs {
 public:
  /// `constants` are sizes that the code compares with or divides by.
  Inputs(std::uint32_t round, const std::vector<std::int64_t>& constants);

  Value evaluate(const Term& term);
  /// Tries several values for the symbols that have none yet, until `wanted` accepts the result.
  Value steer(const Term& term, const std::function<bool(std::int64_t)>& wanted);
  void bind(const Term& symbol, Value value) { values_[symbol] = value; }

  /// From 0 to `bound` - 1.
  std::uint32_t choose(std::uint32_t bound);
  /// In some rounds all inputs are equal, as two fields that the host sets alike would be.
  bool isUniform() const { return uniformValue_ != 0; }
  std::uint32_t uniformValue() const { return uniformValue_; }
  bool hasChosen() const { return hasChosen_; }
  std::size_t work() const { return work_; }

 private:
  Value ofLeaf(const Term& term);
  Value ofCondition(const Term& term);
  std::int64_t draw(const Term& term);

  const std::vector<std::int64_t>& constants_;
  std::minstd_rand random_;
  std::uint32_t uniformValue_;
  bool prefersLarge_;
  std::unordered_map<Term, Value> values_;
  std::vector<Term> drawn_;
  /// While steering: the numbers of the term at hand, once small values have failed.
  std::vector<std::int64_t> hints_;
  bool hasChosen_ = false;
  std::size_t work_ = 0;
};

}  // namespace ascdrift::graph::walking
