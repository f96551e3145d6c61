#include "forge/mock_forge.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "ascdrift/support/strings.h"

namespace ascdrift::forge::test {
namespace {

using nlohmann::json;

int lastNumberIn(std::string_view path) {
  const std::size_t end = path.find_last_of("0123456789") + 1;
  const std::size_t start = path.substr(0, end).find_last_not_of("0123456789") + 1;
  return static_cast<int>(parseInteger(path.substr(start, end - start)).value_or(0));
}

}  // namespace

void MockForge::expectFields(const json& given, std::string_view documented) {
  std::set<std::string> allowed;
  for (std::string_view name : split(documented, ' ')) {
    const bool optional = name.ends_with('?');
    name.remove_suffix(optional ? 1 : 0);
    allowed.emplace(name);
    EXPECT_TRUE(optional || name.empty() || given.contains(name)) << name << " is not in " << given;
  }
  for (const auto& field : given.items()) {
    EXPECT_TRUE(allowed.contains(field.key())) << field.key() << " is not documented";
  }
}

MockForge::MockForge(Kind kind)
    : kind_(kind), server_([this](const Call& call) { return answer(call); }) {
  if (kind == Kind::GitLab) {
    addGitLabRoutes();
    return;
  }
  addSharedRoutes();
  if (kind == Kind::GitHub) {
    addGitHubRoutes();
  } else if (kind == Kind::Gitea) {
    addGiteaRoutes();
  } else {
    addVersion5Routes();
  }
}

Address MockForge::address() const {
  return {.kind = kind_, .apiUrl = server_.url(), .repository = "team/ops", .number = "7"};
}

std::unique_ptr<Forge> MockForge::client(const std::string& token) {
  const auto note = [this](std::chrono::seconds time) { waits.push_back(time.count()); };
  return connect(address(), token, {.wait = note}).value();
}

int MockForge::writes() const {
  return std::ranges::count_if(calls, [](const Call& call) { return call.method != "GET"; });
}

Answer MockForge::answer(const Call& call) {
  calls.push_back(call);
  for (Fault& fault : faults) {
    if (fault.times > 0 && fault.method == call.method && hasSubstring(call.path, fault.pathPart)) {
      --fault.times;
      if (fault.takesEffect) {
        route(call);
      }
      return fault.answer;
    }
  }
  const auto header = call.headers.find(kind_ == Kind::GitLab ? "private-token" : "authorization");
  const std::string scheme = kind_ == Kind::GitLab  ? ""
                             : kind_ == Kind::Gitea ? "token "
                                                    : "Bearer ";
  if (header == call.headers.end() || header->second != scheme + kToken) {
    return {.status = 401, .body = R"({"message": "Bad credentials"})"};
  }
  if (readOnly && call.method != "GET") {
    return {.status = 403, .body = R"({"message": "Resource not accessible"})"};
  }
  return route(call);
}

Answer MockForge::route(const Call& call) {
  for (const Route& known : routes_) {
    if (known.method == call.method && matchesGlob(known.path, call.path)) {
      const json fields = call.body.starts_with('{') ? json::parse(call.body) : json(call.query);
      expectFields(fields, known.fields);
      return known.answer({.call = call, .fields = fields, .id = lastNumberIn(call.path)});
    }
  }
  ADD_FAILURE() << call.method << " " << call.path << " is not documented";
  return {.status = 404};
}

Answer MockForge::page(const Call& call, const json& items) const {
  const std::size_t size = std::stoul(call.query.at(kind_ == Kind::Gitea ? "limit" : "per_page"));
  const std::size_t number = std::stoul(call.query.at("page"));
  EXPECT_LE(size, kind_ == Kind::Gitea ? 50 : 100);
  const std::size_t end = std::min(items.size(), number * size);
  Answer reply = ok(json(items.begin() + std::min(end, (number - 1) * size), items.begin() + end));
  const bool more = end < items.size();
  if (kind_ == Kind::GitLab) {
    reply.headers["X-Next-Page"] = more ? std::to_string(number + 1) : "";
  } else if (kind_ == Kind::GitHub) {
    reply.headers["Link"] = more ? "<?page=2>; rel=\"next\"" : "<?page=1>; rel=\"first\"";
  } else if (kind_ == Kind::Gitea) {
    reply.headers["X-Total-Count"] = std::to_string(items.size());
  } else {
    reply.headers["total_page"] = std::to_string((items.size() + size - 1) / size);
  }
  return reply;
}

Answer MockForge::addComment(const json& body, const json& place) {
  EXPECT_LE(body.get<std::string>().size(), 65'536);
  comments.push_back({.body = body, .place = place});
  // As on GitCode, the id in this reply is not the one that edits take.
  return {.status = 201, .body = R"({"id": "3fa9c1"})"};
}

Answer MockForge::editComment(const Input& input) {
  StoredComment& comment = comments.at(input.id - kFirstCommentId);
  EXPECT_EQ(comment.author, "bot");
  if (kind_ == Kind::GitHub) {
    EXPECT_EQ(comment.isOnLine(), hasSubstring(input.call.path, "/pulls/"));
  }
  comment.body = input.fields["body"];
  return {};
}

Answer MockForge::resolve(int id, bool resolved) {
  comments.at(id - kFirstCommentId).resolved = resolved;
  return {};
}

Answer MockForge::addStatus(json status, const json& state, const std::set<std::string>& states) {
  EXPECT_TRUE(states.contains(state)) << state;
  status["id"] = statuses.size() + 1;
  status[kind_ == Kind::GitHub ? "state" : "status"] = state;
  status["passed"] = state == "success";
  statuses.push_back(status);
  return {.status = 201};
}

Answer MockForge::editIssue(const Input& input, const char* bodyField, bool reopens) {
  StoredIssue& issue = issues.at(input.id - 1);
  EXPECT_EQ(issue.author, "bot");
  issue.title = input.fields["title"];
  issue.body = input.fields[bodyField];
  issue.open = issue.open || reopens;
  return {};
}

json MockForge::commentJson(const StoredComment& comment) const {
  const auto id = kFirstCommentId + (&comment - comments.data());
  if (kind_ == Kind::GitLab) {
    const json note = {{"id", id},
                       {"type", comment.isOnLine() ? json("DiffNote") : json()},
                       {"author", {{"username", comment.author}}},
                       {"body", comment.body}};
    return {{"id", fmt::format("d{}", id)}, {"notes", json::array({note})}};
  }
  json value = {{"id", id}, {"user", {{"login", comment.author}}}, {"body", comment.body}};
  if (kind_ == Kind::GitCode || kind_ == Kind::Gitee) {
    value["comment_type"] = comment.isOnLine() ? "diff_comment" : "pr_comment";
  }
  if (kind_ == Kind::GitCode) {
    value["discussion_id"] = fmt::format("d{}", id);
  }
  return value;
}

json MockForge::commentsJson(const std::function<bool(const StoredComment&)>& wanted) const {
  json list = json::array();
  for (const StoredComment& comment : comments) {
    if (wanted(comment)) {
      list.push_back(commentJson(comment));
    }
  }
  return list;
}

json MockForge::issuesJson() const {
  json list = json::array();
  for (const StoredIssue& issue : issues) {
    const std::size_t number = list.size() + 1;
    json value = {
        {"id", 500 + number}, {"title", issue.title}, {"state", issue.open ? "open" : "closed"}};
    if (kind_ == Kind::GitLab) {
      value.update(
          {{"iid", number}, {"description", issue.body}, {"author", {{"username", issue.author}}}});
    } else {
      value.update(
          {{"number", kind_ == Kind::Gitee ? json(fmt::format("Ix{}", number)) : json(number)},
           {"body", issue.body},
           {"html_url", fmt::format("https://forge.example/team/ops/issues/{}", number)},
           {"user", {{"login", issue.author}}}});
    }
    list.push_back(value);
  }
  return list;
}

}  // namespace ascdrift::forge::test
