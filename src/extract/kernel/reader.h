#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/extract/extract.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract::kernel {

/// What the runs of one unit came by.
struct Coverage {
  std::vector<SourceRange> sites;   ///< The names of the calls that were followed or recorded.
  std::vector<SourceRange> folded;  ///< Code that no configuration runs.
};

/// Fills the kernel's side of a graph, whose interfaces and tiling structs must be there already.
class Reader {
 public:
  Reader(const project::Operator& op, const Options& options, graph::KernelGraph& graph);
  ~Reader();

  /// Runs each entry of the unit in each configuration, and for each key that it tests.
  /// `onVectorCore` is set if the unit was preprocessed for one kind of core; the vector core's
  /// comes first.
  Coverage read(const frontend::Unit& unit, const std::vector<graph::Configuration>& configurations,
                std::optional<bool> onVectorCore);
  /// Whether the last unit was a vector core's, and its entries run on cube cores too.
  bool awaitsCubeCore() const;
  /// Lists the functions of headers that no kernel includes as unreached.
  void readUnused(const frontend::Unit& unit, const std::set<std::string>& headers);
  /// Adds what is known only once every unit was read, such as the functions that nothing calls.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ascdrift::extract::kernel
