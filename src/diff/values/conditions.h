#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "diff/context.h"
#include "diff/values/definitions.h"

namespace ascdrift::diff::values {

/// One comparison or flag on which reached code decides something.
struct Test {
  Term written;  ///< Over names, with constants folded.
  Term value;    ///< The whole condition that it is part of, by value.
  SourceRange range;
  bool onHost = false;
  bool rejects = false;
};

struct ConditionMatch {
  enum class Outcome : std::uint8_t { NotFound, Same, Different };
  Outcome outcome = Outcome::NotFound;
  const Test* test = nullptr;
  Term stated;  ///< With Different: the part of the statement that differs.
};

/// What the host and the kernel test.
class Conditions {
 public:
  explicit Conditions(Context& context);

  const std::vector<Test>& all() const { return tests_; }
  /// Looks for each comparison of a documented condition, or for its opposite. Different means
  /// that the code compares the same value with another threshold.
  ConditionMatch match(const Term& condition) const;

 private:
  void add(const Term& written, const Test& whole);
  Term canonical(const Term& term) const;
  ConditionMatch matchOne(const Term& comparison) const;

  const Definitions& definitions_;
  std::vector<Test> tests_;
};

/// `value < bound`, to which every ordering against an integer, and its opposite, comes down.
struct Threshold {
  Term value;
  std::int64_t bound = 0;
  std::int64_t written = 0;
};
std::optional<Threshold> thresholdOf(const Term& comparison);

}  // namespace ascdrift::diff::values
