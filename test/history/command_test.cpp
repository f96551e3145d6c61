#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "harness/scratch.h"

namespace ascdrift::history::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kRowSumKernel = "ops/row_sum/op_kernel/row_sum.cpp";

class ReconcileCommand : public testing::Test {
 protected:
  ReconcileCommand() {
    repository.copyIn("samples/row_sum", "ops/row_sum");
    repository.commit("Add RowSum", "2026-01-05T12:00:00Z");
    repository.replace(kRowSumKernel, "CAST_RINT", "CAST_FLOOR");
    culprit = repository.commit("Round down (#8)", "2026-02-18T12:00:00Z");
  }

  ProcessOutput reconcile(std::vector<std::string> more = {}, const char* time = "1772323200") {
    more.insert(more.begin(),
                {"reconcile", "--store", kept.path("store"), "--output", kept.path("out")});
    return repository.ascdrift(more, {std::string("SOURCE_DATE_EPOCH=") + time});
  }

  nlohmann::json report() const { return nlohmann::json::parse(kept.read("out/report.json")); }

  nlohmann::json findings(const char* rule) const {
    nlohmann::json found = report()["operators"][0]["findings"];
    std::erase_if(found.get_ref<nlohmann::json::array_t&>(),
                  [&](const auto& finding) { return finding["rule"] != rule; });
    return found;
  }

  harness::Scratch repository;
  harness::Scratch kept;
  std::string culprit;
};

TEST_F(ReconcileCommand, FollowsADriftFromItsCommitToItsFix) {
  const ProcessOutput first = reconcile();
  ASSERT_EQ(first.exitCode, 0) << first.err;
  const nlohmann::json finding = findings("round-mode").at(0);
  EXPECT_EQ(finding["state"], "new");
  EXPECT_EQ(finding["introduced"], nlohmann::json({{"commit", culprit},
                                                   {"date", "2026-02-18"},
                                                   {"merge_request", "#8"},
                                                   {"side", "code"},
                                                   {"confirmed", true}}));
  EXPECT_THAT(report().at("fixed"), IsEmpty());
  for (const char* file : {"out/index.html", "out/report.md", "out/findings.csv"}) {
    EXPECT_THAT(kept.read(file), HasSubstr(culprit.substr(0, 10))) << file;
  }

  EXPECT_EQ(reconcile({"--fail-on", "error"}).exitCode, 1);
  EXPECT_EQ(findings("round-mode").at(0)["state"], "open");

  repository.replace(kRowSumKernel, "CAST_FLOOR", "CAST_RINT");
  EXPECT_EQ(reconcile({"--fail-on", "error"}).exitCode, 0);
  EXPECT_EQ(report()["fixed"].at(0)["fingerprint"], finding["fingerprint"]);
}

TEST_F(ReconcileCommand, BackfillsTheTrend) {
  ASSERT_EQ(reconcile({"--backfill", "2"}).exitCode, 0);
  EXPECT_THAT(kept.read("out/report.md"),
              HasSubstr("| 2026-02-22 | 0 | 1 | 0 | 0 | 1 |\n| 2026-02-15 | 1 | 0 | 0 | 0 | 0 |"));
}

TEST_F(ReconcileCommand, ADocumentGoesStaleUnlessThatIsWaived) {
  const char* const inApril = "1775000000";
  reconcile();
  EXPECT_THAT(findings("stale-document"), IsEmpty());
  reconcile({}, inApril);
  EXPECT_THAT(findings("stale-document"), SizeIs(1));
  repository.write(".ascdrift.yml",
                   "waivers:\n  - rule: stale-document\n    reason: It is frozen.\n");
  reconcile({}, inApril);
  EXPECT_THAT(findings("stale-document"), IsEmpty());
  EXPECT_THAT(report()["fixed"], IsEmpty());
  EXPECT_THAT(kept.read("out/report.json"), testing::Not(HasSubstr("bad-waiver")));
}

TEST_F(ReconcileCommand, TakesMergedShardsButNotOneOfThem) {
  for (const std::string part : {"1", "2"}) {
    repository.ascdrift(
        {"check", "--shard", part + "/2", "--format", "json", "--output", kept.path(part)});
  }
  repository.ascdrift(
      {"merge", kept.path("1"), kept.path("2"), "--format", "json", "--output", kept.path("all")});
  EXPECT_EQ(reconcile({"--report", kept.path("1")}).exitCode, 2);
  ASSERT_EQ(reconcile({"--report", kept.path("all")}).exitCode, 0);
  EXPECT_EQ(findings("round-mode").at(0)["introduced"]["commit"], culprit);
}

TEST_F(ReconcileCommand, TheScheduledJobsScriptKeepsTheStoreInABranch) {
  kept.git({"init", "--quiet", "--bare", "origin"});
  repository.git({"remote", "add", "origin", kept.path("origin")});
  const std::string path =
      "PATH=" + paths::parent(harness::programPath()) + ":" + environment("PATH");
  for (const char* state : {"new", "open"}) {
    const ProcessOutput output =
        runProcess({"env", "-C", repository.root(), path,
                    harness::projectPath("integrations/reconcile-to-branch"), "--output",
                    kept.path("out")})
            .value();
    ASSERT_EQ(output.exitCode, 0) << output.err;
    EXPECT_EQ(findings("round-mode").at(0)["state"], state);
  }
  EXPECT_EQ(repository.git({"status", "--porcelain"}), "");
}

}  // namespace
}  // namespace ascdrift::history::test
