#include "forge/clients/api.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <ctime>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::forge {
namespace {

using std::chrono::seconds;

constexpr int kAttempts = 4;
constexpr int kMaxRedirects = 3;
constexpr int kMaxPages = 200;
constexpr seconds kUsualPause{60};
constexpr seconds kLongestPause{120};

/// How long the forge asks us to wait, if the reply is a rate limit. GitHub's may be a 403.
std::optional<seconds> rateLimitPause(const HttpResponse& response) {
  const auto asked = parseInteger(response.header("retry-after"));
  const bool spent = response.header("x-ratelimit-remaining") == "0";
  const bool limited = asked || spent || hasSubstring(toLower(response.body), "rate limit");
  if (response.status != 429 && !(response.status == 403 && limited)) {
    return std::nullopt;
  }
  if (asked) {
    return seconds(std::max<std::int64_t>(*asked, 0));
  }
  const auto reset = parseInteger(response.header(spent ? "x-ratelimit-reset" : "ratelimit-reset"));
  const std::int64_t now = std::time(nullptr);
  return reset ? seconds(std::max(*reset, now) - now + 1) : kUsualPause;
}

/// Each forge has its own header for this; without any, a full page may have a successor.
bool hasNextPage(const HttpResponse& response, int page, std::size_t items, bool full) {
  if (const auto pages = parseInteger(response.header("total_page"))) {
    return page < *pages;
  }
  if (response.headers.contains("x-next-page")) {
    return !response.header("x-next-page").empty();
  }
  if (response.headers.contains("link")) {
    return hasSubstring(response.header("link"), "rel=\"next\"");
  }
  if (const auto total = parseInteger(response.header("x-total-count"))) {
    return std::cmp_less(items, *total);
  }
  return full;
}

Text notJson() {
  return {"the reply is not the JSON that this forge gives; check --forge and --api-url",
          "响应不是该平台应有的 JSON；请检查 --forge 和 --api-url"};
}

Reply<> withoutBody(const Reply<HttpResponse>& reply) {
  return reply ? Reply<>() : tl::unexpected(reply.error());
}

}  // namespace

Api::Api(Kind kind, std::string base, std::string token, Patience patience)
    : kind_(kind),
      base_(std::move(base)),
      token_(std::move(token)),
      patience_(std::move(patience)),
      http_(patience_.timeout) {
  if (!patience_.wait) {
    patience_.wait = [](seconds time) { std::this_thread::sleep_for(time); };
  }
}

Reply<Json> Api::get(const std::string& path) {
  const HttpRequest request = requestFor("GET", base_ + path, {});
  return exchange(request, true).and_then([&](const HttpResponse& response) -> Reply<Json> {
    Json value = parseReply(response.body);
    if (!value.is_structured()) {
      return tl::unexpected(failure(FailureKind::Unavailable, request, notJson()));
    }
    return value;
  });
}

Reply<std::vector<Json>> Api::list(const std::string& path) {
  const std::size_t pageSize = kind_ == Kind::Gitea ? 50 : 100;
  const std::string first =
      fmt::format("{}{}{}{}={}", base_, path, hasSubstring(path, "?") ? '&' : '?',
                  kind_ == Kind::Gitea ? "limit" : "per_page", pageSize);
  std::vector<Json> items;
  std::set<std::string> seen;
  HttpRequest request;
  for (int page = 1; page <= kMaxPages; ++page) {
    request = requestFor("GET", fmt::format("{}&page={}", first, page), {});
    const auto response = exchange(request, true);
    if (!response) {
      return tl::unexpected(response.error());
    }
    Json values = parseReply(response->body);
    if (!values.is_array() && !values.is_null()) {
      return tl::unexpected(failure(FailureKind::Unavailable, request, notJson()));
    }
    const std::size_t before = items.size();
    for (Json& value : values) {
      if (const std::string id = textAt(value, "id"); id.empty() || seen.insert(id).second) {
        items.push_back(std::move(value));
      }
    }
    // Some lists ignore paging, and give the same items for every page.
    if (items.size() == before ||
        !hasNextPage(*response, page, items.size(), values.size() >= pageSize)) {
      return items;
    }
  }
  return tl::unexpected(
      failure(FailureKind::Unavailable, request, {"the list does not end", "列表没有尽头"}));
}

Reply<> Api::post(const std::string& path, const Json& body) {
  return withoutBody(exchange(requestFor("POST", base_ + path, body), false));
}

Reply<> Api::update(const std::string& method, const std::string& path, const Json& body) {
  return withoutBody(exchange(requestFor(method, base_ + path, body), true));
}

