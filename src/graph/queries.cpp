#include "ascdrift/graph/queries.h"

#include <algorithm>
#include <cstddef>
#include <unordered_set>

#include "ascdrift/support/strings.h"

namespace ascdrift::graph {
namespace {

/// Shared bodies can stand for exponentially many calls.
constexpr std::size_t kStepsBeforeSkippingRepeats = 200'000;

class Traversal {
 public:
  Traversal(const StepVisitor& visit, std::size_t budget) : visit_(visit), budget_(budget) {}

  void walk(const Block& block) {
    const std::size_t guardCount = around_.guards.size();
    for (const Step& step : block) {
      ++visited_;
      visit_(step, around_);
      if (const auto* branch = std::get_if<Branch>(&step.node)) {
        walkBranch(step, *branch);
      } else if (const auto* loop = std::get_if<Loop>(&step.node)) {
        around_.loops.push_back(&step);
        walk(loop->body);
        around_.loops.pop_back();
      } else if (const auto* helper = std::get_if<Helper>(&step.node)) {
        walkHelper(step, *helper);
      }
    }
    around_.guards.resize(guardCount);
  }

 private:
  void walkBranch(const Step& step, const Branch& branch) {
    around_.guards.push_back({.step = &step, .branch = &branch, .holds = true});
    walk(branch.then);
    around_.guards.back().holds = false;
    walk(branch.otherwise);
    around_.guards.pop_back();

    const bool thenLeaves = alwaysLeaves(branch.then);
    if (thenLeaves != alwaysLeaves(branch.otherwise)) {
      around_.guards.push_back(
          {.step = &step, .branch = &branch, .holds = !thenLeaves, .byExit = true});
    }
  }

  void walkHelper(const Step& step, const Helper& helper) {
    const bool isNew = seen_.insert(helper.body.get()).second;
    if (!isNew && visited_ > budget_) {
      return;
    }
    around_.calls.push_back(&step);
    walk(*helper.body);
    around_.calls.pop_back();
  }

  const StepVisitor& visit_;
  std::size_t budget_;
  std::size_t visited_ = 0;
  Surroundings around_;
  std::unordered_set<const Block*> seen_;
};

StepVisitor onlyOperations(const OperationVisitor& visit) {
  return [&visit](const Step& step, const Surroundings& around) {
    if (const auto* operation = std::get_if<Operation>(&step.node)) {
      visit(step, *operation, around);
    }
  };
}

std::vector<const Operand*> operandsInRole(const Operation& operation, catalog::ArgumentRole role) {
  std::vector<const Operand*> found;
  for (const Operand& operand : operation.operands) {
    if (operand.role == role || operand.role == catalog::ArgumentRole::ReadWrite) {
      found.push_back(&operand);
    }
  }
  return found;
}

}  // namespace

Term Guard::condition() const {
  return holds ? branch->condition : expr::negation(branch->condition);
}

Term Surroundings::condition() const {
  Term all = expr::boolean(true);
  for (const Guard& guard : guards) {
    all = expr::both(all, guard.condition());
  }
  return all;
}

const std::string& Surroundings::function(const std::string& outermost) const {
  return calls.empty() ? outermost : std::get<Helper>(calls.back()->node).name;
}

void forEachStep(const Block& block, const StepVisitor& visit) {
  Traversal(visit, kStepsBeforeSkippingRepeats).walk(block);
}

void forEachOperation(const Block& block, const OperationVisitor& visit) {
  forEachStep(block, onlyOperations(visit));
}

void forEachDistinctStep(const Block& block, const StepVisitor& visit) {
  Traversal(visit, 0).walk(block);
}

void forEachDistinctOperation(const Block& block, const OperationVisitor& visit) {
  forEachDistinctStep(block, onlyOperations(visit));
}

const Step* firstUnread(const Block& block) {
  const Step* found = nullptr;
  forEachDistinctStep(block, [&](const Step& step, const Surroundings&) {
    if (found == nullptr && std::holds_alternative<Unread>(step.node)) {
      found = &step;
    }
  });
  return found;
}

bool alwaysLeaves(const Block& block) {
  return std::any_of(block.begin(), block.end(), [](const Step& step) {
    const auto* branch = std::get_if<Branch>(&step.node);
    return std::holds_alternative<Exit>(step.node) ||
           (branch != nullptr && alwaysLeaves(branch->then) && alwaysLeaves(branch->otherwise));
  });
}

std::vector<const Operand*> reads(const Operation& operation) {
  return operandsInRole(operation, catalog::ArgumentRole::Read);
}

std::vector<const Operand*> writes(const Operation& operation) {
  return operandsInRole(operation, catalog::ArgumentRole::Write);
}

std::vector<BufferId> buffersOf(const Entry& entry, const Operand& operand) {
  std::vector<BufferId> found;
  for (const TensorId tensor : operand.tensors) {
    const std::vector<BufferId>& buffers = entry.tensors[tensor].buffers;
    found.insert(found.end(), buffers.begin(), buffers.end());
  }
  sortUnique(found);
  return found;
}

Tier tierOf(const Entry& entry, const Operand& operand) {
  if (operand.tier != Tier::Unknown || operand.tensors.empty()) {
    return operand.tier;
  }
  const Tier first = entry.tensors[operand.tensors.front()].tier;
  const bool agree = std::all_of(operand.tensors.begin(), operand.tensors.end(),
                                 [&](TensorId id) { return entry.tensors[id].tier == first; });
  return agree ? first : Tier::Unknown;
}

}  // namespace ascdrift::graph
