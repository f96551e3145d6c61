#include "audit/known_findings.h"

#include <algorithm>

namespace ascdrift::audit {

std::vector<Member> membersOf(const std::string& operatorPath, const result::Finding& finding) {
  std::vector<Member> members = {
      {operatorPath, finding.rule, finding.subject, finding.fingerprint, finding.identity}};
  for (const result::Related& related : finding.related) {
    if (!related.fingerprint.empty()) {
      members.push_back(
          {operatorPath, finding.rule, related.subject, related.fingerprint, related.identity});
    }
  }
  return members;
}

KnownFindings::KnownFindings(const std::vector<Member>& members,
                             const project::FileSource& otherTree) {
  for (const Member& member : members) {
    fingerprints_.insert(member.fingerprint);
    if (otherTree.kind(member.operatorPath) == project::FileKind::Missing) {
      identities_.insert(member.identity);
    }
  }
}

KnownFindings::KnownFindings(const result::OperatorResult& result) {
  const auto add = [&](const result::Finding& finding) {
    for (const Member& member : membersOf(result.path, finding)) {
      identities_.insert(member.identity);
    }
  };
  std::ranges::for_each(result.findings, add);
  std::ranges::for_each(result.silenced, add, &result::Silenced::finding);
}

bool KnownFindings::has(const Member& member) const {
  return fingerprints_.contains(member.fingerprint) || identities_.contains(member.identity);
}

bool KnownFindings::has(const std::string& operatorPath, const result::Finding& finding) const {
  return std::ranges::all_of(membersOf(operatorPath, finding),
                             [this](const Member& member) { return has(member); });
}

bool KnownFindings::hasPartOf(const std::string& operatorPath,
                              const result::Finding& finding) const {
  return std::ranges::any_of(membersOf(operatorPath, finding),
                             [this](const Member& member) { return has(member); });
}

void silence(result::OperatorResult& result, const std::string& by,
             const std::function<std::optional<std::string>(const result::Finding&)>& reasonFor) {
  std::vector<result::Finding> kept;
  for (result::Finding& finding : result.findings) {
    if (auto reason = reasonFor(finding)) {
      result.silenced.push_back({std::move(finding), by, std::move(*reason)});
    } else {
      kept.push_back(std::move(finding));
    }
  }
  result.findings = std::move(kept);
  releaseOrphans(result);
}

void releaseOrphans(result::OperatorResult& result) {
  std::set<std::string> causes;
  for (const result::Finding& finding : result.findings) {
    for (const Member& member : membersOf(result.path, finding)) {
      causes.insert(member.fingerprint);
    }
  }
  for (result::Finding& finding : result.findings) {
    if (!causes.contains(finding.causedBy)) {
      finding.causedBy.clear();
    }
  }
}

}  // namespace ascdrift::audit
