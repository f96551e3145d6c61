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
  given.design = "# Demo\n\nAs `StoreBand()` of [the library](../library/band.h) does.\n";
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

}  // namespace
}  // namespace ascdrift::diff::test::tiled
