#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/history/reconcile.h"

namespace ascdrift::history {

struct Commit {
  std::string id;
  std::string parent;  ///< The first; empty for a root, and where a shallow clone ends.
  std::int64_t time = 0;
  std::string mergeRequest;
};

/// "!12" or "#12", as the five forges write it into the commits that they make; or empty.
std::string mergeRequestIn(std::string_view message);

/// The branch's history along first parents, where each commit is a change as it landed. What git
/// cannot tell comes back empty.
class Past {
 public:
  Past(const project::Git& git, AuditAt auditAt);

  bool isShallow() const { return shallow_; }
  /// Newest first. `range` is a commit or "A..B"; with no paths, every commit counts.
  std::vector<Commit> log(const std::string& range, const std::vector<std::string>& paths) const;
  std::optional<Commit> commit(const std::string& revision) const;
  /// The branch's tip at that time.
  std::optional<Commit> commitAt(std::int64_t time) const;

  bool exists(const std::string& commit, const std::string& path) const;
  std::optional<std::string> bytes(const std::string& commit, const std::string& path) const;
  std::vector<std::string> changedBy(const Commit& commit) const;
  /// Where a folder that the commit moved was before.
  std::optional<std::string> earlierFolder(const Commit& commit, const std::string& folder) const;
  /// The commit that last changed a line, unless the file has uncommitted changes.
  std::optional<Commit> blame(const SourceRange& place);

  /// Allows this many more audits.
  void allow(int audits) { allowed_ += audits; }
  bool isSpent() const { return allowed_ <= 0; }
  /// Null if it could not be audited, or no audit is left. Valid until `forgetAudits`.
  const result::OperatorResult* audit(const std::string& commit, const std::string& path);
  void forgetAudits() { audits_.clear(); }

 private:
  std::vector<Commit> commits(std::vector<std::string> arguments) const;

  const project::Git& git_;
  AuditAt auditAt_;
  bool shallow_;
  int allowed_ = 0;
  std::optional<std::vector<std::string>> uncommitted_;
  std::map<std::string, std::vector<std::string>> blames_;  ///< Each line's commit, by file.
  std::map<std::string, std::optional<Commit>> blamed_;
  std::map<std::pair<std::string, std::string>, std::optional<result::OperatorResult>> audits_;
};

}  // namespace ascdrift::history
