#include "ascdrift/forge/review.h"

#include <gmock/gmock.h>

#include "ascdrift/forge/report_issue.h"
#include "forge/mock_forge.h"
#include "report/sample_run.h"

namespace ascdrift::forge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// Line 12 is new; line 11 was line 10.
constexpr std::string_view kKernelDiff =
    "diff --git a/ops/sum/old.h b/ops/sum/sum.h\n--- a/ops/sum/old.h\n+++ b/ops/sum/sum.h\n"
    "@@ -10,3 +11,3 @@\n before\n-old\n+new\n after\n";

Reply<Posted> reviewOn(MockForge& mock, const result::Run& run, const std::string& scope = {}) {
  const auto forge = mock.client();
  const ReviewOptions options{.passed = !result::fails(run, result::Severity::Error),
                              .scope = scope};
  return forge->mergeRequest("7").and_then([&](const MergeRequest& request) {
    return postReview(*forge, request, composeReview(run, Patch(kKernelDiff), options));
  });
}

class EveryForge : public testing::TestWithParam<Kind> {
 protected:
  Posted review(const result::Run& run) {
    const Reply<Posted> posted = reviewOn(mock, run);
    EXPECT_TRUE(posted) << posted.error().cause.en;
    return posted.value_or(Posted());
  }
  static bool resolves() { return GetParam() != Kind::Gitee && GetParam() != Kind::Gitea; }

  MockForge mock{GetParam()};
  const result::Run drifted = sample::runWith({sample::finding("f1")});
  const result::Run mended = sample::runWith({});
};

INSTANTIATE_TEST_SUITE_P(Forges, EveryForge,
                         testing::Values(Kind::GitCode, Kind::Gitee, Kind::GitLab, Kind::GitHub,
                                         Kind::Gitea),
                         [](const auto& test) { return kindNames().at(test.index); });

TEST_P(EveryForge, DriftGetsASummaryALineCommentAndAStatus) {
  EXPECT_THAT(review(drifted).warnings, IsEmpty());
  ASSERT_THAT(mock.comments, SizeIs(2));
  EXPECT_THAT(mock.comments[0].body, AllOf(HasSubstr("ops/sum"), HasSubstr("CAST_FLOOR")));
  EXPECT_THAT(mock.comments[1].body, HasSubstr("`Round with CAST_RINT.`"));
  const std::map<Kind, std::pair<std::string, int>> lineField = {
      {Kind::GitCode, {"position", 12}},
      {Kind::Gitee, {"position", 3}},
      {Kind::GitLab, {"new_line", 12}},
      {Kind::GitHub, {"line", 12}},
      {Kind::Gitea, {"new_position", 12}}};
  const auto& [field, value] = lineField.at(GetParam());
  EXPECT_EQ(mock.comments[1].place[field], value);
  EXPECT_FALSE(mock.comments[1].place.contains("old_line"));
  ASSERT_THAT(mock.statuses, SizeIs(GetParam() == Kind::GitCode ? 0 : 1));
  EXPECT_TRUE(mock.statuses.empty() || mock.statuses[0]["passed"] == false);
}

TEST_P(EveryForge, ASecondRunWritesNothing) {
  review(drifted);
  const int writes = mock.writes();
  review(drifted);
  EXPECT_EQ(mock.writes(), writes);
}

TEST_P(EveryForge, AFixClosesTheThreadAndARelapseOpensIt) {
  review(drifted);
  EXPECT_THAT(review(mended).warnings, IsEmpty());
  ASSERT_THAT(mock.comments, SizeIs(2));
  EXPECT_THAT(mock.comments[0].body, Not(HasSubstr("CAST_FLOOR")));
  EXPECT_THAT(mock.comments[1].body, AllOf(HasSubstr("**Fixed**"), HasSubstr("CAST_FLOOR")));
  EXPECT_EQ(mock.comments[1].resolved, resolves());
  EXPECT_TRUE(mock.statuses.empty() || mock.statuses.back()["passed"] == true);
  EXPECT_EQ(review(mended).edited, 0);

  EXPECT_EQ(review(drifted).added, 0);
  EXPECT_THAT(mock.comments[1].body, Not(HasSubstr("**Fixed**")));
  EXPECT_FALSE(mock.comments[1].resolved);
}

TEST_P(EveryForge, ACleanRequestGetsNoComment) {
  review(mended);
  EXPECT_THAT(mock.comments, IsEmpty());
}

