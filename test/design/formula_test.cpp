#include "ascdrift/expr/term.h"
#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

std::string formulaOf(const std::string& text) {
  const graph::SpecGraph spec = specOf(text);
  for (const graph::Claim& claim : spec.claims) {
    if (claim.subject == "tileNum" && !claim.value.isUnknown()) {
      return expr::toString(claim.value);
    }
  }
  return "none";
}

TEST(Formulas, SpellingsOfACeilingDivision) {
  for (const char* text :
       {"`tileNum = ceil(n / t)`", "`tileNum = CeilDiv(n, t)`", "tileNum = ⌈n / t⌉",
        "`tileNum = Ops::Base::DivCeil<uint32_t>(tiling->n, this->t)`",
        R"($tileNum = \lceil n / t \rceil$)",
        "$$\ntileNum = \\left\\lceil \\frac{n}{t} \\right\\rceil\n$$"}) {
    EXPECT_EQ(formulaOf(text), "ceil(n / t)") << text;
  }
}

TEST(Formulas, ACeilingSeesADivisionOfNumbers) {
  EXPECT_EQ(formulaOf("`tileNum = ceil(5 / 2)`"), "3");
}

TEST(Formulas, Alignment) {
  EXPECT_EQ(formulaOf("`tileNum = AlignUp(n, 32)`"), "ceil(n / 32) * 32");
  EXPECT_EQ(formulaOf("`tileNum = Align32(n)`"), "ceil(n / 32) * 32");
  EXPECT_EQ(formulaOf(R"($tileNum = floor\_align(n, 64)$)"), "n / 64 * 64");
}

TEST(Formulas, StarsMultiplyAndDoNotEmphasise) {
  EXPECT_EQ(formulaOf("**tileNum** = a*b*c"), "a * b * c");
  EXPECT_EQ(formulaOf("tileNum = a × (b + c)"), "a * (b + c)");
}

TEST(Formulas, UnitsAndNumbers) {
  EXPECT_EQ(formulaOf("tileNum = 1.5 KB"), "1536");
  EXPECT_EQ(formulaOf("tileNum = 2,097,152"), "2097152");
  EXPECT_EQ(formulaOf("`tileNum = 0b101 + 0x10UL`"), "21");
  EXPECT_EQ(formulaOf("`tileNum = 2^10`"), "1024");
}

TEST(Formulas, CasesAreAConditional) {
  EXPECT_EQ(
      formulaOf("$$\ntileNum = \\begin{cases}\na, & n \\le 64 \\\\\nb, & n > 64\n\\end{cases}\n$$"),
      formulaOf("`tileNum = n <= 64 ? a : b`"));
  EXPECT_NE(formulaOf("`tileNum = n <= 64 ? a : b`"), "none");
}

TEST(Formulas, EachRowOfAnAlignedBlockHasItsLine) {
  const graph::SpecGraph spec = specOf(
      "$$\n\\begin{aligned}\ncoreLen &= n / c \\\\\nlastLen &= n - coreLen\n\\end{aligned}\n$$\n");
  EXPECT_THAT(claimsOf(spec, "tiling-formula"),
              ElementsAre("coreLen = n / c", "lastLen = n - coreLen"));
  EXPECT_EQ(findClaim(spec, "tiling-formula", "lastLen").range.line, 4U);
}

TEST(Formulas, WhatCannotBeReadInFullIsNoClaim) {
  EXPECT_EQ(formulaOf(R"($tileNum = 2 \times \prod_{d} d$)"), "none");
  EXPECT_EQ(formulaOf("`tileNum = a + (b`"), "none");
  EXPECT_EQ(formulaOf("tileNum = 4 × 对齐后的长度"), "none");
}

}  // namespace
}  // namespace ascdrift::design::test
