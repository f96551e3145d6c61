#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

std::string fenced(const std::string& language, const std::string& body) {
  return "```" + language + "\n" + body + "\n```\n";
}

TEST(Fences, ATilingStructListsItsFields) {
  const graph::SpecGraph spec = specOf(fenced(
      "cpp",
      "struct ClipTilingData {\n  uint32_t rows = 0, cols;  // size\n  int64_t dims[8];\n};"));
  EXPECT_THAT(claimsOf(spec, "tiling-field"),
              ElementsAre("rows of ClipTilingData (uint32_t)", "cols of ClipTilingData (uint32_t)",
                          "dims of ClipTilingData (int64_t)"));
  EXPECT_TRUE(findClaim(spec, "tiling-field", "dims").closed);
  EXPECT_THAT(claimsOf(spec, "constant-value"), IsEmpty());
}

TEST(Fences, AnElidedStructIsNotWhole) {
  EXPECT_FALSE(findClaim(specOf(fenced("cpp", "struct ATiling {\n  int rows;\n  ...\n};")),
                         "tiling-field", "rows")
                   .closed);
}

TEST(Fences, OtherStructsHoldNoTilingFields) {
  EXPECT_THAT(firmClaims(specOf(fenced("cpp", "struct CopyParams {\n  int blockCount = 1;\n};"))),
              IsEmpty());
}

TEST(Fences, FieldMacros) {
  EXPECT_THAT(claimsOf(fenced("cpp",
                              "BEGIN_TILING_DATA_DEF(T)\nTILING_DATA_FIELD_DEF(uint32_t, "
                              "rows);\nEND_TILING_DATA_DEF;"),
                       "tiling-field"),
              ElementsAre("rows of T (uint32_t)"));
}

TEST(Fences, ConstantsButNotFirstValues) {
  EXPECT_THAT(
      claimsOf(fenced("cpp", "#define DEPTH 2\nconstexpr int kTile = 1 << 6;\nint doneCount = 0;"),
               "constant-value"),
      ElementsAre("DEPTH = 2", "kTile = 64", "doneCount = 0 ?"));
}

TEST(Fences, QueuesAndTheirAllocation) {
  EXPECT_THAT(
      claimsOf(fenced("cpp",
                      "TQue<TPosition::A1, 1> left;\npipe.InitBuffer(left, 2, n * sizeof(half));"),
               "buffer-plan"),
      ElementsAre("left (A1, depth 1)", "left (count 2, bytes n * 2)"));
}

