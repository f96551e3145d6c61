#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

TEST(Tables, Parameters) {
  const std::string text = R"(| 参数名 | 输入/输出/属性 | 描述 | 数据类型 | 数据格式 |
|---|---|---|---|---|
| x | 输入 | 公式中的`inputValue` | FLOAT16、FLOAT | ND |
| axis | 可选属性 | 默认值为-1。 | INT64 | ND |
| workspace | 输入 | | UINT8 | |
)";
  const graph::SpecGraph spec = specOf(text);
  EXPECT_THAT(firmClaims(spec), ElementsAre("registration x (input)", "dtype-branch float16 of x",
                                            "dtype-branch float32 of x", "data-layout ND of x",
                                            "registration axis (optional attribute default -1)"));
  EXPECT_EQ(bytesAt(text, findClaim(spec, "dtype-branch", "float32").valueRange), "FLOAT16、FLOAT");
  EXPECT_EQ(bytesAt(text, findClaim(spec, "registration", "axis").valueRange), "-1");
}

TEST(Tables, RowsThatAreUpdatedInPlaceOrLookLikeAHeader) {
  const graph::SpecGraph spec = specOf(
      "| 参数名 | 输入/输出 | 描述 | 数据类型 |\n|-|-|-|-|\n| value | 输入 | 输入张量 | - |\n| sum "
      "| 输入 / 输出 | 和 | 同value |\n");
  EXPECT_THAT(claimsOf(spec, "registration"), ElementsAre("value (input)", "sum"));
}

TEST(Tables, ChipsTickedCrossedAndBlank) {
  const std::string text = R"(| 产品 | 是否支持 |
|---|---|
| <term>Atlas A2 训练系列产品</term> | √ |
| <term>Atlas 200I/500 A2 推理产品</term> | × |
| Ascend 950PR | |
)";
  const graph::SpecGraph spec = specOf(text);
  EXPECT_THAT(claimsOf(spec, "chip-support"), ElementsAre("ascend910b", "not ascend310b"));
  EXPECT_EQ(bytesAt(text, findClaim(spec, "chip-support", "ascend310b").valueRange), "×");
}

TEST(Tables, AChipTickedForOneOfItsProductsIsSupported) {
  EXPECT_THAT(claimsOf("| Product | Supported |\n|-|-|\n| Atlas A2 | √ |\n| Atlas 800I A2 | × |\n",
                       "chip-support"),
              ElementsAre("ascend910b"));
}

TEST(Tables, BuffersAndTheirTotal) {
  const graph::SpecGraph spec = specOf(R"(| Buffer | Type | Slots | Size |
|---|---|---|---|
| inQueue | TQue<VECIN, 1> | 2 | tile * 4 B |
| left | A2 | 1 | 8 KB |
| **Total** | | | 24 KB |
)");
  EXPECT_THAT(claimsOf(spec, "buffer-plan"),
              ElementsAre("inQueue (VECIN, count 2, depth 1, bytes tile * 4)",
                          "left (A2, count 1, bytes 8192)"));
  EXPECT_THAT(claimsOf(spec, "memory-budget"), ElementsAre("UB of total = 24576"));
}

TEST(Tables, ASizeMayBeWorkedOut) {
  EXPECT_THAT(claimsOf("| Buffer | Size |\n|-|-|\n| inQueue | tile * 4 = 8 KB |\n", "buffer-plan"),
              ElementsAre("inQueue (bytes tile * 4)"));
}

TEST(Tables, AWorkedExampleIsTentative) {
  EXPECT_THAT(
      claimsOf("| 参数 | 计算公式 | 示例值 |\n|-|-|-|\n| tileNum | 3 | 3 |\n", "constant-value"),
      ElementsAre("tileNum = 3 ?"));
}

TEST(Tables, TensorsAndTheirTiers) {
  EXPECT_THAT(claimsOf("| Tensor | Location |\n|-|-|\n| a | L1 |\n| sum | CO1 |\n", "storage-tier"),
              ElementsAre("L1 of a", "L0C of sum"));
}

TEST(Tables, KeysWithDtypeAndCondition) {
  const graph::SpecGraph spec = specOf(
      "| TilingKey | dtype | 条件 |\n|-|-|-|\n| 10 | fp16 | rows > 64 |\n| 20 | fp32 | 其他 |\n");
  EXPECT_THAT(claimsOf(spec, "tiling-key"),
              ElementsAre("10 = rows > 64 [float16]", "20 [float32]"));
  EXPECT_TRUE(findClaim(spec, "tiling-key", "20").closed);
}

