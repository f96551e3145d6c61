#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withTileLength(const std::string& value, const std::string& before = "") {
  return run({.host = before + "tiling->total = total; tiling->tileLength = " + value +
                      ";"
                      "context->SetBlockDim(1);",
              .claims = {claim("fake-tiling", "tileLength")}});
}

TEST(FakeTiling, ATileThatIsTheWholeOrACoresShare) {
  for (const char* value : {"total", "(total + 7) / 8 * 8",
                            "total / context->GetInputShape(0)->GetStorageShape().GetDim(0)",
                            "(total + coreNum - 1) / coreNum"}) {
    EXPECT_THAT(withTileLength(value).alarms("fake-tiling"), ElementsAre("contradicted tileLength"))
        << value;
  }
}

TEST(FakeTiling, ClampingForSmallInputsIsNotFake) {
  for (const char* value : {"total < ubSize / 8 ? total : ubSize / 8", "std::min(total, 4096u)"}) {
    EXPECT_THAT(withTileLength(value).claims("fake-tiling"), ElementsAre("matched tileLength"))
        << value;
  }
}

TEST(FakeTiling, ALaterAssignmentOverridesTheTile) {
  const Audit done = withTileLength("length", "uint32_t length = ubSize / 8; length = total;");
  EXPECT_THAT(done.alarms("fake-tiling"), ElementsAre("contradicted tileLength"));
}

TEST(FakeTiling, OneTileIsRightWhereLargeInputsAreRefused) {
  const Audit done = run({.host = "if (total > 2048) return ge::GRAPH_FAILED;"
                                  "tiling->total = total; tiling->tileLength = total;"});
  EXPECT_THAT(done.alarms("fake-tiling"), IsEmpty());
}

TEST(FakeTiling, AKernelThatIgnoresTheTileNeedsNoDesign) {
  const Audit done = run({.kernel = "pipe.InitBuffer(outQueue, 2, data.total * sizeof(float));"
                                    "StoreTile(outQueue, yGm, data.total);"});
  EXPECT_THAT(done.alarms("fake-tiling"), ElementsAre("hazard tileLength"));
}

TEST(FakeTiling, AFixedLengthThatBothSidesSpellOut) {
  const auto alarms = [](const std::string& own) {
    return run({.kernel = "constexpr uint32_t TILE_LENGTH = " + own +
                          ";"
                          "pipe.InitBuffer(outQueue, 2, TILE_LENGTH * 4);"
                          "for (uint32_t at = 0; at < data.total; at += TILE_LENGTH)"
                          "  StoreTile(outQueue, yGm[at], TILE_LENGTH);",
                .claims = {claim("fake-tiling", "tileLength")}})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("1024"), IsEmpty());
  EXPECT_THAT(alarms("512"), ElementsAre("contradicted tileLength"));
}

Audit withCores(const std::string& count, const std::string& offset) {
  return run(
      {.host = "tiling->total = total; tiling->tileLength = 64; uint32_t cores = " + count +
               "; context->SetBlockDim(cores);",
       .kernel = "pipe.InitBuffer(outQueue, 2, 256); for (uint32_t i = 0; i < data.total; ++i)"
                 " StoreTile(outQueue, yGm[i + " +
                 offset + "], data.tileLength);",
       .claims = {claim("fake-tiling", "blockDim")}});
}

TEST(FakeTiling, SharingAmongCoresNeedsCoresAndOffsets) {
  const std::string byCore = "GetBlockIdx() * data.total";
  EXPECT_THAT(withCores("coreNum", byCore).claims("fake-tiling"), ElementsAre("matched blockDim"));
  EXPECT_THAT(withCores("1", byCore).alarms("fake-tiling"), ElementsAre("contradicted blockDim"));
  EXPECT_THAT(withCores("coreNum", "0").alarms("fake-tiling"),
              ElementsAre("contradicted blockDim"));
}

TEST(FakeTiling, EveryCoreBehindATestThatNoSamplePassesIsNotOne) {
  EXPECT_THAT(withCores("total % 1009 == 977 && total % 1013 == 5 ? coreNum : 1",
                        "GetBlockIdx() * data.total")
                  .alarms("fake-tiling"),
              IsEmpty());
}

TEST(FakeTiling, ACountThatComesToOneForEveryInput) {
  const std::string byCore = "GetBlockIdx() * data.total";
  EXPECT_THAT(withCores("std::min(total, 1u)", byCore).alarms("fake-tiling"),
              ElementsAre("contradicted blockDim"));
  EXPECT_THAT(withCores("total > 4096 ? 1 : coreNum", byCore).alarms("fake-tiling"), IsEmpty());
}

