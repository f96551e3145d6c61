#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using testing::ElementsAre;

constexpr const char* kPipelinedKernel = R"(
  constexpr int kBuffers = 2;
  template <class T> class Kernel {
   public:
    __aicore__ void Init(GM_ADDR x, GM_ADDR y, int length) {
      tile_ = length;
      xGm_.SetGlobalBuffer((__gm__ T*)x + GetBlockIdx() * length, length);
      yGm_.SetGlobalBuffer((__gm__ T*)y);
      pipe_.InitBuffer(in_, kBuffers, length * sizeof(T));
      pipe_.InitBuffer(out_, 1, 64);
      pipe_.InitBuffer(wide_, 128);
    }
    __aicore__ void Process() {
      for (int i = 0; i < 8; ++i) { CopyIn(i); Compute(); }
    }
   private:
    __aicore__ void CopyIn(int i) {
      LocalTensor<T> xLocal = in_.template AllocTensor<T>();
      DataCopyPad(xLocal, xGm_[i * tile_], {1, tile_ * 2, 0, 0, 0}, {});
      in_.EnQue(xLocal);
    }
    __aicore__ void Compute() {
      auto xLocal = in_.template DeQue<T>();
      Cast(wide_.template Get<float>(), xLocal, RoundMode::CAST_NONE, tile_);
      in_.FreeTensor(xLocal);
    }
    TPipe pipe_;
    TQue<QuePosition::VECIN, 1> in_;
    TQue<QuePosition::VECOUT, 1> out_, unused_;
    TBuf<> wide_;
    GlobalTensor<T> xGm_, yGm_;
    int tile_;
  };)";

graph::Entry pipelinedEntry() {
  return entryOf(readBody("Kernel<half> k; k.Init(x, y, n); k.Process();", kPipelinedKernel));
}

TEST(KernelQueues, HelpersAndLoopsAreKeptInOrder) {
  EXPECT_EQ(outline(pipelinedEntry()),
            "Init{InitBuffer InitBuffer InitBuffer} "
            "Process{loop{CopyIn{AllocTensor DataCopyPad EnQue} Compute{DeQue Cast FreeTensor}}}");
}

TEST(KernelQueues, ABufferHasItsCountApartFromItsDepth) {
  const graph::Entry entry = pipelinedEntry();
  const graph::Buffer queue = bufferNamed(entry, "in_");
  EXPECT_EQ(queue.position, "VECIN");
  EXPECT_EQ(queue.tier, catalog::Tier::UB);
  EXPECT_EQ(queue.depth, expr::integer(1));
  EXPECT_EQ(queue.count, expr::integer(2));
  EXPECT_EQ(expr::toString(queue.bytes), "n * 2");
  EXPECT_EQ(bufferNamed(entry, "wide_").kind, graph::BufferKind::Scratch);
  EXPECT_EQ(entry.buffers.size(), 5U);
}

TEST(KernelQueues, OperandsAreResolvedAndFolded) {
  const graph::Entry entry = pipelinedEntry();
  EXPECT_THAT(flowsOf(entry, "DataCopyPad"), ElementsAre("in_<-x"));
  EXPECT_THAT(flowsOf(entry, "Cast"), ElementsAre("wide_<-in_"));
  const graph::Operation copy = operationsNamed(entry, "DataCopyPad").at(0);
  EXPECT_TRUE(copy.operands[1].value.mentions(expr::SymbolKind::Core));
  EXPECT_EQ(expr::toString(copy.operands[2].members.at("blockLen")), "n * 2");
  const graph::Operation cast = operationsNamed(entry, "Cast").at(0);
  EXPECT_EQ(cast.roundMode, "CAST_NONE");
  EXPECT_EQ(cast.operands[0].dtype, "float32");
  EXPECT_EQ(cast.operands[1].dtype, "float16");
}

TEST(KernelQueues, ARunTimeChoiceOfQueueNamesBoth) {
  const graph::Entry entry = entryOf(readBody(R"(
    TPipe pipe;
    TBuf<TPosition::A1> halves[2];
    for (int i = 0; i < 2; ++i) { pipe.InitBuffer(halves[i], 64); }
    LocalTensor<half> t = halves[n & 1].Get<half>();
    Duplicate(t, 0, 8);
    Duplicate(halves[1].Get<half>(), 0, 8);)"));
  EXPECT_THAT(flowsOf(entry, "Duplicate"), ElementsAre("halves[0]|halves[1]<-", "halves[1]<-"));
  EXPECT_EQ(bufferNamed(entry, "halves[0]").tier, catalog::Tier::L1);
}

TEST(KernelQueues, BuffersKeepTheirConditionAndTheirPhase) {
  const graph::Entry entry = entryOf(readBody(R"(
    TPipe pipe;
    TBuf<> first, second;
    if (n == 3) { pipe.InitBuffer(first, 64); }
    pipe.Reset();
    pipe.InitBuffer(second, 64);)"));
  EXPECT_EQ(expr::toString(bufferNamed(entry, "first").condition), "n == 3");
  EXPECT_TRUE(bufferNamed(entry, "second").condition.isTrue());
  EXPECT_EQ(bufferNamed(entry, "second").phase, 1U);
}

TEST(KernelQueues, FetchedIdsOfOneEventAreOneAndAllocatedOnesAreNot) {
  const graph::Entry entry = entryOf(readBody(R"(
    SetFlag<HardEvent::MTE2_V>(static_cast<event_t>(GetTPipePtr()->FetchEventID(HardEvent::MTE2_V)));
    SetFlag<HardEvent::MTE2_V>(GetTPipePtr()->FetchEventID(HardEvent::MTE2_V));
    SetFlag<HardEvent::MTE2_V>(GetTPipePtr()->AllocEventID<HardEvent::MTE2_V>());
    SetFlag<HardEvent::MTE2_V>(EVENT_ID3);)"));
  const std::vector<graph::Operation> sets = operationsNamed(entry, "SetFlag");
  ASSERT_EQ(sets.size(), 4U);
  EXPECT_EQ(sets[0].templateArguments.at(0), expr::word("MTE2_V"));
  EXPECT_EQ(sets[0].operands[0].value, sets[1].operands[0].value);
  EXPECT_NE(sets[0].operands[0].value, sets[2].operands[0].value);
  EXPECT_EQ(sets[3].operands[0].value, expr::integer(3));
}

TEST(KernelQueues, ExitsStayWhereTheyAre) {
  EXPECT_EQ(outline(entryOf(readBody(R"(
    if ASCEND_IS_AIC { return; }
    for (int i = 0; i < n; ++i) {
      if (i == 3) { continue; }
      if (i == 5) { break; }
      PipeBarrier<PIPE_ALL>();
    })"))),
            "if{return|} loop{if{continue|} if{break|} PipeBarrier}");
}

TEST(KernelQueues, AMissingBodyIsUnreadAndAnUnknownApiIsAnOperation) {
  const graph::KernelGraph missing =
      readBody("Elsewhere(x);", "__aicore__ void Elsewhere(GM_ADDR x);");
  EXPECT_EQ(outline(entryOf(missing)), "unread");
  EXPECT_EQ(missing.analysis.status, graph::AnalysisStatus::Partial);

  const graph::Entry entry = entryOf(readBody("LocalTensor<half> t; AscendC::BrandNew(t, 8);"));
  EXPECT_EQ(operationsNamed(entry, "BrandNew").at(0).effect, catalog::Effect::Unknown);
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
