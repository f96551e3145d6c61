#include "diff/audit.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kQueueRule = "queue-protocol";
constexpr const char* kHostOfTwoDtypes =
    R"(class Demo : public OpDef { public: explicit Demo(const char* name) : OpDef(name) {
  this->Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
  this->Output("y").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
  this->AICore().AddConfig("ascend910b");
} };
OP_ADD(Demo);)";

/// Queues `in` and `out` of two buffers, the helpers `Fill` and `Drain`, and scalars `n`, `m`.
Audit auditQueues(const std::string& body, const std::string& design = "",
                  const std::string& extra = "") {
  return audit({.design = design, .kernel = R"(
struct Demo {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> in;
  TQue<TPosition::VECOUT, 2> out;
  __aicore__ void Fill() { LocalTensor<float> t = in.AllocTensor<float>(); in.EnQue(t); }
  __aicore__ void Drain() { LocalTensor<float> t = in.DeQue<float>(); in.FreeTensor(t); }
  )" + extra + R"(
  __aicore__ void Run(int n, int m) {
    pipe.InitBuffer(in, 2, 256);
    pipe.InitBuffer(out, 2, 256);
    )" + body + R"(
  }
};
extern "C" __global__ __aicore__ void demo(GM_ADDR x, int n, int m) { Demo d; d.Run(n, m); }
)"});
}

std::vector<std::string> queueFaults(const std::string& body) {
  std::vector<std::string> faults;
  for (const result::Finding& finding : auditQueues(body).result.findings) {
    if (finding.rule == kQueueRule) {
      faults.push_back(finding.subject + " " + finding.actual);
    }
  }
  return faults;
}

TEST(QueueProtocol, TheCycleMaySpanHelpers) {
  EXPECT_THAT(queueFaults("for (int i = 0; i < n; ++i) { Fill(); Drain(); }"), IsEmpty());
}

TEST(QueueProtocol, ATensorMayBeHeldAcrossALoop) {
  EXPECT_THAT(queueFaults(R"(Fill(); auto held = in.DeQue<float>();
      for (int i = 0; i < n; ++i) { auto y = out.AllocTensor<float>(); Abs(y, held, 8); out.FreeTensor(y); }
      in.FreeTensor(held);)"),
              IsEmpty());
}

TEST(QueueProtocol, PrefetchingTheNextTileIsRight) {
  EXPECT_THAT(
      queueFaults("Fill(); for (int i = 0; i < n; ++i) { if (i + 1 < n) Fill(); Drain(); }"),
      IsEmpty());
}

TEST(QueueProtocol, ConditionsThatTheHostMayKeepInStepAreTrusted) {
  EXPECT_THAT(queueFaults("if (n > 2) Fill(); if (n >= 3) Drain();"), IsEmpty());
  EXPECT_THAT(queueFaults("if (n > 2) Fill(); if (m > 2) Drain();"), IsEmpty());
  EXPECT_THAT(queueFaults("Fill(); if (n == 1) { Drain(); } else if (n == 2) { Drain(); }"),
              IsEmpty());
}

TEST(QueueProtocol, AKeyMayGiveFewerBuffersToInputsThatNeedFewer) {
  const auto alarmsWith = [](const std::string& second) {
    return audit({.kernel = R"(
template <int count> __aicore__ void Run() {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> in;
  pipe.InitBuffer(in, count, 256);
  auto first = in.AllocTensor<float>();
  auto second = in.AllocTensor<float>();
  in.FreeTensor(first);
  in.FreeTensor(second);
}
extern "C" __global__ __aicore__ void demo(GM_ADDR x) {
  if (TILING_KEY_IS(1)) { Run<1>(); } else if (TILING_KEY_IS(2)) { Run<)" +
                            second + ">(); }\n}"})
        .alarms(kQueueRule);
  };
  EXPECT_THAT(alarmsWith("2"), IsEmpty());
  EXPECT_THAT(alarmsWith("1"), ElementsAre("hazard in"));
}

TEST(QueueProtocol, ADtypeForWhichAKeyComputesNothingIsNeverSent) {
  const auto alarmsWith = [](const std::string& otherwise) {
    return audit({.kernel = R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y, GM_ADDR work, GM_ADDR tiling) {
  TPipe pipe;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(out, 1, 256);
  LocalTensor<DTYPE_X> spare(TPosition::VECCALC, 0, 8);
  if (TILING_KEY_IS(1)) {
    if constexpr (sizeof(DTYPE_X) == 4) {
      auto t = out.AllocTensor<DTYPE_X>(); Abs(t, t, 8); out.EnQue(t);
    } else { )" + otherwise +
                            R"( }
    auto t = out.DeQue<DTYPE_X>();
    out.FreeTensor(t);
  }
})",
                  .host = kHostOfTwoDtypes})
        .alarms(kQueueRule);
  };
  EXPECT_THAT(alarmsWith(""), IsEmpty());
  EXPECT_THAT(alarmsWith("Abs(spare, spare, 8);"), ElementsAre("hazard out"));
}

