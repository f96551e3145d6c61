#include <map>

#include "ascdrift/report/markup.h"
#include "forge/clients/client.h"

namespace ascdrift::forge {
namespace {

/// GitCode's version 5 interface follows Gitee's.
class Version5Client : public ReposClient {
 public:
  using ReposClient::ReposClient;

  Reply<std::vector<Comment>> comments(const MergeRequest& request) override {
    std::vector<Comment> all;
    return readComments(requestPath(request) + "/comments", false, all).map([&] { return all; });
  }

  Reply<> addComment(const MergeRequest& request, const std::string& body) override {
    return api().post(requestPath(request) + "/comments", {{"body", body}});
  }

  Reply<> editComment(const MergeRequest& /*request*/, const Comment& comment,
                      const std::string& body) override {
    return api().update("PATCH", repositoryPath() + "/pulls/comments/" + comment.id,
                        {{"body", body}});
  }

  Reply<> addIssue(const std::string& title, const std::string& body) override {
    return api().post(issuesPath(), {{"repo", name()}, {"title", title}, {"body", body}});
  }

  Reply<> editIssue(const Issue& issue, const std::string& title,
                    const std::string& body) override {
    std::map<std::string, std::string> fields = {
        {"repo", name()}, {"title", title}, {"body", body}};
    if (!issue.open) {
      fields["state"] = reopenedState();
    }
    const std::string path = issuesPath() + "/" + report::urlPart(issue.number);
    // The documents say JSON; GitCode's own client sends a form.
    const Reply<> edited = api().update("PATCH", path, fields);
    const bool rejected = !edited && edited.error().kind == FailureKind::Rejected;
    return rejected ? api().updateByForm("PATCH", path, fields) : edited;
  }

 private:
  virtual std::string reopenedState() const = 0;

  /// Issues are written under the owner, and name their repository in the body.
  std::string issuesPath() const { return "/repos/" + report::urlPart(owner()) + "/issues"; }
};

class GitCodeClient final : public Version5Client {
 public:
  using Version5Client::Version5Client;

  Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                         const std::string& body) override {
    return api().post(requestPath(request) + "/comments",
                      {{"body", body}, {"path", line.path}, {"position", line.line}});
  }

  Reply<> setResolved(const MergeRequest& request, const Comment& comment, bool resolved) override {
    if (comment.thread.empty()) {
      return {};
    }
    return api().update("PUT", requestPath(request) + "/comments/" + comment.thread,
                        {{"resolved", resolved}});
  }

  Reply<> setStatus(const MergeRequest& /*request*/, const CommitStatus& /*status*/) override {
    return {};
  }

 private:
  std::string reopenedState() const override { return "reopen"; }
};

class GiteeClient final : public Version5Client {
 public:
  using Version5Client::Version5Client;

  Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                         const std::string& body) override {
    return api().post(requestPath(request) + "/comments", {{"body", body},
                                                           {"commit_id", request.head},
                                                           {"path", line.path},
                                                           {"position", line.position}});
  }

  Reply<> setResolved(const MergeRequest& /*request*/, const Comment& /*comment*/,
                      bool /*resolved*/) override {
    return {};
  }

  Reply<> setStatus(const MergeRequest& request, const CommitStatus& status) override {
    const std::string conclusion = status.passed ? "success" : "failure";
    const Json known =
        api().get(repositoryPath() + "/commits/" + request.head + "/check-runs").value_or(Json());
    const Json& runs = known.is_array() ? known : listAt(known, "check_runs");
    if (isLatest(runs, status, {"name", "conclusion", "output.summary"}, conclusion)) {
      return {};
    }
    return api().post(repositoryPath() + "/check-runs",
                      {{"name", status.name},
                       {"head_sha", request.head},
                       {"status", "completed"},
                       {"conclusion", conclusion},
                       {"output", {{"title", status.name}, {"summary", status.description}}}});
  }

 private:
  std::string reopenedState() const override { return "open"; }
};

}  // namespace

std::unique_ptr<Forge> gitCodeClient(Api api, const std::string& repository) {
  return std::make_unique<GitCodeClient>(std::move(api), repository);
}

std::unique_ptr<Forge> giteeClient(Api api, const std::string& repository) {
  return std::make_unique<GiteeClient>(std::move(api), repository);
}

}  // namespace ascdrift::forge
