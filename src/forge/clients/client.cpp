#include "forge/clients/client.h"

#include <algorithm>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::forge {
namespace {

Issue issueFrom(const Json& value) {
  const std::string state = textAt(value, "state");
  return {.number = textAt(value, "number"),
          .author = textAt(value, "user.login"),
          .title = textAt(value, "title"),
          .body = textAt(value, "body"),
          .url = textAt(value, "html_url"),
          .open = state != "closed" && state != "rejected"};
}

bool isHex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == text.npos;
}

}  // namespace

ReposClient::ReposClient(Api api, const std::string& repository)
    : api_(std::move(api)),
      owner_(repository.substr(0, repository.find('/'))),
      name_(repository.substr(repository.find('/') + 1)) {}

Reply<std::string> ReposClient::account() {
  return api_.get("/user").map([](const Json& user) { return textAt(user, "login"); });
}

Reply<MergeRequest> ReposClient::mergeRequest(const std::string& number) {
  return api_.get(requestPath({.number = number})).and_then([&](const Json& request) {
    return checkedRequest({.number = number,
                           .head = textAt(request, "head.sha"),
                           .base = textAt(request, "base.sha"),
                           .targetBranch = textAt(request, "base.ref"),
                           .repositoryUrl = repositoryUrlOf(textAt(request, "html_url"))});
  });
}

Reply<Issue> ReposClient::issue(const std::string& number) {
  return api_.get(repositoryPath() + "/issues/" + report::urlPart(number)).map(issueFrom);
}

Reply<std::vector<Issue>> ReposClient::issuesBy(const std::string& author) {
  return readIssues("creator=" + report::urlPart(author));
}

std::string ReposClient::repositoryPath() const {
  return "/repos/" + report::urlPart(owner_) + "/" + report::urlPart(name_);
}

std::string ReposClient::requestPath(const MergeRequest& request) const {
  return repositoryPath() + "/pulls/" + request.number;
}

Reply<> ReposClient::readComments(const std::string& path, bool onLine,
                                  std::vector<Comment>& into) {
  return api_.list(path).map([&](const std::vector<Json>& values) {
    for (const Json& value : values) {
      into.push_back({.id = report::urlPart(textAt(value, "id")),
                      .thread = report::urlPart(textAt(value, "discussion_id")),
                      .author = textAt(value, "user.login"),
                      .body = textAt(value, "body"),
                      .onLine = onLine || textAt(value, "comment_type") == "diff_comment"});
    }
  });
}

Reply<std::vector<Issue>> ReposClient::readIssues(const std::string& filter) {
  return api_.list(repositoryPath() + "/issues?state=all&" + filter)
      .map([](const std::vector<Json>& values) {
        std::vector<Issue> issues;
        for (const Json& value : values) {
          if (fieldAt(value, "pull_request").is_null()) {
            issues.push_back(issueFrom(value));
          }
        }
        return issues;
      });
}

bool isLatest(const Json& known, const CommitStatus& status, const StatusFields& fields,
              std::string_view state) {
  const auto idOf = [](const Json& value) { return parseInteger(textAt(value, "id")); };
  const Json* latest = nullptr;
  for (const Json& value : known) {
    if (textAt(value, fields.name) == status.name &&
        (latest == nullptr || idOf(value) > idOf(*latest))) {
      latest = &value;
    }
  }
  return latest != nullptr && textAt(*latest, fields.state) == state &&
         textAt(*latest, fields.description) == status.description;
}

Reply<MergeRequest> checkedRequest(MergeRequest request) {
  if (request.head.empty() || !isHex(request.head) || !isHex(request.base)) {
    return tl::unexpected(
        Failure{.cause = bilingual("the forge names no commits for request {}",
                                   "平台未给出合并请求 {} 的提交", request.number)});
  }
  return request;
}

std::string repositoryUrlOf(std::string_view requestUrl) {
  // ".../pull/7", ".../pulls/7", ".../merge_requests/7" or ".../-/merge_requests/7"
  std::string_view url = requestUrl.substr(0, requestUrl.rfind('/'));
  url = url.substr(0, url.rfind('/'));
  if (url.ends_with("/-")) {
    url.remove_suffix(2);
  }
  return report::isWebUrl(url) ? std::string(url) : "";
}

std::string lineUrl(Kind kind, const MergeRequest& request, std::string_view path,
                    std::uint32_t line) {
  if (request.repositoryUrl.empty()) {
    return "";
  }
  // A rendered Markdown file has no line anchors, so the link asks for its source.
  std::string_view folder = "blob";
  std::string_view source = kind == Kind::GitHub ? "?plain=1" : "";
  if (kind == Kind::GitLab) {
    folder = "-/blob";
    source = "?plain=1";
  } else if (kind == Kind::Gitea) {
    folder = "src/commit";
    source = "?display=source";
  }
  return fmt::format("{}/{}/{}/{}{}#L{}", request.repositoryUrl, folder, request.head,
                     report::urlPath(path), path.ends_with(".md") ? source : "", line);
}

Result<std::unique_ptr<Forge>> connect(const Address& address, std::string_view token,
                                       Patience patience) {
  token = trim(token);
  if (std::ranges::any_of(token, [](unsigned char byte) { return byte <= ' ' || byte > '~'; })) {
    return fail(Text{"ASCDRIFT_TOKEN holds a character that no token has",
                     "ASCDRIFT_TOKEN 含有令牌中不应出现的字符"});
  }
  Api api(*address.kind, address.apiUrl, std::string(token), std::move(patience));
  switch (*address.kind) {
    case Kind::GitCode:
      return gitCodeClient(std::move(api), address.repository);
    case Kind::Gitee:
      return giteeClient(std::move(api), address.repository);
    case Kind::GitLab:
      return gitLabClient(std::move(api), address.repository);
    case Kind::GitHub:
      return gitHubClient(std::move(api), address.repository);
    case Kind::Gitea:
      break;
  }
  return giteaClient(std::move(api), address.repository);
}

}  // namespace ascdrift::forge
