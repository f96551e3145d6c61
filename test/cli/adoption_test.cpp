#include <filesystem>

#include "cli/repository.h"

namespace ascdrift::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Baseline, SurvivesMovedLinesAndAMovedFolderButNotANewValue) {
  const Repository repository;
  repository.drift("ops/a");
  ASSERT_EQ(repository.ascdrift({"baseline"}).exitCode, 0);
  const auto alarms = [&] {
    return alarmsIn(repository.report({"--baseline", ".ascdrift-baseline.json"}));
  };
  repository.replace("ops/a/scale.asc", "using namespace", "\n\nusing namespace");
  EXPECT_THAT(alarms(), IsEmpty());
  repository.drift("ops/b");
  EXPECT_THAT(alarms(), ElementsAre("ops/b TILE_LENGTH"));
  std::filesystem::remove_all(repository.path("ops/b"));
  std::filesystem::rename(repository.path("ops/a"), repository.path("ops/moved"));
  EXPECT_THAT(alarms(), IsEmpty());
  repository.replace("ops/moved/scale.asc", "128", "64");
  EXPECT_THAT(alarms(), ElementsAre("ops/moved TILE_LENGTH"));
}

TEST(Baseline, OfOnePathKeepsTheOthersAndNeverReplacesWhatItCannotRead) {
  const Repository repository;
  repository.drift("ops/a");
  repository.drift("ops/b");
  repository.ascdrift({"baseline", "ops/b"});
  repository.ascdrift({"baseline", "ops/a"});
  EXPECT_THAT(each(Json::parse(repository.read(".ascdrift-baseline.json"))["findings"], "operator"),
              ElementsAre("ops/a", "ops/b"));
  repository.write("notes.txt", "mine");
  EXPECT_THAT(repository.ascdrift({"baseline", "--output", "notes.txt"}).err,
              HasSubstr("is not a baseline"));
  EXPECT_EQ(repository.read("notes.txt"), "mine");
}

TEST(Baseline, OfVersionOneStillAcceptsItsFinding) {
  const Repository repository;
  repository.drift("ops/a");
  const Json report =
      repository.report({"--baseline", projectPath("test/cli/fixtures/baseline-1.json")});
  EXPECT_THAT(alarmsIn(report), IsEmpty());
  EXPECT_THAT(each(report["operators"][0]["silenced"], "silenced_by"), ElementsAre("baseline"));
}

TEST(Waivers, WorkFromCodeDocumentAndSettings) {
  const Repository repository;
  repository.drift("ops/a", " // ascdrift-waive constant-value expires=2999-01-01: tuned");
  repository.drift("ops/b");
  EXPECT_THAT(alarmsIn(repository.report()), ElementsAre("ops/b TILE_LENGTH"));
  repository.replace("ops/b/DESIGN.md", "- `TILE_LENGTH",
                     "<!-- ascdrift-waive constant-value：待更新 -->\n- `TILE_LENGTH");
  repository.replace("common/sizes.h", "32", "64");
  repository.write(".ascdrift.yml",
                   "waivers:\n- {rule: constant-value, subject: BLOCK_BYTES, reason: wider}");
  const Json report = repository.report();
  EXPECT_THAT(alarmsIn(report), IsEmpty());
  EXPECT_THAT(report["notices"], IsEmpty());
}

TEST(Waivers, ThatAreFaultyAreReportedAndSilenceNothing) {
  for (const auto& [comment, fault] :
       {std::pair("constant-value expires=2020-01-01: old", "expired on 2020-01-01"),
        {"constant-value expires=2999-02-30: soon", "not YYYY-MM-DD"},
        {"constant-valeu: tuned", "did you mean \"constant-value\""},
        {"constant-value subjet=X: tuned", "did you mean \"subject\""},
        {"constant-value", "gives no reason"},
        {"round-mode: tuned", "matches no finding"}}) {
    const Repository repository;
    repository.drift("ops/a", std::string(" // ascdrift-waive ") + comment);
    const Json report = repository.report({"ops/a"});
    EXPECT_THAT(alarmsIn(report), ElementsAre("ops/a TILE_LENGTH"));
    EXPECT_THAT(each(report["notices"], "message"), ElementsAre(HasSubstr(fault)));
  }
}

TEST(Severities, RaiseOrSwitchOffARule) {
  const Repository repository;
  repository.drift("ops/a");
  repository.write(".ascdrift.yml", "severities: {constant-value: error}");
  EXPECT_EQ(repository.exitCode({}), 1);
  repository.write(".ascdrift.yml", "severities: {constant-value: off, stale-reference: off}");
  EXPECT_EQ(repository.report()["operators"][0]["verdict"], "unverified");
}

}  // namespace
}  // namespace ascdrift::harness
