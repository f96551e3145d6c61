#include "history/states.h"

#include <algorithm>

#include "ascdrift/support/hash.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "history/stale.h"

namespace ascdrift::history {
namespace {

/// Its own and its members', which a moved folder does not change.
std::vector<std::string> identitiesOf(const result::Finding& finding) {
  std::vector<std::string> all = {finding.identity.empty() ? finding.fingerprint
                                                           : finding.identity};
  for (const result::Related& member : finding.related) {
    if (!member.fingerprint.empty()) {
      all.push_back(member.identity.empty() ? member.fingerprint : member.identity);
    }
  }
  return all;
}

bool isSameDrift(const result::Finding& left, const result::Finding& right) {
  if (left.rule != right.rule) {
    return false;
  }
  const std::vector<std::string> theirs = identitiesOf(right);
  return std::ranges::any_of(identitiesOf(left),
                             [&](const auto& id) { return contains(theirs, id); });
}

bool hasClaim(const result::OperatorResult& audited, const result::Finding& finding,
              result::ClaimStatus status) {
  return std::ranges::any_of(audited.claims, [&](const result::CheckedClaim& claim) {
    return claim.status == status && claim.rule == finding.rule && claim.subject == finding.subject;
  });
}

const OpenFinding* earlierRecordOf(const result::Finding& finding, const OperatorRecord& before) {
  const OpenFinding* earlier = nullptr;
  for (const OpenFinding& open : before.findings) {
    if (open.finding.fingerprint == finding.fingerprint) {
      return &open;
    }
    earlier = earlier == nullptr && isSameDrift(open.finding, finding) ? &open : earlier;
  }
  return earlier;
}

/// The records of operators whose folders are gone, by name.
using Vanished = std::multimap<std::string, const OperatorRecord*>;

/// The vanished namesake that shares a finding with it.
const OperatorRecord* movedRecordOf(const result::OperatorResult& audited,
                                    const Vanished& vanished) {
  const auto [first, last] = vanished.equal_range(audited.name);
  for (auto candidate = first; candidate != last; ++candidate) {
    for (const result::Finding& finding : audited.findings) {
      if (earlierRecordOf(finding, *candidate->second) != nullptr) {
        return candidate->second;
      }
    }
  }
  return nullptr;
}

OperatorRecord compareOperator(result::OperatorResult& audited, const OperatorRecord& before,
                               const Comparison& comparison,
                               std::vector<result::PastFinding>& fixed) {
  OperatorRecord after{.name = audited.name, .gaps = gapKeys(audited)};
  for (result::Finding& finding : audited.findings) {
    const OpenFinding* earlier = earlierRecordOf(finding, before);
    finding.state = earlier != nullptr ? result::FindingState::Open : result::FindingState::New;
    if (earlier != nullptr && !finding.introduced) {
      finding.introduced = earlier->finding.introduced;
    }
    after.findings.push_back(
        {.finding = finding,
         .firstSeen = earlier != nullptr ? earlier->firstSeen : comparison.date,
         .searched = earlier != nullptr && earlier->searched});
  }
  for (const OpenFinding& open : before.findings) {
    const auto same = [&](const result::Finding& now) { return isSameDrift(now, open.finding); };
    if (std::ranges::any_of(audited.findings, same)) {
      continue;
    }
    // Deleting the design or switching a rule off mends nothing.
    const bool undecided =
        comparison.rulesOff.contains(open.finding.rule) ||
        (open.finding.design.known() && audited.documents.empty()) ||
        (open.finding.rule == kStaleDocument && !comparison.stalenessKnown.contains(audited.path));
    const Presence presence = presenceOf(open.finding, audited, before.gaps);
    if (presence == Presence::Absent && !undecided) {
      fixed.push_back({.operatorPath = audited.path, .finding = open.finding});
      fixed.back().finding.state = result::FindingState::Unrated;
      continue;
    }
    after.findings.push_back(open);
    if (presence == Presence::Unknown) {
      after.gaps = before.gaps;
    }
  }
  return after;
}

}  // namespace

Presence presenceOf(const result::Finding& finding, const result::OperatorResult& audited,
                    const std::vector<std::string>& knownGaps) {
  const auto same = [&](const result::Finding& other) { return isSameDrift(finding, other); };
  if (std::ranges::any_of(audited.findings, same) ||
      std::ranges::any_of(audited.silenced, same, &result::Silenced::finding)) {
    return Presence::Present;
  }
  const auto unreadable = [](const result::Finding& other) { return other.rule == "unreadable"; };
  if (audited.analysis.status == graph::AnalysisStatus::Failed ||
      std::ranges::any_of(audited.findings, unreadable) ||
      std::ranges::any_of(audited.silenced, unreadable, &result::Silenced::finding) ||
      hasClaim(audited, finding, result::ClaimStatus::Unverifiable)) {
    return Presence::Unknown;
  }
  const bool readAsMuch = std::ranges::includes(knownGaps, gapKeys(audited));
  return readAsMuch || unreadable(finding) ||
                 hasClaim(audited, finding, result::ClaimStatus::Matched)
             ? Presence::Absent
             : Presence::Unknown;
}

std::vector<std::string> gapKeys(const result::OperatorResult& audited) {
  std::vector<std::string> keys;
  for (const graph::Gap& gap : audited.analysis.gaps) {
    keys.push_back(
        hashParts({gap.kind, paths::baseName(gap.range.file.str()), gap.function}).substr(0, 8));
  }
  sortUnique(keys);
  return keys;
}

Ledger ledgerAt(const std::vector<Record>& records, std::int64_t time) {
  Ledger ledger;
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    if (record->time <= time) {
      ledger.insert(record->operators.begin(), record->operators.end());
    }
  }
  return ledger;
}

Ledger compareWithLedger(result::Run& run, const Ledger& before, const Comparison& comparison) {
  Vanished vanished;
  for (const auto& [path, record] : before) {
    if (!record.findings.empty() && !comparison.exists(path)) {
      vanished.emplace(record.name, &record);
    }
  }
  const OperatorRecord unseen;
  Ledger after;
  run.fixed.clear();
  for (result::OperatorResult& audited : run.operators) {
    const auto known = before.find(audited.path);
    const OperatorRecord* earlier =
        known != before.end() ? &known->second : movedRecordOf(audited, vanished);
    after[audited.path] =
        compareOperator(audited, earlier != nullptr ? *earlier : unseen, comparison, run.fixed);
  }
  return after;
}

}  // namespace ascdrift::history
