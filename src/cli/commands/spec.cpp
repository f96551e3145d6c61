#include <string>
#include <utility>
#include <vector>

#include "ascdrift/design/print.h"
#include "ascdrift/design/read.h"
#include "ascdrift/support/files.h"
#include "cli/command.h"
#include "cli/picture_output.h"

namespace ascdrift::cli::spec_command {
namespace {

Result<std::vector<design::DocumentFile>> readFiles(const std::vector<std::string>& paths) {
  std::vector<design::DocumentFile> files;
  for (const std::string& path : paths) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
      return fail(bytes.error());
    }
    files.push_back({path, std::move(*bytes)});
  }
  return files;
}

Result<ExitCode> run(const Arguments& arguments) {
  const auto documents = readFiles(arguments.all("FILE"));
  if (!documents) {
    return fail(documents.error());
  }
  const graph::SpecGraph spec = design::readDocuments(*documents);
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
                       .help = "Markdown or YAML documents of one operator",
                       .repeats = true,
                       .required = true},
                      graphFormatOption(),
                      branchOption(),
                      outputOption()},
          .run = run};
}

}  // namespace ascdrift::cli::spec_command
