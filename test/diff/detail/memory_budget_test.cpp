#include "ascdrift/support/strings.h"
#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withTile(const std::string& length, std::vector<graph::Claim> claims = {}) {
  return run({.host = "tiling->total = total; tiling->tileLength = " + length + ";",
              .claims = std::move(claims)});
}

graph::Claim budget(const std::string& owner, std::int64_t bytes, const std::string& tier = "UB") {
  graph::Claim stated = claim("memory-budget", tier, expr::integer(bytes));
  stated.owner = owner;
  return stated;
}

TEST(MemoryBudget, ATileSizedForTooFewBuffersOverflows) {
  const Audit done = withTile("ubSize / sizeof(float)");
  EXPECT_THAT(done.alarms("memory-budget"), ElementsAre("hazard UB"));
  EXPECT_THAT(done.finding("memory-budget").message.en, HasSubstr("384 KiB"));
  EXPECT_THAT(withTile("ubSize / sizeof(float) / 2").alarms("memory-budget"), IsEmpty());
}

TEST(MemoryBudget, GivesTheShapeThatOverflows) {
  const Audit done = withTile("std::min(total, 30000u)");
  EXPECT_THAT(done.alarms("memory-budget"), ElementsAre("hazard UB"));
  EXPECT_THAT(done.finding("memory-budget").message.en, HasSubstr("x.size = 24577"));
}

TEST(MemoryBudget, AnUnboundedDimensionIsANote) {
  const Audit done = withTile("context->GetInputShape(0)->GetStorageShape().GetDim(1)");
  EXPECT_THAT(done.alarms("memory-budget"), IsEmpty());
  EXPECT_THAT(done.notes("memory-budget"), ElementsAre("hazard UB"));
}

TEST(MemoryBudget, InputsThatTheHostRefusesDoNotOverflow) {
  const Audit done = run({.host = "if (total > 1000) return ge::GRAPH_FAILED;"
                                  "tiling->total = total; tiling->tileLength = total;"});
  EXPECT_THAT(done.notes("memory-budget"), IsEmpty());
}

TEST(MemoryBudget, BuffersOfDifferentPhasesShareMemory) {
  const Audit done = run({.kernel = "TBuf<> first; TBuf<> second; pipe.InitBuffer(first, 150000);"
                                    "pipe.Reset(); pipe.InitBuffer(second, 150000);"});
  EXPECT_THAT(done.alarms("memory-budget"), IsEmpty());
}

TEST(MemoryBudget, StatedTotalsAndLimits) {
  const auto status = [](const graph::Claim& stated) {
    return withTile("1024", {stated}).claims("memory-budget");
  };
  EXPECT_THAT(status(budget("total", 8192)), ElementsAre("matched UB"));
  EXPECT_THAT(status(budget("total", 4096)), ElementsAre("contradicted UB"));
  EXPECT_THAT(status(budget("limit", 10000)), ElementsAre("matched UB"));
  EXPECT_THAT(status(budget("limit", 8000)), ElementsAre("contradicted UB"));
}

TEST(MemoryBudget, TheSystemsWorkspaceIsNotTheOperators) {
  const auto status = [](const std::string& size) {
    return run({.host = "context->GetWorkspaceSizes(1)[0] = " + size + ";",
                .claims = {budget("total", 0, "GM")}})
        .claims("memory-budget");
  };
  EXPECT_THAT(status("platform.GetLibApiWorkSpaceSize()"), ElementsAre("matched GM"));
  EXPECT_THAT(status("4096"), ElementsAre("contradicted GM"));
}

TEST(MemoryBudget, AHostThatAsksForNoWorkspaceNeedsNone) {
  EXPECT_THAT(run({.claims = {budget("total", 0, "GM")}}).claims("memory-budget"),
              ElementsAre("matched GM"));
}

TEST(MemoryBudget, ATablesTotalMayBeAFormulaOrBeComparedWithALimit) {
  const auto status = [](const std::string& total) {
    return run("## Buffer plan\n\n| Buffer | Bytes |\n|---|---|\n| outQueue | |\n| Total | " +
                   total + " |",
               {})
        .claims("memory-budget");
  };
  EXPECT_THAT(status("≈ 8 KB < 192 KB"), ElementsAre("matched UB"));
  EXPECT_THAT(status("≈ 16 KB < 192 KB"), ElementsAre("contradicted UB"));
  EXPECT_THAT(status("tileLength * 8"), ElementsAre("matched UB"));
  EXPECT_THAT(status("tileLength * 12"), ElementsAre("contradicted UB"));
}

TEST(MemoryBudget, TheActualSizeIsTheOneInTheMessage) {
  const Audit done = withTile("dtype == ge::DT_FLOAT ? 30000 : 60000");
  const result::Finding& finding = done.finding("memory-budget");
  EXPECT_THAT(finding.message.en, HasSubstr("take " + finding.actual));
}

TEST(MemoryBudget, AKernelMeetsOnlyTheDtypesOfItsOwnColumn) {
  const auto alarms = [](const std::string& length) {
    Case given =
        caseOf({.host = "tiling->total = total; tiling->tileLength = " + length + ";",
                .kernel = "pipe.InitBuffer(outQueue, 2, data.tileLength * sizeof(DTYPE_Y));"});
    given.host = replaceAll(given.host, "{ge::DT_FLOAT, ", "{ge::DT_FLOAT16, ");
    return audit(given).alarms("memory-budget");
  };
  EXPECT_THAT(alarms("dtype == ge::DT_FLOAT ? 20000 : 40000"), IsEmpty());
  EXPECT_THAT(alarms("dtype == ge::DT_FLOAT ? 40000 : 20000"), ElementsAre("hazard UB"));
}

TEST(MemoryBudget, AColumnOfLimitsGivesNoTotal) {
  const auto status = [](const std::string& used) {
    return run("## Buffer plan\n\n| Buffer | Bytes | Hardware limit |\n|---|---|---|\n"
               "| outQueue | | |\n| Total | " +
                   used + " | 192 KB |",
               {})
        .claims("memory-budget");
  };
  EXPECT_THAT(status("8 KB"), ElementsAre("matched UB"));
  EXPECT_THAT(status("16 KB"), ElementsAre("contradicted UB"));
}

TEST(MemoryBudget, ABufferOfAWholeTierRefutesNoTotal) {
  const auto status = [](const std::string& bytes) {
    return run({.kernel = "TBuf<> all; pipe.InitBuffer(all, " + bytes + ");",
                .claims = {budget("total", 65536)}})
        .claims("memory-budget");
  };
  EXPECT_THAT(status("192 * 1024"), ElementsAre("unverifiable UB"));
  EXPECT_THAT(status("96 * 1024"), ElementsAre("contradicted UB"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