TEST(Fences, AKernelExcerptKeepsItsControlFlow) {
  const graph::SpecGraph spec = specOf(fenced("cpp", R"(__global__ __vector__ void clip(GM_ADDR x)
{
  LocalTensor<half> tile(TPosition::VECIN, 0, 8);
  for (int i = 0; i < n; ++i) {
    AscendC::DataCopy(tile, xGm[i * 8], 8);  // Exp(tile)
    if (i > 0) Mins(tile, tile, top, 8);
    else {
      Finish(tile);
    }
  }
})"));
  EXPECT_THAT(claimsOf(spec, "pseudocode"),
              ElementsAre("DataCopy (loop {DataCopy; if {Mins} else {Finish()}})"));
  EXPECT_THAT(claimsOf(spec, "kernel-type"), ElementsAre("vector"));
  const auto& code = std::get<graph::Pseudocode>(findClaim(spec, "pseudocode", "DataCopy").detail);
  EXPECT_EQ(code.function, "clip");
  EXPECT_TRUE(code.excerpt);
  const auto& copy =
      std::get<graph::Operation>(std::get<graph::Loop>(code.steps.at(0).node).body.at(0).node);
  EXPECT_EQ(copy.operands.at(0).name, "tile");
  EXPECT_EQ(copy.operands.at(1).name, "xGm");
}

TEST(Fences, AnOutlineNestsByIndentation) {
  EXPECT_THAT(claimsOf(fenced("text",
                              "循环每个分块:\n  1. wide = Cast(x, CAST_NONE)\n  2. y = "
                              "Abs(Sub(wide, mean))\nSyncAll()"),
                       "pseudocode"),
              ElementsAre("Cast (loop {Cast; Sub; Abs}; SyncAll)"));
}

TEST(Fences, AResultIsTheFirstOperand) {
  const graph::SpecGraph spec = specOf(fenced("", "s = Sin(x)\ny = Cast(s, CAST_RINT)"));
  const auto& code = std::get<graph::Pseudocode>(findClaim(spec, "pseudocode", "Sin").detail);
  const auto& cast = std::get<graph::Operation>(code.steps.at(1).node);
  EXPECT_EQ(cast.operands.at(0).name, "y");
  EXPECT_EQ(cast.operands.at(0).role, catalog::ArgumentRole::Write);
  EXPECT_EQ(cast.roundMode, "CAST_RINT");
}

TEST(Fences, CallingExamplesAndCommandsAreSetAside) {
  const graph::SpecGraph spec =
      specOf(fenced("cpp", "constexpr int SIZE = 8;\naclrtMalloc(&p, SIZE);") +
             fenced("bash", "JOBS=4 bash run.sh"));
  EXPECT_THAT(firmClaims(spec), ElementsAre("stale-reference run.sh"));
  EXPECT_THAT(remarksOf(spec.setAside), ElementsAre("1 example", "5 usage"));
}

TEST(Diagrams, AnArrowChainIsADataPath) {
  EXPECT_THAT(claimsOf(fenced("", "GM ──(DataCopy)──> L1 ──(LoadData)──> L0A/L0B"), "data-flow"),
              ElementsAre("DataCopy (GM -> DataCopy -> L1 -> LoadData -> L0A)",
                          "LoadData (L1 -> LoadData -> L0A)"));
  EXPECT_THAT(claimsOf("DataCopyPad: GM(x) -> UB(tile)", "data-flow"),
              ElementsAre("x (GM -> DataCopyPad -> UB)"));
}

TEST(Diagrams, APathMayRunDownThePage) {
  EXPECT_THAT(
      claimsOf(fenced("", "x (GM)\n  ↓ DataCopy\nx (UB)\n  ↓ DataCopy\ny (GM)"), "data-flow"),
      ElementsAre("x (GM -> DataCopy -> UB -> DataCopy -> GM)"));
}

TEST(Diagrams, WordsMayBeAPathToo) {
  EXPECT_THAT(claimsOf("`DataCopy` brings it from GM to UB.", "data-flow"),
              ElementsAre("DataCopy (GM -> DataCopy -> UB)"));
  EXPECT_THAT(claimsOf("UB is small next to GM.", "data-flow"), IsEmpty());
  EXPECT_THAT(claimsOf("省去 GM→UB 的搬运。", "data-flow"), IsEmpty());
}

TEST(Diagrams, AChainOfApisIsAnOrder) {
  EXPECT_THAT(claimsOf("`Abs` → `Ln` → `Muls`", "pseudocode"), ElementsAre("Abs (Abs; Ln; Muls)"));
}

TEST(Diagrams, MermaidPathsAndLabels) {
  const graph::SpecGraph spec = specOf(fenced("mermaid", R"chart(flowchart LR
  A["x (GM)"] -->|DataCopyPad| B["UB<br/>tile"]
  %% B --> Z[L1]
  B -- DataCopy --> C[("GM")]
  B --> D{"Exp needed?"})chart"));
  EXPECT_THAT(claimsOf(spec, "data-flow"), UnorderedElementsAre("x (GM -> DataCopyPad -> UB)",
                                                                "DataCopy (UB -> DataCopy -> GM)"));
  EXPECT_THAT(claimsOf(spec, "api-mapping"), ElementsAre("DataCopyPad", "DataCopy"));
}

TEST(Diagrams, AFileTreeJoinsItsFolders) {
  EXPECT_THAT(claimsOf(fenced("text",
                              "old_name/\n├── op_kernel/  # device\n│   └── clip.h\n├── build/\n│  "
                              " └── a.cpp\n└── run.sh // script"),
                       "stale-reference"),
              ElementsAre("op_kernel (op_kernel/)", "clip.h (op_kernel/clip.h)", "run.sh"));
}

TEST(Diagrams, AnEscapedLineBreakIsNoPartOfAName) {
  EXPECT_THAT(claimsOf(fenced("mermaid", R"(graph TD
  A[load with\nDataCopyPad] --> B[done])"),
                       "api-mapping"),
              ElementsAre("DataCopyPad"));
}

TEST(Fences, TypedDeclarationsUnderAHeadingOfFormulasAreCode) {
  const auto under = [](const std::string& line) {
    return claimsOf("## Formula\n\n" + fenced("cpp", line), "tiling-formula");
  };
  EXPECT_THAT(under("uint32_t rowCount = total / rowLength;"),
              ElementsAre("rowCount = total / rowLength"));
  EXPECT_THAT(under("rowCount = total / rowLength"), ElementsAre("rowCount = total / rowLength ?"));
}

}  // namespace
}  // namespace ascdrift::design::test
