#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ascdrift/project/git.h"
#include "ascdrift/project/settings.h"
#include "ascdrift/report/reconciliation.h"
#include "ascdrift/result/run.h"

namespace ascdrift::history {

/// Audits paths as they were at a commit, all of which exist there.
using AuditAt = std::function<Result<result::Run>(const std::string& commit,
                                                  const std::vector<std::string>& paths)>;

struct Request {
  std::string store;
  std::string branch;
  std::vector<std::string> paths;  ///< What was audited, relative to the root.
  std::int64_t now = 0;            ///< Seconds since 1970.
  int backfillWeeks = 0;
  /// How many audits of single operators at past commits this run may spend.
  int pastAudits = 0;
  const project::FileSource* files = nullptr;
  const project::Settings* settings = nullptr;
  const project::Git* git = nullptr;  ///< Null for a plain folder.
  AuditAt auditAt;
  /// Lets waivers silence the notes that only history can give.
  std::function<void(result::OperatorResult&)> waive;
  /// Told of each damaged run file, and of each week that could not be audited.
  std::function<void(const Error&)> warn;
};

using Publish = std::function<Result<>(const result::Run&, const report::Reconciliation&)>;

/// Gives the run's findings their state and age, and adds what was fixed and stale documents.
/// The run is stored only after `publish` has taken it, so no finding is ever new unseen.
Result<> reconcile(result::Run run, const Request& request, const Publish& publish);

/// The checked-out branch, else the one that the CI job names, else "default".
std::string currentBranch(const project::Git* git);

}  // namespace ascdrift::history
