#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

TEST(Prose, KernelTypeWithItsRatio) {
  EXPECT_THAT(claimsOf("The entry is `__mix__(1, 2)`.", "kernel-type"), ElementsAre("mix (1:2)"));
  EXPECT_THAT(claimsOf("任务类型为KERNEL_TYPE_MIX_AIV_1_0。", "kernel-type"),
              ElementsAre("mix (0:1)"));
  EXPECT_THAT(claimsOf("这是纯Vector实现。", "kernel-type"), ElementsAre("vector"));
  EXPECT_THAT(claimsOf("- Kernel type: Cube + Vector", "kernel-type"), ElementsAre("mix"));
}

TEST(Prose, OnlyAnAttributeIsASpelling) {
  const auto spelling = [](std::string_view text) {
    return std::get<graph::KernelType>(findClaim(specOf(text), "kernel-type", "vector").detail)
        .spelling;
  };
  EXPECT_EQ(spelling("It is marked `__vector__`."), "__vector__");
  EXPECT_EQ(spelling("It is a vector kernel."), "");
}

TEST(Prose, AMathematicalVectorIsNoUnit) {
  EXPECT_THAT(claimsOf("把输入视为一维向量。", "hardware-unit"), IsEmpty());
  EXPECT_THAT(claimsOf("The product runs on the Cube unit.", "hardware-unit"), ElementsAre("cube"));
  EXPECT_THAT(claimsOf("乘法使用 Matmul 高阶 API。", "hardware-unit"), ElementsAre("cube"));
  EXPECT_THAT(claimsOf("A Matmul of two matrices follows.", "hardware-unit"), IsEmpty());
}

TEST(Prose, BufferingBelongsToTheBufferThatIsNamed) {
  EXPECT_THAT(claimsOf("- `inQueue`：输入，双缓冲", "pipeline-mode"),
              ElementsAre("double-buffer of inQueue"));
  EXPECT_THAT(claimsOf("Copies use ping-pong.", "pipeline-mode"), ElementsAre("double-buffer"));
}

TEST(Prose, AnAsynchronousLaunchIsNoPipeline) {
  EXPECT_THAT(claimsOf("接口为异步执行。", "pipeline-mode"), IsEmpty());
  EXPECT_THAT(claimsOf("调用异步的Iterate。", "pipeline-mode"), ElementsAre("async"));
}

TEST(Prose, WhereATensorLives) {
  EXPECT_THAT(claimsOf("`weight` stays in L1.", "storage-tier"), ElementsAre("L1 of weight"));
  EXPECT_THAT(claimsOf("L1 is larger than L0A.", "storage-tier"), ElementsAre("L1 ?", "L0A ?"));
  EXPECT_THAT(claimsOf("It computes the L1 norm.", "storage-tier"), IsEmpty());
}

TEST(Prose, TotalsAndLimits) {
  const graph::SpecGraph spec = specOf("UB 总计约 96KB，低于 192KB 上限。");
  EXPECT_THAT(claimsOf(spec, "memory-budget"),
              ElementsAre("UB of total = 98304", "UB of limit = 196608"));
  EXPECT_TRUE(findClaim(spec, "memory-budget", "UB").alternative);
  EXPECT_THAT(claimsOf("No workspace is needed.", "memory-budget"), ElementsAre("GM of total = 0"));
}

TEST(Prose, DtypesInAnyCaseAndBesideChinese) {
  const graph::SpecGraph spec = specOf("支持FP16、Bf16和float。");
  EXPECT_THAT(claimsOf(spec, "dtype-branch"), ElementsAre("float16", "bfloat16", "float32"));
  EXPECT_TRUE(findClaim(spec, "dtype-branch", "float16").closed);
}

TEST(Prose, AnOpenListIsNotClosed) {
  EXPECT_FALSE(findClaim(specOf("支持float16、float32等类型。"), "dtype-branch", "float16").closed);
}

TEST(Prose, HalfAndDoubleAreEnglishToo) {
  EXPECT_THAT(claimsOf("Each core handles half of the rows, or double that.", "dtype-branch"),
              IsEmpty());
  EXPECT_THAT(claimsOf("It supports the data type half.", "dtype-branch"), ElementsAre("float16"));
}

TEST(Prose, WhatAnApiSupportsIsNotWhatTheOperatorDoes) {
  EXPECT_THAT(claimsOf("`Exp` supports float16 and float32.", "dtype-branch"), IsEmpty());
}

