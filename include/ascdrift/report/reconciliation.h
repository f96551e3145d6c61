#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "ascdrift/result/run.h"

namespace ascdrift::report {

/// One run in figures. Findings are the errors and warnings that follow from no other.
struct Tally {
  std::string date;  ///< "2027-03-31"
  std::string commit;
  std::array<int, 4> verdicts{};  ///< Operators, by `result::Verdict`.
  std::array<int, 3> layers{};    ///< Findings, by `result::Layer`.
  std::map<std::string, int> rootCauses;
  int claimsChecked = 0;
  int claimsUnchecked = 0;
  int withoutDesign = 0;

  int findings() const { return layers[0] + layers[1] + layers[2]; }
};

Tally tallyOf(const result::Run& run);

/// What a scheduled report knows beyond its run. All of it is empty for a single `check`.
struct Reconciliation {
  std::string project;
  std::string branch;
  std::vector<Tally> trend;                      ///< Oldest first; the last is this run.
  std::map<std::string, std::string> owners;     ///< By operator's path.
  std::map<std::string, std::string> firstSeen;  ///< The date of a run, by fingerprint.

  /// The owner, else the top folder.
  std::string ownerOf(const std::string& operatorPath) const;
  /// The date of the finding's commit, else of the run that first saw it; or empty.
  std::string since(const result::Finding& finding) const;
};

/// The overview, safe to post as an issue. The trend must hold this run at least.
std::string renderDigest(const result::Run& run, const Reconciliation& reconciliation,
                         Language language,
                         std::size_t maxBytes = std::numeric_limits<std::size_t>::max());

/// A row for each finding, open or fixed, in which no cell is a formula.
std::string renderCsv(const result::Run& run, const Reconciliation& reconciliation,
                      Language language);

}  // namespace ascdrift::report