TEST(FakeTiling, ATileIsKnownByItsUseWhateverItsName) {
  const auto alarms = [](const std::string& value) {
    return run({.fields = "uint32_t total; uint32_t span;",
                .host = "tiling->total = total; tiling->span = " + value + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, data.span * 4);"
                          "for (uint32_t i = 0; i < data.total / data.span; ++i)"
                          "  StoreTile(outQueue, yGm[i * data.span], data.span);"})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("total"), ElementsAre("hazard span"));
  // A row is as long as the caller makes it.
  EXPECT_THAT(alarms("context->GetInputShape(0)->GetStorageShape().GetDim(1)"), IsEmpty());
}

/// A core's share, which the kernel holds against `limit` before it sizes a buffer by it.
Audit withShareCappedAt(const std::string& limit) {
  return run({.fields = "uint32_t share; uint32_t tileLength;",
              .host = "tiling->share = total / coreNum; tiling->tileLength = " + limit + ";",
              .kernel =
                  "uint32_t step = data.tileLength;"
                  "if (data.share <= step) { step = (data.share + 7) / 8 * 8; }"
                  "pipe.InitBuffer(outQueue, 2, step * 4);"
                  "for (uint32_t i = 0; i < data.share / step; ++i)"
                  "  StoreTile(outQueue, yGm[GetBlockIdx() * data.share + i * step], step);"});
}

TEST(FakeTiling, TheKernelMayCapAShareItself) {
  EXPECT_THAT(withShareCappedAt("ubSize / 8").alarms("fake-tiling"), IsEmpty());
  EXPECT_THAT(withShareCappedAt("total").alarms("fake-tiling"), ElementsAre("hazard tileLength"));
}

TEST(FakeTiling, ABufferForTheWholeInputAgainstADesignOfTiles) {
  const auto alarms = [](const std::string& length) {
    return run({.fields = "uint32_t total;",
                .host = "tiling->total = total;",
                .kernel = "pipe.InitBuffer(outQueue, 2, " + length +
                          " * 4);"
                          "for (uint32_t at = 0; at < data.total; at += 1024)"
                          "  StoreTile(outQueue, yGm[at], 1024);",
                .claims = {claim("fake-tiling", "tile")}})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("data.total"), ElementsAre("contradicted total"));
  EXPECT_THAT(alarms("(data.total < 1024 ? data.total : 1024)"), IsEmpty());
}

TEST(FakeTiling, ALoopOverTilesThatRunsOnce) {
  const auto status = [](const std::string& count) {
    return run({.fields = "uint32_t total; uint32_t rounds;",
                .host = "tiling->total = total; tiling->rounds = " + count + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, 4096);"
                          "for (uint32_t i = 0; i < data.rounds; ++i)"
                          "  StoreTile(outQueue, yGm[i * 1024], 1024);",
                .claims = {claim("fake-tiling", "tile")}})
        .claims("fake-tiling");
  };
  EXPECT_THAT(status("total / 1024"), ElementsAre("matched tile"));
  EXPECT_THAT(status("1"), ElementsAre("contradicted tile"));
}

TEST(FakeTiling, ACoresShareThatIsTheWholeInput) {
  const auto alarms = [](const std::string& share) {
    return run({.fields = "uint32_t perCore;",
                .host = "tiling->perCore = " + share + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, 256);"
                          "for (uint32_t i = 0; i < data.perCore; i += 64)"
                          "  StoreTile(outQueue, yGm[GetBlockIdx() * data.perCore + i], 64);",
                .claims = {claim("fake-tiling", "blockDim")}})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("total"), ElementsAre("contradicted perCore"));
  EXPECT_THAT(alarms("total / coreNum"), IsEmpty());
}

TEST(FakeTiling, ATileThatIsWholeForOneDtype) {
  EXPECT_THAT(withTileLength("dtype == ge::DT_FLOAT ? 1024 : total").alarms("fake-tiling"),
              ElementsAre("contradicted tileLength"));
}

TEST(FakeTiling, AShareInPlaceOfTheTileThoughItFollowsTheSizeOfUb) {
  const Audit done = run({.fields = "uint32_t share; uint32_t tileLength;",
                          .host = "tiling->tileLength = ubSize / 8;"
                                  "tiling->share = total < ubSize / 8 ? total : total / coreNum;",
                          .kernel = "pipe.InitBuffer(outQueue, 2, data.share * 4);"
                                    "StoreTile(outQueue, yGm, data.share);"});
  EXPECT_THAT(done.alarms("fake-tiling"), ElementsAre("hazard tileLength"));
}