TEST(Prose, ParametersInBullets) {
  const graph::SpecGraph spec =
      specOf("- x: input, data type float, layout ND\n- y: output, data type half\n");
  EXPECT_THAT(claimsOf(spec, "registration"), ElementsAre("x (input)", "y (output)"));
  EXPECT_THAT(claimsOf(spec, "dtype-branch"), ElementsAre("float32 of x", "float16 of y"));
  EXPECT_THAT(claimsOf(spec, "data-layout"), ElementsAre("ND of x"));
}

TEST(Prose, WideningIsPrecisionAndNarrowingIsNot) {
  const graph::SpecGraph spec = specOf("fp16/bf16 先转为 fp32 计算，再转回 fp16。");
  EXPECT_THAT(
      claimsOf(spec, "compute-precision"),
      UnorderedElementsAre("float32 (float16 -> float32)", "float32 (bfloat16 -> float32)"));
  EXPECT_THAT(claimsOf(spec, "dtype-branch"), IsEmpty());
  EXPECT_THAT(claimsOf("Sums accumulate in fp32.", "compute-precision"),
              ElementsAre("float32 of accumulator"));
}

TEST(Prose, RoundModeWithItsPair) {
  EXPECT_THAT(claimsOf("FP32 转 BF16 使用 `CAST_RINT`。", "round-mode"),
              ElementsAre("CAST_RINT (float32 -> bfloat16)"));
}

TEST(Prose, ChipsAndTheirLookAlikes) {
  EXPECT_THAT(claimsOf("目标芯片：Ascend 910B3", "chip-support"), ElementsAre("ascend910b"));
  EXPECT_THAT(claimsOf("- Atlas 200I/500 A2 推理产品：不支持", "chip-support"),
              ElementsAre("not ascend310b"));
  EXPECT_THAT(claimsOf("The left tile goes to A2.", "chip-support"), IsEmpty());
}

TEST(Prose, Constants) {
  EXPECT_THAT(claimsOf("取 TILE_LEN=2048，BLOCK_ALIGN(512)，`DEPTH` 默认为 4。", "constant-value"),
              ElementsAre("TILE_LEN = 2048", "BLOCK_ALIGN = 512", "DEPTH = 4"));
  EXPECT_THAT(claimsOf("Here M = N = 64.", "constant-value"), ElementsAre("M = 64", "N = 64"));
  EXPECT_THAT(claimsOf("[m, n] 固定为 [32, 48]。", "constant-value"),
              ElementsAre("m = 32", "n = 48"));
}

TEST(Prose, AChoiceOfValuesIsNoConstant) {
  EXPECT_THAT(claimsOf("`LANES=1/2/4`", "constant-value"), IsEmpty());
  EXPECT_THAT(claimsOf("WIDTH = 128 or 256", "constant-value"), IsEmpty());
  EXPECT_THAT(claimsOf("`CORES=1|2` (default 2)", "constant-value"), ElementsAre("CORES = 2"));
}

TEST(Prose, ADerivationGivesAFormulaAndAValue) {
  const graph::SpecGraph spec = specOf("`HALF_TILE = TILE / 2 = 16`");
  EXPECT_THAT(claimsOf(spec, "tiling-formula"), ElementsAre("HALF_TILE = TILE / 2"));
  EXPECT_THAT(claimsOf(spec, "constant-value"), ElementsAre("HALF_TILE = 16"));
}

TEST(Prose, TheOperatorsMathematicsIsNotTiling) {
  EXPECT_THAT(firmClaims(specOf("## Formula\n\n`out_value = x * scale + bias`\n")),
              ElementsAre("pseudocode out_value = x * scale + bias"));
  EXPECT_THAT(claimsOf("`gateValue = exp(g)`", "tiling-formula"),
              ElementsAre("gateValue = exp(g) ?"));
}

TEST(Prose, AFixedKeyIsTheOnlyKey) {
  EXPECT_TRUE(findClaim(specOf("tilingkey固定为0。"), "tiling-key", "0").closed);
  EXPECT_FALSE(findClaim(specOf("The tiling key is 3."), "tiling-key", "3").closed);
  EXPECT_THAT(claimsOf("共有 4 个 TilingKey。", "tiling-key"), ElementsAre("keys of trait = 4"));
}

TEST(Prose, ScenariosAndThresholds) {
  EXPECT_THAT(claimsOf("支持空tensor。", "scenario-branch"), ElementsAre("empty"));
  EXPECT_THAT(claimsOf("totalNum > 1024 时启用双缓冲。", "scenario-branch"),
              ElementsAre("totalNum = totalNum > 1024"));
}

