#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ascdrift/audit/audit.h"
#include "cli/command.h"

/// The options that commands share, and what they mean.
namespace ascdrift::cli {

/// PATH (several of them, or one), --root, --jobs and --no-cache, then `more`.
std::vector<Option> auditOptions(bool manyPaths, const std::vector<Option>& more);

/// These are read by `requestFrom` where a command declares them: --design, --evidence, --only,
/// --since, --files-from, --trust-change, --baseline, --shard, --require; and --all-layers.
Option sharedOption(std::string_view name);
Option failOnOption(std::string defaultValue);

Result<audit::Request> requestFrom(const Arguments& arguments);

/// By --fail-on.
ExitCode exitCodeOf(const Arguments& arguments, const result::Run& run);

struct OneOperator {
  audit::Workspace workspace;
  project::Operator op;
};

/// The operator that PATH names; an error if it names none, or several.
Result<OneOperator> oneOperator(const Arguments& arguments);

}  // namespace ascdrift::cli
