#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withPlan(const std::string& rows, const Parts& parts = {}) {
  return run("## Buffer plan\n\n| Buffer | Position | Count | Size |\n|---|---|---|---|\n" + rows,
             parts);
}

TEST(BufferPlan, SizesOfOneBufferOrOfAll) {
  for (const char* size : {"tileLength * 4", "2 * tileLength * sizeof(float)", "4 KB"}) {
    EXPECT_THAT(withPlan(fmt::format("| outQueue | VECOUT | 2 | {} |", size)).claims("buffer-plan"),
                ElementsAre("matched outQueue"))
        << size;
  }
}

TEST(BufferPlan, AnotherPositionCountOrSize) {
  for (const char* row :
       {"| outQueue | VECIN | 2 | 4 KB |", "| outQueue | VECOUT | 3 | 4 KB |",
        "| outQueue | VECOUT | 2 | 32 KB |", "| outQueue | VECOUT | 2 | tileLength * 3 |"}) {
    EXPECT_THAT(withPlan(row).alarms("buffer-plan"), ElementsAre("contradicted outQueue")) << row;
  }
}

TEST(BufferPlan, PaddingIsNoDifference) {
  const Audit done = withPlan(
      "| outQueue | VECOUT | 2 | tileLength * 4 |",
      {.kernel = "pipe.InitBuffer(outQueue, 2, (data.tileLength * 4 + 31) / 32 * 32 + 32);"});
  EXPECT_THAT(done.claims("buffer-plan"), ElementsAre("matched outQueue"));
}

TEST(BufferPlan, ASizeInOtherNamesIsUnverifiable) {
  EXPECT_THAT(withPlan("| outQueue | VECOUT | 2 | rowWidth * 4 |").claims("buffer-plan"),
              ElementsAre("unverifiable outQueue"));
}

TEST(BufferPlan, MissingAndUnlistedBuffers) {
  const Audit done = withPlan("| outQueue | VECOUT | 2 | |\n| maskBuf | VECCALC | 1 | |",
                              {.kernel = "TBuf<> spare; pipe.InitBuffer(spare, 64);"
                                         "pipe.InitBuffer(outQueue, 2, 64);"});
  EXPECT_THAT(done.alarms("buffer-plan"), ElementsAre("missing maskBuf"));
  EXPECT_THAT(done.notes("buffer-plan"), ElementsAre("undocumented spare"));
}

TEST(BufferPlan, APlanInItsOwnNamesIsNotMissing) {
  EXPECT_THAT(withPlan("| resultArea | VECOUT | 2 | |").alarms("buffer-plan"), IsEmpty());
}

TEST(BufferPlan, ANameMayHaveItsWordsInAnotherOrder) {
  EXPECT_THAT(withPlan("| queOutput | VECOUT | 3 | |").alarms("buffer-plan"),
              ElementsAre("contradicted queOutput"));
}

TEST(BufferPlan, ABufferSizedByAnotherField) {
  const Audit done = withPlan("| outQueue | VECOUT | 2 | tileLength * 4 |",
                              {.kernel = "pipe.InitBuffer(outQueue, 2, data.total * 4);"});
  EXPECT_THAT(done.alarms("buffer-plan"), ElementsAre("contradicted outQueue"));
}

TEST(BufferPlan, APlanMayBeDrawnUpInAFence) {
  for (const std::string line :
       {"outQueue: 4KB  // results", "outQueue (VECOUT) = 2 x 512 x 4B = 4KB",
        "├── outQueue   4KB   输出"}) {
    const auto against = [&](const std::string& bytes) {
      return run("## Buffer plan\n\n```\n" + line + "\n```",
                 {.kernel = "pipe.InitBuffer(outQueue, 1, " + bytes + ");"})
          .claims("buffer-plan");
    };
    EXPECT_THAT(against("4096"), ElementsAre("matched outQueue")) << line;
    EXPECT_THAT(against("1024"), ElementsAre("contradicted outQueue")) << line;
  }
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