TEST(Prose, ApisGoUnderTheRuleOfTheirEffect) {
  const graph::SpecGraph spec =
      specOf("It calls `Muls`, then `PipeBarrier<PIPE_V>`, then `outQueue.EnQue`.");
  EXPECT_THAT(claimsOf(spec, "api-mapping"), ElementsAre("Muls"));
  EXPECT_THAT(claimsOf(spec, "sync-pairing"), ElementsAre("PipeBarrier of PIPE_V"));
  EXPECT_THAT(claimsOf(spec, "queue-protocol"), ElementsAre("outQueue of EnQue"));
}

TEST(Prose, AnEnglishVerbIsNoApi) {
  EXPECT_THAT(claimsOf("Add the bias. Select the largest. Load the tile.", "api-mapping"),
              IsEmpty());
}

TEST(Prose, BroadcastingIsAScenarioUnlessItIsCalled) {
  EXPECT_THAT(claimsOf("进行逐元素或Broadcast计算。", "api-mapping"), IsEmpty());
  EXPECT_THAT(claimsOf("调用 `Broadcast`。", "api-mapping"), ElementsAre("Broadcast"));
}

TEST(Prose, EitherApiWillDo) {
  const graph::SpecGraph spec = specOf("Tiles are moved with `DataCopy` or `DataCopyPad`.");
  const graph::Claim& first = findClaim(spec, "api-mapping", "DataCopy");
  EXPECT_TRUE(first.alternative);
  EXPECT_EQ(first.group, findClaim(spec, "api-mapping", "DataCopyPad").group);
}

TEST(Prose, FieldsInAList) {
  const graph::SpecGraph spec =
      specOf("TilingData 字段：`totalLen, coreLen(每核), lastLen, dimList[8]`");
  EXPECT_THAT(claimsOf(spec, "tiling-field"),
              ElementsAre("totalLen", "coreLen", "lastLen", "dimList"));
  EXPECT_TRUE(findClaim(spec, "tiling-field", "lastLen").closed);
}

TEST(Prose, BuffersWithTheirSizes) {
  EXPECT_THAT(claimsOf("- `sumBuf`: `rows * 8` floats", "buffer-plan"),
              ElementsAre("sumBuf (bytes rows * 32)"));
}

TEST(Prose, NamesOfTheCodeAndOfOtherThings) {
  EXPECT_THAT(
      claimsOf("`BuildTable()` runs once, as `torch.cumSum` does in PyTorch.", "stale-reference"),
      ElementsAre("BuildTable"));
}

TEST(Prose, NotationAndPatternsAreNoNames) {
  EXPECT_THAT(firmClaims(specOf(
                  "`A × B → OutTile` is timed as `Task Duration`, with `SLOT_*` and `blockIdx`.")),
              IsEmpty());
}

TEST(Prose, WhatTheApiLayerCallsIsNotTheKernels) {
  EXPECT_THAT(claimsOf("整型在 op_api 层调用 `Cast`。", "api-mapping"), ElementsAre("Cast ?"));
}

TEST(Prose, CombinationsOfATemplateKey) {
  EXPECT_THAT(claimsOf("## TilingKey\n\n- 第一种：float16，`WIDE_MODE=1`\n", "tiling-key"),
              ElementsAre("WIDE_MODE = WIDE_MODE == 1 [float16]"));
}

TEST(Prose, FilesThatAreBuiltOrInstalledAreNoClaim) {
  EXPECT_THAT(claimsOf("See `op_kernel/a_sum.h`, `build/pkg.run`, `/usr/local/x/set.sh` and "
                       "[it](docs/it.md#top).",
                       "stale-reference"),
              ElementsAre("op_kernel/a_sum.h", "it.md (./docs/it.md)"));
}

TEST(Prose, Targets) {
  EXPECT_THAT(claimsOf("## Tests\n\nTarget time: 1.5 ms, rtol=1e-3.", "evidence"),
              ElementsAre("time = 1500", "rtol = 0.001"));
}

TEST(Prose, ANumberedListIsAnOutline) {
  EXPECT_THAT(claimsOf("1. 执行 `Sub`。\n2. 写日志。\n3. 执行 `Abs`。\n", "pseudocode"),
              ElementsAre("Sub (Sub; Abs)"));
  EXPECT_THAT(claimsOf("- 执行 `Sub`。\n- 执行 `Abs`。\n", "pseudocode"), IsEmpty());
}

TEST(Prose, AnItemThatDeclaresAParameterGivesAllItsDtypes) {
  EXPECT_TRUE(
      findClaim(specOf("- 输入 counts：int32 类型的一维张量"), "dtype-branch", "int32").closed);
  EXPECT_FALSE(
      findClaim(specOf("- 输入 counts：一维张量\n- counts 支持 int32"), "dtype-branch", "int32")
          .closed);
}

}  // namespace
}  // namespace ascdrift::design::test
