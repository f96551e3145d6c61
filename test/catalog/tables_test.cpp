#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/catalog/pages.h"
#include "ascdrift/catalog/rounding.h"

namespace ascdrift::catalog {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TEST(Chips, EverySpellingLeadsToItsOwnChip) {
  for (const Chip& chip : allChips()) {
    EXPECT_EQ(findChip(chip.name), &chip);
    EXPECT_EQ(findChip(chip.productZh), &chip);
    for (const std::string& alias : chip.aliases) {
      EXPECT_EQ(findChip(alias), &chip) << alias;
    }
  }
  EXPECT_EQ(findChip("Ascend 910B3")->name, "ascend910b");
  EXPECT_EQ(findChip("ascend911"), nullptr);
}

TEST(Chips, CapacitiesAreInBytes) {
  EXPECT_EQ(findChip("ascend910b")->capacity.at(Tier::UB), 192 * 1024);
}

TEST(Dtypes, EverySpellingLeadsToItsOwnDtype) {
  for (const Dtype& dtype : allDtypes()) {
    EXPECT_EQ(findDtype(dtype.kernelType), &dtype);
    EXPECT_EQ(findDtype(dtype.hostName), &dtype);
    for (const std::string& alias : dtype.aliases) {
      EXPECT_EQ(findDtype(alias), &dtype) << alias;
    }
  }
  EXPECT_EQ(findDtype("FLOAT")->name, "float32");
  EXPECT_EQ(findDtype("BF16")->name, "bfloat16");
  EXPECT_EQ(findDtype("floating"), nullptr);
}

TEST(Tiers, SomePositionsDependOnTheChip) {
  EXPECT_EQ(tierOfPosition("A1", "ascend310p"), Tier::L1);
  EXPECT_EQ(tierOfPosition("CO2", "ascend310p"), Tier::UB);
  EXPECT_EQ(tierOfPosition("CO2", "ascend910b"), Tier::GM);
  EXPECT_EQ(tierOfPosition("CO2", "unheard-of"), Tier::Unknown);
  EXPECT_EQ(parseTier("l0c"), Tier::L0C);
  EXPECT_EQ(parseTier("unknown"), std::nullopt);
}

TEST(Rounding, LegalModesDependOnPairAndChip) {
  EXPECT_THAT(legalRoundModes("float32", "bfloat16", "ascend910b"), Not(Contains("CAST_NONE")));
  EXPECT_THAT(legalRoundModes("float32", "float16", "ascend910b"), Contains("CAST_RINT"));
  EXPECT_THAT(legalRoundModes("float32", "float16", "ascend310p"), Not(Contains("CAST_RINT")));
  EXPECT_THAT(legalRoundModes("float32", "float16", "kirinx90"), IsEmpty());
}

TEST(Rounding, NoneIsRintOnlyWhereItIsLegal) {
  EXPECT_TRUE(roundAlike("CAST_NONE", "CAST_RINT", "float32", "float16"));
  EXPECT_FALSE(roundAlike("CAST_NONE", "CAST_RINT", "float32", "bfloat16"));
  EXPECT_FALSE(roundAlike("CAST_ROUND", "CAST_RINT", "float32", "float16"));
}

TEST(Rules, PolicyPacksAreNoRules) {
  EXPECT_NE(findRule("round-mode"), nullptr);
  for (const Rule& rule : allRules()) {
    EXPECT_THAT(rule.id, Not(HasSubstr("/")));
  }
}

TEST(Pages, EachLanguageGetsItsOwnExplanationAndTheExamples) {
  const std::string english = explainRule(*findRule("round-mode"), Language::English);
  const std::string chinese = explainRule(*findRule("round-mode"), Language::Chinese);
  EXPECT_THAT(english,
              AllOf(HasSubstr("## Limits"), HasSubstr("CAST_FLOOR"), Not(HasSubstr("说明"))));
  EXPECT_THAT(chinese,
              AllOf(HasSubstr("舍入模式"), HasSubstr("CAST_FLOOR"), Not(HasSubstr("## Limits"))));
}

TEST(Pages, TheListNamesEveryRule) {
  const std::string list = listRules(Language::English);
  for (const Rule& rule : allRules()) {
    EXPECT_THAT(list, HasSubstr("  " + rule.id + " "));
  }
}

}  // namespace
}  // namespace ascdrift::catalog
