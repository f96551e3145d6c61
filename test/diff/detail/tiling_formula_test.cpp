#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withFormula(const std::string& formula, const std::string& host) {
  return run("## Tiling\n\n" + formula,
             {.host = host + "tiling->total = total; tiling->tileLength = 64;"});
}

TEST(TilingFormula, AnotherSpellingAgrees) {
  for (const char* code :
       {"uint32_t coreShare = (total + coreNum - 1) / coreNum;",
        "uint32_t coreShare = total / coreNum; if (total % coreNum != 0) coreShare++;",
        "uint32_t rest = total - 1; uint32_t coreShare = rest / coreNum + 1;"}) {
    EXPECT_THAT(withFormula("`coreShare = ceil(total / coreNum)`", code).claims("tiling-formula"),
                ElementsAre("matched coreShare"))
        << code;
  }
}

TEST(TilingFormula, ADifferenceHasAWitness) {
  const Audit done =
      withFormula("`tileCount = ceil(total / 4096)`", "uint32_t tileCount = total / 4096;");
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted tileCount"));
  EXPECT_THAT(done.finding("tiling-formula").message.en,
              HasSubstr("For total = 1 the design gives 1, the code 0"));
}

TEST(TilingFormula, SeesThroughAHelperAndALowerBound) {
  const Audit done = run("## Tiling\n\n`blockDim = min(coreNum, total)`",
                         {.constants = "inline uint32_t Pick(uint32_t a, uint32_t b) {"
                                       "  uint32_t n = a < b ? a : b; return n == 0 ? 1 : n; }",
                          .host = "context->SetBlockDim(Pick(total, coreNum));"});
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("matched blockDim"));
}

TEST(TilingFormula, TheDocumentsOwnStepsAreSpeltOut) {
  const std::string formulas =
      "- `rawShare = ceil(total / coreNum)`\n- `coreShare = AlignUp(rawShare, 16)`";
  const std::string raw = "uint32_t coreShare = (total + coreNum - 1) / coreNum;";
  EXPECT_THAT(
      withFormula(formulas, raw + "coreShare = (coreShare + 15) & ~15u;").claims("tiling-formula"),
      Contains("matched coreShare"));
  EXPECT_THAT(withFormula(formulas, raw).alarms("tiling-formula"),
              ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, ANameThatNothingDefinesLeavesItOpen) {
  const Audit done = withFormula("`coreShare = total / coreNum * spare + extra`",
                                 "uint32_t coreShare = total / coreNum;");
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("unverifiable coreShare"));
}

TEST(TilingFormula, AStepThatTheCodeLeavesOutIsADifference) {
  const Audit done = withFormula("`coreShare = AlignUp(total / coreNum, alignUnit)`",
                                 "uint32_t coreShare = total / coreNum;");
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, AValueThatWasNotReadLeavesItOpen) {
  const Audit done =
      withFormula("`coreShare = total / coreNum`", "uint32_t coreShare = Elsewhere(total);");
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("unverifiable coreShare"));
}

TEST(TilingFormula, AValueThatIsRespeltKeepsItsFingerprint) {
  const auto fingerprint = [](const std::string& code) {
    return withFormula("`tileCount = ceil(total / 8)`", code).finding("tiling-formula").fingerprint;
  };
  EXPECT_EQ(fingerprint("uint32_t tileCount = total / 8;"),
            fingerprint("uint32_t n = total; uint32_t tileCount = n >> 3;"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