TEST(Tables, ConstantsAndFormulas) {
  const graph::SpecGraph spec = specOf(
      "| 参数 | 值 |\n|-|-|\n| TILE | **4,096** |\n| tileNum | ceil(total / TILE) |\n| MODE | "
      "1（默认）、2 |\n| KIND | 1、2 |\n");
  EXPECT_THAT(claimsOf(spec, "constant-value"), ElementsAre("TILE = 4096", "MODE = 1"));
  EXPECT_THAT(claimsOf(spec, "tiling-formula"), ElementsAre("tileNum = ceil(total / TILE)"));
}

TEST(Tables, CastsByPair) {
  EXPECT_THAT(
      claimsOf("| From | To | RoundMode |\n|-|-|-|\n| fp32 | bf16 | CAST_RINT |\n", "round-mode"),
      ElementsAre("CAST_RINT (float32 -> bfloat16)"));
}

TEST(Tables, AComparisonColumnIsNoClaim) {
  EXPECT_THAT(
      claimsOf("| 差异点 | TBE 实现 | Ascend C 实现 |\n|-|-|-|\n| 求值 | `Exp` | `Mins` |\n",
               "api-mapping"),
      ElementsAre("Mins"));
}

TEST(Tables, OnlyTheChosenOptionCounts) {
  EXPECT_THAT(claimsOf("| 方案 | 结果 |\n|-|-|\n| `Transpose` | ✅但慢 |\n| `Scatter` | ❌ |\n| "
                       "`Gather` | ✅选用 |\n",
                       "api-mapping"),
              ElementsAre("Gather"));
}

TEST(Tables, ARowThatIsStillToComeIsNoClaim) {
  EXPECT_THAT(
      claimsOf("| Work | Status |\n|-|-|\n| `Mins` | Done |\n| `Exp` | Later |\n", "api-mapping"),
      ElementsAre("Mins"));
}

TEST(Tables, ItemsAndTheirValues) {
  EXPECT_THAT(firmClaims(specOf("| 项目 | 内容 |\n|-|-|\n| 支持数据类型 | FP16 |\n| 目标芯片 | "
                                "910B3 |\n| UB 容量 | 192KB |\n")),
              ElementsAre("dtype-branch float16", "chip-support ascend910b",
                          "memory-budget UB of limit = 196608"));
}

TEST(Tables, TitlesBlankRowsAndRaggedRows) {
  const graph::SpecGraph spec = specOf(R"(The inputs
| | | |
|---|---|
| Prototype |
| Name | Role | dtype |
| x | input | fp16 | surplus |
| y | output |
)");
  EXPECT_THAT(claimsOf(spec, "registration"), ElementsAre("x (input)", "y (output)"));
  EXPECT_EQ(findClaim(spec, "dtype-branch", "float16").range.line, 6U);
}

TEST(Tables, ABarInCodeIsPartOfItsCell) {
  EXPECT_THAT(
      claimsOf("| TilingKey | Condition | dtype |\n|-|-|-|\n| 1 | `a > 64 || b > 64` | fp16 |\n",
               "tiling-key"),
      ElementsAre("1 = a > 64 || b > 64 [float16]"));
}

TEST(HtmlTables, SpansAndAHeaderInTheMiddle) {
  const graph::SpecGraph spec = specOf(R"(<table>
<tr><td>OpType</td><td colspan="3">Clip</td></tr>
<tr><td rowspan="3">Input</td><td>name</td><td>data type</td><td>format</td></tr>

    <tr><td>a</td><td rowspan="2">half</td><td>ND</td></tr>
<tr><td>b</td><td>NZ</td></tr>
<tr><td>Output</td><td>c</td><td>float<br>half</td>
<td>ND</td></tr>
</table>
## After
It calls `Mins`.
)");
  EXPECT_THAT(claimsOf(spec, "registration"), ElementsAre("a (input)", "b (input)", "c (output)"));
  EXPECT_THAT(claimsOf(spec, "dtype-branch"),
              ElementsAre("float16 of a", "float16 of b", "float32 of c", "float16 of c"));
  EXPECT_THAT(claimsOf(spec, "data-layout"), ElementsAre("ND of a", "NZ of b", "ND of c"));
  EXPECT_EQ(findClaim(spec, "registration", "c").range.line, 7U);
  EXPECT_THAT(claimsOf(spec, "api-mapping"), ElementsAre("Mins"));
}

TEST(HtmlTables, EndTagsMayBeLeftOut) {
  EXPECT_THAT(
      claimsOf("<TABLE><tr><th>Constant<th>Value<tr><td>TILE<td>64</TABLE>", "constant-value"),
      ElementsAre("TILE = 64"));
}

}  // namespace
}  // namespace ascdrift::design::test
