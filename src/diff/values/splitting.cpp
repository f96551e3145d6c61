#include "diff/values/splitting.h"

#include <algorithm>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

/// A core with no work leaves early, and its members are then zero or were never set.
Term whenBusy(const Term& term) {
  constexpr std::size_t kLargestCleared = 1000;
  if (term.treeSize() > kLargestCleared || term.operands().empty()) {
    return term;
  }
  return rewrite(term, [](const Term& part) {
    const auto arms = part.operands();
    const bool leaves = part.op() == Op::Ite && !arms[0].mentions(SymbolKind::Counter) &&
                        (arms[1].isUnknown() || (arms[1].isFalse() && !isConstant(arms[2])));
    return leaves ? arms[2] : part;
  });
}

void gatherFields(const Term& term, std::set<std::string>& keys) {
  for (const Term& symbol : expr::symbolsOf(term)) {
    if (symbol.isSymbol(SymbolKind::Field)) {
      keys.insert(variableKey(symbol.name()));
    }
  }
}

}  // namespace

bool followsCore(const Term& term) {
  if (!term.mentions(SymbolKind::Core)) {
    return false;
  }
  const std::vector<Term> symbols = expr::symbolsOf(term);
  return std::any_of(symbols.begin(), symbols.end(), [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Core) && symbol.name().ends_with("Idx");
  });
}

bool isCoreIndex(const Term& term) { return term.op() == Op::Symbol && followsCore(term); }

bool followsLoop(const Term& term, const graph::Loop& loop) {
  const std::vector<Term> symbols = expr::symbolsOf(term);
  return contains(symbols, loop.counter) ||
         std::ranges::any_of(loop.carried, [&](const graph::Carried& variable) {
           return contains(symbols, variable.symbol);
         });
}

bool hasMixedEntry(const graph::KernelGraph& code) {
  return std::ranges::any_of(code.entries, [](const graph::Entry& entry) {
    return entry.declaredType.kind == graph::CoreKind::Mix;
  });
}

bool isStrideOfCores(const Term& address, const Term& stride) {
  const auto parts = address.operands();
  if (address.op() == Op::Add) {
    return isStrideOfCores(parts[0], stride) || isStrideOfCores(parts[1], stride);
  }
  return address.op() == Op::Mul && ((parts[0] == stride && isCoreIndex(parts[1])) ||
                                     (parts[1] == stride && isCoreIndex(parts[0])));
}

std::set<Term> Transfer::lengthSymbols() const {
  std::set<Term> all;
  for (const Term& length : lengths) {
    const std::vector<Term> some = expr::symbolsOf(length);
    all.insert(some.begin(), some.end());
  }
  return all;
}

Splitting::Splitting(const Context& context) {
  for (const graph::Entry* entry : context.entries()) {
    stepsRead = stepsRead && graph::firstUnread(entry->body) == nullptr;
    readBuffers(*entry);
    graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto& around) {
      if (const auto* loop = std::get_if<graph::Loop>(&step.node)) {
        readLoop(*entry, step, *loop);
      } else if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
        note(branch->condition, step.range, used);
      } else if (const auto* call = std::get_if<graph::Operation>(&step.node)) {
        const bool copies = call->effect == catalog::Effect::Copy;
        readCall(*entry, step, *call, around.loops, copies ? around.condition() : Term());
      }
    });
  }
  addressesRead = addressesRead && stepsRead;
  allRead = allRead && addressesRead;
}

bool Splitting::bearsOnWork(std::string_view field) const {
  return used.contains(variableKey(field)) || sizing.contains(variableKey(field));
}

void Splitting::readBuffers(const graph::Entry& entry) {
  std::set<Term> seen;
  for (const graph::Buffer& buffer : entry.buffers) {
    const SourceRange& place = buffer.allocation.known() ? buffer.allocation : buffer.range;
    if (buffer.kind == graph::BufferKind::Global) {
      continue;
    }
    note(buffer.bytes, place, sizing);
    note(buffer.count, place, used);
    if (buffer.bytes.mentions(SymbolKind::Field) && seen.insert(buffer.bytes).second) {
      allocations.push_back({&entry, whenBusy(buffer.bytes), buffer.condition});
      gatherFields(buffer.bytes, allocations.back().fields);
    }
  }
}

void Splitting::note(const Term& term, const SourceRange& place,
                     std::map<std::string, SourceRange>& into) {
  asksForBlock =
      asksForBlock || (term.mentions(SymbolKind::Core) &&
                       contains(expr::symbolsOf(term), expr::symbol(SymbolKind::Core, "blockIdx")));
  if (!asksForCore && followsCore(term)) {
    asksForCore = place;
  }
  if (term.mentions(SymbolKind::Field)) {
    std::set<std::string> keys;
    gatherFields(term, keys);
    for (const std::string& key : keys) {
      into.emplace(key, place);
    }
  }
}

