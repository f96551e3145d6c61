#include "ascdrift/report/markup.h"
#include "forge/clients/client.h"

namespace ascdrift::forge {
namespace {

Issue gitLabIssue(const Json& value) {
  return {.number = textAt(value, "iid"),
          .author = textAt(value, "author.username"),
          .title = textAt(value, "title"),
          .body = textAt(value, "description"),
          .url = textAt(value, "web_url"),
          .open = textAt(value, "state") != "closed"};
}

class GitLabClient final : public Forge {
 public:
  GitLabClient(Api api, const std::string& repository)
      : api_(std::move(api)), project_("/projects/" + report::urlPart(repository)) {}

  Reply<std::string> account() override {
    return api_.get("/user").map([](const Json& user) { return textAt(user, "username"); });
  }

  Reply<MergeRequest> mergeRequest(const std::string& number) override {
    const std::string path = requestPath({.number = number});
    const Reply<Json> value = api_.get(path);
    if (!value) {
      return tl::unexpected(value.error());
    }
    MergeRequest request{.number = number,
                         .head = textAt(*value, "diff_refs.head_sha"),
                         .base = textAt(*value, "diff_refs.base_sha"),
                         .start = textAt(*value, "diff_refs.start_sha"),
                         .targetBranch = textAt(*value, "target_branch"),
                         .repositoryUrl = repositoryUrlOf(textAt(*value, "web_url"))};
    // `diff_refs` is filled in some time after the request is opened.
    if (request.head.empty()) {
      const Json versions = api_.get(path + "/versions").value_or(Json());
      if (versions.is_array() && !versions.empty()) {
        request.head = textAt(versions.front(), "head_commit_sha");
        request.base = textAt(versions.front(), "base_commit_sha");
        request.start = textAt(versions.front(), "start_commit_sha");
      }
    }
    return checkedRequest(std::move(request));
  }

  Reply<std::vector<Comment>> comments(const MergeRequest& request) override {
    return api_.list(requestPath(request) + "/discussions").map([](const auto& discussions) {
      std::vector<Comment> all;
      for (const Json& discussion : discussions) {
        for (const Json& note : listAt(discussion, "notes")) {
          all.push_back({.id = report::urlPart(textAt(note, "id")),
                         .thread = report::urlPart(textAt(discussion, "id")),
                         .author = textAt(note, "author.username"),
                         .body = textAt(note, "body"),
                         .onLine = textAt(note, "type") == "DiffNote"});
        }
      }
      return all;
    });
  }

  Reply<> addComment(const MergeRequest& request, const std::string& body) override {
    return api_.post(requestPath(request) + "/notes", {{"body", body}});
  }

  Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                         const std::string& body) override {
    Json position = {{"position_type", "text"},    {"base_sha", request.base},
                     {"start_sha", request.start}, {"head_sha", request.head},
                     {"old_path", line.oldPath},   {"new_path", line.path},
                     {"new_line", line.line}};
    if (line.oldLine != 0) {
      position["old_line"] = line.oldLine;
    }
    return api_.post(requestPath(request) + "/discussions",
                     {{"body", body}, {"position", position}});
  }

  Reply<> editComment(const MergeRequest& request, const Comment& comment,
                      const std::string& body) override {
    return api_.update("PUT", requestPath(request) + "/notes/" + comment.id, {{"body", body}});
  }

  Reply<> setResolved(const MergeRequest& request, const Comment& comment, bool resolved) override {
    return api_.update("PUT", requestPath(request) + "/discussions/" + comment.thread,
                       {{"resolved", resolved}});
  }

  Reply<> setStatus(const MergeRequest& request, const CommitStatus& status) override {
    const std::string state = status.passed ? "success" : "failed";
    const Json known = api_.list(project_ + "/repository/commits/" + request.head + "/statuses")
                           .value_or(std::vector<Json>());
    if (isLatest(known, status, {"name", "status", "description"}, state)) {
      return {};
    }
    return api_.post(
        project_ + "/statuses/" + request.head,
        {{"name", status.name}, {"state", state}, {"description", status.description}});
  }

  Reply<Issue> issue(const std::string& number) override {
    return api_.get(project_ + "/issues/" + report::urlPart(number)).map(gitLabIssue);
  }

  Reply<std::vector<Issue>> issuesBy(const std::string& author) override {
    return api_.list(project_ + "/issues?author_username=" + report::urlPart(author))
        .map([](const std::vector<Json>& values) {
          std::vector<Issue> issues;
          for (const Json& value : values) {
            issues.push_back(gitLabIssue(value));
          }
          return issues;
        });
  }

  Reply<> addIssue(const std::string& title, const std::string& body) override {
    return api_.post(project_ + "/issues", {{"title", title}, {"description", body}});
  }

  Reply<> editIssue(const Issue& issue, const std::string& title,
                    const std::string& body) override {
    Json fields = {{"title", title}, {"description", body}};
    if (!issue.open) {
      fields["state_event"] = "reopen";
    }
    return api_.update("PUT", project_ + "/issues/" + report::urlPart(issue.number), fields);
  }

  void backOff(int attempt) override { api_.backOff(attempt); }

 private:
  std::string requestPath(const MergeRequest& request) const {
    return project_ + "/merge_requests/" + request.number;
  }

  Api api_;
  std::string project_;
};

}  // namespace

std::unique_ptr<Forge> gitLabClient(Api api, const std::string& repository) {
  return std::make_unique<GitLabClient>(std::move(api), repository);
}

}  // namespace ascdrift::forge
