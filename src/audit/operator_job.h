#pragma once

#include <string>
#include <vector>

#include "ascdrift/audit/workspace.h"
#include "ascdrift/extract/extract.h"
#include "audit/cache.h"
#include "audit/recorder.h"

namespace ascdrift::audit {

/// The work on one operator: design, extract and diff, each through the cache.
class OperatorJob {
 public:
  /// `tree` remembers the workspace's answers, for all its jobs.
  OperatorJob(const Workspace& workspace, const project::Operator& op, const Recorder& tree);

  std::optional<Audited> cached() const;

  /// These run in a worker, and give packed values.
  std::string audit() const;
  std::string extract() const;

  /// The result for an operator whose worker gave none.
  Audited failed(const Text& cause) const;

 private:
  graph::SpecGraph readDesign(const project::FileSource& files) const;
  std::string packedGraph(Recorder& files) const;

  const Workspace& workspace_;
  const project::Operator& op_;
  const Recorder& tree_;
  Cache cache_;
  std::string graphKey_;
  std::string resultKey_;
};

extract::Options extractOptions(const Workspace& workspace);
graph::KernelGraph failedGraph(const project::Operator& op, const Text& cause);

}  // namespace ascdrift::audit
