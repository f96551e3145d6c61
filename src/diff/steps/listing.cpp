#include "diff/steps/listing.h"

#include <algorithm>

#include "ascdrift/expr/solver.h"

namespace ascdrift::diff::steps {
namespace {

using catalog::Effect;

constexpr std::size_t kMostLinesOfAnEntry = 20'000;
constexpr std::size_t kMostLinesOfPseudocode = 300;
constexpr std::size_t kMostReadings = 4;
constexpr std::size_t kMostOperandsOfAHelper = 200;

bool isAlike(const graph::Surroundings& left, const graph::Surroundings& right) {
  const auto sameGuard = [](const graph::Guard& first, const graph::Guard& second) {
    return first.step == second.step && first.holds == second.holds;
  };
  return left.loops == right.loops && left.calls == right.calls &&
         std::equal(left.guards.begin(), left.guards.end(), right.guards.begin(),
                    right.guards.end(), sameGuard);
}

Listing listCalls(const graph::Block& block, std::size_t limit) {
  Listing listing;
  std::shared_ptr<const graph::Surroundings> shared;
  graph::forEachStep(block, [&](const graph::Step& step, const graph::Surroundings& around) {
    if (std::holds_alternative<graph::Unread>(step.node) || listing.lines.size() == limit) {
      if (listing.unread.empty() || listing.unread.back() != listing.lines.size()) {
        listing.unread.push_back(listing.lines.size());
      }
    } else if (std::holds_alternative<graph::Operation>(step.node) ||
               std::holds_alternative<graph::Helper>(step.node)) {
      if (!shared || !isAlike(*shared, around)) {
        shared = std::make_shared<graph::Surroundings>(around);
      }
      listing.lines.push_back({&step, shared});
    }
  });
  return listing;
}

/// Reading `number` passes that many first arms by, where there is another arm to take.
bool isInReading(const Line& line, std::size_t number) {
  for (const graph::Guard& guard : line.around->guards) {
    if (guard.branch->otherwise.empty()) {
      continue;
    }
    if (guard.holds != (number == 0)) {
      return false;
    }
    number -= guard.holds ? 0 : 1;
  }
  return true;
}

bool overlaps(const graph::Entry& entry, const std::vector<const graph::Operand*>& left,
              const std::vector<const graph::Operand*>& right) {
  for (const graph::Operand* first : left) {
    const std::vector<graph::BufferId> buffers = graph::buffersOf(entry, *first);
    for (const graph::Operand* second : right) {
      const std::vector<graph::BufferId> others = graph::buffersOf(entry, *second);
      const bool apart = first->value != second->value;
      const bool isOneRegister = graph::tierOf(entry, *first) == graph::Tier::Register &&
                                 !first->tensors.empty() && first->tensors == second->tensors;
      if (isOneRegister ||
          (!apart && std::find_first_of(buffers.begin(), buffers.end(), others.begin(),
                                        others.end()) != buffers.end())) {
        return true;
      }
    }
  }
  return false;
}

/// What a line reads or writes; of a helper, all that its body does.
std::vector<const graph::Operand*> operandsOf(const Line& line, decltype(graph::reads) side) {
  if (line.operation() != nullptr) {
    return side(*line.operation());
  }
  std::vector<const graph::Operand*> all;
  graph::forEachDistinctOperation(
      *std::get<graph::Helper>(line.step->node).body,
      [&](const graph::Step&, const graph::Operation& operation, const graph::Surroundings&) {
        const std::vector<const graph::Operand*> some = side(operation);
        if (all.size() < kMostOperandsOfAHelper) {
          all.insert(all.end(), some.begin(), some.end());
        }
      });
  return all;
}

}  // namespace

const std::string& Line::name() const {
  return operation() != nullptr ? operation()->api : std::get<graph::Helper>(step->node).name;
}

bool Line::isWork() const {
  return operation() != nullptr && operation()->effect >= Effect::Compute &&
         operation()->effect <= Effect::Matmul;
}

bool Line::isSync() const {
  return operation() != nullptr && operation()->effect >= Effect::SetFlag &&
         operation()->effect <= Effect::CrossCoreWait;
}

bool Listing::hasUnreadWithin(std::size_t first, std::size_t last) const {
  const auto next = std::upper_bound(unread.begin(), unread.end(), first);
  return next != unread.end() && *next <= last;
}

Listing listingOf(const graph::Entry& entry) {
  Listing listing = listCalls(entry.body, kMostLinesOfAnEntry);
  listing.entry = &entry;
  return listing;
}

std::vector<Listing> readingsOf(const graph::Block& pseudocode, bool isExcerpt) {
  const Listing all = listCalls(pseudocode, kMostLinesOfPseudocode);
  std::vector<Listing> readings;
  for (std::size_t number = 0; number < kMostReadings; ++number) {
    Listing reading{.isExcerpt = isExcerpt};
    std::copy_if(all.lines.begin(), all.lines.end(), std::back_inserter(reading.lines),
                 [&](const Line& line) { return isInReading(line, number); });
    const auto sameStep = [](const Line& left, const Line& right) {
      return left.step == right.step;
    };
    if (!readings.empty() &&
        std::equal(reading.lines.begin(), reading.lines.end(), readings.back().lines.begin(),
                   readings.back().lines.end(), sameStep)) {
      break;
    }
    readings.push_back(std::move(reading));
  }
  return readings;
}

bool inSameArm(const Line& left, const Line& right) {
  const std::vector<graph::Guard>& first = left.around->guards;
  const std::vector<graph::Guard>& second = right.around->guards;
  if (first.empty() || second.empty()) {
    return first.empty() && second.empty();
  }
  return first.back().step == second.back().step && first.back().holds == second.back().holds;
}

bool canRunTogether(const Line& first, const Line& second) {
  const expr::Term both = expr::both(first.around->condition(), second.around->condition());
  const expr::Term cube = expr::symbol(expr::SymbolKind::Core, "isAic");
  const expr::Term vector = expr::symbol(expr::SymbolKind::Core, "isAiv");
  return expr::mayHoldTogether(both, expr::negation(expr::both(cube, vector)));
}

bool dependsOn(const graph::Entry& entry, const Line& first, const Line& second) {
  if (first.isSync() || second.isSync()) {
    return first.isWork() || second.isWork();
  }
  // A DAG's schedule chooses the order, and reuses buffers as it likes.
  if (first.operation() != nullptr && first.operation()->dialect == catalog::Dialect::Dag) {
    return false;
  }
  // The Matmul object holds the operands that its product takes.
  const auto setsUp = [](const Line& setting, const Line& product) {
    const graph::Operation* one = setting.operation();
    const graph::Operation* other = product.operation();
    return one != nullptr && other != nullptr && one->dialect == catalog::Dialect::MatmulApi &&
           other->dialect == one->dialect && one->effect == Effect::Configure &&
           other->effect == Effect::Matmul;
  };
  return setsUp(first, second) || setsUp(second, first) ||
         overlaps(entry, operandsOf(first, graph::writes), operandsOf(second, graph::reads)) ||
         overlaps(entry, operandsOf(first, graph::reads), operandsOf(second, graph::writes));
}

}  // namespace ascdrift::diff::steps