void Splitting::readLoop(const graph::Entry& entry, const graph::Step& step,
                         const graph::Loop& loop) {
  note(loop.trips, step.range, used);
  note(loop.condition, step.range, used);
  for (const graph::Carried& variable : loop.carried) {
    note(variable.first, step.range, used);
    note(variable.next, step.range, used);
    carried.emplace(std::pair(&entry, variable.symbol), &variable);
  }
}

void Splitting::readOffset(const graph::Entry& entry, const Term& offset) {
  if (addresses.emplace(&entry, offset).second) {
    readShares(offset);
  }
}

void Splitting::readShares(const Term& offset) {
  if (offset.op() == Op::Add) {
    readShares(offset.operands()[0]);
    readShares(offset.operands()[1]);
  } else if (offset.op() == Op::Mul && offset.treeSize() == 3 && followsCore(offset)) {
    gatherFields(offset, sharing);
  }
}

void Splitting::readCall(const graph::Entry& entry, const graph::Step& step,
                         const graph::Operation& call, const std::vector<const graph::Step*>& loops,
                         const Term& condition) {
  // A library that is handed the whole tiling reads what it likes. The Matmul API starts where the
  // kernel points it.
  const bool isMatmul = call.dialect == catalog::Dialect::MatmulApi;
  allRead = allRead && !isMatmul;
  lastMatmul_ = isMatmul ? step.range : lastMatmul_;
  stepsRead = stepsRead && call.dialect != catalog::Dialect::Simt &&
              (step.range == lastMatmul_ || call.certainty != graph::Certainty::Implied);
  asksForBlock =
      asksForBlock || (call.effect == catalog::Effect::Query && hasListedWord(call.api, "index") &&
                       !contains(wordsOf(call.api), "sub"));
  if (hasListedWord(call.api, "atomic")) {
    atomic.insert(&entry);
  }
  if (call.effect == catalog::Effect::InitBuffer) {
    return;
  }
  const bool copies = call.effect == catalog::Effect::Copy;
  Transfer transfer{.entry = &entry, .range = step.range, .condition = condition};
  bool touchesGm = false;
  for (const graph::Operand& operand : call.operands) {
    note(operand.value, step.range, used);
    for (const auto& [name, value] : operand.members) {
      note(value, step.range, used);
      transfer.lengths.push_back(value);
    }
    if (operand.tensors.empty() && operand.members.empty()) {
      transfer.lengths.push_back(operand.value);
    } else if (graph::tierOf(entry, operand) == graph::Tier::GM) {
      touchesGm = true;
      transfer.offset = whenBusy(operand.value);
      transfer.writes = operand.role != catalog::ArgumentRole::Read;
      const std::vector<graph::BufferId> buffers = graph::buffersOf(entry, operand);
      transfer.parameter = buffers.size() == 1 ? entry.buffers[buffers[0]].parameter : "";
      readOffset(entry, transfer.offset);
      if (!firstAccess && operand.role != catalog::ArgumentRole::Other) {
        firstAccess = step.range;
      }
    }
    addressesRead =
        addressesRead && !(copies && !operand.tensors.empty() && operand.value.hasUnknown() &&
                           whenBusy(operand.value).hasUnknown());
  }
  if (touchesGm && !copies && !isMatmul && call.effect != catalog::Effect::Configure &&
      call.results.empty()) {
    onlyCopies = onlyCopies && call.effect != catalog::Effect::ScalarRead &&
                 call.effect != catalog::Effect::ScalarWrite;
    // An element is picked by an argument.
    std::for_each(transfer.lengths.begin(), transfer.lengths.end(),
                  [&](const Term& index) { readOffset(entry, index); });
  }
  if (!touchesGm || !copies) {
    return;
  }
  std::transform(transfer.lengths.begin(), transfer.lengths.end(), transfer.lengths.begin(),
                 whenBusy);
  if (followsCore(condition) && condition.mentions(SymbolKind::Counter) &&
      std::none_of(transfer.lengths.begin(), transfer.lengths.end(), followsCore)) {
    takingTurns.insert(&entry);
  }
  for (const graph::Step* around : loops) {
    const graph::Loop* loop = transfer.loops.emplace_back(&std::get<graph::Loop>(around->node));
    for (const graph::Carried& variable : loop->carried) {
      gatherFields(variable.first, cutting);
    }
    gatherFields(loop->condition, cutting);
    const Term& trips = transfer.trips.emplace_back(whenBusy(loop->trips));
    if (trips.op() == Op::Div || trips.op() == Op::CeilDiv) {
      gatherFields(trips.operands()[1], stepping);
    }
  }
  gatherFields(transfer.offset, cutting);
  for (const std::vector<Term>* terms : {&transfer.lengths, &transfer.trips}) {
    std::ranges::for_each(*terms, [&](const Term& term) { gatherFields(term, cutting); });
  }
  transfers.push_back(std::move(transfer));
}

}  // namespace ascdrift::diff::values
