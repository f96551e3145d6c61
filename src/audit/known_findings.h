#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/result/run.h"

namespace ascdrift::audit {

/// A finding, or one member of a joined finding, reduced to what tells it apart.
struct Member {
  std::string operatorPath;
  std::string rule;
  std::string subject;
  std::string fingerprint;
  std::string identity;

  auto operator<=>(const Member&) const = default;
};

std::vector<Member> membersOf(const std::string& operatorPath, const result::Finding& finding);

/// The findings of a baseline or of another revision.
class KnownFindings {
 public:
  /// `otherTree` is the tree whose findings will be looked up: an operator that it lacks has moved
  /// or gone, and its findings are known wherever they turn up.
  KnownFindings(const std::vector<Member>& members, const project::FileSource& otherTree);
  /// Those of an operator, silenced ones too, to be looked up for the same operator at another
  /// revision, wherever it lies there.
  explicit KnownFindings(const result::OperatorResult& result);

  bool has(const Member& member) const;
  /// Every member is known.
  bool has(const std::string& operatorPath, const result::Finding& finding) const;
  bool hasPartOf(const std::string& operatorPath, const result::Finding& finding) const;

 private:
  std::set<std::string> fingerprints_;
  /// Of the findings that are known in any folder: an identity holds no path.
  std::set<std::string> identities_;
};

/// Moves the findings for which `by` gives a reason to `silenced`. Those that followed from one of
/// them then stand for themselves.
void silence(result::OperatorResult& result, const std::string& by,
             const std::function<std::optional<std::string>(const result::Finding&)>& reasonFor);

/// Drops the `causedBy` of findings whose cause is no longer listed.
void releaseOrphans(result::OperatorResult& result);

}  // namespace ascdrift::audit
