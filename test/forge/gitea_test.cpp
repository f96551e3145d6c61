#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/files.h"
#include "forge/change.h"
#include "forge/loopback.h"

// Against the real server that scripts/with-gitea starts.
namespace ascdrift::forge::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

class RealGitea : public testing::Test {
 protected:
  void SetUp() override {
    if (origin.empty()) {
      GTEST_SKIP() << "no Gitea is running: use scripts/with-gitea";
    }
    ASSERT_EQ(send("POST", "/user/repos", {{"name", name}}).status, 201);
  }

  Answer send(const std::string& method, const std::string& path, const json& body = {}) const {
    return callServer(origin, {.method = method,
                               .path = "/api/v1" + path,
                               .headers = {{"Authorization", "token " + token},
                                           {"Content-Type", "application/json"}},
                               .body = body.is_null() ? "" : body.dump()});
  }

  json get(const std::string& path) const {
    return json::parse(send("GET", "/repos/bot/" + name + path).body);
  }

  void push(const std::string& branch) const {
    change.repository.git({"-c", "http.proxy=", "-c",
                           "http.extraHeader=Authorization: token " + token, "push", "--quiet",
                           origin + "/bot/" + name + ".git", branch});
  }

  /// Gitea takes a push in after it has answered it.
  static void waitUntil(const std::function<bool()>& done) {
    for (int tries = 0; !done(); ++tries) {
      ASSERT_LT(tries, 600) << "Gitea did not take the push in";
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  }

  ProcessOutput run(std::vector<std::string> arguments, const std::string& asToken) const {
    arguments.insert(arguments.end(), {"--forge", "gitea", "--api-url", origin + "/api/v1",
                                       "--repo", "bot/" + name});
    return change.run(arguments, asToken);
  }

  json lineComments() const {
    json all = json::array();
    for (const json& review : get("/pulls/1/reviews")) {
      const json comments = get("/pulls/1/reviews/" + review["id"].dump() + "/comments");
      all.insert(all.end(), comments.begin(), comments.end());
    }
    return all;
  }

  const std::string origin = environment("ASCDRIFT_TEST_GITEA_URL");
  const std::string token = environment("ASCDRIFT_TEST_GITEA_TOKEN");
  const std::string name = fmt::format("ops-{:08x}", std::random_device()());
  DriftingChange change;
};

TEST_F(RealGitea, DriftIsReviewedOnceAndItsFixIsMarked) {
  push("main");
  push("change");
  const json request = {{"title", "Round down"}, {"base", "main"}, {"head", "change"}};
  waitUntil([&] { return send("POST", "/repos/bot/" + name + "/pulls", request).status == 201; });
  const std::vector<std::string> review = {"review", "--number", "1"};

  const ProcessOutput readOnly = run(review, environment("ASCDRIFT_TEST_GITEA_READ_TOKEN"));
  EXPECT_EQ(readOnly.exitCode, 1);
  EXPECT_THAT(readOnly.err, HasSubstr("not posted"));

  const ProcessOutput first = run(review, token);
  EXPECT_EQ(first.exitCode, 1) << first.err;
  const json summaries = get("/issues/1/comments");
  const json threads = lineComments();
  ASSERT_THAT(summaries, SizeIs(1));
  ASSERT_THAT(threads, SizeIs(1));
  EXPECT_EQ(threads[0]["path"], kKernel);
  EXPECT_EQ(threads[0]["position"], change.line());
  EXPECT_EQ(get("/commits/" + change.head + "/status")["state"], "failure");

  EXPECT_THAT(run(review, token).err, HasSubstr("added: 0, edited: 0"));
  EXPECT_EQ(get("/issues/1/comments"), summaries);
  EXPECT_EQ(lineComments(), threads);
  EXPECT_THAT(get("/commits/" + change.head + "/statuses"), SizeIs(1));

  change.repository.replace(kKernel, "CAST_FLOOR, 1);", "CAST_RINT, 1);  // To even.");
  const std::string fix = change.repository.commit("Round to even");
  push("change");
  waitUntil([&] { return get("/pulls/1")["head"]["sha"] == fix; });
  const ProcessOutput last = run(review, token);
  EXPECT_EQ(last.exitCode, 0) << last.err;
  ASSERT_THAT(get("/issues/1/comments"), SizeIs(1));
  EXPECT_THAT(get("/issues/1/comments")[0].value("body", ""), HasSubstr("no new findings"));
  EXPECT_THAT(lineComments().at(0).value("body", ""), HasSubstr("**Fixed**"));
  EXPECT_EQ(get("/commits/" + fix + "/status")["state"], "success");
}

TEST_F(RealGitea, ReconcileKeepsOneIssue) {
  const harness::Scratch kept;
  const std::vector<std::string> publish = {"reconcile", "--store",        kept.path("store"),
                                            "--output",  kept.path("out"), "--publish"};
  const ProcessOutput first = run(publish, token);
  ASSERT_THAT(get("/issues"), SizeIs(1)) << first.err;
  EXPECT_THAT(get("/issues/1").value("body", ""), HasSubstr("## New"));
  send("PATCH", "/repos/bot/" + name + "/issues/1", {{"state", "closed"}});

  change.repository.replace(kKernel, "CAST_FLOOR", "CAST_RINT");
  EXPECT_EQ(run(publish, token).exitCode, 0);
  ASSERT_THAT(get("/issues?state=all"), SizeIs(1));
  EXPECT_THAT(get("/issues/1").value("body", ""), HasSubstr("## Fixed"));
  EXPECT_EQ(get("/issues/1")["state"], "open");
}

TEST_F(RealGitea, RendersRepositoryTextWithNoLinkOrMention) {
  const auto rendered = [&](const std::string& text) {
    return send("POST", "/markdown",
                {{"Text", text}, {"Mode", "comment"}, {"Context", "/bot/" + name}})
        .body;
  };
  const std::string text = "See #1, `` @bot, [x](/y) and https://forge.example";
  EXPECT_THAT(rendered(text), HasSubstr("<a "));
  EXPECT_THAT(rendered(report::prose(text)), Not(HasSubstr("<a ")));
}

}  // namespace
}  // namespace ascdrift::forge::test
