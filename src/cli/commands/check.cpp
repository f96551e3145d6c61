#include "cli/audit_options.h"
#include "cli/run_output.h"

namespace ascdrift::cli::check_command {

Command declare() {
  return {
      .name = "check",
      .summary = "Audit operators against their design documents",
      .options = auditOptions(
          true, {sharedOption("--design"), sharedOption("--since"), sharedOption("--files-from"),
                 sharedOption("--trust-change"), sharedOption("--baseline"),
                 sharedOption("--evidence"), sharedOption("--only"), sharedOption("--require"),
                 sharedOption("--shard"), sharedOption("--all-layers"), failOnOption("error"),
                 runFormatOption("text"), outputOption()}),
      .run = [](const Arguments& arguments) {
        return requestFrom(arguments).and_then(audit::run).and_then([&](const result::Run& run) {
          return finishWithRun(arguments, run);
        });
      }};
}

}  // namespace ascdrift::cli::check_command
