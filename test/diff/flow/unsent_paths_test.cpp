#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

std::vector<std::string> queueAlarmsWithMode(const std::string& host, const std::string& turn) {
  return run({.fields = "uint32_t total; uint32_t mode;",
              .host = "tiling->total = total; " + host,
              .kernel = "pipe.InitBuffer(outQueue, 1, 256);\n"
                        "for (uint32_t at = 0; at < data.total; at += 64) {" +
                        turn + "}"})
      .alarms("queue-protocol");
}

TEST(UnsentPaths, AnArmThatTheHostNeverChoosesIsNotBlamed) {
  const std::string turn = R"(
    if (data.mode == 1) { outQueue.EnQue(outQueue.AllocTensor<float>()); }
    LocalTensor<float> values = outQueue.DeQue<float>();
    outQueue.FreeTensor(values);)";
  EXPECT_THAT(queueAlarmsWithMode("tiling->mode = 1;", turn), IsEmpty());
  EXPECT_THAT(queueAlarmsWithMode("tiling->mode = total > 64;", turn),
              ElementsAre("hazard outQueue"));
  EXPECT_THAT(queueAlarmsWithMode("tiling->mode = 2;", turn), ElementsAre("hazard outQueue"));
}

TEST(UnsentPaths, AFaultWithinSuchAnArmIsDropped) {
  const std::string turn = R"(
    if (data.mode == 1) { outQueue.AllocTensor<float>(); outQueue.AllocTensor<float>(); }
    else { StoreTile(outQueue, yGm[at], 64); })";
  EXPECT_THAT(queueAlarmsWithMode("tiling->mode = 0;", turn), IsEmpty());
  EXPECT_THAT(queueAlarmsWithMode("tiling->mode = 1;", turn), ElementsAre("hazard outQueue"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
