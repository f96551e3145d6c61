#include "ascdrift/forge/address.h"

#include <gmock/gmock.h>

#include "ascdrift/forge/forge.h"
#include "harness/scratch.h"

namespace ascdrift::forge::test {
namespace {

Address jobWith(std::map<std::string, std::string> variables) {
  return addressOfJob([&](const char* name) { return variables[name]; });
}

std::string completed(const Address& given, const Address& job = {}) {
  const Result<Address> address = completeAddress(given, job);
  if (!address) {
    return address.error().cause.en;
  }
  return fmt::format("{} {} {} {}", kindNames().at(static_cast<std::size_t>(*address->kind)),
                     address->apiUrl, address->repository, address->number);
}

TEST(Address, GitCodeWinsOverTheGitHubVariablesThatItAlsoSets) {
  const harness::Scratch scratch(
      harness::Files{{"event", R"({"pull_request": {"number": "12"}})"}});
  EXPECT_EQ(completed({}, jobWith({{"ATOMGIT_REPOSITORY", "team/ops"},
                                   {"ATOMGIT_API_URL", "https://api.forge.example"},
                                   {"ATOMGIT_EVENT_PATH", scratch.path("event")},
                                   {"GITHUB_REPOSITORY", "team/ops"}})),
            "gitcode https://api.forge.example/api/v5 team/ops 12");
}

TEST(Address, ACommentNamesItsRequestButNotAPlainIssue) {
  const harness::Scratch scratch({{"request", R"({"issue": {"number": 5, "pull_request": {}}})"},
                                  {"issue", R"({"issue": {"number": 5}})"}});
  const auto numberIn = [&](const char* event) {
    return jobWith({{"GITHUB_REPOSITORY", "a/b"}, {"GITHUB_EVENT_PATH", scratch.path(event)}})
        .number;
  };
  EXPECT_EQ(numberIn("request"), "5");
  EXPECT_EQ(numberIn("issue"), "");
  EXPECT_EQ(numberIn("missing"), "");
}

TEST(Address, RecognisesTheOtherJobs) {
  EXPECT_EQ(completed({}, jobWith({{"GITEE_REPO", "git@forge.example:team/ops.git"},
                                   {"GITEE_PULL_ID", "3"}})),
            "gitee https://gitee.com/api/v5 team/ops 3");
  EXPECT_EQ(completed({}, jobWith({{"CI_API_V4_URL", "https://forge.example/api/v4"},
                                   {"CI_PROJECT_ID", "1"},
                                   {"CI_MERGE_REQUEST_PROJECT_ID", "44"},
                                   {"CI_MERGE_REQUEST_IID", "9"}})),
            "gitlab https://forge.example/api/v4 44 9");
  EXPECT_EQ(completed({}, jobWith({{"GITHUB_REPOSITORY", "team/ops"},
                                   {"GITHUB_API_URL", "https://forge.example/api/v1/"},
                                   {"GITHUB_REF", "refs/pull/8/head"},
                                   {"GITEA_ACTIONS", "true"}})),
            "gitea https://forge.example/api/v1 team/ops 8");
}

TEST(Address, AnotherForgeTakesNothingFromTheJob) {
  const Address job{
      .kind = Kind::GitHub, .apiUrl = "https://forge.example", .repository = "a/b", .number = "1"};
  EXPECT_EQ(completed({.kind = Kind::GitCode, .repository = "c/d"}, job),
            "gitcode https://api.gitcode.com/api/v5 c/d ");
  EXPECT_EQ(completed({.number = "2"}, job), "github https://forge.example a/b 2");
}

TEST(Address, SaysWhatIsWrong) {
  using testing::HasSubstr;
  EXPECT_THAT(completed({}), HasSubstr("--forge"));
  EXPECT_THAT(completed({.kind = Kind::Gitea, .repository = "a/b"}), HasSubstr("--api-url"));
  EXPECT_THAT(completed({.kind = Kind::Gitea, .apiUrl = "https://me:hush@forge.example"}),
              testing::AllOf(HasSubstr("--api-url"), testing::Not(HasSubstr("hush"))));
  EXPECT_THAT(completed({.kind = Kind::GitHub, .repository = "../b"}), HasSubstr("OWNER/NAME"));
  EXPECT_THAT(completed({.kind = Kind::GitHub, .repository = "a/b", .number = "1/x"}),
              HasSubstr("--number"));
}

TEST(Address, LinksToTheSourceOfADocumentsLine) {
  const MergeRequest request{.head = "abc", .repositoryUrl = "https://forge.example/a/b"};
  EXPECT_EQ(lineUrl(Kind::GitLab, request, "x (1).md", 4),
            "https://forge.example/a/b/-/blob/abc/x%20%281%29.md?plain=1#L4");
  EXPECT_EQ(lineUrl(Kind::Gitea, request, "d/x.h", 4),
            "https://forge.example/a/b/src/commit/abc/d/x.h#L4");
  EXPECT_EQ(lineUrl(Kind::GitCode, {}, "x.h", 4), "");
}

}  // namespace
}  // namespace ascdrift::forge::test
