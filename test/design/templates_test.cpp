#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "design/claims.h"

/// The templates that teams already use, each filled in for the same imagined operator.
namespace ascdrift::design::test {
namespace {

std::vector<std::string> firmClaimsOfFixture(const std::string& name) {
  const graph::SpecGraph spec = specOf(fixture(name), name);
  EXPECT_THAT(remarksOf(spec.faults), IsEmpty());
  return firmClaims(spec);
}

TEST(Templates, DirectInvoke) {
  EXPECT_THAT(
      firmClaimsOfFixture("direct_invoke.md"),
      ElementsAre("kernel-type vector", "dtype-branch float16", "dtype-branch float32",
                  "chip-support ascend910b", "dtype-branch float16 of x",
                  "dtype-branch float16 of y", "pseudocode y = min(x * slope, top)",
                  "api-mapping Muls of 缩放", "data-layout ND", "api-mapping Mins of 截断",
                  "data-layout ND",
                  "data-flow x (GM -> DataCopyPad -> UB -> Muls -> UB -> DataCopyPad -> GM)",
                  "api-mapping DataCopyPad", "api-mapping DataCopyPad",
                  "buffer-plan inQueueX (VECIN, bytes tileLength * sizeof(T))",
                  "buffer-plan outQueueY (VECOUT, bytes tileLength * sizeof(T))",
                  "memory-budget UB of total = 65536", "scenario-branch unaligned",
                  "api-mapping DataCopyPad", "scenario-branch total = total < 1024"));
}

TEST(Templates, Registry) {
  EXPECT_THAT(
      firmClaimsOfFixture("registry.md"),
      ElementsAre("dtype-branch float16", "dtype-branch float32", "chip-support ascend910b",
                  "chip-support ascend910_93", "scenario-branch totalLength = totalLength <= 4096",
                  "scenario-branch totalLength = totalLength > 4096",
                  "stale-reference LeakyClipTilingData",
                  "tiling-field totalLength of LeakyClipTilingData (uint64_t)",
                  "tiling-field tileLength of LeakyClipTilingData (uint32_t)",
                  "api-mapping DataCopyPad of 搬入", "api-mapping Mins of 截断",
                  "api-mapping DataCopyPad", "data-flow x (GM -> DataCopyPad -> UB)",
                  "api-mapping DataCopyPad", "data-flow yLocal (UB -> DataCopyPad -> GM)",
                  "buffer-plan inQueueX (bytes tileLength * sizeof(T))"));
}

TEST(Templates, AgentSkills) {
  EXPECT_THAT(firmClaimsOfFixture("agent_skills.md"),
              ElementsAre("registration x (input)", "dtype-branch float16 of x",
                          "dtype-branch float32 of x", "data-layout ND of x",
                          "dtype-branch float16", "dtype-branch float32", "api-mapping DataCopyPad",
                          "pseudocode DataCopyPad (loop {DataCopyPad; Mins})", "api-mapping Mins",
                          "kernel-type vector",
                          "tiling-formula coreLength = (totalLength + CORE_NUM - 1) / CORE_NUM",
                          "compute-precision float32 (float16 -> float32) [float16]",
                          "buffer-plan inQueueX (count BUFFER_NUM, bytes tileLength * dtypeSize)",
                          "buffer-plan wideBuffer (count 1, bytes tileLength * 4) [float16]",
                          "memory-budget UB of total = 32768"));
}

TEST(Templates, Contest) {
  EXPECT_THAT(
      firmClaimsOfFixture("contest.md"),
      ElementsAre("dtype-branch float16", "dtype-branch float32", "fake-tiling blockDim",
                  "fake-tiling tileDataNum", "stale-reference tileDataNum",
                  "api-mapping GetCoreMemSize", "tiling-key 0 [float16]", "tiling-key 1 [float32]",
                  "compute-precision float32 (float16 -> float32)", "chip-support ascend910b",
                  "scenario-branch not broadcast"));
}

TEST(Templates, OperatorReadme) {
  EXPECT_THAT(
      firmClaimsOfFixture("readme.md"),
      ElementsAre(
          "chip-support ascend910_93", "chip-support ascend310p", "chip-support not ascend910",
          "pseudocode out_value = min(x * slope, topValue)", "registration x (input)",
          "dtype-branch float16 of x", "dtype-branch bfloat16 of x", "data-layout ND of x",
          "registration top (optional attribute default 6)",
          "dtype-branch not bfloat16 [ascend310p]",
          "stale-reference test_aclnn_leaky_clip.cpp (./examples/test_aclnn_leaky_clip.cpp)"));
}

TEST(Templates, TheBlankOnesShowWhatIsLeftToFillIn) {
  for (const char* path : {"specs/templates/design.en.md", "specs/templates/design.zh.md"}) {
    const graph::SpecGraph spec = specOf(resource(path));
    EXPECT_THAT(firmClaims(spec), ElementsAre("data-layout ND", "data-layout ND")) << path;
    EXPECT_THAT(remarksOf(spec.faults), Contains("14 placeholder")) << path;
  }
}

TEST(Templates, EachBoxOfTheBlankOnesIsAClaimOnceTicked) {
  for (const char* path : {"specs/templates/design.en.md", "specs/templates/design.zh.md"}) {
    EXPECT_THAT(firmClaims(specOf(replaceAll(resource(path), "- [ ]", "- [x]"))),
                IsSupersetOf({"kernel-type vector", "kernel-type cube", "kernel-type mix (1:2)",
                              "pipeline-mode double-buffer", "pipeline-mode single-buffer",
                              "scenario-branch tail", "scenario-branch empty",
                              "scenario-branch broadcast"}))
        << path;
  }
}

}  // namespace
}  // namespace ascdrift::design::test
