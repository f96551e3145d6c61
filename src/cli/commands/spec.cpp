#include <string>
#include <utility>
#include <vector>

#include "ascdrift/design/print.h"
#include "ascdrift/design/read.h"
#include "cli/audit_options.h"
#include "cli/command.h"
#include "cli/picture_output.h"

namespace ascdrift::cli::spec_command {
namespace {

Result<std::vector<design::DocumentFile>> readFiles(const std::vector<std::string>& paths) {
  std::vector<design::DocumentFile> files;
  for (const std::string& path : paths) {
    Result<std::string> bytes = readInput(path);
    if (!bytes) {
      return fail(bytes.error());
    }
    files.push_back({path, std::move(*bytes)});
  }
  return files;
}

/// The limits and the vocabulary of the repository that holds the document, as `check` has them.
Result<design::ReadOptions> readOptionsFor(const std::string& path) {
  const auto workspace = requestFrom(Arguments({{"PATH", {path == "-" ? "." : path}}}))
                             .and_then([](const audit::Request& request) {
                               return audit::Workspace::open(request.options);
                             });
  if (!workspace) {
    return fail(workspace.error());
  }
  design::ReadOptions options{.limits = workspace->settings().limits};
  for (const std::string& vocabulary : workspace->settings().vocabularies) {
    auto bytes = workspace->files().bytes(vocabulary);
    if (!bytes) {
      return fail(bytes.error());
    }
    options.vocabularies.push_back({vocabulary, std::move(*bytes)});
  }
  return options;
}

Result<ExitCode> run(const Arguments& arguments) {
  const auto documents = readFiles(arguments.all("FILE"));
  if (!documents) {
    return fail(documents.error());
  }
  const auto options = readOptionsFor(documents->front().path);
  if (!options) {
    return fail(options.error());
  }
  const graph::SpecGraph spec = design::readDocuments(*documents, *options);
  if (!spec.unreadable.empty()) {
    return fail(spec.unreadable.front());
  }
  const bool json = arguments.value("--format") == "json";
  const Language language = arguments.language();
  const Result<> written = wantsPicture(arguments)
                               ? writePicture(arguments, author::picturesOf(spec))
                               : writeOutput(arguments, json ? design::toJson(spec, language)
                                                             : design::toText(spec, language));
  return written.map([&] { return spec.faults.empty() ? ExitCode::Passed : ExitCode::Failed; });
}

}  // namespace

Command declare() {
  return {.name = "spec",
          .summary = "Show the claims of a design, what was set aside, and its own faults",
          .options = {{.name = "FILE",
                       .valueName = "FILE",
                       .help = "Markdown or YAML documents of one operator; - is standard input",
                       .repeats = true,
                       .required = true},
                      graphFormatOption(),
                      branchOption(),
                      outputOption()},
          .run = run};
}

}  // namespace ascdrift::cli::spec_command
