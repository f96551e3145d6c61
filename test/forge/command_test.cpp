#include <gmock/gmock.h>

#include <filesystem>

#include "forge/change.h"
#include "forge/mock_forge.h"

namespace ascdrift::forge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class ReviewCommand : public testing::Test {
 protected:
  ReviewCommand() {
    mock.base = change.base;
    mock.head = change.head;
  }

  ProcessOutput review(std::vector<std::string> more = {}, const std::string& token = kToken) {
    more.insert(more.begin(), {"review", "--forge", "gitcode", "--api-url", mock.address().apiUrl,
                               "--repo", "team/ops", "--number", "7"});
    return change.run(more, token);
  }

  DriftingChange change;
  MockForge mock{Kind::GitCode};
};

TEST_F(ReviewCommand, CommentsOnTheHeadsLineThoughAMergeCommitIsCheckedOut) {
  const int line = change.line();
  change.repository.git({"checkout", "--quiet", "main"});
  change.repository.write(kKernel, "// One.\n// Two.\n" + change.repository.read(kKernel));
  mock.base = change.repository.commit("Move every line");
  change.repository.git({"merge", "--quiet", "--no-edit", "change"});

  const ProcessOutput output = review({"--verbose"});
  EXPECT_EQ(output.exitCode, 1) << output.err;
  EXPECT_THAT(output.out + output.err, Not(HasSubstr(kToken)));
  ASSERT_THAT(mock.comments, SizeIs(2));
  EXPECT_EQ(mock.comments[1].place["position"], line);
  EXPECT_THAT(mock.comments[1].body,
              HasSubstr("/blob/" + change.head + "/ops/row_sum/DESIGN.md#L"));
}

TEST_F(ReviewCommand, FindsTheRequestOfItsJob) {
  MockForge gitLab(Kind::GitLab);
  gitLab.base = change.base;
  gitLab.head = change.head;
  const ProcessOutput output =
      change.run({"review", "--root", "ops", "--lang", "zh"}, kToken,
                 {"CI_API_V4_URL=" + gitLab.address().apiUrl,
                  "CI_MERGE_REQUEST_PROJECT_ID=team/ops", "CI_MERGE_REQUEST_IID=7"});
  EXPECT_EQ(output.exitCode, 1) << output.err;
  ASSERT_THAT(gitLab.comments, SizeIs(2));
  EXPECT_THAT(gitLab.comments[0].body, HasSubstr("新增"));
  EXPECT_EQ(gitLab.comments[1].place["new_path"], kKernel);
}

TEST_F(ReviewCommand, ADryRunPrintsAndPostsNothing) {
  const ProcessOutput output = review({"--dry-run"});
  EXPECT_EQ(output.exitCode, 1);
  EXPECT_THAT(output.out, HasSubstr(fmt::format("comment on {}:{}", kKernel, change.line())));
  EXPECT_EQ(mock.writes(), 0);
  EXPECT_THAT(change.run({"review", "--dry-run", "--since", "main"}, "").out,
              HasSubstr("comment on"));
}

TEST_F(ReviewCommand, AReadOnlyTokenPrintsSaysWhyAndGates) {
  mock.readOnly = true;
  const ProcessOutput output = review();
  EXPECT_EQ(output.exitCode, 1);
  EXPECT_THAT(output.out, HasSubstr("CAST_FLOOR"));
  EXPECT_THAT(output.err, AllOf(HasSubstr("not posted"), HasSubstr("403")));
}

TEST_F(ReviewCommand, WithNoAccessItNeedsToBeToldTheBase) {
  EXPECT_EQ(review({}, "").exitCode, 2);
  const ProcessOutput output = review({"--since", "main"}, "");
  EXPECT_EQ(output.exitCode, 1);
  EXPECT_THAT(output.out, HasSubstr("CAST_FLOOR"));
}

TEST_F(ReviewCommand, AHeadThatTheCloneLacksIsNoPass) {
  mock.head = std::string(40, 'c');
  const ProcessOutput output = review();
  EXPECT_EQ(output.exitCode, 2);
  EXPECT_THAT(output.err, HasSubstr("git fetch"));
  EXPECT_THAT(mock.comments, IsEmpty());
}

TEST_F(ReviewCommand, TakesTheDesignFromAnIssue) {
  mock.issues = {{.author = "someone", .body = change.repository.read("ops/row_sum/DESIGN.md")}};
  change.repository.git({"checkout", "--quiet", "main"});
  std::filesystem::remove(change.repository.path("ops/row_sum/DESIGN.md"));
  mock.base = change.repository.commit("Keep the design in an issue");
  change.repository.replace(kKernel, "CAST_RINT", "CAST_FLOOR");
  mock.head = change.repository.commit("Round down");

  EXPECT_EQ(review().exitCode, 0);
  const ProcessOutput output = review({"--design-issue", "1"});
  EXPECT_EQ(output.exitCode, 1) << output.err;
  ASSERT_THAT(mock.comments, SizeIs(2));
  EXPECT_THAT(mock.comments[1].body, HasSubstr("](https://forge.example/team/ops/issues/1)"));
}

}  // namespace
}  // namespace ascdrift::forge::test
