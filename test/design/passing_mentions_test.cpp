#include <algorithm>

#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

std::vector<std::string> firmClaimsOf(const std::string& markdown) {
  return firmClaims(specOf(markdown));
}

TEST(PassingMentions, ApisThatCouldBeUsedInsteadAreNotClaimed) {
  EXPECT_THAT(firmClaimsOf("The kernel calls `Exp`."), ElementsAre("api-mapping Exp"));
  for (const char* sentence :
       {"The toolkit also offers the `Exp` API.", "With toolkit 8.0 and earlier, call `Exp`.",
        "The API is a faster version of `Exp`.", "8.0 及之前版本需调用 `Exp`。",
        "工具包还提供了：\n\n- 调用 `Exp`"}) {
    EXPECT_THAT(firmClaimsOf(sentence), IsEmpty()) << sentence;
  }
}

TEST(PassingMentions, WhatIsComputedIsNoCall) {
  EXPECT_THAT(firmClaimsOf("每个核调用 Gather 计算下标。"), ElementsAre("api-mapping Gather"));
  EXPECT_THAT(firmClaimsOf("每个核使用循环完成 Gather 计算。"), IsEmpty());
  EXPECT_THAT(firmClaimsOf("在 Gather 计算前使用计时器。"), IsEmpty());
  EXPECT_THAT(firmClaimsOf("Each core applies Relu to a row."), ElementsAre("api-mapping Relu"));
  EXPECT_THAT(firmClaimsOf("Each core applies Leaky Relu to a row."), IsEmpty());
}

TEST(PassingMentions, TheDtypeOfATestsReferenceIsNotTheKernels) {
  EXPECT_THAT(firmClaimsOf("Sums are accumulated in fp32."),
              ElementsAre(HasSubstr("compute-precision")));
  for (const char* text :
       {"## 精度\n\n输出与 fp32 计算的结果对比。", "为此 golden 改用 fp64 累加。",
        "The expected values are accumulated in fp64."}) {
    EXPECT_THAT(firmClaimsOf(text), IsEmpty()) << text;
  }
}

TEST(PassingMentions, ASettingThatCouldBeChosenIsNotTheKernels) {
  EXPECT_THAT(firmClaimsOf("The flag enables double buffering."),
              ElementsAre(HasSubstr("double-buffer")));
  EXPECT_THAT(firmClaimsOf("Setting this flag enables double buffering."), IsEmpty());
}

TEST(PassingMentions, SimtIsClaimedWhereItIsUsed) {
  const std::string rest =
      " threads, which share a part of the cache with all the other threads of the core.";
  EXPECT_THAT(firmClaimsOf("The kernel uses SIMT" + rest), ElementsAre(HasSubstr("simt")));
  EXPECT_THAT(firmClaimsOf("The query suits SIMT" + rest), IsEmpty());
}

TEST(PassingMentions, AStandardsNameIsNotTheCodes) {
  EXPECT_THAT(firmClaimsOf("It follows `MODE_202`."), ElementsAre(HasSubstr("MODE_202")));
  EXPECT_THAT(firmClaimsOf("It follows `FIPS_202` and `IEEE_754`."), IsEmpty());
}

TEST(PassingMentions, ACommentMayStandForStepsThatAreLeftOut) {
  const auto isElidedWith = [](const std::string& comment) {
    const graph::SpecGraph spec =
        specOf("```cpp\nExp(a, b, n);\n// " + comment + "\nAbs(c, a, n);\n```");
    return std::ranges::any_of(spec.claims, [](const graph::Claim& claim) {
      const auto* passage = std::get_if<graph::Pseudocode>(&claim.detail);
      return claim.rule == "pseudocode" && passage != nullptr && passage->elided;
    });
  };
  EXPECT_TRUE(isElidedWith("... scale it"));
  EXPECT_FALSE(isElidedWith("scale it"));
}

TEST(PassingMentions, AHeadingMayOpenWithItsCase) {
  const auto conditionUnder = [](const std::string& heading) {
    return findClaim(specOf("# A\n## " + heading + "\nIt calls `Exp`.\n"), "api-mapping", "Exp")
        .scope.when;
  };
  EXPECT_THAT(conditionUnder("3.1 w=4 packing"), HasSubstr("4"));
  EXPECT_THAT(conditionUnder("3.1 Packing"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::design::test
