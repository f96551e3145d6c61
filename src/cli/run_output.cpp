#include "cli/run_output.h"

#include "ascdrift/report/json.h"
#include "ascdrift/report/text.h"
#include "cli/audit_options.h"

namespace ascdrift::cli {
namespace {

std::string renderRun(const Arguments& arguments, const result::Run& run) {
  const std::string format = arguments.value("--format");
  const Language language = arguments.language();
  const bool allLayers = arguments.has("--all-layers");
  if (format == "json") {
    return report::renderJson(run, language);
  }
  const report::TextOptions options{language, wantsColour(arguments), allLayers};
  return format == "concise" ? report::renderConcise(run, options)
                             : report::renderText(run, options);
}

}  // namespace

Option runFormatOption(const std::string& defaultFormat) {
  Option option = formatOption({"text", "concise", "json"});
  option.defaultValue = defaultFormat;
  return option;
}

Result<ExitCode> finishWithRun(const Arguments& arguments, const result::Run& run) {
  return writeOutput(arguments, renderRun(arguments, run)).map([&] {
    return exitCodeOf(arguments, run);
  });
}

}  // namespace ascdrift::cli
