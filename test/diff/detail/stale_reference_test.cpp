#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

TEST(StaleReference, FilesAndFunctionsThatExist) {
  const Audit done = run("`StoreTile()` in `op_kernel/demo.cpp` writes a tile.", {});
  EXPECT_THAT(done.claims("stale-reference"),
              UnorderedElementsAre("matched StoreTile", "matched demo.cpp"));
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

}  // namespace
}  // namespace ascdrift::diff::test::tiled