Reply<> Api::updateByForm(const std::string& method, const std::string& path,
                          const std::map<std::string, std::string>& fields) {
  HttpRequest request = requestFor(method, base_ + path, {});
  request.headers.emplace_back("Content-Type: application/x-www-form-urlencoded");
  for (const auto& [name, value] : fields) {
    request.body += (request.body.empty() ? "" : "&") + name + "=" + report::urlPart(value);
  }
  return withoutBody(exchange(request, true));
}

Reply<Json> Api::query(std::string_view text, const Json& variables) {
  // GitHub Enterprise has REST under /api/v3 and GraphQL under /api/graphql.
  const std::string root = base_.ends_with("/v3") ? base_.substr(0, base_.size() - 3) : base_;
  const HttpRequest request =
      requestFor("POST", root + "/graphql", {{"query", text}, {"variables", variables}});
  return exchange(request, true).and_then([&](const HttpResponse& response) -> Reply<Json> {
    const Json reply = parseReply(response.body);
    if (const Json& errors = listAt(reply, "errors"); !errors.empty()) {
      const std::string message = printable(textAt(errors.front(), "message"));
      return tl::unexpected(failure(FailureKind::Rejected, request, {message, message}));
    }
    return fieldAt(reply, "data");
  });
}

void Api::backOff(int attempt) const { patience_.wait(seconds(1 << (attempt - 1))); }

HttpRequest Api::requestFor(const std::string& method, const std::string& url,
                            const Json& body) const {
  HttpRequest request{.method = method, .url = url, .headers = {"Accept: application/json"}};
  if (!token_.empty()) {
    const char* const scheme =
        kind_ == Kind::Gitea ? "Authorization: token " : "Authorization: Bearer ";
    request.headers.push_back((kind_ == Kind::GitLab ? "PRIVATE-TOKEN: " : scheme) + token_);
  }
  if (!body.is_null()) {
    request.headers.emplace_back("Content-Type: application/json");
    request.body = body.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return request;
}

Reply<HttpResponse> Api::exchange(const HttpRequest& request, bool repeatable) {
  for (int attempt = 1;; ++attempt) {
    HttpResponse response = sendWithinOrigin(request);
    if (response.status >= 200 && response.status < 300) {
      return response;
    }
    const auto failed = [&](FailureKind kind) {
      return tl::unexpected(failure(kind, request, causeOf(response)));
    };
    if (const auto pause = rateLimitPause(response)) {
      if (attempt == kAttempts || *pause > kLongestPause) {
        return failed(FailureKind::Unavailable);
      }
      patience_.wait(*pause);
      continue;
    }
    if (response.status == 401 || response.status == 403) {
      return failed(FailureKind::Denied);
    }
    if (response.status != 0 && response.status < 500) {
      return failed(FailureKind::Rejected);
    }
    if (response.sent && !repeatable) {
      return failed(FailureKind::Unsure);
    }
    if (attempt == kAttempts) {
      return failed(FailureKind::Unavailable);
    }
    backOff(attempt);
  }
}

HttpResponse Api::sendWithinOrigin(HttpRequest request) {
  for (int hops = 0;; ++hops) {
    HttpResponse response = http_.send(request);
    spdlog::debug("{} {}: {}", request.method, printable(request.url), response.status);
    const bool keepsMethod =
        request.method == "GET" || response.status == 307 || response.status == 308;
    if (hops == kMaxRedirects || !keepsMethod || !sameOrigin(response.redirect, base_)) {
      return response;
    }
    request.url = response.redirect;
  }
}

Failure Api::failure(FailureKind kind, const HttpRequest& request, const Text& cause) const {
  const std::string url = printable(request.url.substr(0, request.url.find('?')));
  return {.kind = kind,
          .cause = {fmt::format("{} {}: {}", request.method, url, cause.en),
                    fmt::format("{} {}：{}", request.method, url, cause.zh)}};
}

Text Api::causeOf(const HttpResponse& response) const {
  if (response.status == 0) {
    return bilingual("no reply ({})", "没有响应（{}）", printable(response.error));
  }
  if (!response.redirect.empty()) {
    return bilingual("the redirect to {} was not followed; check --api-url and --repo",
                     "未跟随指向 {} 的重定向；请检查 --api-url 和 --repo",
                     printable(response.redirect));
  }
  const Json reply = parseReply(response.body);
  std::string message;
  for (const char* field : {"message", "error_message", "error_description", "error"}) {
    message = message.empty() ? textAt(reply, field) : message;
  }
  const std::string cause(trim(fmt::format("HTTP {} {}", response.status, printable(message))));
  return {cause, cause};
}

// A server may echo the token, and its words go to the job's log.
std::string Api::printable(std::string_view text) const {
  const std::string masked = token_.empty() ? std::string(text) : replaceAll(text, token_, "***");
  return shorten(report::oneLine(masked), 300);
}

}  // namespace ascdrift::forge
