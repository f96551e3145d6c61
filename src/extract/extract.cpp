#include "ascdrift/extract/extract.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/catalog/chips.h"
#include "ascdrift/project/kernel_folders.h"
#include "ascdrift/support/paths.h"
#include "extract/frontend/identifiers.h"
#include "extract/frontend/prelude.h"
#include "extract/kernel_pass.h"
#include "extract/scenarios.h"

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

/// The build takes an entry from the kernel folder. Its namesake elsewhere is a copy that must
/// confirm nothing, or drift in the real one would pass.
void setCopiesAside(const project::Operator& op, graph::KernelGraph& graph) {
  std::set<std::string> built;
  for (const graph::Entry& entry : graph.entries) {
    for (const std::string& folder : project::kernelFoldersOf(op.path)) {
      if (paths::isWithin(entry.range.file.str(), folder)) {
        built.insert(entry.name);
      }
    }
  }
  const auto copies = std::stable_partition(
      graph.entries.begin(), graph.entries.end(), [&](const graph::Entry& entry) {
        const std::string& file = entry.range.file.str();
        return !built.contains(entry.name) || project::isInKernelFolder(file) ||
               !paths::isWithin(file, op.path);
      });
  std::move(copies, graph.entries.end(), std::back_inserter(graph.unreached));
  graph.entries.erase(copies, graph.entries.end());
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
  build::BuildFacts build = build::readBuildFacts(op, files);
  frontend::Workspace workspace(op, files, options, build.includeFolders);
  settleScenarios(op, options, workspace, build);
  const host::KernelSupport support = host::readHost(op, files, workspace, options, build, graph);
  readOtherHosts(op, files, workspace, options, build, graph);
  readKernels(op, options, build, support, workspace, graph);
  setCopiesAside(op, graph);
  frontend::indexIdentifiers(op, workspace, graph);
  noteUnreadableSources(op, workspace, graph.analysis);
  settleStatus(op, graph);
  return graph;
}

}  // namespace ascdrift::extract
