#pragma once

#include <map>
#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/limits.h"
#include "ascdrift/project/operator.h"

namespace ascdrift::extract {

struct Options {
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> definitions;
  project::Limits limits;
  /// Where precompiled preludes may be kept between runs; empty for nowhere.
  std::string preludeCache;
};

/// Does once what every extraction needs, so that forked workers inherit it. Optional.
void warmUp(const Options& options);

/// Reads an operator's code. What cannot be read is a gap in the graph, never an error.
graph::KernelGraph extractOperator(const project::Operator& op, const project::FileSource& files,
                                   const Options& options = {});

}  // namespace ascdrift::extract
