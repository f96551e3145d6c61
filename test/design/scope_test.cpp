#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

TEST(Sections, OldFutureRejectedAndExamplesGiveNoClaim) {
  const graph::SpecGraph spec = specOf(R"(# Clip
## 算子现状分析
支持int64。
### 细节
使用 `Exp`。
## Future work
It supports int8.
## Alternatives
It calls `Gather`.
## 调用示例
TILE = 4
## Kernel
It calls `Mins`.
)");
  EXPECT_THAT(firmClaims(spec), ElementsAre("api-mapping Mins"));
  EXPECT_THAT(remarksOf(spec.setAside),
              ElementsAre("2 baseline", "6 future", "8 rejected", "10 example"));
}

TEST(Sections, ATitleSetsNothingAside) {
  EXPECT_THAT(claimsOf("# Baseline Build Example\n\nIt calls `Mins`.", "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Sections, ACommentInAFenceIsNoHeading) {
  EXPECT_THAT(claimsOf("```bash\n# Future work\n```\n\nIt calls `Mins`.", "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Sections, APrototypeInTheBackgroundChapterIsRead) {
  const graph::SpecGraph spec =
      specOf("## 背景\n调用 `Exp`。\n### 算子原型\n支持float16、float32。\n");
  EXPECT_THAT(firmClaims(spec), ElementsAre("dtype-branch float16", "dtype-branch float32"));
}

TEST(Sections, TestsStateNoDtypes) {
  EXPECT_THAT(claimsOf("## 测试\n\n支持float16、int8。", "dtype-branch"), IsEmpty());
}

TEST(Sections, ABoldAsideEndsWithItsList) {
  EXPECT_THAT(
      claimsOf("**Future work**\n\n- It calls `Exp`.\n\nThe kernel calls `Mins`.\n", "api-mapping"),
      ElementsAre("Mins"));
}

TEST(Sections, AHeadingNarrowsTheScope) {
  EXPECT_THAT(claimsOf("# A\n## float16 路径\n调用 `Cast`。\n## Scenario 2\nIt calls `Mins`.",
                       "api-mapping"),
              ElementsAre("Cast [float16]", "Mins [Scenario2]"));
}

TEST(Sections, AChosenOptionIsRead) {
  EXPECT_THAT(claimsOf("# A\n## Option 1\nIt calls `Exp`.\n## Option 2 (chosen)\nIt calls `Mins`.",
                       "api-mapping"),
              ElementsAre("Mins"));
  EXPECT_THAT(
      claimsOf("# A\n## 方案一\n调用 `Exp`。\n## 方案二（选用）\n调用 `Mins`。", "api-mapping"),
      ElementsAre("Exp ?", "Mins"));
}

TEST(Sections, BuildInstructionsGiveFilesAndOptionsOnly) {
  const graph::SpecGraph spec = specOf(R"(# A
## Build and run
Print with `DumpTensor`.
```bash
python3 ../scripts/make_data.py
```
| Option | Possible values | Notes |
|---|---|---|
| `USE_CACHE` | `0` (default), `1` | |
)");
  EXPECT_THAT(firmClaims(spec),
              ElementsAre(HasSubstr("scripts/make_data.py"), "constant-value USE_CACHE = 0"));
}

TEST(Versions, ATutorialsBaselineIsOneOfThem) {
  const graph::SpecGraph spec = specOf(R"(# A
## Step 0: naive baseline
It has a single buffer.
## Step 1: overlap
It has double buffering.
## Summary
Step 0 calls `Exp`.
)");
  EXPECT_THAT(firmClaims(spec),
              ElementsAre("pipeline-mode single-buffer [Step0]",
                          "pipeline-mode double-buffer [Step1]", "api-mapping Exp [Step0]"));
  EXPECT_THAT(spec.faults, IsEmpty());
}

TEST(Versions, TheStepsOfAnAlgorithmAreNone) {
  EXPECT_THAT(claimsOf("# A\n## Step 1: clip\nIt calls `Mins`.", "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Versions, ACommentSaysWhoseTheCodeUnderItIs) {
  EXPECT_THAT(claimsOf("```cpp\n// src/1_plain.asc\nconstexpr int DEPTH = 1;\n"
                       "// src/2_deep.asc\nconstexpr int DEPTH = 2;\n```",
                       "constant-value"),
              ElementsAre("DEPTH = 1 [1_plain]", "DEPTH = 2 [2_deep]"));
  EXPECT_THAT(claimsOf("```cpp\n// 优化前\nExp(y, x, n);\n// 优化后\nMins(y, x, 1, n);\n```",
                       "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Columns, OneHeadedByAnotherOperatorIsSetAside) {
  EXPECT_THAT(claimsOf("# RowClip\n| | RowClip | BandClip |\n|-|-|-|\n| Limit | `Mins` | `Exp` |",
                       "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Clauses, APassiveDenialGovernsItsSubject) {
  EXPECT_THAT(claimsOf("Double buffering is disabled in this kernel.", "pipeline-mode"),
              ElementsAre("not double-buffer"));
  EXPECT_THAT(claimsOf("Residency in L1 is not used here.", "storage-tier"), IsEmpty());
}

TEST(Clauses, WhatIsReplacedIsGoneAndItsSuccessorIsClaimed) {
  for (const char* text : {"It replaces `Div` with `Muls`.", "`Div` is replaced by `Muls`.",
                           "It avoids `Div` by calling `Muls`.", "将 `Div` 替换为 `Muls`。"}) {
    EXPECT_THAT(claimsOf(text, "api-mapping"), ElementsAre("Muls")) << text;
  }
}

TEST(Lists, ALeadInMayDenyItsItems) {
  EXPECT_THAT(claimsOf("# A\n## 不支持的数据类型\n- int8、int16\n", "dtype-branch"),
              ElementsAre("not int8", "not int16"));
  EXPECT_THAT(firmClaims(specOf("Unsupported:\n\n- float16 input that is strided\n")), IsEmpty());
}

TEST(Lists, AnItemLeadsInToATableThatIsNotIndented) {
  EXPECT_THAT(
      claimsOf("- 参数说明：\n\n| 名称 | 数据类型 |\n|-|-|\n| x | float16 |", "registration"),
      ElementsAre("x"));
}

TEST(Columns, AHeaderMayLimitItsCellsToAChip) {
  EXPECT_THAT(claimsOf("| | Ascend 910B | Ascend 950 |\n|-|-|-|\n| Limit | `Mins` | `Maxs` |",
                       "api-mapping"),
              ElementsAre("Mins [ascend910b]", "Maxs [ascend950]"));
}

TEST(Sections, ATableAmongExamplesNamesItsParameters) {
  EXPECT_THAT(
      claimsOf("# A\n## Usage\n| Name | Data type |\n|-|-|\n| rows | float16 |", "stale-reference"),
      ElementsAre("rows ?"));
}

TEST(Columns, ACrossBesideATensorRejectsNothing) {
  EXPECT_THAT(
      claimsOf("# A\n## Inputs\n| Name | Data type | Required |\n|-|-|-|\n| bias | float16 | × |",
               "dtype-branch"),
      ElementsAre("float16 of bias"));
}

TEST(Columns, OptionsWithNoVerdictAreTentative) {
  EXPECT_THAT(claimsOf("| Approach | Call |\n|-|-|\n| A | `Exp` |", "api-mapping"),
              ElementsAre("Exp ?"));
}

TEST(Columns, AVerdictSaysWhichRowsHold) {
  EXPECT_THAT(
      claimsOf("| API | 是否采用 |\n|-|-|\n| `Exp` | 是 |\n| `Ln` | 不采用 |", "api-mapping"),
      ElementsAre("Exp"));
  EXPECT_THAT(claimsOf("| 方案 | 做法 | 结论 |\n|-|-|-|\n| A | `Ln` | 太慢 |\n| B | `Exp` | 采用 |",
                       "api-mapping"),
              ElementsAre("Exp"));
}

TEST(Clauses, TheProblemThatADesignSolvesIsNoClaim) {
  EXPECT_THAT(claimsOf("**问题**：单缓冲导致串行。\n**方案**：开启双缓冲。", "pipeline-mode"),
              ElementsAre("double-buffer"));
  EXPECT_THAT(firmClaims(specOf("`SyncAll` is no longer required.")), IsEmpty());
}

TEST(Clauses, ADtypeThatItsOwnLineDeniesIsNotPromised) {
  EXPECT_THAT(claimsOf("原型支持DOUBLE，但本算子不支持DOUBLE。", "dtype-branch"),
              ElementsAre("float64 ?", "not float64"));
}

TEST(Labels, ADirectionBeforeANameDeclaresAParameter) {
  EXPECT_THAT(claimsOf("- 输入 x：数据类型为 float16\n", "dtype-branch"),
              ElementsAre("float16 of x"));
}

TEST(Clauses, NegationTurnsAClaimRound) {
  EXPECT_THAT(claimsOf("There is no double buffering.", "pipeline-mode"),
              ElementsAre("not double-buffer"));
  EXPECT_THAT(claimsOf("bfloat16 is not supported.", "dtype-branch"), ElementsAre("not bfloat16"));
  EXPECT_THAT(claimsOf("不支持int8、int16，支持float16。", "dtype-branch"),
              ElementsAre("not int8", "not int16", "float16"));
}

TEST(Clauses, AWordThatHoldsANegationIsNone) {
  EXPECT_THAT(claimsOf("不同的核使用双缓冲。", "pipeline-mode"), ElementsAre("double-buffer"));
}

TEST(Clauses, ABanNamesItsApis) {
  EXPECT_THAT(claimsOf("禁止使用 `GetValue`、`SetValue`；只允许 `DataCopy`。", "forbidden-api"),
              ElementsAre("GetValue", "SetValue"));
  EXPECT_THAT(claimsOf("It needs no SyncAll.", "forbidden-api"), ElementsAre("SyncAll"));
  EXPECT_THAT(claimsOf("## Forbidden APIs\n\n- `Gather`\n", "forbidden-api"),
              ElementsAre("Gather"));
}

TEST(Clauses, ABanOnAHabitBansNoApi) {
  EXPECT_THAT(firmClaims(specOf("禁止在每次 `Mul` 之前重新搬运。")), IsEmpty());
  EXPECT_THAT(firmClaims(specOf("This avoids `Transpose`.")), IsEmpty());
}

TEST(Clauses, OneSentenceMayCoverOldAndNew) {
  EXPECT_THAT(claimsOf("TBE调用 `Exp`，本算子调用 `Mins`。", "api-mapping"), ElementsAre("Mins"));
  EXPECT_THAT(claimsOf("与TBE一致，调用 `Mins`。", "api-mapping"), ElementsAre("Mins"));
}

TEST(Clauses, FutureWorkAndExamplesWithinASentence) {
  EXPECT_THAT(claimsOf("调用 `Mins`，后续版本调用 `Exp`。", "api-mapping"), ElementsAre("Mins"));
  EXPECT_THAT(claimsOf("结果用于后续的 `Mins` 调用。", "api-mapping"), ElementsAre("Mins"));
  EXPECT_THAT(claimsOf("Widths vary (e.g. WIDTH = 8), and TILE = 64.", "constant-value"),
              ElementsAre("TILE = 64"));
}

TEST(Clauses, QuestionsAndHedges) {
  EXPECT_THAT(claimsOf("需要考虑是否开启double buffer。", "pipeline-mode"), IsEmpty());
  EXPECT_THAT(claimsOf("It might use double buffering.", "pipeline-mode"),
              ElementsAre("double-buffer ?"));
}

TEST(Clauses, ConditionsAreKept) {
  EXPECT_THAT(
      claimsOf("- Kirin X90 处理器系列产品、Atlas 推理系列产品：不支持BFLOAT16。", "dtype-branch"),
      ElementsAre("not bfloat16 [kirinx90/ascend310p]"));
  EXPECT_THAT(claimsOf("For int8, it calls `Cast`.", "api-mapping"), ElementsAre("Cast [int8]"));
  EXPECT_THAT(claimsOf("If the row is short, it calls `Mins`.", "api-mapping"),
              ElementsAre("Mins [If the row is short]"));
}

TEST(Lists, ItemsInheritTheirLeadIn) {
  EXPECT_THAT(claimsOf("- Ascend 950PR：\n  - 不支持INT8。\n- 不支持BOOL。\n", "dtype-branch"),
              ElementsAre("not int8 [ascend950]", "not bool"));
  EXPECT_THAT(claimsOf("旧实现的步骤如下：\n\n- 调用 `Exp`\n\n调用 `Mins`。", "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Lists, OnlyATickedBoxIsAClaim) {
  const graph::SpecGraph spec = specOf("## Data types\n\n- [x] float16\n- [ ] bfloat16\n");
  EXPECT_THAT(claimsOf(spec, "dtype-branch"), ElementsAre("float16"));
  EXPECT_THAT(remarksOf(spec.setAside), ElementsAre("4 unticked"));
}

TEST(Markup, StruckAndCommentedTextIsNoClaim) {
  EXPECT_THAT(claimsOf("It calls ~~`Exp`~~ `Mins`. <!-- and `Abs` -->\n\n<!--\n\n`Ln`\n\n-->\n",
                       "api-mapping"),
              ElementsAre("Mins"));
}

TEST(Markup, APictureIsSaidToBeUnread) {
  EXPECT_THAT(remarksOf(specOf("Text\n\n![flow](flow.png)\n").setAside), ElementsAre("3 picture"));
}

TEST(Comments, IgnoreCoversABlockALineOrASection) {
  const graph::SpecGraph spec = specOf(R"(# A
<!-- ascdrift: ignore -->
It calls `Exp`.

- It calls `Ln`. <!-- ascdrift: ignore -->
- It calls `Mins`.

## Notes
<!-- ascdrift: ignore-section -->
It calls `Abs`.
)");
  EXPECT_THAT(firmClaims(spec), ElementsAre("api-mapping Mins"));
  EXPECT_THAT(remarksOf(spec.setAside), ElementsAre("3 ignored", "5 ignored", "8 ignored"));
}

TEST(Comments, ReadSectionOverridesAHeading) {
  EXPECT_THAT(claimsOf("# A\n## Baseline removal\n<!-- ascdrift: read-section -->\nIt calls `Sub`.",
                       "api-mapping"),
              ElementsAre("Sub"));
}

TEST(Comments, AClaimIsYaml) {
  const std::string text =
      "Tiles are four pages long.\n<!-- ascdrift: claim constants: {TILE: 4096} -->\n";
  const graph::SpecGraph spec = specOf(text);
  EXPECT_THAT(claimsOf(spec, "constant-value"), ElementsAre("TILE = 4096"));
  EXPECT_EQ(bytesAt(text, spec.claims.at(0).valueRange), "4096");
}

TEST(Sections, ABareTitleSetsItsFenceAside) {
  EXPECT_THAT(claimsOf("改造前\n```cpp\nExp(y, x, n);\n```\n改造后\n```cpp\nAbs(y, x, n);\n```",
                       "api-mapping"),
              ElementsAre("Abs"));
}

TEST(Sections, AVersionIsReadWhateverItsHeadingCallsIt) {
  EXPECT_THAT(firmClaims(specOf("# A\n## Case 3: return value overhead\nIt calls `Exp`.")),
              ElementsAre(HasSubstr("Exp")));
}

TEST(Clauses, WhatFollowsANameMayTakeItBack) {
  for (const char* text : {"The call of `Exp` is dropped.", "`Exp` 不可用 → 顺序写入",
                           "It calls `Exp` (planned).", "调用 `Exp`（规划）", "`Exp` 已删除"}) {
    EXPECT_THAT(claimsOf(text, "api-mapping"), IsEmpty()) << text;
  }
  EXPECT_THAT(claimsOf("It calls `Exp` (twice).", "api-mapping"), ElementsAre("Exp"));
}

TEST(Clauses, ASourceThatIsOnlyCitedEndsWithItsClause) {
  EXPECT_THAT(claimsOf("根据 golden 实现，调用 `Exp`。", "api-mapping"), ElementsAre("Exp"));
  EXPECT_THAT(claimsOf("TBE 实现较简单，调用 `Exp`。", "api-mapping"), IsEmpty());
}

TEST(Clauses, AWrappedLineOpensNone) {
  EXPECT_THAT(claimsOf("It saves work for the\nnext step, which calls `Exp`.", "api-mapping"),
              ElementsAre("Exp"));
}

TEST(Clauses, ALabelMayLimitAClaimToAKindOfDtype) {
  EXPECT_EQ(findClaim(specOf("整型输出：调用 `Floor`。"), "api-mapping", "Floor").scope.when,
            "整型输出");
  EXPECT_EQ(findClaim(specOf("输出处理：调用 `Floor`。"), "api-mapping", "Floor").scope.when, "");
}

TEST(Clauses, ARemarkInBracketsLeavesACaptionItsTopic) {
  EXPECT_THAT(claimsOf("Inputs (all dense):\n\n- `rows`: the matrix", "registration"),
              ElementsAre(HasSubstr("rows")));
}

TEST(Clauses, ABanMayBeOfAPattern) {
  EXPECT_THAT(claimsOf("不依赖 `__builtin_*`。", "forbidden-api"), ElementsAre("__builtin_*"));
}

TEST(Comments, OneBesideCodeCanOnlyBeConfirmed) {
  EXPECT_THAT(claimsOf("```cpp\nint slots = 2;  // double buffer\n```", "pipeline-mode"),
              ElementsAre("double-buffer ?"));
}

TEST(Comments, AnUnknownInstructionIsRefused) {
  EXPECT_THAT(refusalOf(specOf("A\n\n<!-- ascdrift: skip -->\n")),
              HasSubstr("3: 'skip' is no instruction"));
}

TEST(Vocabulary, ARepositoryCanExtendIt) {
  const std::vector<DocumentFile> documents = {
      {"DESIGN.md", "# A\nIt has twin lanes.\n## Attic\nIt calls `Exp`.\n"}};
  const std::string words =
      "vocabulary: 1\nwords:\n  pipeline.double-buffer: [twin lanes]\nheadings:\n  aside.baseline: "
      "[attic]\n";
  EXPECT_THAT(firmClaims(readDocuments(documents)), ElementsAre("api-mapping Exp"));
  EXPECT_THAT(firmClaims(readDocuments(documents, {.vocabularies = {{"words.yaml", words}}})),
              ElementsAre("pipeline-mode double-buffer"));
}

TEST(Vocabulary, AnUnknownKeyIsRefused) {
  const graph::SpecGraph spec =
      readDocuments({{"DESIGN.md", ""}},
                    {.vocabularies = {{"words.yaml", "vocabulary: 1\nwords:\n  pipelin: [a]\n"}}});
  EXPECT_THAT(refusalOf(spec), HasSubstr("3: unknown vocabulary key 'pipelin'"));
}

TEST(Versions, ASentenceOnAnotherVersionCanOnlyBeConfirmed) {
  const std::string head = "# A\n## Case 0\n";
  EXPECT_THAT(firmClaims(specOf(head + "The work here is done by calling `Exp`.\n")),
              Contains(HasSubstr("Exp")));
  EXPECT_THAT(firmClaims(specOf(head + "The work here is done in Case 1 by calling `Exp`.\n")),
              IsEmpty());
}

TEST(Negation, ATypeThatQualifiesANounIsNotDenied) {
  EXPECT_THAT(firmClaims(specOf("It runs without CV fusion.")), Contains(HasSubstr("mix")));
  EXPECT_THAT(firmClaims(specOf("It runs without CV fusion gains.")), IsEmpty());
}

TEST(Spelling, MarksThatOnlyLookLikePartsOfANameOrALink) {
  EXPECT_THAT(firmClaims(specOf("形状为 [2, 8]（见a.txt）")), IsEmpty());
  EXPECT_THAT(firmClaims(specOf("形状为 [2, 8](a.txt)")), Contains(HasSubstr("a.txt")));
  EXPECT_THAT(claimsOf("```\nop/\n├── a.cpp# first\n└── b.cpp\n```", "stale-reference"),
              Not(Contains(HasSubstr("#"))));
  EXPECT_THAT(
      claimsOf("```mermaid\ngraph TD\nA[开始] --> B[写入\\nSetBlockDim]\n```", "api-mapping"),
      Contains(HasSubstr("SetBlockDim")));
}

}  // namespace
}  // namespace ascdrift::design::test
