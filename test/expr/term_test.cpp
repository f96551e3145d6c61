#include "ascdrift/expr/term.h"

#include <gtest/gtest.h>

#include <limits>

#include "ascdrift/expr/solver.h"
#include "expr/terms.h"

namespace ascdrift::expr {
namespace {

TEST(Term, FoldsArithmeticAsCppDoes) {
  EXPECT_EQ(integer(-7) / integer(2), integer(-3));
  EXPECT_EQ(integer(-7) % integer(2), integer(-1));
  EXPECT_EQ(ceilDiv(integer(7), integer(2)), integer(4));
  EXPECT_EQ(real(1) / integer(4), real(0.25));
  EXPECT_EQ(name("a") + integer(2) - integer(3), name("a") - integer(1));
  EXPECT_EQ(name("a") * integer(1) + integer(0), name("a"));
}

TEST(Term, UndefinedArithmeticIsUnknown) {
  const Term lowest = integer(std::numeric_limits<std::int64_t>::min());
  EXPECT_TRUE((integer(1) / integer(0)).isUnknown());
  EXPECT_TRUE((lowest / integer(-1)).isUnknown());
  EXPECT_TRUE(binary(Op::Shl, integer(1), integer(64)).isUnknown());
  EXPECT_EQ(lowest + lowest, integer(0));
  EXPECT_TRUE(expr::apply(Op::Ite, {integer(1)}).isUnknown());
}

TEST(Term, AnUnknownIsNotItself) {
  const Term lost = unknown("a loop");
  EXPECT_TRUE((lost - lost).hasUnknown());
  EXPECT_FALSE(equal(lost, lost).isTrue());
  EXPECT_FALSE(both(lost, negation(lost)).isFalse());
}

TEST(Term, AComparedChoiceBecomesItsCondition) {
  const Term isHalf = equal(symbol(SymbolKind::Dtype, "x"), word("float16"));
  const Term key = integer(100) + ite(isHalf, integer(1), integer(2));
  EXPECT_EQ(equal(key, integer(101)), isHalf);
  EXPECT_EQ(equal(key, integer(102)), negation(isHalf));
  EXPECT_TRUE(equal(key, integer(103)).isFalse());
}

TEST(Term, FoldsConditions) {
  const Term dtype = symbol(SymbolKind::Dtype, "x");
  const Term small = less(name("n"), integer(8));
  const Term path = name("p");
  EXPECT_TRUE(both(equal(dtype, word("int8")), equal(dtype, word("int32"))).isFalse());
  EXPECT_TRUE(either(small, negation(small)).isTrue());
  EXPECT_EQ(either(both(path, small), both(path, negation(small))), path);
  EXPECT_EQ(ite(small, ite(small, name("a"), name("b")), name("c")),
            ite(small, name("a"), name("c")));
}

TEST(Term, SizeofFoldsOverDtypes) {
  EXPECT_EQ(call("sizeof", {word("bfloat16")}), integer(2));
  EXPECT_EQ(call("sizeof", {ite(name("c"), word("float32"), word("int8"))}),
            ite(name("c"), integer(4), integer(1)));
  EXPECT_EQ(call("sizeof", {word("Header")}).op(), Op::Call);
}

TEST(Term, AHugeTermKeepsOnlyWhatItDependsOn) {
  Term term = name("a") + symbol(SymbolKind::Field, "tile");
  for (int round = 0; round < 200; ++round) {
    term = term * term + name("a");
  }
  EXPECT_TRUE(term.hasUnknown());
  EXPECT_TRUE(term.mentions(SymbolKind::Field));
  EXPECT_EQ(symbolsOf(term).size(), 2U);
}

TEST(Term, PrintsWithTheParenthesesThatItNeeds) {
  EXPECT_EQ(toString((name("a") + name("b")) * name("c") - (name("d") - name("e"))),
            "(a + b) * c - (d - e)");
  EXPECT_EQ(toString(ceilDiv(name("a"), name("b") * name("c"))), "ceil(a / (b * c))");
  EXPECT_EQ(toString(ite(less(integer(8), name("n")), name("a"), real(0.5))), "n > 8 ? a : 0.5");
}

Term rebuiltFromParts(const Term& term) {
  if (term.operands().empty()) {
    return term;
  }
  std::vector<Term> operands;
  for (const Term& operand : term.operands()) {
    operands.push_back(rebuiltFromParts(operand));
  }
  return term.op() == Op::Call ? call(term.name(), operands) : expr::apply(term.op(), operands);
}

TEST(Term, IsRebuiltFromItsParts) {
  std::minstd_rand random(1);
  for (int round = 0; round < 1000; ++round) {
    const Term term = randomTerm(random, {name("a"), name("b"), unknown("lost")}, 4);
    ASSERT_EQ(rebuiltFromParts(term), term);
  }
}

TEST(Term, FoldingKeepsTheValue) {
  for (unsigned seed = 1; seed < 1000; ++seed) {
    const Assignment values{{name("a"), integer(seed % 4)}, {name("b"), integer(seed / 4 % 4)}};
    std::minstd_rand first(seed);
    std::minstd_rand second(seed);
    const Term folded = randomTerm(first, {name("a"), name("b")}, 4);
    const Term reckoned = randomTerm(second, {values.at(name("a")), values.at(name("b"))}, 4);
    ASSERT_EQ(evaluate(folded, values), reckoned) << toString(folded);
  }
}

}  // namespace
}  // namespace ascdrift::expr
