#include "ascdrift/extract/extract.h"

#include <algorithm>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "extract/frontend/identifiers.h"
#include "extract/frontend/prelude.h"
#include "extract/kernel_pass.h"

namespace ascdrift::extract {
namespace {

/// Whichever side it belongs to, and whether or not anything includes it.
void noteUnreadableSources(const project::Operator& op, frontend::Workspace& workspace,
                           graph::Analysis& analysis) {
  for (const std::string& file : op.sources) {
    if (workspace.text(file) != nullptr) {
      continue;
    }
    const Text why = workspace.whyUnreadable(file);
    analysis.gaps.push_back({.kind = "unreadable-file",
                             .reason = {fmt::format("`{}` {}.", file, why.en),
                                        fmt::format("`{}` {}。", file, why.in(Language::Chinese))},
                             .range = atLine(file, 1)});
  }
}

void settleStatus(const project::Operator& op, graph::KernelGraph& graph) {
  graph::Analysis& analysis = graph.analysis;
  if (graph.entries.empty()) {
    analysis.gaps.push_back(
        {.area = graph::GapArea::Kernel,
         .kind = "no-entry",
         .reason = {"No kernel entry (a `__global__` function) was read.",
                    "未读到核函数入口（`__global__` 函数）。"},
         .range = atLine(op.sources.empty() ? op.path : op.sources.front(), 1)});
  }
  if (analysis.gaps.empty()) {
    analysis.status = graph::AnalysisStatus::Complete;
  } else if (graph.entries.empty() && graph.interfaces.empty() && graph.tilings.empty()) {
    analysis.status = graph::AnalysisStatus::Failed;
  } else {
    analysis.status = graph::AnalysisStatus::Partial;
  }
}

}  // namespace

void warmUp(const Options& options) {
  catalog::apisNamed("");
  catalog::allChips();
  for (const auto kind :
       {frontend::Prelude::Kernel, frontend::Prelude::Host, frontend::Prelude::Mixed}) {
    frontend::compiledPrelude(kind, options.preludeCache);
  }
}

graph::KernelGraph extractOperator(const project::Operator& op, const project::FileSource& files,
                                   const Options& options) {
  graph::KernelGraph graph;
  const build::BuildFacts build = build::readBuildFacts(op, files);
  frontend::Workspace workspace(op, files, options, build.includeFolders);
  const host::KernelSupport support = host::readHost(op, files, workspace, options, build, graph);
  readKernels(op, options, build, support, workspace, graph);
  frontend::indexIdentifiers(op, workspace, graph);
  noteUnreadableSources(op, workspace, graph.analysis);
  settleStatus(op, graph);
  return graph;
}

}  // namespace ascdrift::extract
