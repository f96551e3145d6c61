#include "diff/audit.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kQueueRule = "queue-protocol";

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
