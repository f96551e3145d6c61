#include "extract/scenarios.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "ascdrift/support/strings.h"
#include "extract/frontend/raw_tokens.h"
#include "extract/host/host.h"

namespace ascdrift::extract {
namespace {

/// The numbers in `OPTION == 2`, also where a constant such as `option` stands for the macro.
void addComparedNumbers(const std::string& text, build::Scenarios& scenarios) {
  const std::string option = replaceAll(scenarios.option, "_", "");
  frontend::RawToken name;
  frontend::RawToken sign;
  frontend::forEachRawToken(text, [&](const frontend::RawToken& token) {
    if (token.kind == clang::tok::numeric_constant && sign.kind == clang::tok::equalequal &&
        equalsIgnoringCase(replaceAll(name.spelling, "_", ""), option)) {
      scenarios.add(parseInteger(token.spelling).value_or(-1));
    }
    name = std::exchange(sign, token);
  });
}

template <class Fact, class Key>
void addNewFacts(std::vector<Fact>& known, std::vector<Fact> found, Key keyOf) {
  for (Fact& fact : found) {
    if (std::ranges::none_of(known, [&](const Fact& one) { return keyOf(one) == keyOf(fact); })) {
      known.push_back(std::move(fact));
    }
  }
}

auto keyOfValue(const graph::Definition& value) {
  return std::tie(value.range, value.name, value.value);
}

auto keyOfTiling(const graph::Tiling& tiling) {
  std::vector<expr::Term> results;
  results.reserve(tiling.results.size());
  for (const graph::Definition& result : tiling.results) {
    results.push_back(result.value);
  }
  return std::pair(tiling.range, std::move(results));
}

}  // namespace

void settleScenarios(const project::Operator& op, const Options& options,
                     frontend::Workspace& workspace, build::BuildFacts& build) {
  build::Scenarios& scenarios = build.scenarios;
  if (scenarios.option.empty() || options.definitions.contains(scenarios.option)) {
    scenarios = {};
    return;
  }
  for (const std::string& file : op.sources) {
    if (const std::string* text = workspace.text(file)) {
      addComparedNumbers(*text, scenarios);
    }
  }
  std::vector<std::int64_t>& numbers = scenarios.numbers;
  if (numbers.empty()) {
    return;
  }
  const auto [usual, isNew] =
      build.definitions.try_emplace(scenarios.option, std::to_string(numbers.front()));
  const std::optional<std::int64_t> first = parseInteger(usual->second);
  if (!first) {
    scenarios = {};
    return;
  }
  std::erase(numbers, *first);
  numbers.insert(numbers.begin(), *first);
}

void readOtherHosts(const project::Operator& op, const project::FileSource& files,
                    frontend::Workspace& workspace, const Options& options, build::BuildFacts build,
                    graph::KernelGraph& graph) {
  for (std::size_t index = 1; index < build.scenarios.numbers.size(); ++index) {
    build.definitions[build.scenarios.option] = std::to_string(build.scenarios.numbers[index]);
    graph::KernelGraph other;
    host::readHost(op, files, workspace, options, build, other);
    addNewFacts(graph.tilings, std::move(other.tilings), keyOfTiling);
    addNewFacts(graph.definitions, std::move(other.definitions), keyOfValue);
    addNewFacts(graph.tilingStructs, std::move(other.tilingStructs),
                [](const graph::TilingStruct& one) { return one.name; });
    addNewFacts(graph.fieldAccesses, std::move(other.fieldAccesses),
                [](const graph::FieldAccess& one) { return std::tie(one.range, one.reached); });
    addNewFacts(graph.analysis.gaps, std::move(other.analysis.gaps),
                [](const graph::Gap& one) { return std::tie(one.range, one.kind); });
  }
}

}  // namespace ascdrift::extract
