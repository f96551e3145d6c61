#include "graph/paths/outline.h"

#include "ascdrift/support/strings.h"

namespace ascdrift::graph::walking {
namespace {

/// Larger numbers are masks and limits, not sizes.
constexpr std::int64_t kLargestUsefulConstant = 1 << 19;

void absorb(Part& outer, const Part& inner) {
  outer.operations.insert(outer.operations.end(), inner.operations.begin(), inner.operations.end());
  outer.hasUnread = outer.hasUnread || inner.hasUnread;
}

}  // namespace

const Term* flagTermOf(const Operation& operation) {
  using catalog::Effect;
  const bool isFlag = operation.effect == Effect::SetFlag || operation.effect == Effect::WaitFlag ||
                      operation.effect == Effect::CrossCoreSet ||
                      operation.effect == Effect::CrossCoreWait;
  return isFlag && !operation.operands.empty() ? &operation.operands.back().value : nullptr;
}

Outline::Outline(const Entry& entry, const PathWalker::Filter& matters) : matters_(matters) {
  root_ = prune(entry.body);
  collect(*root_);
  sortUnique(constants_);
}

const Part* Outline::prune(const Block& block) {
  if (const auto known = pruned_.find(&block); known != pruned_.end()) {
    return known->second;
  }
  Part part;
  for (const Step& step : block) {
    add(step, part);
  }
  sortUnique(part.operations);
  return pruned_[&block] = &parts_.emplace_back(std::move(part));
}

void Outline::add(const Step& step, Part& part) {
  if (const auto* operation = std::get_if<Operation>(&step.node)) {
    if (matters_(*operation)) {
      part.items.push_back({.step = &step});
      part.operations.push_back(operation);
    }
  } else if (const auto* branch = std::get_if<Branch>(&step.node)) {
    const Item item{&step, prune(branch->then), prune(branch->otherwise)};
    if (item.inner->items.empty() && item.otherwise->items.empty()) {
      return;
    }
    part.items.push_back(item);
    for (const Part* arm : {item.inner, item.otherwise}) {
      absorb(part, *arm);
      part.returns = part.returns || arm->returns;
      part.breaks = part.breaks || arm->breaks;
    }
  } else if (const auto* loop = std::get_if<Loop>(&step.node)) {
    const Part* body = prune(loop->body);
    if (!body->hasWork() && !body->returns) {
      return;
    }
    part.items.push_back({&step, body});
    absorb(part, *body);
    part.returns = part.returns || body->returns;
  } else if (const auto* helper = std::get_if<Helper>(&step.node)) {
    const Part* body = prune(*helper->body);
    if (!body->hasWork()) {
      return;
    }
    part.items.push_back({&step, body});
    absorb(part, *body);
  } else if (const auto* exit = std::get_if<Exit>(&step.node)) {
    part.items.push_back({.step = &step});
    const bool leavesLoop = exit->kind == ExitKind::Break || exit->kind == ExitKind::Continue;
    (leavesLoop ? part.breaks : part.returns) = true;
  } else {
    part.items.push_back({.step = &step});
    part.hasUnread = true;
  }
}

void Outline::collect(const Part& part) {
  if (!collected_.insert(&part).second) {
    return;
  }
  for (const Item& item : part.items) {
    if (const auto* operation = std::get_if<Operation>(&item.step->node)) {
      if (const Term* flag = flagTermOf(*operation)) {
        need(*flag);
      }
    } else if (const auto* branch = std::get_if<Branch>(&item.step->node)) {
      need(branch->condition);
    } else if (const auto* loop = std::get_if<Loop>(&item.step->node)) {
      for (const Carried& variable : loop->carried) {
        carried_[variable.symbol] = &variable;
      }
      need(loop->trips.isUnknown() ? loop->condition : loop->trips);
    }
    for (const Part* inner : {item.inner, item.otherwise}) {
      if (inner != nullptr) {
        collect(*inner);
      }
    }
  }
}

void Outline::need(const Term& term) {
  if (const auto number = term.asInteger()) {
    if (*number > 1 && *number <= kLargestUsefulConstant) {
      constants_.push_back(*number);
    }
    return;
  }
  if (term.isUnknown() || !needed_.insert(term).second) {
    return;
  }
  for (const Term& operand : term.operands()) {
    need(operand);
  }
  if (const auto variable = carried_.find(term); variable != carried_.end()) {
    const Carried& carried = *variable->second;
    need(carried.first);
    need(carried.next);
  }
}

}  // namespace ascdrift::graph::walking
