#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/forge/forge.h"
#include "forge/loopback.h"

namespace ascdrift::forge::test {

inline constexpr const char* kToken = "token-5ecret";

struct StoredComment {
  std::string author = "bot";
  std::string body;
  nlohmann::json place;  ///< The request that put it on a line; null for a general comment.
  bool resolved = false;

  bool isOnLine() const { return !place.is_null(); }
};

struct StoredIssue {
  std::string author = "bot";
  std::string title;
  std::string body;
  bool open = true;
};

/// Answers the next calls that have this method, and this text in their path.
struct Fault {
  std::string method;
  std::string pathPart;
  Answer answer;
  bool takesEffect = false;
  int times = 1;
};

/// Request 7 of the repository "team/ops", as a forge's documents describe it. A call with an
/// undocumented path or field, or without a required one, fails the test.
class MockForge {
 public:
  explicit MockForge(Kind kind);

  Address address() const;
  /// A client whose waits are noted and take no time.
  std::unique_ptr<Forge> client(const std::string& token = kToken);
  int writes() const;

  std::string head = std::string(40, 'a');
  std::string base = std::string(40, 'b');
  bool readOnly = false;
  std::vector<StoredComment> comments;
  std::vector<StoredIssue> issues;  ///< Numbered from 1.
  std::vector<nlohmann::json> statuses;
  std::vector<Fault> faults;
  std::vector<Call> calls;
  std::vector<std::int64_t> waits;

 private:
  using Json = nlohmann::json;
  struct Input {
    const Call& call;
    Json fields;
    int id = 0;  ///< The last number in the path.
  };
  struct Route {
    std::string method;
    std::string path;
    std::string fields;  ///< Separated by spaces; "name?" is optional.
    std::function<Answer(const Input&)> answer;
  };

  static constexpr int kFirstCommentId = 1000;

  static Answer ok(const Json& value) { return {.body = value.dump()}; }
  static void expectFields(const Json& given, std::string_view documented);
  Answer answer(const Call& call);
  Answer route(const Call& call);
  Answer page(const Call& call, const Json& items) const;
  Answer addComment(const Json& body, const Json& place);
  Answer editComment(const Input& input);
  Answer resolve(int id, bool resolved);
  Answer addStatus(Json status, const Json& state, const std::set<std::string>& states);
  Answer editIssue(const Input& input, const char* bodyField, bool reopens);
  Answer graphQl(const Input& input);
  Json commentJson(const StoredComment& comment) const;
  Json commentsJson(const std::function<bool(const StoredComment&)>& wanted) const;
  Json issuesJson() const;
  void on(const char* method, const std::string& path, const char* fields,
          std::function<Answer(const Input&)> reply);
  void addSharedRoutes();
  void addVersion5Routes();
  void addIssueBackedRoutes();
  void addGitHubRoutes();
  void addGiteaRoutes();
  void addGitLabRoutes();

  Kind kind_;
  std::vector<Route> routes_;
  Loopback server_;
};

}  // namespace ascdrift::forge::test