TEST(QueueProtocol, AStageThatIsEmptyForOneDtypeIsANote) {
  const auto auditWith = [](const std::string& otherwise) {
    return audit({.kernel = R"(
struct Demo {
  TQue<TPosition::VECIN, 1> in;
  __aicore__ void Load() {
    if constexpr (sizeof(DTYPE_X) == 4) { in.EnQue(in.AllocTensor<DTYPE_X>()); }
    else { )" + otherwise + R"( }
  }
  __aicore__ void Use() { auto t = in.DeQue<DTYPE_X>(); Abs(t, t, 8); in.FreeTensor(t); }
};
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y, GM_ADDR work, GM_ADDR tiling) {
  TPipe pipe;
  Demo d;
  pipe.InitBuffer(d.in, 1, 256);
  d.Load();
  d.Use();
})",
                  .host = kHostOfTwoDtypes});
  };
  EXPECT_THAT(auditWith("").alarms(kQueueRule), IsEmpty());
  EXPECT_THAT(auditWith("").notes(kQueueRule), ElementsAre("hazard in"));
  EXPECT_THAT(auditWith("in.AllocTensor<DTYPE_X>();").alarms(kQueueRule), ElementsAre("hazard in"));
}

TEST(QueueProtocol, TheTensorForATurnThatNeverComesIsANote) {
  const auto alarmsWith = [](const std::string& release) {
    return auditQueues("auto t = out.AllocTensor<float>(); for (int i = 0; i < n; ++i) {" +
                       release + "t = out.AllocTensor<float>(); }")
        .alarms(kQueueRule);
  };
  EXPECT_THAT(alarmsWith("out.FreeTensor(t);"), IsEmpty());
  EXPECT_THAT(alarmsWith(""), ElementsAre("hazard out"));
}

TEST(QueueProtocol, FindsATensorFreedToAnotherQueue) {
  EXPECT_THAT(queueFaults("Fill(); auto t = in.DeQue<float>(); out.FreeTensor(t);"),
              ElementsAre("in out"));
}

TEST(QueueProtocol, FindsATensorThatIsNeverFreed) {
  EXPECT_THAT(queueFaults("for (int i = 0; i < n; ++i) { Fill(); auto t = in.DeQue<float>(); }"),
              ElementsAre("in never-freed"));
}

TEST(QueueProtocol, ATensorThatIsKeptForTheWholeKernelIsANote) {
  const Audit kept = auditQueues("auto t = out.AllocTensor<float>(); Abs(t, t, 8);");
  EXPECT_THAT(kept.alarms(kQueueRule), IsEmpty());
  EXPECT_THAT(kept.notes(kQueueRule), ElementsAre("hazard out"));
}

TEST(QueueProtocol, FindsASecondFreeAndASecondEnqueue) {
  EXPECT_THAT(queueFaults("auto t = in.AllocTensor<float>(); in.FreeTensor(t); in.FreeTensor(t);"),
              ElementsAre("in freed-unheld"));
  EXPECT_THAT(queueFaults("auto t = in.AllocTensor<float>(); in.EnQue(t); in.EnQue(t); Drain();"),
              ElementsAre("in enqueued-unheld"));
}

TEST(QueueProtocol, FindsAMissingEnqueueAndAMissingDequeue) {
  EXPECT_THAT(queueFaults("auto t = in.AllocTensor<float>(); Drain();"),
              ElementsAre("in never-enqueued"));
  EXPECT_THAT(queueFaults("auto t = in.AllocTensor<float>(); in.EnQue(t); in.FreeTensor(t);"),
              ElementsAre("in freed-in-queue"));
}

TEST(QueueProtocol, FindsMoreTensorsThanBuffers) {
  EXPECT_THAT(queueFaults("Fill(); Fill(); Fill(); Drain(); Drain(); Drain();"),
              ElementsAre("in exhausted"));
}

TEST(QueueProtocol, NamesThePathThatSkipsTheRelease) {
  const Audit skipped =
      auditQueues("for (int i = 0; i < n; ++i) { Fill(); if (m == 0) continue; Drain(); }");
  ASSERT_THAT(skipped.alarms(kQueueRule), ElementsAre("hazard in"));
  EXPECT_THAT(skipped.finding(kQueueRule).message.en, HasSubstr("where `m == 0`"));
}

TEST(QueueProtocol, LooksIntoFunctionsThatNothingCalls) {
  const std::string unused =
      "__aicore__ void Unused() { auto t = in.DeQue<float>(); out.FreeTensor(t); }";
  EXPECT_THAT(auditQueues("Fill(); Drain();", "", unused).alarms(kQueueRule),
              ElementsAre("hazard in"));
  EXPECT_THAT(auditQueues("").alarms(kQueueRule), IsEmpty());
}

TEST(QueueProtocol, ChecksTheCallsThatADesignNames) {
  const std::string design =
      "# Design\n\nThe kernel calls `out.AllocTensor`, and then `out.EnQue`.\n";
  EXPECT_THAT(
      auditQueues("auto t = out.AllocTensor<float>(); Abs(t, t, 8); out.FreeTensor(t);", design)
          .alarms(kQueueRule),
      ElementsAre("missing out"));
}

}  // namespace
}  // namespace ascdrift::diff::test
