#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

using ::testing::Contains;

TEST(StaleReference, FilesAndFunctionsThatExist) {
  const Audit done = run("`StoreTile()` in `op_kernel/demo.cpp` writes a tile.", {});
  EXPECT_THAT(done.claims("stale-reference"),
              UnorderedElementsAre("matched StoreTile", "matched op_kernel/demo.cpp"));
}

TEST(StaleReference, NamesThatAreGoneAreOneFinding) {
  const Audit done = run("The kernel calls `LoadRows()` and then `FoldRows()`.",
                         {.constants = "// LoadRows was here."});
  EXPECT_THAT(done.alarms("stale-reference"), ElementsAre("missing LoadRows", "missing FoldRows"));
  EXPECT_THAT(done.finding("stale-reference").message.en, HasSubstr("Likewise `FoldRows`"));
}

TEST(StaleReference, ADocumentMayHaveNamesOfItsOwn) {
  const auto alarmsOf = [](const std::string& design) {
    return run(design, {.constants = "void DemoQueryTileSize(); // FoldTileRows was here."})
        .alarms("stale-reference");
  };
  EXPECT_THAT(alarmsOf("The kernel calls `FoldTileRows()`."), ElementsAre("missing FoldTileRows"));
  EXPECT_THAT(alarmsOf("We call the second stage `FoldTileRows()`."), IsEmpty());
  EXPECT_THAT(alarmsOf("The host has `DemoQueryTileSize()`. `QueryTileSize()` runs first."),
              IsEmpty());
  EXPECT_THAT(alarmsOf("`T1Store` runs before `StoreTile()`."), IsEmpty());
}

TEST(StaleReference, ANameInAScriptIsNotGone) {
  Case given = caseOf({});
  given.design = "# Demo\n\nThe kernel is checked with `CompareRows()`.\n";
  given.files["tests/verify.py"] = "def CompareRows(): pass\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AFolderListingIsHeldAgainstTheFolder) {
  const Audit done = run(
      "```\ndemo/\n├── op_kernel/\n│   ├── demo.cpp\n│   └── demo_old.h\n└── build/demo.run\n```",
      {});
  EXPECT_THAT(done.alarms("stale-reference"), ElementsAre("missing demo_old.h"));
}

TEST(StaleReference, ABrokenLinkIsMendedToTheFilesPlace) {
  const Audit done = run("See [the struct](../old/demo_tiling.h).", {});
  EXPECT_THAT(done.alarms("stale-reference"), ElementsAre("missing demo_tiling.h"));
  ASSERT_EQ(done.finding("stale-reference").edits.size(), 1U);
  EXPECT_EQ(done.finding("stale-reference").edits[0].replacement, "op_kernel/demo_tiling.h");
}

TEST(StaleReference, ALinkIntoAFolderThatIsNotCheckedOutIsUnverifiable) {
  EXPECT_THAT(run("See [the guide](../manual/calling.md).", {}).claims("stale-reference"),
              ElementsAre("unverifiable calling.md"));
}

