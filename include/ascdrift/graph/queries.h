#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ascdrift/graph/kernel_graph.h"

/// The questions that rules ask of steps.
namespace ascdrift::graph {

/// A branch that decides whether a step runs.
struct Guard {
  const Step* step = nullptr;
  const Branch* branch = nullptr;
  bool holds = true;    ///< The step runs where the branch's condition is true.
  bool byExit = false;  ///< The step comes after the branch, whose other arm leaves.

  Term condition() const;
};

/// What lies around a step. Each list runs from the outermost to the innermost.
struct Surroundings {
  std::vector<Guard> guards;
  std::vector<const Step*> loops;  ///< Each holds a `Loop`.
  std::vector<const Step*> calls;  ///< Each holds a `Helper`.

  /// All the guards together.
  Term condition() const;
  /// The innermost helper's name, else `outermost`.
  const std::string& function(const std::string& outermost) const;
};

using StepVisitor = std::function<void(const Step&, const Surroundings&)>;
using OperationVisitor = std::function<void(const Step&, const Operation&, const Surroundings&)>;

/// Visits in program order, a step before those inside it, and a helper at each of its calls.
/// In a huge kernel, helpers that were seen are at length skipped: each step still comes once.
void forEachStep(const Block& block, const StepVisitor& visit);
void forEachOperation(const Block& block, const OperationVisitor& visit);
/// Cheaper: a body that calls share is visited at the first of them only.
void forEachDistinctStep(const Block& block, const StepVisitor& visit);
void forEachDistinctOperation(const Block& block, const OperationVisitor& visit);

/// The first `Unread` step, or null.
const Step* firstUnread(const Block& block);
/// Whether every path through the block ends in an `Exit` that leaves it.
bool alwaysLeaves(const Block& block);

/// The operands that the operation takes data from, and puts data in; scratch is neither.
std::vector<const Operand*> reads(const Operation& operation);
std::vector<const Operand*> writes(const Operation& operation);

/// The buffers that the operand's tensors may lie in, each once.
std::vector<BufferId> buffersOf(const Entry& entry, const Operand& operand);
/// The operand's own tier, else the one that all its tensors agree on.
Tier tierOf(const Entry& entry, const Operand& operand);

/// Changes with what the operator does, and with no line, comment or local name.
std::string kernelHash(const KernelGraph& graph);

}  // namespace ascdrift::graph
