#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/forge/address.h"
#include "ascdrift/support/result.h"

namespace ascdrift::forge {

/// Under the smallest limit of the five forges, and more than anyone reads in a comment.
inline constexpr std::size_t kBodyLimit = 60'000;

enum class FailureKind : std::uint8_t {
  Denied,    ///< The token may not do this.
  Rejected,  ///< The forge will not take this one request.
  Unsure,    ///< The request may have taken effect.
  Unavailable,
};

struct Failure {
  FailureKind kind = FailureKind::Unavailable;
  Text cause;
};

template <class T = void>
using Reply = tl::expected<T, Failure>;

struct MergeRequest {
  std::string number;
  std::string head;
  std::string base;
  std::string start;  ///< GitLab: the target's tip when the diff was made.
  std::string targetBranch;
  std::string repositoryUrl;  ///< For a browser; empty if the forge gave none.
};

struct Comment {
  std::string id;
  std::string thread;  ///< What the forge resolves, where that is not the comment itself.
  std::string author;
  std::string body;
  bool onLine = false;
};

/// A line of the request's head that its diff shows.
struct DiffLine {
  std::string path;
  std::string oldPath;
  std::uint32_t line = 0;
  std::uint32_t oldLine = 0;   ///< 0 for a line that the change adds.
  std::uint32_t position = 0;  ///< 1 is the line under the file's first hunk header.
};

struct CommitStatus {
  std::string name;
  bool passed = false;
  std::string description;
};

struct Issue {
  std::string number;
  std::string author;
  std::string title;
  std::string body;
  std::string url;
  bool open = true;
};

/// One repository on one forge. What a forge lacks (statuses, resolving) succeeds and does nothing.
class Forge {
 public:
  Forge() = default;
  Forge(const Forge&) = delete;
  Forge& operator=(const Forge&) = delete;
  virtual ~Forge() = default;

  /// The name under which the token's comments appear.
  virtual Reply<std::string> account() = 0;
  virtual Reply<MergeRequest> mergeRequest(const std::string& number) = 0;

  /// Those on lines too.
  virtual Reply<std::vector<Comment>> comments(const MergeRequest& request) = 0;
  virtual Reply<> addComment(const MergeRequest& request, const std::string& body) = 0;
  virtual Reply<> addLineComment(const MergeRequest& request, const DiffLine& line,
                                 const std::string& body) = 0;
  virtual Reply<> editComment(const MergeRequest& request, const Comment& comment,
                              const std::string& body) = 0;
  virtual Reply<> setResolved(const MergeRequest& request, const Comment& comment,
                              bool resolved) = 0;
  /// Posts nothing if the head already has this status.
  virtual Reply<> setStatus(const MergeRequest& request, const CommitStatus& status) = 0;

  virtual Reply<Issue> issue(const std::string& number) = 0;
  /// Open and closed. A forge may ignore the filter, so the caller checks the author.
  virtual Reply<std::vector<Issue>> issuesBy(const std::string& author) = 0;
  virtual Reply<> addIssue(const std::string& title, const std::string& body) = 0;
  /// Opens the issue again if it is closed.
  virtual Reply<> editIssue(const Issue& issue, const std::string& title,
                            const std::string& body) = 0;

  /// Waits before the next try of a request that failed; `attempt` counts from 1.
  virtual void backOff(int attempt) = 0;
};

struct Patience {
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  /// How to wait; sleeps if empty.
  std::function<void(std::chrono::seconds)> wait;
};

/// Sends nothing yet. With an empty token, requests are anonymous.
Result<std::unique_ptr<Forge>> connect(const Address& address, std::string_view token,
                                       Patience patience = {});

/// The page of a line of the request's head; empty if the repository's own page is not known.
std::string lineUrl(Kind kind, const MergeRequest& request, std::string_view path,
                    std::uint32_t line);

}  // namespace ascdrift::forge
