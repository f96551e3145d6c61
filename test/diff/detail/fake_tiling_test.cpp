#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withTileLength(const std::string& value, const std::string& before = "") {
  return run({.host = before + "tiling->total = total; tiling->tileLength = " + value + ";",
              .claims = {claim("fake-tiling", "tileLength")}});
}

TEST(FakeTiling, ATileThatIsTheWholeOrACoresShare) {
  for (const char* value : {"total", "(total + 7) / 8 * 8", "(total + coreNum - 1) / coreNum"}) {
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

}  // namespace
}  // namespace ascdrift::diff::test::tiled