TEST(StaleReference, TheToolkitsFilesAndNamesAreNotTheOperators) {
  const Audit done =
      run("It needs `set_env.sh`, `/usr/local/Ascend/lib.h` and `aclrtMalloc()`.", {});
  EXPECT_THAT(done.alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AParameterOrAFieldIsConfirmedUnderItsOwnRule) {
  const Audit done = run("The kernel walks `total` elements in steps of `tileLength`.", {});
  EXPECT_THAT(done.claims("tiling-field"),
              UnorderedElementsAre("matched total", "matched tileLength"));
  EXPECT_THAT(done.claims("stale-reference"), IsEmpty());
}

TEST(StaleReference, AnExcerptOfThisCodeMustUseItsNames) {
  const Parts parts{.constants = "struct RowView {}; struct ColumnView {}; struct GridView {};"};
  EXPECT_THAT(run("```cpp\nRowView a;\nColumnView b;\nGridView c;\nSparseView d;\n```", parts)
                  .alarms("stale-reference"),
              ElementsAre("missing SparseView"));
  EXPECT_THAT(
      run("```cpp\nRowView a;\nBandView b;\nSparseView d;\n```", parts).alarms("stale-reference"),
      IsEmpty());
}

TEST(StaleReference, ANearMissIsGoneThoughAnObjectBearsItsName) {
  const Audit done =
      run("```cpp\nMoveRows2Cache moveRows2Cache;\n```",
          {.constants = "struct MoveRowsToCache {}; MoveRowsToCache moveRows2Cache;"});
  EXPECT_THAT(done.alarms("stale-reference"), ElementsAre("missing MoveRows2Cache"));
  EXPECT_THAT(done.finding("stale-reference").message.en, HasSubstr("MoveRowsToCache"));
}

TEST(StaleReference, AMemberIsNamedAsTheDocumentSpellsIt) {
  EXPECT_THAT(run("It is filled by `DemoTiling::Refill()`.", {}).alarms("stale-reference"),
              ElementsAre("missing DemoTiling::Refill"));
}

TEST(StaleReference, ShortNamesNotationAndStringsAreNotGone) {
  const Parts parts{.constants =
                        "constexpr int FLAG_ROW_READY = 1;\n"
                        "constexpr const char* kSwitch = \"DEMO_TRACE_ROWS\";"};
  EXPECT_THAT(run("It waits for `ROW_READY` and reads `DEMO_TRACE_ROWS`.\n\n"
                  "`rowTileShare = total / 8`, and each core takes one `rowTileShare`.",
                  parts)
                  .alarms("stale-reference"),
              IsEmpty());
}

TEST(StaleReference, AnAcronymIsNoNameWhateverItsCompany) {
  EXPECT_THAT(run("`StoreTile()`, `DemoTiling` and `OutQueue` serve `TND` data.", {})
                  .alarms("stale-reference"),
              IsEmpty());
}

TEST(StaleReference, ATestScriptThatIsNowhereIsGone) {
  EXPECT_THAT(
      run("It is checked by `test_rows.py`, against `rows_impl.py`.", {}).claims("stale-reference"),
      UnorderedElementsAre("missing test_rows.py", "unverifiable rows_impl.py"));
}

TEST(StaleReference, ANameMustBeInTheFileThatTheDocumentGives) {
  EXPECT_THAT(run("See `StoreTile()` in `demo_tiling.h`.", {}).alarms("stale-reference"),
              ElementsAre("contradicted StoreTile"));
  EXPECT_THAT(run("见 `demo.cpp` 中的 `StoreTile()`。", {}).alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AVariableConfirmsNoClass) {
  EXPECT_THAT(run("The class `RowCount` counts.", {.constants = "constexpr int rowCount = 4;"})
                  .claims("stale-reference"),
              ElementsAre("unverifiable RowCount"));
}

TEST(StaleReference, AVariableMayBeAbbreviated) {
  EXPECT_THAT(
      run("Each pass ends at `lastRowIdx`.", {.constants = "constexpr int lastRowIndex = 3;"})
          .claims("stale-reference"),
      ElementsAre("matched lastRowIdx"));
}

TEST(StaleReference, ANameOfALinkedFileIsNotGone) {
  Case given = caseOf({});
  given.design = "# Demo\n\nAs `StoreBand()` of [its header](../library/band.h) does.\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), Contains("missing StoreBand"));
  given.files["../library/band.h"] = "void StoreBand();\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AFileThatChangedItsExtensionIsGone) {
  const Audit done = run("```cpp\n// op_kernel/demo.asc\nint tile = 0;\n```", {});
  EXPECT_THAT(done.alarms("stale-reference"), ElementsAre("missing op_kernel/demo.asc"));
  EXPECT_THAT(done.finding("stale-reference").message.en, HasSubstr("demo.cpp"));
}

TEST(StaleReference, ALinkMayBeHtmlAndItsTextMayBeStale) {
  EXPECT_THAT(run("See <a href=\"notes/guide.md\">this</a>.", {}).alarms("stale-reference"),
              ElementsAre("missing guide.md"));
  EXPECT_THAT(run("See [demo_plan.h](op_kernel/demo_tiling.h).", {}).alarms("stale-reference"),
              ElementsAre("missing demo_plan.h"));
  EXPECT_THAT(run("See [the struct](op_kernel/demo%5Ftiling.h).", {}).claims("stale-reference"),
              ElementsAre("matched demo_tiling.h"));
}

TEST(StaleReference, AGeneratedFolderOfATreeIsNotLookedFor) {
  EXPECT_THAT(run("```\ndemo/\n├── op_kernel/\n│   └── demo.cpp\n└── api/  # generated\n"
                  "    └── demo_api.h\n```",
                  {})
                  .alarms("stale-reference"),
              IsEmpty());
}

std::vector<std::string> answersTo(const std::string& excerpt, const std::string& code) {
  return run("```cpp\n" + excerpt + "\n```", {.constants = code}).claims("stale-reference");
}

constexpr const char* kFold =
    "template <class T, int N = 2>\n"
    "inline void FoldRows(const T* rows, /* in elements */ int width, float scale,\n"
    "                     bool exact = false) {}";

TEST(StaleReference, ADeclarationMayRenameAndLeaveOutDefaults) {
  for (const char* excerpt : {"void FoldRows(const T *rows, int width, float scale);",
                              "void FoldRows(T* data,  // first\n  int64_t n, double factor)",
                              "void FoldRows(T* rows, ...);"}) {
    EXPECT_THAT(answersTo(excerpt, kFold), ElementsAre("matched FoldRows")) << excerpt;
  }
}

TEST(StaleReference, ADeclarationMustHaveTheCodesParameters) {
  const auto messageOn = [](const std::string& parameters) {
    return run("```cpp\nvoid FoldRows(" + parameters + ");\n```", {.constants = kFold})
        .finding("stale-reference")
        .message.en;
  };
  EXPECT_THAT(messageOn("T* rows, int width"), HasSubstr("without the parameter `scale`"));
  EXPECT_THAT(messageOn("T* rows, int width, float scale, bool exact, int step"),
              HasSubstr("the parameter `step`, which the code lacks"));
  EXPECT_THAT(messageOn("T* rows, float scale, int width"), HasSubstr("`scale` before `width`"));
  EXPECT_THAT(messageOn("T* rows, int width, int scale"), HasSubstr("takes `float scale`"));
}

TEST(StaleReference, ASummaryOfADeclarationIsNeitherConfirmedNorAccused) {
  const Audit done = run("```cpp\nvoid FoldRows(T* rows);\n```", {.constants = kFold});
  EXPECT_THAT(done.claims("stale-reference"), IsEmpty());
}

TEST(StaleReference, AnyOverloadMayBeTheOneDeclared) {
  EXPECT_THAT(answersTo("void FoldRows(T* rows, int width);",
                        kFold + std::string("\ninline void FoldRows(int* rows, int width) {}")),
              ElementsAre("matched FoldRows"));
  EXPECT_THAT(
      answersTo("void FoldRows(T* rows, int width);",
                kFold + std::string("\n#if 0\nvoid FoldRows(int* rows, int width);\n#endif")),
      ElementsAre("contradicted FoldRows"));
}

TEST(StaleReference, APrototypeIsReadAmongExamplesToo) {
  EXPECT_THAT(
      run("## Usage\n\n```cpp\nvoid FoldRows(T* rows, int width);\n```", {.constants = kFold})
          .alarms("stale-reference"),
      ElementsAre("contradicted FoldRows"));
}

TEST(StaleReference, AMemberMustBeOfItsClass) {
  const std::string code =
      "struct RowPlan { int rows; int cols_[2]; }; struct Other { int depth; };";
  EXPECT_THAT(
      answersTo("struct RowPlan {\n  int rows = 0;\n  int cols[2];\n  int depth;\n};", code),
      UnorderedElementsAre("matched RowPlan", "matched RowPlan::rows", "matched RowPlan::cols",
                           "missing RowPlan::depth"));
  EXPECT_THAT(answersTo("struct CopyPlan {\n  int rows;\n  int depth;\n};", code), IsEmpty());
}

TEST(StaleReference, AMemberMayBeInherited) {
  EXPECT_THAT(run("It calls `RowPlan::FoldRows()`.",
                  {.constants = "struct Base { void FoldRows(); }; struct RowPlan : Base {};"})
                  .claims("stale-reference"),
              ElementsAre("matched RowPlan::FoldRows"));
}

TEST(StaleReference, TheLocalsOfAnExcerptShowThatItWasCopied) {
  const std::string code = "inline void Pad(int rowCount, int laneWidth, int spareRows) {}";
  EXPECT_THAT(answersTo("spareRows = PadRowsUp(rowCount, laneWidth);", code),
              ElementsAre("missing PadRowsUp"));
  EXPECT_THAT(answersTo("restRows = PadRowsUp(rowTotal, laneWidth);", code), IsEmpty());
}

TEST(StaleReference, PseudocodeMayMakeUpItsNames) {
  const Parts parts{.constants = "struct RowView {}; struct ColumnView {}; struct GridView {};"};
  EXPECT_THAT(
      run("伪代码如下：\n\n```cpp\nRowView a;\nColumnView b;\nGridView c;\nSparseView d;\n```",
          parts)
          .alarms("stale-reference"),
      IsEmpty());
}

TEST(StaleReference, LabelsOfHardwareAndALibrarysNamesAreNotGone) {
  EXPECT_THAT(run("Scales lie in `L0A_MX`. It is built on CANN's `StoreBandTile()`.", {})
                  .alarms("stale-reference"),
              IsEmpty());
}

TEST(StaleReference, ASwitchOfTheOperatorsFamilyIsGoneWhereverItIsNamed) {
  EXPECT_THAT(run("## Debugging\n\nSet `DEMO_ROWS_TRACE=1` or `OTHER_TOOL_TRACE=1`.",
                  {.constants = "#define DEMO_ROWS_WIDE 1"})
                  .alarms("stale-reference"),
              ElementsAre("missing DEMO_ROWS_TRACE"));
}

TEST(StaleReference, AFunctionThatNothingCallsIsNotConfirmed) {
  EXPECT_THAT(
      run("The kernel calls `FoldBand()`.", {.constants = "__aicore__ inline void FoldBand() {}"})
          .claims("stale-reference"),
      ElementsAre("unverifiable FoldBand"));
}

TEST(StaleReference, TheTextOfALinkIsInTheFileThatItLeadsTo) {
  const Parts parts{.constants = "struct WideRowView {};"};
  EXPECT_THAT(run("See [WideRowView](op_kernel/demo.cpp).", parts).alarms("stale-reference"),
              ElementsAre("contradicted WideRowView"));
  EXPECT_THAT(
      run("See [WideRowView](op_kernel/demo_tiling.h#L3).", parts).alarms("stale-reference"),
      IsEmpty());
}

TEST(StaleReference, TheBuildMakesAnInterfaceFromTheOpDef) {
  const auto declaring = [](const std::string& name, const std::string& parameters) {
    Case given = caseOf({});
    given.design = "# Demo\n\n```cpp\naclnnStatus " + name + "GetWorkspaceSize(" + parameters +
                   ", uint64_t* workspaceSize, aclOpExecutor** executor);\n```";
    given.files["examples/call.cpp"] =
        "auto status = aclnnDemoGetWorkspaceSize(x, y, &size, &run);";
    return audit(given).claims("stale-reference");
  };
  EXPECT_THAT(declaring("aclnnDemo", "const aclTensor* x, aclTensor* out"),
              ElementsAre("matched aclnnDemoGetWorkspaceSize"));
  EXPECT_THAT(declaring("aclnnDemo", "const aclTensor* x, double alpha, aclTensor* y"), IsEmpty());
  EXPECT_THAT(declaring("aclnnDemoV2", "const aclTensor* x, aclTensor* y"),
              ElementsAre("missing aclnnDemoV2GetWorkspaceSize"));
}

TEST(Quotations, AnAssignmentThatTheCodeHasWordForWordHolds) {
  const auto quoting = [](const std::string& line) {
    return run("```cpp\n" + line + "\n```",
               {.constants =
                    "struct Lap { int rowCount; };\n"
                    "template <class T> struct Sizer { void Size(Lap& lap, T& args) {\n"
                    "  lap.rowCount = args.shape.height * T::kDepth; } };\n"
                    "__aicore__ inline void Spare(Lap& lap, int n) { lap.rowCount = n * 7; }"})
        .claims("tiling-formula");
  };
  EXPECT_THAT(quoting("lap.rowCount = shape.height * kDepth;"), ElementsAre("matched rowCount"));
  EXPECT_THAT(quoting("lap.rowCount = shape.height + kDepth;"), IsEmpty());
  EXPECT_THAT(quoting("lap.rowCount = n * 7;"), IsEmpty());
}

TEST(StaleReference, ATableOfFilesMayGiveALibrarysHeader) {
  Case given = caseOf({});
  given.design = "# Demo\n\n| Step | File |\n|---|---|\n| Fold | `band/fold.h` |\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), ElementsAre("missing band/fold.h"));
  given.files["../library/band/fold.h"] = "void Fold();";
  EXPECT_THAT(audit(given).alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AFileDoesNotKeepTheOldNameOfItsFunctionAlive) {
  const auto defining = [](const std::string& function) {
    Case given = caseOf({});
    given.design = "# Demo\n\n## `demo_fold_rows_kernel`\n";
    given.files["op_kernel/demo_fold_rows_kernel.cpp"] =
        "#include \"kernel_operator.h\"\n__global__ __aicore__ void " + function + "(GM_ADDR x) {}";
    return audit(given).alarms("stale-reference");
  };
  EXPECT_THAT(defining("demo_fold_lanes_kernel"), ElementsAre("missing demo_fold_rows_kernel"));
  EXPECT_THAT(defining("other"), IsEmpty());
}

TEST(StaleReference, ATreeMayJoinTwoExtensions) {
  EXPECT_THAT(run("```\ndemo/\n└── op_kernel/\n    ├── demo_tiling.h\n    ├── demo.cpp\n"
                  "    └── demo.{cpp,hpp}\n```",
                  {})
                  .alarms("stale-reference"),
              ElementsAre("missing demo.hpp"));
}

TEST(StaleReference, ANameOfAnOperatorThatTheDocumentPointsToIsNotGone) {
  const auto alarmsOf = [](const std::string& sentence) {
    Case given = caseOf({.constants = "// StoreBand was here."});
    given.design = "# Demo\n\n" + sentence + "\n";
    given.files["../zones/op_kernel/band.cc"] = "void StoreBand();\n";
    return audit(given).alarms("stale-reference");
  };
  EXPECT_THAT(alarmsOf("The kernel calls `StoreBand()`."), ElementsAre("missing StoreBand"));
  EXPECT_THAT(alarmsOf("The kernel calls `StoreBand()`. See [there](../zones/)."), IsEmpty());
  EXPECT_THAT(alarmsOf("The kernel calls `StoreBand()`. See `op_kernel/band.cc`."), IsEmpty());
}

TEST(StaleReference, ThePathOfTheOriginalOfACopyHasNotMoved) {
  Case given = caseOf({});
  given.design = "# Demo\n\nLeave `shared/demo_tiling.h` as it is.\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), ElementsAre("missing shared/demo_tiling.h"));
  given.files["../other/shared/demo_tiling.h"] = "\n";
  EXPECT_THAT(audit(given).alarms("stale-reference"), IsEmpty());
}

TEST(StaleReference, AModeThatAMessageNamesIsNotGone) {
  const std::string design = "The host selects `TILE_WIDE_MODE`.";
  EXPECT_THAT(run(design, {.constants = "// TILE_WIDE_MODE"}).alarms("stale-reference"),
              ElementsAre("missing TILE_WIDE_MODE"));
  EXPECT_THAT(run(design, {.constants = R"(#define WHY "must be 4 TILE_WIDE_MODE")"})
                  .alarms("stale-reference"),
              IsEmpty());
}

TEST(StaleReference, AnIndexAlongALetteredAxisIsNotation) {
  const auto alarmsOf = [](const std::string& index) {
    return run("## Tiling\n\nEach core takes one " + index + " at a time.",
               {.constants = "int coreIdx;"})
        .alarms("stale-reference");
  };
  EXPECT_THAT(alarmsOf("bIdx"), IsEmpty());
  EXPECT_THAT(alarmsOf("bandIdx"), ElementsAre("missing bandIdx"));
}

TEST(StaleReference, AHeaderThatAnotherBuildIncludesMayBeTheToolkits) {
  const std::string design = "A trace build includes `demo_trace.h`.";
  EXPECT_THAT(run(design, {}).alarms("stale-reference"), ElementsAre("missing demo_trace.h"));
  EXPECT_THAT(run(design, {.constants = "#ifdef TRACE\n#include \"demo_trace.h\"\n#endif"})
                  .alarms("stale-reference"),
              IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
