#include <gmock/gmock.h>

#include "history/past.h"
#include "history/toy_repository.h"

namespace ascdrift::history::test {
namespace {

using result::MovedSide;
using testing::ElementsAre;

class Age : public testing::Test {
 protected:
  Age() { toys.change("notes.txt", "", "02-10"); }

  result::Introduction introduced() { return toys.reconcile().finding().introduced.value(); }

  ToyRepository toys;
};

TEST_F(Age, ConfirmsTheCommitItsDateItsRequestAndTheSide) {
  const std::string culprit = toys.change("ops/sum/sum.h", "FLOOR\n", "02-14", "!12 Round down");
  for (int i = 0; i < 9; ++i) {
    toys.change("ops/sum/sum.h", "FLOOR\n// " + std::to_string(i), "02-20");
  }
  const result::Introduction found = introduced();
  EXPECT_EQ(found.commit, culprit);
  EXPECT_EQ(found.date, "2026-02-14");
  EXPECT_EQ(found.mergeRequest, "!12");
  EXPECT_EQ(found.side, MovedSide::Code);
  EXPECT_TRUE(found.confirmed);

  toys.audits = 0;
  EXPECT_EQ(introduced().commit, culprit);
  EXPECT_EQ(toys.audits, 0);
}

TEST_F(Age, TheDocumentMovedThoughItsCommitTouchedTheCodeToo) {
  toys.write("ops/sum/sum.h", "RINT\n// A comment.\n");
  toys.change("ops/sum/DESIGN.md", "CEIL\n", "02-14");
  EXPECT_EQ(introduced().side, MovedSide::Document);
}

TEST_F(Age, ARelapseCountsFromItsReturn) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-11");
  toys.change("ops/sum/sum.h", "RINT\n", "02-12");
  const std::string relapse = toys.change("ops/sum/sum.h", "FLOOR\n", "02-13");
  EXPECT_EQ(introduced().commit, relapse);
}

TEST_F(Age, FindsAChangeToASharedHeader) {
  toys.write("shared.h", "RINT\n");
  toys.change("ops/sum/sum.h", "shared\n", "02-11");
  toys.change("notes.txt", "1", "02-12");
  const std::string culprit = toys.change("shared.h", "FLOOR\n", "02-13");
  toys.change("notes.txt", "2", "02-14");
  toys.change("ops/sum/sum.h", "shared\n// A comment.\n", "02-15");
  EXPECT_EQ(introduced().commit, culprit);
}

TEST_F(Age, FollowsAMovedFolder) {
  const std::string culprit = toys.change("ops/sum/sum.h", "FLOOR\n", "02-14");
  toys.git({"mv", "ops/sum", "ops/total"});
  toys.change("notes.txt", "moved", "02-20");
  EXPECT_EQ(introduced().commit, culprit);
}

TEST_F(Age, BlameIsOnlyProbableUntilAuditsConfirmIt) {
  const std::string culprit = toys.change("ops/sum/sum.h", "FLOOR\n", "02-14");
  toys.request.pastAudits = 0;
  const result::Introduction blamed = introduced();
  EXPECT_EQ(blamed.commit, culprit);
  EXPECT_EQ(blamed.side, MovedSide::Code);
  EXPECT_FALSE(blamed.confirmed);
  toys.request.pastAudits = 10;
  EXPECT_TRUE(introduced().confirmed);
}

TEST_F(Age, AnUnreadableParentConfirmsNothing) {
  toys.change("ops/sum/sum.h", "broken\n", "02-13");
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-14");
  EXPECT_FALSE(introduced().confirmed);
}

TEST_F(Age, UncommittedDriftHasNoCommit) {
  toys.write("ops/sum/sum.h", "FLOOR\n");
  EXPECT_FALSE(toys.reconcile().finding().introduced);
}

TEST_F(Age, TheEndOfAShallowCloneIsNotBlamed) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-14");
  toys.change("notes.txt", "later", "02-20");
  ToyRepository shallow({});
  shallow.git({"clone", "--quiet", "--depth=1", "file://" + toys.root(), "."});
  EXPECT_FALSE(shallow.reconcile().finding().introduced);
}

TEST_F(Age, BackfillBuildsEachPastWeekOnce) {
  toys.change("ops/sum/sum.h", "FLOOR\n", "02-18");
  toys.request.backfillWeeks = 8;
  const Outcome first = toys.reconcile();
  std::vector<std::string> trend;
  for (const report::Tally& tally : first.summary.trend) {
    trend.push_back(fmt::format("{} {}", tally.date, tally.findings()));
  }
  EXPECT_THAT(trend, ElementsAre("2026-02-15 0", "2026-02-22 1", "2026-03-01 1"));
  EXPECT_THAT(first.states(), ElementsAre("open ops/sum"));
  EXPECT_EQ(toys.reconcile().summary.trend.size(), 4);
}

TEST(MergeRequestIn, ReadsWhatEachForgeWrites) {
  EXPECT_EQ(mergeRequestIn("Tune it\n\nSee merge request: team/ops!481\n"), "!481");
  EXPECT_EQ(mergeRequestIn("!7 Tune it"), "!7");
  EXPECT_EQ(mergeRequestIn("Merge pull request #31 from a/b"), "#31");
  EXPECT_EQ(mergeRequestIn("Merge pull request 'Mend #2' (#33) from b into main"), "#33");
  EXPECT_EQ(mergeRequestIn("Tune it (#5)"), "#5");
  EXPECT_EQ(mergeRequestIn("Mend #2\n\nAs in (#3)!"), "");
}

}  // namespace
}  // namespace ascdrift::history::test
