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

Audit withWords(const std::string& words) { return run("## Buffer plan\n\n" + words, {}); }

TEST(BufferPlan, ASizeACountOrAPositionInAnyWording) {
  struct Wording {
    const char* words;
    const char* right;
    const char* wrong;
  };
  for (const Wording& one : std::vector<Wording>{
           {"`outQueue` holds `{} * tileLength` floats.", "1", "3"},
           {"- `outQueue`：大小为 `tileLength * {}` 字节", "4", "12"},
           {"- `outQueue`：{} 块，每块 `tileLength * sizeof(float)`", "2", "3"},
           {"`outQueue` 的深度为 {}。", "2", "4"},
           {"Results leave through `outQueue` ({}).", "VECOUT", "VECIN"},
           {"```\n│ outQueue (tileLength * sizeof(float) * {}) │\n```", "2", "3"},
           {"```\n[outQueue x{}]\n```", "2", "1"},
           {"```\n├── outQueue  [VECOUT, {} slots]\n```", "2", "1"},
           {"```\n+----------+\n| outQueue | {} KB\n+----------+\n```", "4", "32"},
           {"| Name | Type |\n|---|---|\n| outQueue | {}<VECOUT> |", "TQue", "TBuf"},
           {"| Buffer | float32 |\n|---|---|\n| outQueue | tileLength * {} |", "4", "12"},
           {"| Buffer | Size |\n|---|---|\n| outQueue | ubFactor * {} |", "4", "12"}}) {
    const Audit right = withWords(fmt::format(fmt::runtime(one.words), one.right));
    EXPECT_THAT(right.claims("buffer-plan"), ElementsAre("matched outQueue")) << one.words;
    EXPECT_THAT(withWords(fmt::format(fmt::runtime(one.words), one.wrong)).alarms("buffer-plan"),
                ElementsAre("contradicted outQueue"))
        << one.words;
  }
}

TEST(BufferPlan, OtherNumbersNearABufferAreNotItsSize) {
  for (const char* words :
       {"`outQueue` (512 B aligned) takes the results.", "`outQueue` is drained every 64 KB.",
        "- `outQueue`：存放前 128 个元素之后的结果", "```\noutQueue: 0 ~ 64 KB\n```"}) {
    EXPECT_THAT(withWords(words).alarms("buffer-plan"), IsEmpty()) << words;
  }
}

TEST(BufferPlan, ADrawingOrAnExcerptWithABufferTooMany) {
  for (const char* fence :
       {"│ outQueue │ maskBuf1 │",
        "pipe.InitBuffer(outQueue, 2, 4096);\npipe.InitBuffer(maskBuf1, 64);"}) {
    EXPECT_THAT(withWords(fmt::format("```\n{}\n```", fence)).alarms("buffer-plan"),
                ElementsAre("missing maskBuf1"))
        << fence;
  }
}

TEST(BufferPlan, APlanInItsOwnNamesMayNotListMoreThanThereAre) {
  const Parts two{.kernel =
                      "TBuf<> spare; pipe.InitBuffer(spare, 64);"
                      "pipe.InitBuffer(outQueue, 2, 64);"};
  const std::string rows = "| resultQue | VECOUT | 2 | |\n| workBuf | VECCALC | 1 | |";
  EXPECT_THAT(withPlan(rows, two).alarms("buffer-plan"), IsEmpty());
  EXPECT_THAT(withPlan(rows + "\n| maskBuf | VECCALC | 1 | |", two).alarms("buffer-plan"),
              ::testing::Not(IsEmpty()));
}

TEST(BufferPlan, ASizeThatCannotBeReadIsNotConfirmed) {
  EXPECT_THAT(withPlan("| outQueue | VECOUT | 2 | 行数 × 4 |").claims("buffer-plan"),
              ElementsAre("unverifiable outQueue"));
}

TEST(BufferPlan, ASizeInTheDocumentsOwnNumbers) {
  const Parts fixed{.kernel = "pipe.InitBuffer(outQueue, 2, 4096);"};
  const std::string plan = "| outQueue | VECOUT | 2 | laneCount * 4 |\n\n";
  EXPECT_THAT(withPlan(plan + "`laneCount = 1024`", fixed).claims("buffer-plan"),
              ElementsAre("matched outQueue"));
  EXPECT_THAT(withPlan(plan + "`laneCount = 64`", fixed).alarms("buffer-plan"),
              ElementsAre("contradicted outQueue"));
  const Parts open{.kernel = "pipe.InitBuffer(outQueue, 2, data.total * 4);"};
  EXPECT_THAT(
      withPlan("| outQueue | VECOUT | 2 | 8 KB |\n\n`total = 2048`", open).claims("buffer-plan"),
      ElementsAre("matched outQueue"));
}

TEST(BufferPlan, AQueueThatNoDataGoesThrough) {
  const auto with = [](const std::string& work) {
    return withPlan("| outQueue | VECOUT | 2 | 4 KB |",
                    {.kernel = "pipe.InitBuffer(outQueue, 2, 4096);" + work});
  };
  EXPECT_THAT(with("yGm.SetValue(0, 1.0f);").alarms("buffer-plan"),
              ElementsAre("contradicted outQueue"));
  EXPECT_THAT(with("auto row = outQueue.AllocTensor<float>(); row.SetValue(0, 1.0f);"
                   "yGm.SetValue(0, row.GetValue(0)); outQueue.FreeTensor(row);")
                  .alarms("buffer-plan"),
              IsEmpty());
}

TEST(BufferPlan, AnIdleQueueStillHasItsSizeChecked) {
  const auto alarmsAt = [](const char* size) {
    return withPlan(fmt::format("| outQueue | VECOUT | 2 | {} |", size),
                    {.kernel = "pipe.InitBuffer(outQueue, 2, 4096); yGm.SetValue(0, 1.0f);"})
        .alarms("buffer-plan");
  };
  EXPECT_THAT(alarmsAt("32 KB"), ElementsAre("contradicted outQueue", "contradicted outQueue"));
  EXPECT_THAT(alarmsAt("4 KB"), ElementsAre("contradicted outQueue"));
}

TEST(BufferPlan, TheBytesOfOneElementAreNoSize) {
  EXPECT_THAT(withPlan("| outQueue | VECOUT | 2 | 4 B |\n| Total | | | 8 B |").alarms(), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
