#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

/// A tile loop whose queue has depth 1 and `count` buffers.
std::string tileLoop(std::string_view count, std::string_view afterLoad = "") {
  return entryWith(fmt::format(R"(
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    pipe.InitBuffer(inQueue, {}, 512);
    for (int i = 0; i < n; ++i) {{
      LocalTensor<half> tile = inQueue.AllocTensor<half>();
      DataCopy(tile, in[i * 256], 256);
      {}
      inQueue.EnQue(tile);
      tile = inQueue.DeQue<half>();
      Relu(h0, tile, 256);
      inQueue.FreeTensor(tile);
    }})",
                               count, afterLoad));
}

Audit auditPipeline(std::string_view mode, std::string kernel) {
  return audit(
      {.yaml = yamlDesign(fmt::format("pipeline: {}", mode)), .kernel = std::move(kernel)});
}

TEST(PipelineMode, TheCountOfBuffersDecidesAndNotTheDepth) {
  EXPECT_THAT(auditPipeline("double-buffer", tileLoop("2")).claims("pipeline-mode"),
              ElementsAre("matched double-buffer"));
  EXPECT_THAT(auditPipeline("double-buffer", tileLoop("1")).alarms("pipeline-mode"),
              ElementsAre("contradicted double-buffer"));
  EXPECT_THAT(auditPipeline("single-buffer", tileLoop("2")).alarms("pipeline-mode"),
              ElementsAre("contradicted single-buffer"));
}

TEST(PipelineMode, ACountChosenAtRunTimeIsEitherOrUnknown) {
  EXPECT_THAT(auditPipeline("[double-buffer, single-buffer]", tileLoop("n > 128 ? 2 : 1"))
                  .claims("pipeline-mode"),
              UnorderedElementsAre("matched double-buffer", "matched single-buffer"));
  EXPECT_THAT(auditPipeline("double-buffer", tileLoop("n")).claims("pipeline-mode"),
              ElementsAre("unverifiable double-buffer"));
}

TEST(PipelineMode, TheConstantBehindTheCountFollowsFromTheFinding) {
  const Audit done =
      audit({.yaml = yamlDesign("pipeline: double-buffer\nconstants: {BUFFER_NUM: 2}"),
             .kernel = "constexpr int BUFFER_NUM = 1;" + tileLoop("BUFFER_NUM")});
  EXPECT_EQ(done.finding("constant-value").causedBy, done.finding("pipeline-mode").fingerprint);
}

TEST(PipelineMode, PingPongByHandIsDoubleBuffering) {
  const auto loop = [](std::string_view tile) {
    return entryWith(
        fmt::format("for (int i = 0; i < n; ++i) {{ auto tile = {}; DataCopy(tile, in[i * 128], "
                    "128); Relu(tile, tile, 128); }}",
                    tile));
  };
  for (const char* tile : {"i % 2 == 0 ? h0 : h1", "h0[(i & 1) * 128]"}) {
    EXPECT_THAT(auditPipeline("double-buffer", loop(tile)).claims("pipeline-mode"),
                ElementsAre("matched double-buffer"))
        << tile;
  }
  EXPECT_THAT(auditPipeline("double-buffer", loop("h0")).alarms("pipeline-mode"),
              ElementsAre("contradicted double-buffer"));
}

TEST(PipelineMode, ABarrierOverAllPipesInEachPassSerialises) {
  const Audit done = auditPipeline("async", tileLoop("2", "PipeBarrier<PIPE_ALL>();"));
  EXPECT_THAT(done.alarms("pipeline-mode"), ElementsAre("contradicted async"));
  EXPECT_THAT(done.finding("pipeline-mode").codeLine, HasSubstr("PIPE_ALL"));
  EXPECT_THAT(auditPipeline("double-buffer", tileLoop("2", "PipeBarrier<PIPE_ALL>();"))
                  .alarms("pipeline-mode"),
              ElementsAre("contradicted double-buffer"));
}

TEST(PipelineMode, ABarrierOnOnePipeOrInOnePassDoesNot) {
  for (const char* barrier : {"PipeBarrier<PIPE_V>();", "if (i == 0) PipeBarrier<PIPE_ALL>();"}) {
    EXPECT_THAT(auditPipeline("async", tileLoop("2", barrier)).claims("pipeline-mode"),
                ElementsAre("matched async"))
        << barrier;
  }
}

TEST(PipelineMode, CooperationNeedsASignalBetweenCores) {
  EXPECT_THAT(auditPipeline("cross-core", tileLoop("2")).alarms("pipeline-mode"),
              ElementsAre("missing cross-core"));
  EXPECT_THAT(auditPipeline("cross-core", tileLoop("2", "SyncAll();")).claims("pipeline-mode"),
              ElementsAre("matched cross-core"));
}

TEST(PipelineMode, ASecondBufferElsewhereDoesNotDoubleTheLoads) {
  const std::string second = "TQue<TPosition::A1, 1> other; pipe.InitBuffer(other, 2, 512);";
  const auto saying = [&](const char* design, const char* count) {
    return audit({.design = design, .kernel = tileLoop(count, second)}).claims("pipeline-mode");
  };
  EXPECT_THAT(saying("The kernel uses double buffering.\n", "1"),
              ElementsAre("contradicted double-buffer"));
  EXPECT_THAT(saying("UB is double buffered.\n", "1"), ElementsAre("contradicted double-buffer"));
  EXPECT_THAT(saying("L1 is double buffered.\n", "1"), ElementsAre("matched double-buffer"));
}

TEST(PipelineMode, AConstantMayCountTheStagesOfOneMatrix) {
  const auto withStages = [](const char* stages) {
    return audit({.design = "In L1, matrix B is double buffered.\n",
                  .kernel = fmt::format("constexpr int l1AStages = 2, l1BStages = {};", stages) +
                            tileLoop("l1AStages", "Duplicate(h1, half(l1BStages), 16);")})
        .claims("pipeline-mode");
  };
  EXPECT_THAT(withStages("2"), ElementsAre("matched double-buffer"));
  EXPECT_THAT(withStages("1"), ElementsAre("contradicted double-buffer"));
}

TEST(PipelineMode, AModeThatIsOnlyOfferedNeedNotBeChosen) {
  const auto saying = [](const char* design) {
    return audit({.design = design, .kernel = tileLoop("1")}).alarms("pipeline-mode");
  };
  EXPECT_THAT(saying("把块数设为 2 即可开启双缓冲。\n"), IsEmpty());
  EXPECT_THAT(saying("输入队列开启双缓冲。\n"), ElementsAre("contradicted double-buffer"));
}

TEST(PipelineMode, CoresMayCooperateThroughGm) {
  const auto doing = [](const std::string& wait) {
    return audit({.design = "The kernel uses cross-core synchronization.\n",
                  .kernel = entryWith(wait + "DataCopy(out, h0, 256);")})
        .claims("pipeline-mode");
  };
  EXPECT_THAT(doing(""), ElementsAre("missing cross-core"));
  EXPECT_THAT(doing("GlobalTensor<int32_t> turns; LocalTensor<int32_t> spare;"
                    "WaitPreBlock(turns, spare);"),
              ElementsAre("matched cross-core"));
  EXPECT_THAT(doing("while (ReadGmByPassDCache((__gm__ int32_t*)workspace) == 0) {}"),
              ElementsAre("unverifiable cross-core"));
}

}  // namespace
}  // namespace ascdrift::diff::test
