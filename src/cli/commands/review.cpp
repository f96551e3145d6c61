#include "ascdrift/forge/review.h"

#include "ascdrift/project/git.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/hash.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "cli/audit_options.h"
#include "cli/forge_options.h"

namespace ascdrift::cli::review_command {
namespace {

class Reviewer {
 public:
  Reviewer(const Arguments& arguments, audit::Request request, project::Git git)
      : arguments_(arguments), request_(std::move(request)), git_(std::move(git)) {}

  Result<ExitCode> run() {
    return findMergeRequest()
        .and_then([&] { return readDesignIssue(); })
        .and_then([&] { return audit::run(request_); })
        .and_then([&](const result::Run& run) {
          const ExitCode exitCode = exitCodeOf(arguments_, run);
          return compose(run, exitCode == ExitCode::Passed)
              .and_then([&](const forge::Review& review) { return deliver(review); })
              .map([&] { return exitCode; });
        });
  }

 private:
  /// The request's own head is audited, whatever is checked out: its lines are the forge's.
  Result<> findMergeRequest() {
    Result<Connection> connection = connectToForge(arguments_);
    const bool preview = arguments_.has("--dry-run") && arguments_.has("--since") &&
                         !arguments_.has("--number") && !arguments_.has("--design-issue");
    if (preview && (!connection || connection->address.number.empty())) {
      return {};
    }
    if (!connection) {
      return fail(connection.error());
    }
    connection_ = std::move(*connection);
    const forge::Address& address = connection_.address;
    if (address.number.empty()) {
      return fail(Text{"this job belongs to no merge request: give --number",
                       "当前任务不属于任何合并请求：请指定 --number"});
    }
    mergeRequest_ = connection_.forge->mergeRequest(address.number);
    if (!mergeRequest_ && request_.since.empty() && address.base.empty()) {
      return fail(mergeRequest_.error().cause);
    }
    request_.revision = mergeRequest_ ? mergeRequest_->head : address.head;
    if (request_.since.empty()) {
      request_.since = mergeRequest_ ? baseInClone(*mergeRequest_) : address.base;
    }
    return {};
  }

  /// The target may have moved on since the checkout; its older tip has the same merge base.
  std::string baseInClone(const forge::MergeRequest& request) const {
    const std::string branch = "origin/" + request.targetBranch;
    const bool byBranch =
        request.base.empty() || (!git_.resolve(request.base) && git_.resolve(branch));
    return byBranch ? branch : request.base;
  }

  Result<> readDesignIssue() {
    if (!arguments_.has("--design-issue")) {
      return {};
    }
    std::string number = arguments_.value("--design-issue");
    number.erase(0, number.starts_with('#') ? 1 : 0);
    const forge::Reply<forge::Issue> issue = connection_.forge->issue(number);
    if (!issue) {
      return fail(issue.error().cause);
    }
    if (trim(issue->body).empty()) {
      return fail(bilingual("issue {} has no text to take a design from",
                            "Issue {} 没有可作为设计的正文", number));
    }
    return chooseOneOperator().map([&] {
      issueFile_ = fmt::format("issue-{}.md", report::urlPart(number));
      issueUrl_ = issue->url;
      request_.options.designs.push_back({issueFile_, issue->body});
    });
  }

  /// A design is for the operator that PATH names, or else the one that the change touches.
  Result<> chooseOneOperator() {
    if (arguments_.all("PATH").size() == 1 || !request_.options.designs.empty()) {
      return {};
    }
    return audit::run(request_).and_then([&](const result::Run& run) -> Result<> {
      if (run.operators.size() != 1) {
        return fail(bilingual(
            "the change touches {} operators: give the PATH that the issue designs",
            "本次变更涉及 {} 个算子：请用 PATH 指定该 Issue 对应的算子", run.operators.size()));
      }
      request_.paths = {run.operators.front().path};
      return {};
    });
  }

  /// The folders that the job was told to review, as a short name.
  std::string scope() const {
    const bool whole = !arguments_.has("PATH") || contains(request_.paths, ".");
    if (whole && rootInRepository() == ".") {
      return "";
    }
    return hashParts({rootInRepository(), whole ? "" : join(request_.paths, "\n")}).substr(0, 6);
  }

  std::string rootInRepository() const {
    return paths::relativeTo(request_.options.root, *project::gitTopLevel(request_.options.root));
  }

