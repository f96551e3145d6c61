#include <gmock/gmock.h>

#include <future>

#include "forge/mock_forge.h"

namespace ascdrift::forge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

TEST(Transport, TheTokenFollowsNoRedirectToAnotherServer) {
  MockForge mock(Kind::GitHub);
  MockForge other(Kind::GitHub);
  const Fields away = {{"Location", other.address().apiUrl + "/user"}};
  mock.faults = {{"GET", "/user", {.status = 302, .headers = away}}};
  const auto account = mock.client()->account();
  ASSERT_FALSE(account);
  EXPECT_THAT(account.error().cause.en, HasSubstr("was not followed"));
  EXPECT_THAT(other.calls, IsEmpty());
}

TEST(Transport, FollowsARedirectOnTheSameServerButNotForEver) {
  MockForge mock(Kind::GitHub);
  mock.faults = {{"GET", "/user", {.status = 301, .headers = {{"Location", "/user"}}}}};
  EXPECT_EQ(mock.client()->account().value(), "bot");
  mock.faults[0].times = 1000;
  EXPECT_FALSE(mock.client()->account());
}

TEST(Transport, AnEchoedTokenIsMasked) {
  MockForge mock(Kind::GitCode);
  const std::string echo = fmt::format(R"({{"message": "bad\n{}"}})", kToken);
  mock.faults = {{"GET", "/user", {.status = 401, .body = echo}}};
  const Text cause = mock.client()->account().error().cause;
  EXPECT_THAT(cause.en, HasSubstr("bad ***"));
  EXPECT_THAT(cause.en + cause.zh, Not(HasSubstr(kToken)));
}

TEST(Transport, ATokenCannotAddAHeader) {
  MockForge mock(Kind::GitCode);
  EXPECT_FALSE(connect(mock.address(), "a\r\nX-More: b"));
  EXPECT_TRUE(mock.client(std::string(kToken) + "\n")->account());
}

TEST(Transport, A403CanBeARateLimit) {
  MockForge mock(Kind::GitHub);
  const Fields spent = {{"x-ratelimit-remaining", "0"}, {"x-ratelimit-reset", "1"}};
  mock.faults = {
      {"GET", "/user", {.status = 403, .headers = spent}},
      {"GET", "/user", {.status = 403, .body = R"({"message": "secondary rate limit"})"}}};
  EXPECT_TRUE(mock.client()->account());
  EXPECT_THAT(mock.waits, ElementsAre(1, 60));
}

TEST(Transport, DoesNotWaitAnHour) {
  MockForge mock(Kind::GitLab);
  mock.faults = {{"GET", "/user", {.status = 429, .headers = {{"Retry-After", "3600"}}}}};
  EXPECT_EQ(mock.client()->account().error().kind, FailureKind::Unavailable);
  EXPECT_THAT(mock.waits, IsEmpty());
}

TEST(Transport, GivesUpOnAServerThatKeepsFailing) {
  MockForge mock(Kind::Gitee);
  mock.faults = {{"GET", "/user", {.status = 502}, false, 1000}};
  EXPECT_THAT(mock.client()->account().error().cause.en, HasSubstr("HTTP 502"));
  EXPECT_THAT(mock.calls, SizeIs(4));
}

TEST(Transport, TimesOutOnASilentServer) {
  std::promise<void> done;
  const Loopback silent([released = done.get_future().share()](const Call&) {
    released.wait();
    return Answer();
  });
  const Address address{.kind = Kind::Gitea, .apiUrl = silent.url(), .repository = "a/b"};
  const Patience patience{.timeout = std::chrono::milliseconds(50), .wait = [](auto) {}};
  const auto account = connect(address, kToken, patience).value()->account();
  done.set_value();
  ASSERT_FALSE(account);
  EXPECT_THAT(account.error().cause.en, HasSubstr("no reply"));
}

TEST(Transport, AReplyOfAnotherShapeIsAnError) {
  MockForge mock(Kind::GitCode);
  for (const std::string& body :
       {std::string("<html>"), std::string("[1]"), std::string(R"({"head": 5})"),
        std::string(R"({"head": {"sha": "--output=x"}})"),
        std::string(50'000, '[') + std::string(50'000, ']')}) {
    mock.faults = {{"GET", "/pulls/7", {.body = body}}};
    EXPECT_FALSE(mock.client()->mergeRequest("7")) << body.substr(0, 40);
  }
}

}  // namespace
}  // namespace ascdrift::forge::test
