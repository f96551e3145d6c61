#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/report/reconciliation.h"
#include "ascdrift/result/finding.h"
#include "ascdrift/support/result.h"

namespace ascdrift::history {

struct OpenFinding {
  result::Finding finding;
  std::string firstSeen;
  bool searched = false;  ///< Another search for its commit would find no more.
};

/// What is open in one operator after a run, with what that run could not check again.
struct OperatorRecord {
  std::string name;
  std::vector<OpenFinding> findings;
  /// The gaps, as sorted hashes, despite which those findings were seen.
  std::vector<std::string> gaps;
  /// Whether the kernel differed, for each comparison with the past, by a hash of its inputs.
  std::map<std::string, bool> kernelChecks;
};

/// By operator's path.
using Ledger = std::map<std::string, OperatorRecord>;

/// One run, as the store keeps it.
struct Record {
  std::int64_t time = 0;
  std::vector<std::string> paths;
  report::Tally tally;
  Ledger operators;
};

std::string writeRecord(const Record& record);
/// `file` names the input in errors.
Result<Record> readRecord(std::string_view text, const std::string& file);

/// In UTC: "2027-03-31".
std::string dateOf(std::int64_t time);

}  // namespace ascdrift::history
