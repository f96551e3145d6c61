#pragma once

#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "ascdrift/graph/spec_graph.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/limits.h"
#include "ascdrift/project/operator.h"
#include "ascdrift/result/run.h"

namespace ascdrift::diff {

struct NamedText {
  std::string path;
  std::string text;  ///< In UTF-8.
};

struct Options {
  project::Limits limits;
  graph::Scope only;                ///< `--only`: check just this part of the design.
  std::vector<NamedText> policies;  ///< Policy packs.
  std::vector<NamedText> evidence;  ///< Profiler and accuracy results.
};

struct Inputs {
  const project::Operator& op;
  const project::FileSource& files;
  const graph::SpecGraph& spec;
  const graph::KernelGraph& code;
  const Options& options;
};

/// Checks the policy packs and the evidence once, before any operator is read.
Result<> validate(const Options& options);

/// Runs every rule, and gives claims, findings and a verdict.
result::OperatorResult compare(const Inputs& inputs);

}  // namespace ascdrift::diff