  Result<forge::Review> compose(const result::Run& run, bool passed) const {
    std::vector<std::string> diff = {request_.revision.empty() ? "diff-index" : "diff-tree",
                                     "-p",
                                     "-M",
                                     "--no-ext-diff",
                                     "--no-textconv",
                                     run.base};
    if (!request_.revision.empty()) {
      diff.push_back(request_.revision);
    }
    const Result<std::string> patch = git_.run(diff);
    const auto head = audit::Workspace::open(request_.options, request_.revision);
    if (!patch || !head) {
      return fail(patch ? head.error() : patch.error());
    }
    const std::string root = rootInRepository();
    const forge::Kind kind = connection_.address.kind.value_or(forge::Kind::GitCode);
    const auto urlOf = [&](const SourceRange& place) {
      const std::string& file = place.file.str();
      if (file == issueFile_) {
        return issueUrl_;
      }
      const bool linkable = mergeRequest_ && head->files().kind(file) == project::FileKind::File;
      return linkable ? forge::lineUrl(kind, *mergeRequest_, paths::join(root, file), place.line)
                      : "";
    };
    return forge::composeReview(run, forge::Patch(*patch, root),
                                {.kind = kind,
                                 .language = arguments_.language(),
                                 .allLayers = arguments_.has("--all-layers"),
                                 .passed = passed,
                                 .scope = scope(),
                                 .urlOf = urlOf,
                                 .files = &head->files()});
  }

  /// What cannot be posted is printed, and the findings still decide the exit code.
  Result<> deliver(const forge::Review& review) {
    if (arguments_.has("--dry-run")) {
      if (review.clean) {
        tell(arguments_, {"the request is clean, and would get no first comment",
                          "该请求没有新问题，不会发表首条评论"});
      }
      return writeOutput(arguments_, forge::printReview(review));
    }
    const forge::Reply<forge::Posted> posted =
        mergeRequest_.and_then([&](const forge::MergeRequest& request) {
          return connection_.hasToken ? forge::postReview(*connection_.forge, request, review)
                                      : tl::unexpected(forge::Failure{.cause = noToken()});
        });
    if (!posted) {
      const Text& cause = posted.error().cause;
      const bool denied = posted.error().kind == forge::FailureKind::Denied;
      tell(arguments_,
           {fmt::format("the review is printed, not posted: {}{}", cause.en,
                        denied ? " (the token may be read-only, as in a request from a fork)" : ""),
            fmt::format("评审结果仅打印、未发表：{}{}", cause.zh,
                        denied ? "（令牌可能是只读的，例如来自 fork 的请求）" : "")});
      return writeOutput(arguments_, forge::printReview(review));
    }
    for (const Text& warning : posted->warnings) {
      tell(arguments_, {"a part was not posted: " + warning.en, "部分内容未发表：" + warning.zh});
    }
    tell(arguments_, bilingual("comments added: {}, edited: {}", "新增评论 {} 条，更新 {} 条",
                               posted->added, posted->edited));
    return writeOutput(arguments_, review.summary);
  }

  const Arguments& arguments_;
  audit::Request request_;
  project::Git git_;
  Connection connection_;  ///< Empty for a preview.
  forge::Reply<forge::MergeRequest> mergeRequest_ = tl::unexpected(forge::Failure());
  std::string issueFile_;
  std::string issueUrl_;
};

Result<ExitCode> run(const Arguments& arguments) {
  return requestFrom(arguments).and_then([&](const audit::Request& request) {
    return project::Git::open(request.options.root).and_then([&](const project::Git& git) {
      return Reviewer(arguments, request, git).run();
    });
  });
}

}  // namespace

Command declare() {
  return {.name = "review",
          .summary = "Comment on a merge request, with the token in ASCDRIFT_TOKEN",
          .options = auditOptions(
              true,
              forgeOptions({{"--number", "N", "The merge request (default: the CI job's)"},
                            {"--design-issue", "N", "Take the design from the text of this issue"},
                            {"--dry-run", "", "Print the review, and post nothing"},
                            sharedOption("--since"),
                            sharedOption("--trust-change"),
                            sharedOption("--baseline"),
                            sharedOption("--design"),
                            sharedOption("--evidence"),
                            sharedOption("--require"),
                            sharedOption("--all-layers"),
                            failOnOption("error"),
                            outputOption()})),
          .run = run};
}

}  // namespace ascdrift::cli::review_command