TEST_P(EveryForge, FindsItsOwnCommentsOnALaterPageAndLeavesCopiesAlone) {
  review(drifted);
  const std::vector<StoredComment> own = mock.comments;
  mock.comments.assign(230, {.author = "someone", .body = own[0].body});
  mock.comments.insert(mock.comments.end(), own.begin(), own.end());
  const Posted posted = review(mended);
  EXPECT_EQ(posted.added, 0);
  EXPECT_EQ(posted.edited, 2);
  EXPECT_EQ(mock.comments[0].body, own[0].body);
}

TEST_P(EveryForge, OfTwoRunsAtOnceOnlyTheFirstCommentsStand) {
  review(drifted);
  // The second run looked before the first had posted.
  const Answer none{.body = "[]"};
  const bool listsApart = GetParam() == Kind::GitHub || GetParam() == Kind::Gitea;
  mock.faults = {{"GET", "/7/", none, false, listsApart ? 2 : 1}};
  if (GetParam() == Kind::GitLab) {
    mock.faults = {{"GET", "/discussions", none}};
  }
  EXPECT_THAT(review(drifted).warnings, IsEmpty());
  ASSERT_THAT(mock.comments, SizeIs(4));
  for (std::size_t i = 0; i < mock.comments.size(); ++i) {
    EXPECT_THAT(mock.comments[i].body, HasSubstr(i < 2 ? "CAST_FLOOR" : "Another run"));
  }
  EXPECT_EQ(mock.comments[3].resolved, resolves());
  EXPECT_EQ(review(drifted).edited, 0);
}

TEST_P(EveryForge, ALostReplyPostsNothingTwice) {
  mock.faults = {{"POST", "/7/", {.dropped = true}, true}, {"POST", "/7/", {.status = 502}, true}};
  EXPECT_EQ(review(drifted).added, 2);
  EXPECT_THAT(mock.comments, SizeIs(2));
}

TEST_P(EveryForge, ALostRequestIsSentAgain) {
  mock.faults = {{"POST", "/7/", {.dropped = true}}, {"POST", "/7/", {.status = 503}}};
  review(drifted);
  EXPECT_THAT(mock.comments, SizeIs(2));
}

TEST_P(EveryForge, WaitsOutARateLimitAndAServerError) {
  mock.faults = {{"GET", "/user", {.status = 500}, false, 2},
                 {"POST", "/7/", {.status = 429, .headers = {{"Retry-After", "17"}}}}};
  review(drifted);
  EXPECT_THAT(mock.waits, ElementsAre(1, 2, 17));
  EXPECT_THAT(mock.comments, SizeIs(2));
}

TEST_P(EveryForge, AReadOnlyTokenIsDeniedAtOnce) {
  mock.readOnly = true;
  const Reply<Posted> posted = reviewOn(mock, drifted);
  ASSERT_FALSE(posted);
  EXPECT_EQ(posted.error().kind, FailureKind::Denied);
  EXPECT_THAT(posted.error().cause.en, HasSubstr("403 Resource not accessible"));
  EXPECT_THAT(mock.waits, IsEmpty());
}

TEST_P(EveryForge, KeepsOneReportIssueForEachBranch) {
  const auto forge = mock.client();
  mock.faults = {{"POST", "/issues", {.dropped = true}, true}};
  ASSERT_TRUE(publishIssue(*forge, {"main", "Drift", "one"}));
  ASSERT_THAT(mock.issues, SizeIs(1));
  mock.issues.insert(mock.issues.begin(), 120, {.author = "someone", .body = mock.issues[0].body});
  mock.issues.back().open = false;

  ASSERT_TRUE(publishIssue(*forge, {"main", "Drift", "two"}));
  ASSERT_THAT(mock.issues, SizeIs(121));
  EXPECT_THAT(mock.issues.back().body, HasSubstr("two"));
  EXPECT_TRUE(mock.issues.back().open);

  const int writes = mock.writes();
  ASSERT_TRUE(publishIssue(*forge, {"main", "Drift", "two"}));
  EXPECT_EQ(mock.writes(), writes);
  ASSERT_TRUE(publishIssue(*forge, {"release", "Drift", "two"}));
  EXPECT_THAT(mock.issues, SizeIs(122));
}

TEST_P(EveryForge, ReadsAnIssue) {
  mock.issues = {{.author = "someone", .body = "# 设计"}};
  EXPECT_EQ(mock.client()->issue("1").value().body, "# 设计");
}

