#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/result/run.h"
#include "history/record.h"

namespace ascdrift::history {

enum class Presence : std::uint8_t { Present, Absent, Unknown };

/// Whether an audit has a finding, silenced or not. It is absent only if the audit could have
/// seen it: `knownGaps` are those despite which it was seen.
Presence presenceOf(const result::Finding& finding, const result::OperatorResult& audited,
                    const std::vector<std::string>& knownGaps);

/// Hashes that no line number changes, sorted.
std::vector<std::string> gapKeys(const result::OperatorResult& audited);

/// Each operator as the latest run up to `time` that held it left it.
Ledger ledgerAt(const std::vector<Record>& records, std::int64_t time);

struct Comparison {
  std::string date;
  /// Whether an operator's folder is still there; if not, it may have moved.
  std::function<bool(const std::string& path)> exists;
  /// The operators whose documents' staleness this run has settled.
  std::set<std::string> stalenessKnown;
  std::set<std::string> rulesOff;
};

/// Sets each finding's state and known commit, and lists what was fixed. An operator's record
/// starts with its findings in their order, and goes on with those that could not be checked.
Ledger compareWithLedger(result::Run& run, const Ledger& before, const Comparison& comparison);

}  // namespace ascdrift::history
