#include "ascdrift/audit/baseline.h"

#include <filesystem>

#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "cli/audit_options.h"

namespace ascdrift::cli::baseline_command {
namespace {

Result<ExitCode> run(const Arguments& arguments) {
  const auto request = requestFrom(arguments);
  const auto audited = request.and_then(audit::run);
  if (!audited) {
    return fail(audited.error());
  }
  const std::string file = arguments.has("--output")
                               ? arguments.value("--output")
                               : paths::join(request->options.root, audit::kBaselineFile);
  std::error_code ignored;
  const auto previous =
      std::filesystem::is_regular_file(file, ignored) ? readFile(file) : std::string();
  std::size_t findings = 0;
  for (const result::OperatorResult& op : audited->operators) {
    findings += op.findings.size();
  }
  return previous
      .and_then([&](const std::string& old) {
        return audit::writeBaseline(*audited, request->paths, old, file);
      })
      .and_then([&](const std::string& text) {
        return file == "-" ? writeOutput(arguments, text) : writeFileAtomically(file, text);
      })
      .map([&] {
        tell(arguments,
             bilingual("{}: findings accepted: {}", "{}：已接受 {} 个问题", file, findings));
        return ExitCode::Passed;
      });
}

}  // namespace

Command declare() {
  return {.name = "baseline",
          .summary = "Accept today's findings, so that only new ones fail",
          .options =
              auditOptions(true, {{"--output", "FILE",
                                   "The baseline (default: .ascdrift-baseline.json in the root)"}}),
          .run = run};
}

}  // namespace ascdrift::cli::baseline_command