TEST(FakeTiling, ACountThatABuildSwitchMayRaise) {
  const auto status = [](const std::string& launch) {
    return audit({.files = {{"CMakeLists.txt",
                             "set(MODE 0 CACHE STRING \"\")\n"
                             "add_executable(demo demo.asc)\n"
                             "target_compile_definitions(demo PRIVATE MODE=${MODE})\n"},
                            {"demo.asc", R"(#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void demo(GM_ADDR y) {
  GlobalTensor<float> yGm;
  yGm.SetGlobalBuffer((__gm__ float*)y);
  LocalTensor<float> tile(TPosition::VECOUT, 0, 8);
  DataCopy(yGm[GetBlockIdx() * 8], tile, 8);
}
int main() {
  uint32_t cores = 1;
  if constexpr (MODE == 1) { cores = 8; }
  )" + launch + "\n}\n"}},
                  .claims = {claim("fake-tiling", "blockDim")}})
        .claims("fake-tiling");
  };
  EXPECT_THAT(status("demo<<<cores, nullptr, nullptr>>>(nullptr);"),
              ElementsAre("unverifiable blockDim"));
  EXPECT_THAT(status("demo<<<1, nullptr, nullptr>>>(nullptr);"),
              ElementsAre("contradicted blockDim"));
}

constexpr const char* kShares =
    "tiling->total = total; tiling->perCore = (total + coreNum - 1) / coreNum;"
    "tiling->tileLength = 1024;";

/// Copies each core's share from x to y, tile by tile.
Audit withOffsets(const std::string& from, const std::string& to,
                  const std::string& beforeWrite = "") {
  return run({.fields = "uint32_t total; uint32_t perCore; uint32_t tileLength;",
              .host = kShares,
              .kernel = "GlobalTensor<float> xGm; xGm.SetGlobalBuffer((__gm__ float*)x);"
                        "LocalTensor<float> tile(TPosition::VECIN, 0, 1024);"
                        "uint32_t base = GetBlockIdx() * data.perCore;"
                        "for (uint32_t at = 0; at < data.perCore; at += data.tileLength) {"
                        "  DataCopy(tile, xGm[" +
                        from + "], data.tileLength);" + beforeWrite + " DataCopy(yGm[" + to +
                        "], tile, data.tileLength); }"});
}

TEST(FakeTiling, OneTensorThatLosesAnOffset) {
  EXPECT_THAT(withOffsets("base + at", "base + at").alarms("fake-tiling"), IsEmpty());
  for (const char* lost : {"at", "base"}) {
    EXPECT_THAT(withOffsets("base + at", lost).alarms("fake-tiling"), ElementsAre("hazard y"));
    EXPECT_THAT(withOffsets(lost, "base + at").alarms("fake-tiling"), ElementsAre("hazard x"));
  }
  EXPECT_THAT(withOffsets("base", "base").alarms("fake-tiling"), ElementsAre("hazard y"));
}

TEST(FakeTiling, OneAddressIsRightForASumOrForOneCore) {
  for (const char* before : {"SetAtomicAdd<float>();", "if (GetBlockIdx() == 0)"}) {
    EXPECT_THAT(withOffsets("base + at", "at", before).alarms("fake-tiling"), IsEmpty()) << before;
  }
}

TEST(FakeTiling, EveryCoreMayReadTheSameRow) {
  const Audit done = run(
      {.fields = "uint32_t width;",
       .host = "tiling->width = context->GetInputShape(0)->GetStorageShape().GetDim(1);",
       .kernel = "GlobalTensor<float> xGm; xGm.SetGlobalBuffer((__gm__ float*)x);"
                 "LocalTensor<float> tile(TPosition::VECIN, 0, 64);"
                 "for (uint32_t at = 0; at < data.width; at += 64) { DataCopy(tile, xGm[at], 64);"
                 "  DataCopy(yGm[GetBlockIdx() * data.width + at], tile, 64); }"});
  EXPECT_THAT(done.alarms("fake-tiling"), IsEmpty());
}

