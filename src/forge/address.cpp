#include "ascdrift/forge/address.h"

#include <algorithm>
#include <array>

#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"
#include "forge/clients/json_fields.h"

namespace ascdrift::forge {
namespace {

struct KnownForge {
  std::string_view name;
  std::string_view publicApi;
};

// In the order of `Kind`. GitLab and Gitea are mostly self-hosted, and a guess would send their
// token to a stranger.
constexpr std::array<KnownForge, 5> kForges = {{{"gitcode", "https://api.gitcode.com/api/v5"},
                                                {"gitee", "https://gitee.com/api/v5"},
                                                {"gitlab", ""},
                                                {"github", "https://api.github.com"},
                                                {"gitea", ""}}};

std::string firstSet(std::initializer_list<std::string> values) {
  const auto* found = std::ranges::find_if(values, [](const auto& text) { return !text.empty(); });
  return found != values.end() ? *found : "";
}

/// "refs/pull/7/merge" and "refs/merge-requests/7/head" give "7".
std::string numberInRef(std::string_view ref) {
  const auto parts = split(ref, '/');
  const bool ofRequest = parts.size() == 4 && (parts[1] == "pull" || parts[1] == "merge-requests");
  return ofRequest ? std::string(parts[2]) : "";
}

/// GitHub Actions and its likes, whose variables differ only in their prefix.
Address actionsJob(Kind kind, const std::string& prefix, const Environment& variable) {
  const auto get = [&](const char* name) { return variable((prefix + name).c_str()); };
  const Json event = parseReply(readFile(get("EVENT_PATH")).value_or(""));
  // A comment on a request starts a job whose event holds only the request's issue.
  const bool commented = fieldAt(event, "issue.pull_request").is_object();
  return {
      .kind = kind,
      .apiUrl = get("API_URL"),
      .repository = get("REPOSITORY"),
      .number = firstSet({textAt(event, "pull_request.number"),
                          commented ? textAt(event, "issue.number") : "", numberInRef(get("REF"))}),
      .base = textAt(event, "pull_request.base.sha"),
      .head = textAt(event, "pull_request.head.sha")};
}

/// Gitee Go may name the repository by its clone address.
std::string repositoryInUrl(std::string_view url) {
  if (url.ends_with(".git")) {
    url.remove_suffix(4);
  }
  const std::string path = replaceAll(url, ":", "/");
  const auto parts = split(path, '/');
  return parts.size() < 2 ? path : fmt::format("{}/{}", parts[parts.size() - 2], parts.back());
}

bool isRepository(Kind kind, std::string_view name) {
  const auto parts = split(name, '/');
  const bool named = std::ranges::none_of(
      parts, [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
  return !name.empty() && named && (kind == Kind::GitLab || parts.size() == 2);
}

bool isApiUrl(std::string_view url) {
  return (url.starts_with("https://") || url.starts_with("http://")) &&
         url.find_first_of("@?# \t\r\n") == url.npos;
}

}  // namespace

std::vector<std::string> kindNames() {
  std::vector<std::string> names;
  for (const KnownForge& forge : kForges) {
    names.emplace_back(forge.name);
  }
  return names;
}

std::optional<Kind> parseKind(std::string_view name) {
  const auto* found = std::ranges::find(kForges, name, &KnownForge::name);
  if (found == kForges.end()) {
    return std::nullopt;
  }
  return static_cast<Kind>(found - kForges.begin());
}

Address addressOfJob(const Environment& variable) {
  const auto has = [&](const char* name) { return !variable(name).empty(); };
  if (has("ATOMGIT_REPOSITORY")) {
    Address job = actionsJob(Kind::GitCode, "ATOMGIT_", variable);
    if (!job.apiUrl.empty() && !hasSubstring(job.apiUrl, "/api/")) {
      job.apiUrl += job.apiUrl.ends_with('/') ? "api/v5" : "/api/v5";
    }
    return job;
  }
  if (has("GITEE_REPO") || has("giteeTargetRepoName")) {
    return {.kind = Kind::Gitee,
            .repository = has("GITEE_REPO") ? repositoryInUrl(variable("GITEE_REPO"))
                                            : variable("giteeTargetNamespace") + "/" +
                                                  variable("giteeTargetRepoName"),
            .number = firstSet({variable("GITEE_PULL_ID"), variable("giteePullRequestIid")}),
            .base = variable("GITEE_COMMIT"),
            .head = variable("GITEE_SOURCE_COMMIT")};
  }
  if (has("CI_API_V4_URL")) {
    return {.kind = Kind::GitLab,
            .apiUrl = variable("CI_API_V4_URL"),
            .repository =
                firstSet({variable("CI_MERGE_REQUEST_PROJECT_ID"), variable("CI_PROJECT_ID")}),
            .number = variable("CI_MERGE_REQUEST_IID"),
            .base = variable("CI_MERGE_REQUEST_DIFF_BASE_SHA")};
  }
  // The others set GitHub's variables too, so it comes last.
  if (has("GITHUB_REPOSITORY")) {
    const bool gitea = has("GITEA_ACTIONS") || has("FORGEJO_ACTIONS");
    return actionsJob(gitea ? Kind::Gitea : Kind::GitHub, "GITHUB_", variable);
  }
  return {};
}

Result<Address> completeAddress(Address given, const Address& job) {
  given.kind = given.kind ? given.kind : job.kind;
  if (!given.kind) {
    return fail(Text{"no CI job was recognised: give --forge, --api-url and --repo",
                     "未识别出 CI 任务：请指定 --forge、--api-url 和 --repo"});
  }
  if (given.kind == job.kind) {
    given.apiUrl = firstSet({given.apiUrl, job.apiUrl});
    given.repository = firstSet({given.repository, job.repository});
    given.number = firstSet({given.number, job.number});
    if (given.number == job.number) {
      given.base = job.base;
      given.head = job.head;
    }
  }
  const KnownForge& forge = kForges.at(static_cast<std::size_t>(*given.kind));
  given.apiUrl = firstSet({given.apiUrl, std::string(forge.publicApi)});
  while (given.apiUrl.ends_with('/')) {
    given.apiUrl.pop_back();
  }
  if (!isApiUrl(given.apiUrl)) {
    // The address is not repeated: it may hold a password.
    return fail(bilingual("{} needs --api-url: an http or https address, with no user or query",
                          "{} 需要 --api-url：不含用户名和查询参数的 http 或 https 地址",
                          forge.name));
  }
  if (!isRepository(*given.kind, given.repository)) {
    return fail(bilingual("--repo takes OWNER/NAME, not \"{}\"",
                          "--repo 应为 OWNER/NAME，而不是“{}”", given.repository));
  }
  if (given.number.find_first_not_of("0123456789") != std::string::npos) {
    return fail(bilingual("--number takes the number of a merge request, not \"{}\"",
                          "--number 应为合并请求的编号，而不是“{}”", given.number));
  }
  return given;
}

}  // namespace ascdrift::forge
