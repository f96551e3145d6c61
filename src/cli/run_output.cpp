#include "cli/run_output.h"

#include "ascdrift/report/json.h"
#include "cli/audit_options.h"

namespace ascdrift::cli {
namespace {

std::string renderRun(const Arguments& arguments, const result::Run& run) {
  return report::renderJson(run, arguments.language());
}

}  // namespace

Option runFormatOption(const std::string& defaultFormat) {
  Option option = formatOption({"text", "concise", "json"});
  option.defaultValue = defaultFormat;
  return option;
}

Result<ExitCode> finishWithRun(const Arguments& arguments, const result::Run& run) {
  return writeOutput(arguments, renderRun(arguments, run)).map([&] { return exitCodeOf(arguments, run); });
}

}  // namespace ascdrift::cli