Parts launching(const std::string& cores, const std::string& share) {
  return {.fields = "uint32_t total; uint32_t perCore;",
          .host = "tiling->total = total; tiling->perCore = " + share + "; context->SetBlockDim(" +
                  cores + ");",
          .kernel =
              "pipe.InitBuffer(outQueue, 2, 256);"
              "for (uint32_t i = 0; i < data.perCore; i += 64)"
              "  StoreTile(outQueue, yGm[GetBlockIdx() * data.perCore + i], 64);"};
}

TEST(FakeTiling, SharesThatAreNeverLaunchedNeedNoDesign) {
  EXPECT_THAT(run(launching("1", "total / coreNum")).alarms("fake-tiling"),
              ElementsAre("hazard perCore"));
  EXPECT_THAT(run(launching("1", "total")).alarms("fake-tiling"), IsEmpty());
}

TEST(FakeTiling, AFormulaForTheCoreCountAsksForSeveralCores) {
  const std::string design = "## Tiling\n\n`blockDim = min(total, coreNum)`";
  EXPECT_THAT(run(design, launching("total > 0 ? 1 : coreNum", "total")).alarms("fake-tiling"),
              ElementsAre("contradicted blockDim"));
  EXPECT_THAT(run(design, launching("coreNum", "total / coreNum")).alarms("fake-tiling"),
              IsEmpty());
}

TEST(FakeTiling, AShareThatSpansTheInputHoweverItIsWritten) {
  EXPECT_THAT(run("The work is split across cores.", launching("coreNum", "(total + 7) / 8 * 8"))
                  .alarms("fake-tiling"),
              ElementsAre("contradicted perCore"));
}

TEST(FakeTiling, ConstantsThatAreCopiesOfTheWhole) {
  const auto alarms = [](const std::string& share, const std::string& tile) {
    return run("The work is split across cores, and then goes tile by tile.",
               {.constants = "constexpr uint32_t TOTAL_LENGTH = 4096;"
                             "constexpr uint32_t BLOCK_LENGTH = " +
                             share +
                             ";"
                             "constexpr uint32_t TILE_LENGTH = " +
                             tile + ";",
                .fields = "uint32_t total;",
                .host = "tiling->total = 4096; context->SetBlockDim(8);",
                .kernel = "pipe.InitBuffer(outQueue, 2, TILE_LENGTH * 4);"
                          "for (uint32_t i = 0; i < BLOCK_LENGTH / TILE_LENGTH; ++i) StoreTile("
                          "outQueue, yGm[GetBlockIdx() * BLOCK_LENGTH + i * TILE_LENGTH], 64);"})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("TOTAL_LENGTH / 8", "64"), IsEmpty());
  EXPECT_THAT(alarms("TOTAL_LENGTH", "64"), ElementsAre("contradicted BLOCK_LENGTH"));
  EXPECT_THAT(alarms("TOTAL_LENGTH / 8", "BLOCK_LENGTH"), ElementsAre("contradicted TILE_LENGTH"));
}

TEST(FakeTiling, ATileThatNoLongerFollowsUb) {
  const auto alarms = [](const std::string& design, const std::string& length) {
    return run(design, {.host = "if (ubSize == 0) return ge::GRAPH_FAILED;"
                                "tiling->total = total; tiling->tileLength = " +
                                length + ";"})
        .alarms("fake-tiling");
  };
  const std::string fitted = "Each tile gets its length from the UB size.";
  EXPECT_THAT(alarms(fitted, "512"), ElementsAre("contradicted tileLength"));
  EXPECT_THAT(alarms(fitted, "ubSize / 16"), IsEmpty());
  EXPECT_THAT(alarms("Each tile is stored at once.", "512"), IsEmpty());
}

TEST(FakeTiling, TilesThatDoNotAddUpToTheInput) {
  const auto done = [](const std::string& rounds) {
    return run({.fields = "uint32_t perCore; uint32_t rounds;",
                .host = "tiling->perCore = total / coreNum; tiling->rounds = " + rounds + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, 16384);"
                          "for (uint32_t i = 0; i < data.rounds; ++i) StoreTile("
                          "outQueue, yGm[GetBlockIdx() * data.perCore + i * 4096], 4096);"});
  };
  EXPECT_THAT(done("total / coreNum / 4096").alarms("fake-tiling"), IsEmpty());
  EXPECT_THAT(done("4").alarms("fake-tiling"), ElementsAre("hazard y"));
  EXPECT_THAT(done("4").finding("fake-tiling").message.en, HasSubstr("only 786432 of `y`"));
  // What an attribute makes of it is not known.
  EXPECT_THAT(done("*context->GetAttrs()->GetInt(0)").alarms("fake-tiling"), IsEmpty());
}

