#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ascdrift/history/reconcile.h"
#include "harness/scratch.h"

namespace ascdrift::history::test {

inline constexpr std::int64_t kMarch1 = 1'772'323'200;  // 2026-03-01, UTC.
inline constexpr std::int64_t kOneDay = 86'400;

struct Outcome {
  result::Run run;
  report::Reconciliation summary;
  std::vector<std::string> warnings;

  /// "new ops/sum", "open ops/sum" or "fixed ops/sum", for each finding.
  std::vector<std::string> states() const;
  const result::Finding& finding() const { return run.operators.at(0).findings.at(0); }
};

/// A repository of toy operators, audited without Clang. An operator is a folder of "ops" whose
/// DESIGN.md and sum.h each start with a word, and drifts if the two differ. The word "shared"
/// stands for that of shared.h, "broken" fails the analysis, and "hidden" leaves a gap.
class ToyRepository : public harness::Scratch {
 public:
  explicit ToyRepository(const harness::Files& files = {{"ops/sum/DESIGN.md", "RINT\n"},
                                                        {"ops/sum/sum.h", "RINT\n"}})
      : Scratch(files) {}

  /// Writes one file and commits it on a day of 2026, such as "02-14".
  std::string change(const std::string& file, const std::string& text, const std::string& day,
                     const std::string& message = "Change") const;
  Result<Outcome> tryReconcile();
  Outcome reconcile() { return tryReconcile().value(); }

  harness::Scratch store;
  project::Settings settings;
  Request request{
      .store = store.root(), .branch = "main", .paths = {"ops"}, .now = kMarch1, .pastAudits = 100};
  Result<> published;
  int audits = 0;
};

}  // namespace ascdrift::history::test