TEST(Threads, ARemovedClaimIsNotCalledAFix) {
  MockForge mock(Kind::GitCode);
  reviewOn(mock, sample::runWith({sample::finding("f1")}));
  result::Run run = sample::runWith({});
  run.notices = {{.kind = result::NoticeKind::ClaimRemoved, .operatorPath = "ops/sum"}};
  reviewOn(mock, run);
  EXPECT_THAT(mock.comments.at(1).body, HasSubstr("No longer checked"));
  EXPECT_FALSE(mock.comments[1].resolved);

  run.notices[0].operatorPath = "ops/other";
  reviewOn(mock, run);
  EXPECT_THAT(mock.comments[1].body, HasSubstr("**Fixed**"));
}

TEST(Threads, AWaivedFindingIsNotCalledAFix) {
  MockForge mock(Kind::GitCode);
  reviewOn(mock, sample::runWith({sample::finding("f1")}));
  result::Run run = sample::runWith({});
  run.operators[0].silenced = {{.finding = sample::finding("f1"), .by = "waiver"}};
  reviewOn(mock, run);
  EXPECT_THAT(mock.comments.at(1).body, HasSubstr("Still there"));
}

TEST(Threads, AJoinedFindingKeepsTheThreadOfAMember) {
  MockForge mock(Kind::GitCode);
  reviewOn(mock, sample::runWith({sample::finding("f1")}));
  result::Finding joined = sample::finding("f0");
  joined.related = {{.fingerprint = "f1"}};
  EXPECT_EQ(reviewOn(mock, sample::runWith({joined})).value().added, 0);
  EXPECT_THAT(mock.comments.at(1).body, Not(HasSubstr("**Fixed**")));
}

TEST(Threads, ALineThatSomeoneEditedInIsNotPostedAgain) {
  MockForge mock(Kind::GitLab);
  reviewOn(mock, sample::runWith({sample::finding("f1")}));
  mock.comments.at(1).body.insert(0, "/merge\n");
  reviewOn(mock, sample::runWith({}));
  EXPECT_THAT(mock.comments[1].body, AllOf(HasSubstr("**Fixed**"), Not(HasSubstr("/merge"))));
}

TEST(Threads, JobsForDifferentFoldersKeepApart) {
  MockForge mock(Kind::GitHub);
  reviewOn(mock, sample::runWith({sample::finding("f1")}), "a1");
  EXPECT_EQ(reviewOn(mock, sample::runWith({}), "b2").value().edited, 0);
  EXPECT_EQ(reviewOn(mock, sample::runWith({})).value().edited, 0);
  EXPECT_EQ(reviewOn(mock, sample::runWith({}), "a1").value().edited, 2);
}

TEST(Threads, ARefusedLineDoesNotStopTheOthers) {
  MockForge mock(Kind::GitHub);
  mock.faults = {{"POST", "/pulls/7/comments", {.status = 422}}};
  const auto posted =
      reviewOn(mock, sample::runWith({sample::finding("f1"), sample::finding("f2")}));
  EXPECT_THAT(posted.value().warnings, SizeIs(1));
  EXPECT_THAT(mock.comments, SizeIs(2));
}

TEST(GitLab, AnUnchangedLineHasBothNumbersAndBothPaths) {
  MockForge mock(Kind::GitLab);
  reviewOn(mock, sample::runWith({sample::finding("f1", 11)}));
  const nlohmann::json& place = mock.comments.at(1).place;
  EXPECT_EQ(place["new_line"], 11);
  EXPECT_EQ(place["old_line"], 10);
  EXPECT_EQ(place["old_path"], "ops/sum/old.h");
}

TEST(GitLab, ANewRequestHasItsCommitsInItsVersions) {
  MockForge mock(Kind::GitLab);
  mock.faults = {{"GET", "/merge_requests/7", {.body = R"({"diff_refs": null})"}}};
  EXPECT_EQ(mock.client()->mergeRequest("7").value().head, mock.head);
}

TEST(GitHub, AJobTokenLearnsItsNameFromGraphQl) {
  MockForge mock(Kind::GitHub);
  mock.faults = {{"GET", "/user", {.status = 403}}};
  EXPECT_EQ(mock.client()->account().value(), "github-actions[bot]");
}

TEST(GitCode, AnIssueIsEditedByFormIfJsonIsRefused) {
  MockForge mock(Kind::GitCode);
  const auto forge = mock.client();
  ASSERT_TRUE(publishIssue(*forge, {"main", "Drift", "one"}));
  mock.faults = {{"PATCH", "/issues", {.status = 400}}};
  ASSERT_TRUE(publishIssue(*forge, {"main", "Drift", "a&b=对账"}));
  EXPECT_THAT(mock.issues.at(0).body, HasSubstr("a&b=对账"));
}

}  // namespace
}  // namespace ascdrift::forge::test
