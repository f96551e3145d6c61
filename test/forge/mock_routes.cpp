#include <gtest/gtest.h>

#include "ascdrift/support/strings.h"
#include "forge/mock_forge.h"

// Each forge's documented requests and their fields.
namespace ascdrift::forge::test {
namespace {

const std::string kRepo = "/repos/team/ops";
const std::string kPull = kRepo + "/pulls/7";

bool isAnywhere(const StoredComment& /*comment*/) { return true; }

}  // namespace

void MockForge::on(const char* method, const std::string& path, const char* fields,
                   std::function<Answer(const Input&)> reply) {
  routes_.push_back({method, path, fields, std::move(reply)});
}

void MockForge::addSharedRoutes() {
  on("GET", "/user", "", [](const Input&) { return ok({{"login", "bot"}}); });
  on("GET", kPull, "", [this](const Input&) {
    return ok({{"head", {{"sha", head}}},
               {"base", {{"sha", base}, {"ref", "main"}}},
               {"html_url", "https://forge.example/team/ops/pulls/7"}});
  });
  on("GET", kRepo + "/issues/*", "",
     [this](const Input& in) { return ok(issuesJson().at(in.id - 1)); });
  on("GET", kRepo + "/issues",
     kind_ == Kind::Gitea ? "state type created_by limit page" : "state creator per_page page",
     [this](const Input& in) { return page(in.call, issuesJson()); });
}

void MockForge::addVersion5Routes() {
  const bool gitCode = kind_ == Kind::GitCode;
  on("GET", kPull + "/comments", "per_page page",
     [this](const Input& in) { return page(in.call, commentsJson(isAnywhere)); });
  on("POST", kPull + "/comments",
     gitCode ? "body path? position?" : "body commit_id? path? position?", [this](const Input& in) {
       return addComment(in.fields["body"], in.fields.contains("path") ? in.fields : Json());
     });
  on("PATCH", kRepo + "/pulls/comments/*", "body",
     [this](const Input& in) { return editComment(in); });
  on("POST", "/repos/team/issues", "repo title body", [this](const Input& in) {
    EXPECT_EQ(in.fields["repo"], "ops");
    issues.push_back({.title = in.fields["title"], .body = in.fields["body"]});
    return Answer{.status = 201};
  });
  on("PATCH", gitCode ? "/repos/team/issues/*" : "/repos/team/issues/Ix*", "repo title body state?",
     [this, gitCode](const Input& in) {
       return editIssue(in, "body", in.fields.value("state", "") == (gitCode ? "reopen" : "open"));
     });
  if (gitCode) {
    on("PUT", kPull + "/comments/d*", "resolved",
       [this](const Input& in) { return resolve(in.id, in.fields["resolved"]); });
    return;
  }
  on("GET", kRepo + "/commits/*/check-runs", "",
     [this](const Input&) { return ok({{"check_runs", statuses}}); });
  on("POST", kRepo + "/check-runs", "name head_sha status conclusion output",
     [this](const Input& in) {
       EXPECT_EQ(in.fields["head_sha"], head);
       return addStatus(in.fields, in.fields["conclusion"], {"success", "failure"});
     });
}

void MockForge::addIssueBackedRoutes() {
  on("POST", kRepo + "/issues/7/comments", "body",
     [this](const Input& in) { return addComment(in.fields["body"], {}); });
  on("PATCH", kRepo + "/issues/comments/*", "body",
     [this](const Input& in) { return editComment(in); });
  on("GET", kRepo + "/commits/*/statuses", kind_ == Kind::Gitea ? "limit page" : "per_page page",
     [this](const Input& in) { return page(in.call, statuses); });
  on("POST", kRepo + "/statuses/*", "context state description", [this](const Input& in) {
    EXPECT_TRUE(in.call.path.ends_with(head));
    return addStatus(in.fields, in.fields["state"], {"success", "failure"});
  });
  on("POST", kRepo + "/issues", "title body", [this](const Input& in) {
    issues.push_back({.title = in.fields["title"], .body = in.fields["body"]});
    return Answer{.status = 201};
  });
  on("PATCH", kRepo + "/issues/*", "title body state?", [this](const Input& in) {
    return editIssue(in, "body", in.fields.value("state", "") == "open");
  });
}

void MockForge::addGitHubRoutes() {
  addIssueBackedRoutes();
  on("GET", kRepo + "/issues/7/comments", "per_page page", [this](const Input& in) {
    return page(in.call, commentsJson(std::not_fn(&StoredComment::isOnLine)));
  });
  on("GET", kPull + "/comments", "per_page page",
     [this](const Input& in) { return page(in.call, commentsJson(&StoredComment::isOnLine)); });
  on("POST", kPull + "/comments", "body commit_id path line side",
     [this](const Input& in) { return addComment(in.fields["body"], in.fields); });
  on("PATCH", kRepo + "/pulls/comments/*", "body",
     [this](const Input& in) { return editComment(in); });
  on("POST", "/graphql", "query variables", [this](const Input& in) { return graphQl(in); });
}

Answer MockForge::graphQl(const Input& input) {
  const std::string query = input.fields["query"];
  if (hasSubstring(query, "viewer")) {
    return ok({{"data", {{"viewer", {{"login", "github-actions[bot]"}}}}}});
  }
  if (query.starts_with("mutation")) {
    const std::string thread = input.fields["variables"]["id"];
    return resolve(std::stoi(thread.substr(1)), hasSubstring(query, " resolveReviewThread("));
  }
  Json threads = Json::array();
  for (const Json& comment : commentsJson(&StoredComment::isOnLine)) {
    const Json first = {{"fullDatabaseId", comment["id"].dump()}};
    threads.push_back(
        {{"id", "T" + comment["id"].dump()}, {"comments", {{"nodes", Json::array({first})}}}});
  }
  Json reply;
  reply["data"]["repository"]["pullRequest"]["reviewThreads"]["nodes"] = threads;
  return ok(reply);
}

void MockForge::addGiteaRoutes() {
  addIssueBackedRoutes();
  // This list ignores paging.
  on("GET", kRepo + "/issues/7/comments", "limit page",
     [this](const Input&) { return ok(commentsJson(std::not_fn(&StoredComment::isOnLine))); });
  on("GET", kPull + "/reviews", "limit page",
     [this](const Input& in) { return page(in.call, commentsJson(&StoredComment::isOnLine)); });
  on("GET", kPull + "/reviews/*/comments", "limit page", [this](const Input& in) {
    return ok(Json::array({commentJson(comments.at(in.id - kFirstCommentId))}));
  });
  on("POST", kPull + "/reviews", "event commit_id comments", [this](const Input& in) {
    EXPECT_EQ(in.fields["event"], "COMMENT");
    const Json& comment = in.fields["comments"].at(0);
    expectFields(comment, "path body new_position");
    return addComment(comment["body"], comment);
  });
}

void MockForge::addGitLabRoutes() {
  const std::string project = "/projects/team%2Fops";
  const std::string request = project + "/merge_requests/7";
  on("GET", "/user", "", [](const Input&) { return ok({{"username", "bot"}}); });
  on("GET", request, "", [this](const Input&) {
    return ok({{"diff_refs", {{"head_sha", head}, {"base_sha", base}, {"start_sha", base}}},
               {"target_branch", "main"},
               {"web_url", "https://forge.example/team/ops/-/merge_requests/7"}});
  });
  on("GET", request + "/versions", "", [this](const Input&) {
    const Json latest = {
        {"head_commit_sha", head}, {"base_commit_sha", base}, {"start_commit_sha", base}};
    return ok(Json::array({latest}));
  });
  on("GET", request + "/discussions", "per_page page",
     [this](const Input& in) { return page(in.call, commentsJson(isAnywhere)); });
  on("POST", request + "/notes", "body",
     [this](const Input& in) { return addComment(in.fields["body"], {}); });
  on("POST", request + "/discussions", "body position", [this](const Input& in) {
    expectFields(in.fields["position"],
                 "position_type base_sha start_sha head_sha old_path new_path new_line old_line?");
    return addComment(in.fields["body"], in.fields["position"]);
  });
  on("PUT", request + "/notes/*", "body", [this](const Input& in) { return editComment(in); });
  on("PUT", request + "/discussions/d*", "resolved",
     [this](const Input& in) { return resolve(in.id, in.fields["resolved"]); });
  on("GET", project + "/repository/commits/*/statuses", "per_page page",
     [this](const Input& in) { return page(in.call, statuses); });
  on("POST", project + "/statuses/*", "name state description", [this](const Input& in) {
    return addStatus(in.fields, in.fields["state"], {"success", "failed"});
  });
  on("GET", project + "/issues/*", "",
     [this](const Input& in) { return ok(issuesJson().at(in.id - 1)); });
  on("GET", project + "/issues", "author_username per_page page",
     [this](const Input& in) { return page(in.call, issuesJson()); });
  on("POST", project + "/issues", "title description", [this](const Input& in) {
    issues.push_back({.title = in.fields["title"], .body = in.fields["description"]});
    return Answer{.status = 201};
  });
  on("PUT", project + "/issues/*", "title description state_event?", [this](const Input& in) {
    return editIssue(in, "description", in.fields.value("state_event", "") == "reopen");
  });
}

}  // namespace ascdrift::forge::test
