#include "ascdrift/expr/solver.h"

#include <gtest/gtest.h>

#include "expr/terms.h"

namespace ascdrift::expr {
namespace {

TEST(Solver, SpellingsOfACeilingDivisionAgree) {
  const Term total = name("total");
  const Term one = integer(1);
  for (const Term& tile : {name("tile"), integer(32), name("a") + name("b")}) {
    const Term divides = equal(total % tile, integer(0));
    for (const Term& spelling :
         {(total + tile - one) / tile, (total - one) / tile + one,
          ite(divides, total / tile, total / tile + one),
          ite(equal(tile, integer(0)), total, (tile + total - one) / tile)}) {
      EXPECT_EQ(compare(ceilDiv(total, tile), spelling).same, Answer::Yes) << toString(spelling);
    }
  }
}

TEST(Solver, MasksRemaindersAndConditionalsHaveOtherSpellings) {
  const Term n = name("n");
  const Term m = name("m");
  const auto same = [](const Term& left, const Term& right) {
    return compare(left, right).same == Answer::Yes;
  };
  EXPECT_TRUE(same(binary(Op::BitAnd, n + integer(15), integer(~15)),
                   ceilDiv(n, integer(16)) * integer(16)));
  EXPECT_TRUE(same(n % m, n - n / m * m));
  EXPECT_TRUE(same(n / integer(4) / m, binary(Op::Shr, n / m, integer(2))));
  EXPECT_TRUE(same(ite(less(m, n), m, n), binary(Op::Min, n, m)));
  EXPECT_TRUE(same(n / integer(8) + less(integer(0), n % integer(8)), ceilDiv(n, integer(8))));
}

TEST(Solver, ADifferenceComesWithTheSmallestWitness) {
  const Term n = name("n");
  const Comparison result = compare(less(integer(1024), n), less(integer(4096), n));
  ASSERT_EQ(result.same, Answer::No);
  EXPECT_EQ(toString(result.witness), "n = 1025");
  EXPECT_TRUE(result.left.isTrue());
  EXPECT_TRUE(result.right.isFalse());
}

TEST(Solver, AnAssumptionNarrowsTheComparison) {
  const Term n = name("n");
  const Term clamped = binary(Op::Min, n, integer(64));
  EXPECT_EQ(compare(clamped, n).same, Answer::No);
  EXPECT_EQ(compare(clamped, n, less(n, integer(10))).same, Answer::Yes);
}

TEST(Solver, WhatWasNotReadIsUnsettled) {
  EXPECT_EQ(compare(unknown("lost"), unknown("lost")).same, Answer::Unsettled);
  EXPECT_EQ(compare(call("f", {name("n")}), name("n")).same, Answer::Unsettled);
  EXPECT_EQ(satisfy(both(unknown("lost"), name("a"))).answer, Answer::Unsettled);
}

TEST(Solver, FindsAValueThatNoSampleHits) {
  const Solution solution = satisfy(equal(name("n") * integer(7) + integer(3), integer(86418)));
  ASSERT_EQ(solution.answer, Answer::Yes);
  EXPECT_EQ(toString(solution.witness), "n = 12345");
  EXPECT_EQ(satisfy(equal(name("n") * integer(2), integer(7))).answer, Answer::No);
}

TEST(Solver, GivesUpOnAHardProblem) {
  const auto cube = [](const Term& term) { return term * term * term; };
  const Term sum = cube(name("a")) + cube(name("b"));
  EXPECT_EQ(
      satisfy(both(equal(sum, cube(name("c")) + integer(33)), less(integer(9), name("a")))).answer,
      Answer::Unsettled);
}

TEST(MayHold, KnowsRangesWordsAndOrders) {
  const Term n = name("n");
  const Term m = name("m");
  const Term isHalf = equal(n, word("float16"));
  EXPECT_FALSE(mayHoldTogether(less(n, integer(4)), less(integer(3), n)));
  EXPECT_TRUE(mayHoldTogether(less(n, integer(4)), less(integer(2), n)));
  EXPECT_FALSE(mayHoldTogether(less(n, m), equal(m, n)));
  EXPECT_FALSE(mayHoldTogether(negation(n), less(integer(0), n)));
  EXPECT_TRUE(plainlyImplies(both(either(isHalf, m), equal(n, word("int8"))), m));
  EXPECT_TRUE(mayHoldTogether(unknown("lost"), negation(unknown("lost"))));
}

TEST(MayHold, NeverDeniesAConditionThatHolds) {
  std::minstd_rand random(7);
  for (int round = 0; round < 1000; ++round) {
    const Term condition = randomTerm(random, {name("a"), name("b")}, 3, true);
    const Assignment values{{name("a"), integer(round % 4)}, {name("b"), integer(round / 4 % 4)}};
    const Term holding = evaluate(condition, values).isTrue() ? condition : negation(condition);
    ASSERT_TRUE(mayHold(holding)) << toString(holding);
  }
}

TEST(NormalForm, KeepsTheValueOfAFormulaOfSizes) {
  std::minstd_rand random(3);
  const Term a = name("a");
  const Term b = name("b");
  const std::vector<Term> leaves{a, b, a / b, ceilDiv(a * b + a, b * integer(2)), a % integer(4)};
  for (int round = 0; round < 400; ++round) {
    const Term term = randomTerm(random, leaves, 3);
    const Assignment values{{a, integer(1 + round % 37)}, {b, integer(1 + round % 5)}};
    ASSERT_EQ(evaluate(normalForm(term), values), evaluate(term, values)) << toString(term);
  }
}

}  // namespace
}  // namespace ascdrift::expr
