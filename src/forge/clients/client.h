#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/forge/forge.h"
#include "forge/clients/api.h"

namespace ascdrift::forge {

/// What the four forges share whose interfaces descend from GitHub's.
class ReposClient : public Forge {
 public:
  ReposClient(Api api, const std::string& repository);

  Reply<std::string> account() override;
  Reply<MergeRequest> mergeRequest(const std::string& number) override;
  Reply<Issue> issue(const std::string& number) override;
  Reply<std::vector<Issue>> issuesBy(const std::string& author) override;
  void backOff(int attempt) override { api_.backOff(attempt); }

 protected:
  Api& api() { return api_; }
  const std::string& owner() const { return owner_; }
  const std::string& name() const { return name_; }
  /// "/repos/OWNER/NAME" and "/repos/OWNER/NAME/pulls/N".
  std::string repositoryPath() const;
  std::string requestPath(const MergeRequest& request) const;

  /// Appends the comments that `path` lists.
  Reply<> readComments(const std::string& path, bool onLine, std::vector<Comment>& into);
  Reply<std::vector<Issue>> readIssues(const std::string& filter);

 private:
  Api api_;
  std::string owner_;
  std::string name_;
};

/// What a forge calls the parts of a commit status.
struct StatusFields {
  std::string_view name;
  std::string_view state;
  std::string_view description;
};

/// Whether the newest of the `known` statuses that have this one's name says the same.
bool isLatest(const Json& known, const CommitStatus& status, const StatusFields& fields,
              std::string_view state);

/// Fails unless the request has a head, and its commits are ids that are safe to hand to git.
Reply<MergeRequest> checkedRequest(MergeRequest request);
/// The repository's page, from the page of one of its merge requests.
std::string repositoryUrlOf(std::string_view requestUrl);

std::unique_ptr<Forge> gitCodeClient(Api api, const std::string& repository);
std::unique_ptr<Forge> giteeClient(Api api, const std::string& repository);
std::unique_ptr<Forge> gitLabClient(Api api, const std::string& repository);
std::unique_ptr<Forge> gitHubClient(Api api, const std::string& repository);
std::unique_ptr<Forge> giteaClient(Api api, const std::string& repository);

}  // namespace ascdrift::forge
