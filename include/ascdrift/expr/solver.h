#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ascdrift/expr/term.h"

/// Questions about what terms mean. Every answer takes bounded work, and is the same in each run.
namespace ascdrift::expr {

/// A constant for each of some symbols.
using Assignment = std::map<Term, Term>;

/// The term with the assigned symbols replaced: a constant if they were all that it needed.
Term evaluate(const Term& term, const Assignment& assignment);
/// "x.size = 4097, coreNum = 8"
std::string toString(const Assignment& assignment);

/// False only if the condition can never hold. It takes microseconds, as it does no arithmetic:
/// it knows logic, and comparisons of one value with constants or with one other value.
bool mayHold(const Term& condition);
inline bool mayHoldTogether(const Term& left, const Term& right) {
  return mayHold(both(left, right));
}
/// True only if `mayHold` can show it.
inline bool plainlyImplies(const Term& premise, const Term& conclusion) {
  return !mayHoldTogether(premise, negation(conclusion));
}

/// Small, realistic values under which the condition holds, found by trying some.
std::optional<Assignment> findExample(const Term& condition);

enum class Answer : std::uint8_t { Unsettled, Yes, No };

struct Solution {
  Answer answer = Answer::Unsettled;
  Assignment witness;  ///< With Yes: values that were checked to make the condition hold.
};

/// Whether the condition can hold, with arithmetic over the integers. It may take milliseconds.
Solution satisfy(const Term& condition);

struct Comparison {
  Answer same = Answer::Unsettled;
  /// With No: values for which the terms differ, and what each gives there.
  Assignment witness;
  Term left;
  Term right;
};

/// Whether two formulas give one value wherever `assumption` holds. Sizes are taken to be
/// positive, and divisors not to be zero.
Comparison compare(const Term& left, const Term& right, const Term& assumption = boolean(true));

/// One spelling for many formulas of sizes: sums and products are expanded and ordered, and
/// remainders, shifts, masks and ceiling divisions become floor divisions.
Term normalForm(const Term& term);

}  // namespace ascdrift::expr