TEST(FakeTiling, StridedRowsAndSingleElementsCountAsMoved) {
  const auto alarms = [](const std::string& moves) {
    return run({.fields = "uint32_t total;",
                .host = "tiling->total = total; context->SetBlockDim(1);",
                .kernel = "LocalTensor<float> tile(TPosition::VECOUT, 0, 8192);"
                          "for (uint32_t at = 0; at < data.total; at += 16384) {"
                          "  DataCopyExtParams rows{2, 16384, 0, 16384, 0};" +
                          moves + "}"})
        .alarms("fake-tiling");
  };
  const std::string even = "DataCopyPad(yGm[at], tile, rows);";
  EXPECT_THAT(alarms(even), ElementsAre("hazard y"));
  EXPECT_THAT(alarms(even + "DataCopyPad(yGm[at + 4096], tile, rows);"), IsEmpty());
  EXPECT_THAT(alarms(even + "for (int i = 0; i < 12288; ++i) yGm.SetValue(at + 4096 + i, 0.0f);"),
              IsEmpty());
}

TEST(FakeTiling, AFewCoresAgainstADesignOfAll) {
  const auto alarms = [](const std::string& most) {
    return run("The work is split across cores, using all available ones.",
               launching("std::min(total, " + most + ")", "total / " + most))
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("8u"), ElementsAre("contradicted blockDim"));
  EXPECT_THAT(alarms("coreNum"), IsEmpty());
}

TEST(FakeTiling, ATileThatIsWholeOnOnePath) {
  const auto alarms = [](const std::string& test) {
    return run({.host =
                    "tiling->total = total; uint32_t totalLength = total; if (" + test +
                    ") { tiling->tileLength = totalLength; } else { tiling->tileLength = 1024; }"})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("*context->GetAttrs()->GetInt(0) == 1"),
              testing::Contains("hazard tileLength"));
  EXPECT_THAT(alarms("total < 1024"), testing::Not(testing::Contains("hazard tileLength")));
}

TEST(FakeTiling, CoresThatAddAtomicallyMayShareTheirAddresses) {
  const auto after = [](const std::string& setting) {
    return run("The work is split across cores.",
               {.kernel = setting + "pipe.InitBuffer(outQueue, 2, 256);"
                                    "StoreTile(outQueue, yGm, 64);"})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(after("SetAtomicAdd<float>();"), IsEmpty());
  EXPECT_THAT(after(""), ElementsAre("contradicted blockDim"));
}

TEST(FakeTiling, AKernelThatAssertsItsSizeIsNotTriedOnOthers) {
  const auto after = [](const std::string& check) {
    return run({.fields = "uint32_t perCore;",
                .host = "tiling->perCore = total / coreNum;",
                .kernel = check + "pipe.InitBuffer(outQueue, 2, 16384);"
                                  "StoreTile(outQueue, yGm[GetBlockIdx() * data.perCore], 4096);"})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(after(R"(ascendc_assert(data.perCore == 4096, "size");)"), IsEmpty());
  EXPECT_THAT(after(""), ElementsAre("hazard y"));
}

TEST(FakeTiling, ASanityCheckRefusesNoLargeInput) {
  for (const char* test : {"context->GetInputShape(1)->GetStorageShape().GetShapeSize() != 1",
                           "uint64_t(total) * total > 2147483647"}) {
    EXPECT_THAT(withTileLength("total", std::string("if (") + test + ") return ge::GRAPH_FAILED;")
                    .alarms("fake-tiling"),
                ElementsAre("contradicted tileLength"))
        << test;
  }
}

TEST(FakeTiling, ABufferForAShareThatIsKnownToBeSmall) {
  const auto alarms = [](const std::string& test) {
    return run({.fields = "uint32_t share; uint32_t limit;",
                .host = "tiling->share = total / coreNum;"
                        "tiling->limit = *context->GetAttrs()->GetInt(0);",
                .kernel = "if (" + test +
                          ") { pipe.InitBuffer(outQueue, 2, data.share * 4);"
                          "for (uint32_t i = 0; i < data.limit; ++i)"
                          "  StoreTile(outQueue, yGm[GetBlockIdx() * data.share + i], 8); }",
                .claims = {claim("fake-tiling", "tile")}})
        .alarms("fake-tiling");
  };
  EXPECT_THAT(alarms("data.share <= data.limit"), IsEmpty());
  EXPECT_THAT(alarms("data.share > 0"), ElementsAre("contradicted share"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
