#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ascdrift/audit/workspace.h"
#include "ascdrift/result/run.h"

namespace ascdrift::audit {

/// `--require`.
struct Requirements {
  bool design = false;
  bool complete = false;
  int claims = 0;
};

struct Request {
  Options options;
  std::vector<std::string> paths = {"."};  ///< Relative to the root.
  /// Audit this git revision in place of the work tree.
  std::string revision;
  /// Report only what is new since the merge base with this revision.
  std::string since;
  /// Audit only the operators that these files touch.
  std::optional<std::vector<std::string>> changedFiles;
  /// Under `since`, take settings, baseline and waivers from the change, not from the base.
  bool trustChange = false;
  /// Relative to the root if it is within it, else absolute.
  std::string baseline;
  std::optional<result::Shard> shard;
  Requirements requirements;
  /// Without `since`: lends its settings in place of the audited tree's own.
  const Workspace* governor = nullptr;
};

Error noOperatorAt(const std::string& root, const std::string& path);

/// Fails on broken settings, or where the paths hold no operator.
Result<result::Run> run(const Request& request);

/// For findings that were added after the audit, from history.
void applyWaivers(result::OperatorResult& result, const project::Settings& settings);

/// Joins the runs of shards into what one run would have given. `names` are for errors.
Result<result::Run> mergeShards(std::vector<result::Run> shards,
                                const std::vector<std::string>& names);

}  // namespace ascdrift::audit
