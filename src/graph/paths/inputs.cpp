#include "graph/paths/inputs.h"

#include <algorithm>
#include <optional>

#include "ascdrift/expr/integers.h"
#include "ascdrift/graph/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::graph::walking {
namespace {

using expr::Op;
using expr::SymbolKind;

constexpr int kSmallAttempts = 3;
constexpr int kAttempts = 14;
constexpr std::uint32_t kLargestSmallValue = 4;

std::int64_t numberOfWord(const Term& word) {
  constexpr std::string_view kEventId = "EVENT_ID";
  if (word.name().starts_with(kEventId)) {
    return parseInteger(word.name().substr(kEventId.size())).value_or(0);
  }
  return static_cast<std::int64_t>(word.hash() % kFirstEventValue);
}

void addHints(const Term& term, std::vector<std::int64_t>& hints) {
  if (const auto number = term.asInteger()) {
    hints.push_back(static_cast<std::int32_t>(*number));
  } else if (term.isWord()) {
    hints.push_back(numberOfWord(term));
  }
  for (const Term& operand : term.operands()) {
    addHints(operand, hints);
  }
}

/// Whether any value would do for the leaf: it comes from outside the kernel.
bool isFreeInput(const Term& leaf) {
  if (leaf.op() == Op::Call) {
    return leaf.name() == "at" ||
           (leaf.name() != "loop" && !leaf.hasUnknown() && !leaf.mentions(SymbolKind::Counter));
  }
  return leaf.op() == Op::Symbol && !leaf.isSymbol(SymbolKind::Counter);
}

}  // namespace

Inputs::Inputs(std::uint32_t round, const std::vector<std::int64_t>& constants)
    : constants_(constants),
      random_(round * 2654435761U + 1),
      uniformValue_(round % 4 == 0 ? 1 + round / 4 % 3 : 0),
      prefersLarge_(round % 4 == 3 && !constants.empty()) {
  random_.discard(2);
}

std::uint32_t Inputs::choose(std::uint32_t bound) {
  hasChosen_ = true;
  return static_cast<std::uint32_t>(random_() >> 4) % bound;
}

std::int64_t Inputs::draw(const Term& term) {
  if (term.isSymbol(SymbolKind::Core)) {
    return term.name() == "blockNum" ? 2 + choose(2) : choose(2);
  }
  const std::int64_t small = 1 + choose(kLargestSmallValue);
  if (!hints_.empty() && choose(3) != 0) {
    const std::int64_t hint = hints_[choose(hints_.size())];
    return choose(2) == 0 ? hint : hint * small + choose(2);
  }
  if (prefersLarge_ && choose(2) == 0) {
    return constants_[choose(constants_.size())] * small;
  }
  return isUniform() && hints_.empty() ? uniformValue_ : small;
}

Value Inputs::ofLeaf(const Term& term) {
  if (const auto number = term.asInteger()) {
    return {*number};
  }
  if (term.isWord()) {
    return {numberOfWord(term)};
  }
  if (term.op() == Op::Real) {
    return {*term.asReal() > 0 ? 1 : 0};
  }
  if (term.isUnknown()) {
    return {choose(2), true};
  }
  if (term.isSymbol(SymbolKind::Event)) {
    return {kFirstEventValue + parseInteger(term.name()).value_or(0)};
  }
  if (const auto known = values_.find(term); known != values_.end()) {
    return known->second;
  }
  drawn_.push_back(term);
  return values_[term] = {draw(term), !isFreeInput(term)};
}

Value Inputs::ofCondition(const Term& term) {
  const auto operands = term.operands();
  const Value first = evaluate(operands[0]);
  const bool holds = first.number != 0;
  if (term.op() == Op::Not) {
    return {holds ? 0 : 1, first.guessed};
  }
  if (term.op() == Op::Ite) {
    const Value chosen = evaluate(operands[holds ? 1 : 2]);
    return {chosen.number, first.guessed || chosen.guessed};
  }
  if (holds == (term.op() == Op::Or)) {
    return {holds ? 1 : 0, first.guessed};
  }
  const Value second = evaluate(operands[1]);
  return {second.number != 0 ? 1 : 0, first.guessed || second.guessed};
}

Value Inputs::evaluate(const Term& term) {
  ++work_;
  const Op op = term.op();
  if (term.operands().empty() || op == Op::Call) {
    return ofLeaf(term);
  }
  if (op == Op::And || op == Op::Or || op == Op::Not || op == Op::Ite) {
    return ofCondition(term);
  }

  Value result = evaluate(term.operands().front());
  if (op == Op::BitNot) {
    return {~result.number, result.guessed};
  }
  for (const Term& operand : term.operands().subspan(1)) {
    const Value right = evaluate(operand);
    const auto number = expr::combinedIntegers(op, result.number, right.number);
    result = {number.value_or(0), result.guessed || right.guessed || !number};
  }
  return result;
}

Value Inputs::steer(const Term& term, const std::function<bool(std::int64_t)>& wanted) {
  drawn_.clear();
  Value value = evaluate(term);
  for (int attempt = 1; attempt < kAttempts && !drawn_.empty() && !wanted(value.number);
       ++attempt) {
    for (const Term& symbol : drawn_) {
      values_.erase(symbol);
    }
    drawn_.clear();
    if (attempt == kSmallAttempts) {
      hints_ = {0};
      addHints(term, hints_);
    }
    value = evaluate(term);
  }
  hints_.clear();
  return value;
}

}  // namespace ascdrift::graph::walking
