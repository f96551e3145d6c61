// Finds values that satisfy a condition by trying likely ones.
#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <unordered_set>
#include <vector>

#include "ascdrift/expr/solver.h"
#include "ascdrift/support/strings.h"
#include "expr/node.h"
#include "expr/search.h"

namespace ascdrift::expr {
namespace {

/// In nodes visited, so that a large condition gets fewer tries.
constexpr std::size_t kExampleWork = 60000;
constexpr std::size_t kMostTries = 400;
constexpr std::int64_t kLargestSample = std::int64_t{1} << 31;

std::vector<Term> integersOf(std::initializer_list<std::int64_t> values) {
  std::vector<Term> terms;
  for (const std::int64_t value : values) {
    terms.push_back(integer(value));
  }
  return terms;
}

std::vector<Term> platformSamples(const std::string& name) {
  if (name.ends_with("Num")) {
    return integersOf({8, 20, 24, 40, 48});
  }
  if (name == "ubSize") {
    return integersOf({196608, 253952});
  }
  if (name == "l1Size") {
    return integersOf({524288});
  }
  if (name == "l0aSize" || name == "l0bSize") {
    return integersOf({65536});
  }
  if (name == "l0cSize") {
    return integersOf({131072});
  }
  if (name == "libWorkspace") {
    return integersOf({16777216});
  }
  return integersOf({32, 256, 512});
}

class Sampler {
 public:
  explicit Sampler(const Term& condition) {
    study(condition);
    for (const Term& symbol : symbolsOf(condition)) {
      pools_.emplace(symbol, poolOf(symbol));
    }
  }

  Term draw(const Term& symbol) {
    const std::vector<Term>& pool = pools_.at(symbol);
    return pool[random_() % pool.size()];
  }

  Assignment drawAll() {
    Assignment assignment;
    for (const auto& pool : pools_) {
      assignment.emplace(pool.first, draw(pool.first));
    }
    return assignment;
  }

  const Term& anyOf(const std::vector<Term>& terms) { return terms[random_() % terms.size()]; }

 private:
  void study(const Term& term) {
    if (term.operands().empty() || !seen_.insert(term).second) {
      return;
    }
    const auto parts = term.operands();
    if (term.op() == Op::Call && term.name() == "sizeof" && parts.size() == 1) {
      sized_.insert(parts[0]);
    }
    for (const Term& part : parts) {
      study(part);
      const bool compares = term.op() >= Op::Eq && term.op() <= Op::Le;
      if (!compares || !isConstant(part)) {
        continue;
      }
      for (const Term& symbol : symbolsOf(term)) {
        const bool direct = symbol == parts[0] || symbol == parts[1];
        if (direct || !part.isWord()) {
          compared_[symbol].push_back(part);
        }
      }
    }
  }

  std::vector<Term> poolOf(const Term& symbol) {
    if (symbol.isSymbol(SymbolKind::Platform)) {
      return platformSamples(symbol.name());
    }
    std::vector<Term> words;
    std::vector<Term> numbers;
    for (const Term& constant : compared_[symbol]) {
      (constant.isWord() ? words : numbers).push_back(constant);
    }
    if (symbol.isSymbol(SymbolKind::Dtype) || sized_.contains(symbol)) {
      words.insert(words.end(), {word("float16"), word("float32")});
    } else if (!words.empty()) {
      words.push_back(word("other"));
    }
    if (!words.empty()) {
      return words;
    }
    if (symbol.name().ends_with(".rank")) {
      return integersOf({1, 2, 3, 4, 5});
    }
    if (symbol.isSymbol(SymbolKind::Core)) {
      return integersOf({0, 1, 2, 7});
    }
    std::vector<Term> pool =
        integersOf({0, 1, 2, 3, 7, 16, 33, 64, 100, 257, 1000, 4097, 65537, 1000003, 50000017});
    const std::int64_t lowest = lowestValueOf(symbol.symbolKind()).value_or(-kLargestSample);
    for (const Term& number : numbers) {
      const std::int64_t value = number.asInteger().value_or(0);
      if (value < lowest || value > kLargestSample) {
        continue;
      }
      for (const std::int64_t near : {value, value, value + 1, std::max(value - 1, lowest)}) {
        pool.push_back(integer(near));
      }
    }
    return pool;
  }

  std::unordered_set<Term> seen_;
  std::unordered_set<Term> sized_;
  std::map<Term, std::vector<Term>> compared_;
  std::map<Term, std::vector<Term>> pools_;
  std::minstd_rand random_;
};

void gatherConjuncts(const Term& condition, std::vector<Term>& conjuncts) {
  if (condition.op() != Op::And) {
    return conjuncts.push_back(condition);
  }
  for (const Term& part : condition.operands()) {
    gatherConjuncts(part, conjuncts);
  }
}

std::vector<Term> unmet(const std::vector<Term>& conjuncts, const Assignment& assignment) {
  std::vector<Term> failing;
  for (const Term& conjunct : conjuncts) {
    if (!evaluate(conjunct, assignment).isTrue()) {
      failing.push_back(conjunct);
    }
  }
  return failing;
}

}  // namespace

std::optional<std::int64_t> lowestValueOf(SymbolKind kind) {
  if (kind == SymbolKind::Platform) {
    return 1;
  }
  if (kind == SymbolKind::Shape || kind == SymbolKind::Core) {
    return 0;
  }
  return std::nullopt;
}

Assignment shrink(const Term& condition, Assignment witness) {
  for (auto& [symbol, value] : witness) {
    if (!value.asInteger() || symbol.isSymbol(SymbolKind::Platform)) {
      continue;
    }
    std::int64_t failing = 0;
    std::int64_t holding = *value.asInteger();
    while (holding > failing + 1) {
      const std::int64_t middle = failing == 0 ? 1 : failing + (holding - failing) / 2;
      value = integer(middle);
      (evaluate(condition, witness).isTrue() ? holding : failing) = middle;
    }
    value = integer(holding);
  }
  return witness;
}

std::optional<Assignment> findExample(const Term& condition) {
  std::vector<Term> conjuncts;
  gatherConjuncts(condition, conjuncts);
  Sampler sampler(condition);
  Assignment current = sampler.drawAll();
  std::vector<Term> failing = unmet(conjuncts, current);
  // Redraws a symbol of a failing conjunct, and keeps the change unless it makes matters worse.
  const std::size_t tries = std::min(kMostTries, kExampleWork / condition.treeSize());
  for (std::size_t attempt = 1; attempt <= tries && !failing.empty(); ++attempt) {
    const std::vector<Term> symbols = symbolsOf(sampler.anyOf(failing));
    if (symbols.empty()) {
      return std::nullopt;
    }
    Assignment changed = current;
    const Term& chosen = sampler.anyOf(symbols);
    for (const Term& symbol : symbols) {
      if (symbol == chosen || attempt % 3 == 0) {
        changed[symbol] = sampler.draw(symbol);
      }
    }
    std::vector<Term> stillFailing = unmet(conjuncts, changed);
    if (stillFailing.size() > failing.size() && attempt % 50 != 0) {
      continue;
    }
    current = std::move(changed);
    failing = std::move(stillFailing);
  }
  if (!failing.empty()) {
    return std::nullopt;
  }
  return shrink(condition, std::move(current));
}

}  // namespace ascdrift::expr
