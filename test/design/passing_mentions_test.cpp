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
        "调用 `Exp` 时可把这里的写法用作参考。", "这段多项式等价于：调用 `Exp`。",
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

TEST(PassingMentions, AnApiThatExplainsAnotherIsNotClaimed) {
  EXPECT_THAT(firmClaimsOf("The kernel performs Exp on each row."), ElementsAre("api-mapping Exp"));
  for (const char* sentence : {"This API performs Exp on each row.", "该接口内使用 Exp 求幂。",
                               "新接口兼容AscendC::Exp接口。", "`Exp` 的调用方式与 `Ln` 相同。",
                               "The timer stops after the Gather computation is performed.",
                               "We find ReduceMax(y) = 7."}) {
    EXPECT_THAT(firmClaimsOf(sentence), IsEmpty()) << sentence;
  }
}

TEST(PassingMentions, WhatIsNotConsideredOrOnlyProposedIsNotClaimed) {
  EXPECT_THAT(claimsOf("Multi-core splitting, padding and caching are used.", "fake-tiling"),
              Not(IsEmpty()));
  EXPECT_THAT(claimsOf("Multi-core splitting, padding and caching are not covered.", "fake-tiling"),
              IsEmpty());
  EXPECT_THAT(firmClaimsOf("# A\n\n## Optimization Directions\n\nUse double buffering."),
              IsEmpty());
  EXPECT_THAT(firmClaimsOf("用户可以查询平台，得到多核切分的方案。"), IsEmpty());
}

TEST(PassingMentions, ATermOfTheTradeIsNoNameOfTheCode) {
  EXPECT_THAT(firmClaimsOf("See `ROW_ADDR`."), ElementsAre("stale-reference ROW_ADDR"));
  for (const char* sentence :
       {"See `ROW_ADDR[7:0]`.", "See `BANK_COUNT`.", "Read `Total Cycles(us)` in the report.",
        "## Tiling\n\n使能SplitFold场景。", "## Tiling\n\n把配置如foldOrder等告知库。"}) {
    EXPECT_THAT(firmClaimsOf(sentence), IsEmpty()) << sentence;
  }
}

TEST(PassingMentions, TheFolderOfAProfilerRunHoldsNoSources) {
  const auto treeOf = [](const std::string& root) {
    return firmClaimsOf("```\n" + root + "/\n├── lanes.json\n└── rows.json\n```\n");
  };
  EXPECT_THAT(treeOf("demo"), Not(IsEmpty()));
  EXPECT_THAT(treeOf("OPPROF_20250101"), IsEmpty());
}

TEST(PassingMentions, ALayoutInTheRowOfATierOnTheChipIsNotTheInputs) {
  const auto layoutsIn = [](const std::string& tier) {
    return claimsOf("| 存储 | 格式 |\n|---|---|\n| " + tier + " | B矩阵为NZ排布。 |\n",
                    "data-layout");
  };
  EXPECT_THAT(layoutsIn("GM"), ElementsAre(Not(::testing::EndsWith("?"))));
  EXPECT_THAT(layoutsIn("L1"), ElementsAre(::testing::EndsWith("?")));
}

TEST(PassingMentions, ASurveyOfKernelTypesPutsNoWorkOnAUnit) {
  EXPECT_THAT(firmClaimsOf("本算子使用 Cube 计算。"), Contains("hardware-unit cube"));
  EXPECT_THAT(firmClaimsOf("纯 Vector、纯 Cube 及混合（使用 Cube 计算）三者各有做法。"),
              Not(Contains("hardware-unit cube")));
}

TEST(PassingMentions, ALongBoldLineStillOpensItsScenario) {
  const graph::SpecGraph spec = specOf(
      "# A\n\n**Scenario 1: short**\n\nIt calls `Exp`.\n\n**Scenario 2: one that takes far "
      "more words to tell than any heading of a section would ever be given**\n\n"
      "It calls `Ln`.\n");
  EXPECT_THAT(findClaim(spec, "api-mapping", "Ln").scope.variants, ElementsAre("Scenario2"));
}

TEST(PassingMentions, TwoPathsFromOneTierAreNotOne) {
  EXPECT_THAT(claimsOf("结果的搬运是L0C到GM或L0C到UB。", "data-flow"),
              UnorderedElementsAre(HasSubstr("L0C→GM"), HasSubstr("L0C→UB")));
}

TEST(PassingMentions, TheVerbCopyIsNotTheMoverOfAPath) {
  EXPECT_THAT(claimsOf("Then `Copy` the rows from UB to GM.", "data-flow"),
              Contains(HasSubstr("Copy")));
  EXPECT_THAT(claimsOf("(2) Copy the rows from UB to GM.", "data-flow"),
              ElementsAre(Not(HasSubstr("Copy"))));
}

}  // namespace
}  // namespace ascdrift::design::test
