#include "ascdrift/report/reconciliation.h"

namespace ascdrift::report {

Tally tallyOf(const result::Run& run) {
  Tally tally;
  for (const result::OperatorResult& result : run.operators) {
    ++tally.verdicts.at(static_cast<std::size_t>(result.verdict));
    const result::ClaimCounts claims = result::countClaims(result);
    tally.claimsChecked += claims.confirmed + claims.drifted;
    tally.claimsUnchecked += claims.unchecked;
    tally.withoutDesign += result.documents.empty() ? 1 : 0;
    for (const result::Finding& finding : result.findings) {
      if (result::isCounted(finding)) {
        ++tally.layers.at(static_cast<std::size_t>(finding.layer));
        ++tally.rootCauses[finding.rootCause];
      }
    }
  }
  return tally;
}

std::string Reconciliation::ownerOf(const std::string& operatorPath) const {
  const auto found = owners.find(operatorPath);
  return found != owners.end() ? found->second : operatorPath.substr(0, operatorPath.find('/'));
}

std::string Reconciliation::since(const result::Finding& finding) const {
  if (finding.introduced) {
    return finding.introduced->date;
  }
  const auto found = firstSeen.find(finding.fingerprint);
  return found != firstSeen.end() ? found->second : "";
}

}  // namespace ascdrift::report
