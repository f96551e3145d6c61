#include "ascdrift/result/run.h"

#include <algorithm>

namespace ascdrift::result {
namespace {

constexpr std::ptrdiff_t kMostFindingsOfPartlyConsistent = 3;

void tally(ClaimCounts& counts, ClaimStatus status) {
  if (status == ClaimStatus::Matched) {
    ++counts.confirmed;
  } else if (status == ClaimStatus::Unverifiable) {
    ++counts.unchecked;
  } else {
    ++counts.drifted;
  }
}

}  // namespace

ClaimCounts countClaims(const OperatorResult& result) {
  ClaimCounts counts;
  for (const CheckedClaim& claim : result.claims) {
    tally(counts, claim.status);
  }
  return counts;
}

std::array<ClaimCounts, kAspectCount> countClaimsByAspect(const OperatorResult& result) {
  std::array<ClaimCounts, kAspectCount> counts;
  for (const CheckedClaim& claim : result.claims) {
    const catalog::Rule* rule = catalog::findRule(claim.rule);
    const catalog::Aspect aspect = rule != nullptr ? rule->aspect : catalog::Aspect::Parameters;
    tally(counts.at(static_cast<std::size_t>(aspect)), claim.status);
  }
  return counts;
}

bool isCounted(const Finding& finding) {
  return finding.severity != Severity::Note && finding.causedBy.empty();
}

bool skeletonDiffers(const OperatorResult& result) {
  return std::any_of(result.findings.begin(), result.findings.end(), [](const Finding& finding) {
    return isCounted(finding) && finding.layer == Layer::Skeleton && finding.rule != "chip-support";
  });
}

Verdict verdictOf(const OperatorResult& result) {
  const auto counted = std::count_if(result.findings.begin(), result.findings.end(), isCounted);
  if (skeletonDiffers(result) || counted > kMostFindingsOfPartlyConsistent) {
    return Verdict::Inconsistent;
  }
  if (counted > 0) {
    return Verdict::PartlyConsistent;
  }
  const ClaimCounts claims = countClaims(result);
  const bool complete = result.analysis.status == graph::AnalysisStatus::Complete;
  return complete && claims.confirmed + claims.drifted > 0 ? Verdict::Consistent
                                                           : Verdict::Unverified;
}

bool fails(const Run& run, std::optional<Severity> threshold) {
  for (const Notice& notice : run.notices) {
    if (notice.gates && (threshold || notice.kind == NoticeKind::Unmet)) {
      return true;
    }
  }
  for (const OperatorResult& result : run.operators) {
    for (const Finding& finding : result.findings) {
      if (threshold && finding.severity >= *threshold) {
        return true;
      }
    }
  }
  return false;
}

std::string_view nameOf(Verdict verdict) {
  constexpr std::array kNames = {"consistent", "partly-consistent", "inconsistent", "unverified"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view nameOf(ClaimStatus status) {
  constexpr std::array kNames = {"matched", "contradicted", "missing", "unverifiable"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string_view nameOf(FindingKind kind) {
  constexpr std::array kNames = {"contradicted", "missing", "undocumented", "hazard"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(NoticeKind kind) {
  constexpr std::array kNames = {"claim-removed", "new-gap", "waiver-asked", "bad-waiver", "unmet"};
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace ascdrift::result
