#include "ascdrift/graph/print.h"
#include "cli/audit_options.h"
#include "cli/picture_output.h"

namespace ascdrift::cli::extract_command {
namespace {

Result<ExitCode> run(const Arguments& arguments) {
  const Result<OneOperator> found = oneOperator(arguments);
  if (!found) {
    return fail(found.error());
  }
  const graph::KernelGraph graph = found->workspace.kernelGraph(found->op);
  const std::string text = arguments.value("--format") == "json"
                               ? graph::toJson(graph)
                               : graph::toText(graph, arguments.language());
  const bool failed = graph.analysis.status == graph::AnalysisStatus::Failed;
  const Result<> written = wantsPicture(arguments)
                               ? writePicture(arguments, author::picturesOf(graph))
                               : writeOutput(arguments, text);
  return written.map([&] { return failed ? ExitCode::Failed : ExitCode::Passed; });
}

}  // namespace

Command declare() {
  return {.name = "extract",
          .summary = "Print the kernel graph of an operator",
          .options = auditOptions(false, {graphFormatOption(), branchOption(), outputOption()}),
          .run = run};
}

}  // namespace ascdrift::cli::extract_command
