#include <filesystem>

#include "cli/repository.h"

namespace ascdrift::harness {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `ops/a` has drifted on main, and the work tree is a branch from there.
class Since : public testing::Test {
 protected:
  Since() {
    repository.drift("ops/a");
    repository.commit("base");
    repository.git({"checkout", "--quiet", "-b", "change"});
  }

  Json since(Words more = {}) const {
    more.insert(more.end(), {"--since", "main"});
    return repository.report(more);
  }

  Repository repository;
};

TEST_F(Since, ReportsOnlyWhatIsNewInWhatIsTouched) {
  EXPECT_THAT(since()["operators"], IsEmpty());
  repository.replace("ops/a/scale.asc", "TILE_COUNT = 8", "TILE_COUNT = 9");
  const std::string status = repository.git({"status", "--porcelain"});
  const Json report = since();
  EXPECT_THAT(each(report["operators"], "path"), ElementsAre("ops/a"));
  EXPECT_THAT(alarmsIn(report), ElementsAre("ops/a TILE_COUNT"));
  EXPECT_EQ(repository.git({"status", "--porcelain"}), status);
}

TEST_F(Since, FollowsASharedHeader) {
  repository.replace("common/sizes.h", "32", "64");
  repository.commit("wider");
  EXPECT_THAT(alarmsIn(since()), ElementsAre("ops/a BLOCK_BYTES", "ops/b BLOCK_BYTES"));
}

TEST_F(Since, TakesAListOfChangedFiles) {
  repository.write("changed.txt", "ops/b/DESIGN.md\r\n\r\n");
  EXPECT_THAT(each(repository.report({"--files-from", "changed.txt"})["operators"], "path"),
              ElementsAre("ops/b"));
}

TEST_F(Since, AMendedDriftIsFixedAndADeletedClaimIsNot) {
  repository.replace("ops/a/DESIGN.md", "256", "128");
  EXPECT_THAT(each(since()["fixed"], "subject"), ElementsAre("TILE_LENGTH"));
  repository.replace("ops/a/DESIGN.md", "- `TILE_LENGTH = 128`\n", "");
  const Json report = since();
  EXPECT_THAT(report["fixed"], IsEmpty());
  // One for the value, and one for the name.
  EXPECT_THAT(each(report["notices"], "kind"), ElementsAre("claim-removed", "claim-removed"));
}

TEST_F(Since, CodeMadeUnreadableGatesAndFixesNothing) {
  repository.replace("ops/a/scale.asc", "__global__ __vector__ void scale(",
                     "__global__ ) ] scale(");
  const Json report = since();
  EXPECT_THAT(report["fixed"], IsEmpty());
  EXPECT_THAT(each(report["notices"], "kind"), Contains("new-gap"));
  EXPECT_EQ(repository.exitCode({"--since", "main"}), 1);
}

TEST_F(Since, AMovedOperatorBringsNothingNew) {
  repository.git({"mv", "ops/a", "ops/moved"});
  const Json report = since();
  EXPECT_THAT(each(report["operators"], "path"), ElementsAre("ops/moved"));
  EXPECT_THAT(alarmsIn(report), IsEmpty());
  EXPECT_THAT(report["fixed"], IsEmpty());
}

TEST_F(Since, AChangeCannotWaveItselfThrough) {
  repository.drift("ops/b", " // ascdrift-waive constant-value: trust me");
  EXPECT_THAT(each(since()["notices"], "kind"), ElementsAre("waiver-asked"));
  EXPECT_THAT(alarmsIn(since()), ElementsAre("ops/b TILE_LENGTH"));
  EXPECT_THAT(alarmsIn(since({"--trust-change"})), IsEmpty());

  repository.replace("ops/b/scale.asc", " // ascdrift-waive constant-value: trust me", "");
  repository.ascdrift({"baseline"});
  EXPECT_THAT(alarmsIn(since({"--baseline", ".ascdrift-baseline.json"})),
              ElementsAre("ops/b TILE_LENGTH"));
  for (const char* settings : {"exclude: ops/b", "severities: {constant-value: off}",
                               "waivers: [{rule: constant-value, reason: r}]"}) {
    repository.write(".ascdrift.yml", settings);
    EXPECT_THAT(alarmsIn(since()), ElementsAre("ops/b TILE_LENGTH")) << settings;
    EXPECT_THAT(alarmsIn(since({"--trust-change"})), IsEmpty()) << settings;
  }
}

TEST_F(Since, AStandingWaiverCannotBeMovedOntoAnotherDrift) {
  const std::string waiver = " // ascdrift-waive constant-value: tuned";
  repository.drift("ops/b", waiver);
  repository.commit("waived");
  repository.git({"branch", "--force", "main"});
  repository.replace("ops/b/scale.asc", "128;", "64;");
  EXPECT_THAT(alarmsIn(since()), IsEmpty());
  repository.replace("ops/b/scale.asc", "64;" + waiver, "256;");
  repository.replace("ops/b/scale.asc", "TILE_COUNT = 8;", "TILE_COUNT = 9;" + waiver);
  EXPECT_THAT(alarmsIn(since()), ElementsAre("ops/b TILE_COUNT"));
}

TEST_F(Since, AShallowCloneGetsTheCommandThatMendsIt) {
  repository.drift("ops/b");
  repository.commit("drift");
  const Scratch clone;
  clone.git({"clone", "--quiet", "--depth=1", "file://" + repository.root(), "."});
  const Words check = {"check", "--since", "origin/main", "--fail-on", "warning"};
  EXPECT_THAT(clone.ascdrift(check).err,
              HasSubstr("git fetch --unshallow origin main:refs/remotes/origin/main"));
  clone.git({"fetch", "--quiet", "--unshallow", "origin", "main:refs/remotes/origin/main"});
  EXPECT_EQ(clone.ascdrift(check).exitCode, 1);
}

TEST_F(Since, ReadsARepositoryOfAnotherUser) {
  repository.drift("ops/b");
  // Git's own switch for this test: it takes the owner for someone else, with no need for root.
  const Words stranger = {"GIT_TEST_ASSUME_DIFFERENT_OWNER=1", "GIT_CONFIG_GLOBAL=/dev/null",
                          "GIT_CONFIG_NOSYSTEM=1"};
  ASSERT_NE(runProcess({"env", stranger[0], stranger[1], stranger[2], "git", "-C",
                        repository.root(), "status"})
                ->exitCode,
            0);
  EXPECT_EQ(
      repository.ascdrift({"check", "--since", "main", "--fail-on", "warning"}, stranger).exitCode,
      1);
}

TEST_F(Since, PathsThatHoldNoOperatorAreAnErrorUnlessTheChangeEmptiedThem) {
  EXPECT_EQ(repository.exitCode({"--since", "main", "common"}), 2);
  repository.git({"rm", "-rfq", "ops"});
  EXPECT_EQ(repository.exitCode({"--since", "main"}), 0);
}

}  // namespace
}  // namespace ascdrift::harness
