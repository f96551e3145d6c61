#include "cli/run_output.h"

#include "ascdrift/report/html.h"
#include "ascdrift/report/interchange.h"
#include "ascdrift/report/json.h"
#include "ascdrift/report/markdown.h"
#include "ascdrift/report/text.h"
#include "cli/audit_options.h"

namespace ascdrift::cli {
namespace {

/// With the lines around each finding, if the command has a work tree to read them from.
std::string renderPage(const Arguments& arguments, const result::Run& run) {
  report::HtmlOptions options{.language = arguments.language()};
  const Arguments places({{"PATH", arguments.all("PATH")}, {"--root", arguments.all("--root")}});
  const auto workspace = requestFrom(places).and_then(
      [](const auto& request) { return audit::Workspace::open(request.options); });
  if (workspace) {
    options.textOf = [&](const std::string& path) {
      return workspace->files().text(path).value_or("");
    };
  }
  return report::renderHtml(run, options);
}

std::string renderRun(const Arguments& arguments, const result::Run& run) {
  const std::string format = arguments.value("--format");
  const Language language = arguments.language();
  const bool allLayers = arguments.has("--all-layers");
  if (format == "sarif") {
    return report::renderSarif(run, language, ASCDRIFT_VERSION);
  }
  if (format == "codequality") {
    return report::renderCodeQuality(run, language);
  }
  if (format == "rdjson") {
    return report::renderRdjson(run, language);
  }
  if (format == "markdown") {
    return report::renderMarkdown(run, {.language = language, .allLayers = allLayers});
  }
  if (format == "html") {
    return renderPage(arguments, run);
  }
  if (format == "json") {
    return report::renderJson(run, language);
  }
  const report::TextOptions options{language, wantsColour(arguments), allLayers};
  return format == "concise" ? report::renderConcise(run, options)
                             : report::renderText(run, options);
}

}  // namespace

Option runFormatOption(const std::string& defaultFormat) {
  Option option = formatOption(
      {"text", "concise", "json", "sarif", "codequality", "rdjson", "markdown", "html"});
  option.defaultValue = defaultFormat;
  return option;
}

Result<ExitCode> finishWithRun(const Arguments& arguments, const result::Run& run) {
  return writeOutput(arguments, renderRun(arguments, run)).map([&] {
    return exitCodeOf(arguments, run);
  });
}

}  // namespace ascdrift::cli
