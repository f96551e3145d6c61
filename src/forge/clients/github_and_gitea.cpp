#include "ascdrift/report/markup.h"
#include "ascdrift/support/strings.h"
#include "forge/clients/client.h"

namespace ascdrift::forge {
namespace {

/// On both, a merge request is also an issue, and its general comments are that issue's.
class IssueBackedClient : public ReposClient {
 public:
  using ReposClient::ReposClient;

  Reply<> addComment(const MergeRequest& request, const std::string& body) override {
    return api().post(issueCommentsPath(request), {{"body", body}});
  }

  Reply<> editComment(const MergeRequest& /*request*/, const Comment& comment,
                      const std::string& body) override {
    return api().update("PATCH", repositoryPath() + "/issues/comments/" + comment.id,
                        {{"body", body}});
  }

  Reply<> setStatus(const MergeRequest& request, const CommitStatus& status) override {
    const std::string state = status.passed ? "success" : "failure";
    const Json known = api()
                           .list(repositoryPath() + "/commits/" + request.head + "/statuses")
                           .value_or(std::vector<Json>());
    if (isLatest(known, status, {"context", stateField(), "description"}, state)) {
      return {};
    }
    return api().post(
        repositoryPath() + "/statuses/" + request.head,
        {{"context", status.name}, {"state", state}, {"description", status.description}});
  }

  Reply<> addIssue(const std::string& title, const std::string& body) override {
    return api().post(repositoryPath() + "/issues", {{"title", title}, {"body", body}});
  }

  Reply<> editIssue(const Issue& issue, const std::string& title,
                    const std::string& body) override {
    return api().update("PATCH", repositoryPath() + "/issues/" + report::urlPart(issue.number),
                        {{"title", title}, {"body", body}, {"state", "open"}});
  }

 protected:
  std::string issueCommentsPath(const MergeRequest& request) const {
    return repositoryPath() + "/issues/" + request.number + "/comments";
  }

 private:
  /// Where a listed status has its state.
  virtual std::string_view stateField() const = 0;
};

class GitHubClient final : public IssueBackedClient {
 public:
  using IssueBackedClient::IssueBackedClient;

  Reply<std::string> account() override {
    Reply<std::string> user = ReposClient::account();
    if (user || user.error().kind != FailureKind::Denied) {
      return user;
    }
    // The token of a job or an app has no user, and only GraphQL tells its name.
    const std::string viewer = textAt(
        api().query("query { viewer { login } }", Json::object()).value_or(Json()), "viewer.login");
    if (viewer.empty()) {
      return user;
    }
    return viewer.ends_with("[bot]") ? viewer : viewer + "[bot]";
  }

  Reply<std::vector<Comment>> comments(const MergeRequest& request) override {
    std::vector<Comment> all;
    return readComments(issueCommentsPath(request), false, all)
        .and_then([&] { return readComments(requestPath(request) + "/comments", true, all); })
        .map([&] { return all; });
  }

  Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                         const std::string& body) override {
    return api().post(requestPath(request) + "/comments", {{"body", body},
                                                           {"commit_id", request.head},
                                                           {"path", line.path},
                                                           {"line", line.line},
                                                           {"side", "RIGHT"}});
  }

  Reply<> editComment(const MergeRequest& request, const Comment& comment,
                      const std::string& body) override {
    if (!comment.onLine) {
      return IssueBackedClient::editComment(request, comment, body);
    }
    return api().update("PATCH", repositoryPath() + "/pulls/comments/" + comment.id,
                        {{"body", body}});
  }

  Reply<> setResolved(const MergeRequest& request, const Comment& comment, bool resolved) override {
    return threadOf(request, comment).and_then([&](const std::string& thread) -> Reply<> {
      if (thread.empty()) {
        return {};
      }
      const std::string mutation =
          fmt::format("mutation($id: ID!) {{ {}(input: {{threadId: $id}}) {{ thread {{ id }} }} }}",
                      resolved ? "resolveReviewThread" : "unresolveReviewThread");
      return api().query(mutation, {{"id", thread}}).map([](const Json&) {});
    });
  }

 private:
  std::string_view stateField() const override { return "state"; }

  /// Empty if the comment starts no thread.
  Reply<std::string> threadOf(const MergeRequest& request, const Comment& comment) {
    constexpr int kMaxThreadPages = 50;
    constexpr std::string_view kThreads = R"(
      query($owner: String!, $name: String!, $number: Int!, $after: String) {
        repository(owner: $owner, name: $name) { pullRequest(number: $number) {
          reviewThreads(first: 100, after: $after) {
            nodes { id comments(first: 1) { nodes { fullDatabaseId } } }
            pageInfo { hasNextPage endCursor } } } } })";
    Json variables = {
        {"owner", owner()}, {"name", name()}, {"number", parseInteger(request.number).value_or(0)}};
    for (int page = 0; page < kMaxThreadPages; ++page) {
      const Reply<Json> data = api().query(kThreads, variables);
      if (!data) {
        return tl::unexpected(data.error());
      }
      const Json& threads = fieldAt(*data, "repository.pullRequest.reviewThreads");
      for (const Json& thread : listAt(threads, "nodes")) {
        const Json& first = listAt(thread, "comments.nodes");
        if (!first.empty() && textAt(first.front(), "fullDatabaseId") == comment.id) {
          return textAt(thread, "id");
        }
      }
      if (fieldAt(threads, "pageInfo.hasNextPage") != Json(true)) {
        break;
      }
      variables["after"] = textAt(threads, "pageInfo.endCursor");
    }
    return "";
  }
};

class GiteaClient final : public IssueBackedClient {
 public:
  using IssueBackedClient::IssueBackedClient;

  Reply<std::vector<Comment>> comments(const MergeRequest& request) override {
    const std::string reviewsPath = requestPath(request) + "/reviews";
    const auto reviews = api().list(reviewsPath);
    if (!reviews) {
      return tl::unexpected(reviews.error());
    }
    std::vector<Comment> all;
    Reply<> read = readComments(issueCommentsPath(request), false, all);
    for (const Json& review : *reviews) {
      if (read && textAt(review, "comments_count") != "0") {
        const std::string id = report::urlPart(textAt(review, "id"));
        read = readComments(fmt::format("{}/{}/comments", reviewsPath, id), true, all);
      }
    }
    return read.map([&] { return all; });
  }

  Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                         const std::string& body) override {
    const Json comment = {{"path", line.path}, {"body", body}, {"new_position", line.line}};
    return api().post(
        requestPath(request) + "/reviews",
        {{"event", "COMMENT"}, {"commit_id", request.head}, {"comments", Json::array({comment})}});
  }

  Reply<> setResolved(const MergeRequest& /*request*/, const Comment& /*comment*/,
                      bool /*resolved*/) override {
    return {};
  }

  Reply<std::vector<Issue>> issuesBy(const std::string& author) override {
    // The account of a job is no user, and filtering by it finds nothing.
    const bool ofJob = author == "gitea-actions" || author == "forgejo-actions";
    return readIssues(ofJob ? "type=issues" : "type=issues&created_by=" + report::urlPart(author));
  }

 private:
  std::string_view stateField() const override { return "status"; }
};

}  // namespace

std::unique_ptr<Forge> gitHubClient(Api api, const std::string& repository) {
  return std::make_unique<GitHubClient>(std::move(api), repository);
}

std::unique_ptr<Forge> giteaClient(Api api, const std::string& repository) {
  return std::make_unique<GiteaClient>(std::move(api), repository);
}

}  // namespace ascdrift::forge
