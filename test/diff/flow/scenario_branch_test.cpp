#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

std::vector<std::string> scenarioStatus(const std::string& scenario, Parts parts) {
  parts.claims = {claim("scenario-branch", scenario)};
  return run(parts).claims("scenario-branch");
}

TEST(ScenarioBranch, ATailNeedsALengthThatVaries) {
  EXPECT_THAT(scenarioStatus("tail", {}), ElementsAre("missing tail"));
  EXPECT_THAT(scenarioStatus("tail", {.kernel = R"(
    pipe.InitBuffer(outQueue, 2, 4096);
    for (uint32_t at = 0; at < data.total; at += 1024) {
      StoreTile(outQueue, yGm[at], data.total - at < 1024 ? data.total - at : 1024);
    })"}),
              ElementsAre("matched tail"));
}

TEST(ScenarioBranch, AnEmptyTensorMustNotBeRefused) {
  const auto onEmpty = [](const std::string& action) {
    return scenarioStatus("empty", {.host = "tiling->total = total; tiling->tileLength = 64;"
                                            "if (total == 0) {" +
                                            action + "}"});
  };
  EXPECT_THAT(onEmpty("context->SetBlockDim(1); return ge::GRAPH_SUCCESS;"),
              ElementsAre("matched empty"));
  EXPECT_THAT(onEmpty("return ge::GRAPH_FAILED;"), ElementsAre("missing empty"));
}

TEST(ScenarioBranch, BroadcastingNeedsCode) {
  EXPECT_THAT(scenarioStatus("broadcast", {}), ElementsAre("missing broadcast"));
  EXPECT_THAT(scenarioStatus("broadcast", {.host = "uint32_t rowStride = total == 1 ? 0 : 1;"}),
              ElementsAre("matched broadcast"));
}

std::vector<std::string> thresholdStatus(const graph::Claim& stated, const std::string& test) {
  return run({.constants = "constexpr uint32_t SMALL = 1024;",
              .host = "bool chosen = " + test + "; context->SetBlockDim(chosen ? 1 : coreNum);",
              .claims = {stated}})
      .claims("scenario-branch");
}

TEST(ScenarioBranch, AThresholdMayBeTestedEitherWay) {
  const graph::Claim above = claim("scenario-branch", "total",
                                   expr::binary(expr::Op::Lt, expr::integer(1024), name("total")));
  for (const char* test : {"total > SMALL", "total <= 1024", "total >= 1025"}) {
    EXPECT_THAT(thresholdStatus(above, test), ElementsAre("matched total")) << test;
  }
  EXPECT_THAT(thresholdStatus(above, "total > 4 * SMALL"), ElementsAre("contradicted total"));
  EXPECT_THAT(thresholdStatus(above, "coreNum > 32"), ElementsAre("unverifiable total"));
}

TEST(ScenarioBranch, AThresholdWithNoName) {
  const graph::Claim above = claim("scenario-branch", "2048", expr::integer(2048));
  EXPECT_THAT(thresholdStatus(above, "total > 2 * SMALL"), ElementsAre("matched 2048"));
  EXPECT_THAT(thresholdStatus(above, "total > SMALL"), ElementsAre("contradicted 2048"));
}

TEST(ScenarioBranch, AModeThatTheDesignNeverMentionsIsANote) {
  const Parts parts{.fields = "uint32_t fastMode;",
                    .host = "tiling->fastMode = total > 64 ? 2 : 1;",
                    .kernel = "if (data.fastMode == 2) { yGm.SetValue(0, 1.0f); }"};
  EXPECT_THAT(run("It fills y.", parts).notes("scenario-branch"),
              ElementsAre("undocumented fastMode"));
  EXPECT_THAT(run("fastMode picks the path.", parts).notes("scenario-branch"), IsEmpty());
}

TEST(ScenarioBranch, ATailThatOnlyTheHostWorksOutIsMissing) {
  EXPECT_THAT(scenarioStatus("tail", {.host = "tiling->total = total; tiling->tileLength = 64;"
                                              "uint32_t tailLength = total % 64;"}),
              ElementsAre("missing tail"));
}

TEST(ScenarioBranch, ConditionsInWordsAndInFences) {
  for (const char* words :
       {"当 rowCount 大于 512 时使用多核。", "If `rowCount` exceeds 512, all cores run.",
        "```cpp\nif (rowCount > 512) {\n  split();\n}\n```"}) {
    const auto against = [&](const std::string& bound) {
      return run(words, {.host = "uint32_t rowCount = total; if (rowCount > " + bound +
                                 ") context->SetBlockDim(2);"})
          .claims("scenario-branch");
    };
    EXPECT_THAT(against("512"), ElementsAre("matched rowCount")) << words;
    EXPECT_THAT(against("256"), ElementsAre("contradicted rowCount")) << words;
  }
}

TEST(ScenarioBranch, AModeIsKnownByWhatTheCodeTests) {
  const Parts parts{.constants = "constexpr int MODE_PACKED = 2;",
                    .fields = "uint32_t mode;",
                    .host = "tiling->mode = total;",
                    .kernel = "if (data.mode == MODE_PACKED) { yGm.SetValue(0, 1.0f); }"};
  EXPECT_THAT(run("packed 模式只写一个元素。", parts).claims("scenario-branch"),
              ElementsAre("matched packed"));
  EXPECT_THAT(run("sparse 模式只写一个元素。", parts).claims("scenario-branch"), IsEmpty());
}

TEST(ScenarioBranch, ASwitchThatNothingReads) {
  const auto status = [](const std::string& test) {
    return run("`fastMode` selects the short path.",
               {.fields = "uint32_t total; uint32_t fastMode;",
                .host =
                    "tiling->total = total; tiling->fastMode = *context->GetAttrs()->GetInt(0);",
                .kernel = "pipe.InitBuffer(outQueue, 2, 256); if (data." + test +
                          ") StoreTile(outQueue, yGm, 64);"})
        .claims("scenario-branch");
  };
  EXPECT_THAT(status("fastMode == 1"), ElementsAre("matched fastMode"));
  EXPECT_THAT(status("total > 1"), ElementsAre("missing fastMode"));
}

Audit withTest(const std::string& condition, const std::string& coded) {
  return run("## Tiling\n\nIf `" + condition + "`, the host falls back to one core.",
             {.host = "uint32_t nSize = total / 3; uint32_t rowCount = total / 5; if (" + coded +
                      ") context->SetBlockDim(1); tiling->total = nSize + rowCount;"});
}

TEST(ScenarioBranch, ADimensionByItsLetter) {
  EXPECT_THAT(withTest("N >= 640", "nSize >= 640").claims("scenario-branch"),
              Contains("matched N"));
  EXPECT_THAT(withTest("N >= 640", "nSize > 640").alarms("scenario-branch"),
              ElementsAre("contradicted N"));
}

TEST(ScenarioBranch, ASumAgainstTheSizeOfAMemory) {
  const auto alarms = [](const std::string& bound) {
    return withTest("N * rowCount < " + bound, "nSize * rowCount < ubSize")
        .alarms("scenario-branch");
  };
  EXPECT_THAT(alarms("192 * 1024"), IsEmpty());
  EXPECT_THAT(alarms("96 * 1024"), ElementsAre("contradicted N"));
}

TEST(ScenarioBranch, APathThatTheCodeNeverTakes) {
  EXPECT_THAT(withTest("rowCount < 700", "nSize == 0").alarms("scenario-branch"),
              ElementsAre("missing rowCount"));
  // The code may count the same bound in bytes.
  EXPECT_THAT(withTest("rowCount < 700", "total / 2800 == 0").alarms("scenario-branch"), IsEmpty());
}

TEST(ScenarioBranch, AModeThatTheKernelReadsAndDrops) {
  const auto status = [](const std::string& offset) {
    return run("It has a `mirrored` mode.",
               {.fields = "uint32_t total; uint32_t mirrored;",
                .host =
                    "tiling->total = total; tiling->mirrored = *context->GetAttrs()->GetInt(0);",
                .kernel = "pipe.InitBuffer(outQueue, 2, 256); uint32_t mirrored = data.mirrored;"
                          "StoreTile(outQueue, yGm[" +
                          offset + "], 64);"})
        .claims("scenario-branch");
  };
  EXPECT_THAT(status("mirrored ? 64 : 0"), ElementsAre("matched mirrored"));
  EXPECT_THAT(status("0"), ElementsAre("missing mirrored"));
}

TEST(ScenarioBranch, ARemainderThatNoCoreTakes) {
  const auto status = [](const std::string& last) {
    return run("The last core handles the tail block.",
               {.fields = "uint32_t perCore; uint32_t lastShare;",
                .host = "tiling->perCore = total / coreNum; tiling->lastShare = " + last + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, 16384);"
                          "uint32_t own = GetBlockIdx() + 1 < GetBlockNum() ? data.perCore : "
                          "data.lastShare;"
                          "for (uint32_t at = 0; at < own; at += 4096) StoreTile(outQueue,"
                          "  yGm[GetBlockIdx() * data.perCore + at], own - at < 4096 ? own - at : "
                          "4096);"})
        .claims("scenario-branch");
  };
  EXPECT_THAT(status("total / coreNum + total % coreNum"), ElementsAre("matched tail"));
  EXPECT_THAT(status("total / coreNum"), ElementsAre("contradicted tail"));
}

TEST(ScenarioBranch, ASizeInWordsThatChoosesAPath) {
  const auto alarmsOf = [](const char* design) {
    return run(design, {.host = "tiling->total = total; tiling->tileLength = 64;"
                                "if (total <= 2048) { context->SetBlockDim(1); }"})
        .alarms("scenario-branch");
  };
  for (const char* design : {"Inputs of up to 1024 elements take the short path.",
                             "If the element count exceeds 1024, the work is split across cores.",
                             "元素数小于等于 1024 时使用单核。"}) {
    EXPECT_THAT(alarmsOf(design), ElementsAre("contradicted 1024")) << design;
  }
  for (const char* design :
       {"Inputs of up to 2048 elements take the short path.",
        "On the short path each core takes at most 1024 elements.",
        "多核路径下每个核最多 1024 个元素。", "The tests have up to 1024 elements."}) {
    EXPECT_THAT(alarmsOf(design), IsEmpty()) << design;
  }
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
