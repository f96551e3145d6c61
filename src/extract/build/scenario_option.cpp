#include "extract/build/scenario_option.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "ascdrift/catalog/switches.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::build {
namespace {

/// Larger numbers are versions and sizes.
constexpr std::int64_t kLastScenario = 31;

/// "1, 2 or 4-6"
void addListedNumbers(std::string_view text, Scenarios& scenarios) {
  std::optional<std::int64_t> rangeStart;
  while (!text.empty()) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, isIdentifierChar) - text.begin());
    const std::optional<std::int64_t> number = parseInteger(text.substr(0, length));
    if (number && *number <= kLastScenario) {
      for (std::int64_t one = rangeStart.value_or(*number); one <= *number; ++one) {
        scenarios.add(one);
      }
    }
    rangeStart = text.substr(length).starts_with('-') ? number : std::nullopt;
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

}  // namespace

void Scenarios::add(std::int64_t number) {
  if (number >= 0 && number <= kLastScenario) {
    numbers.push_back(number);
    sortUnique(numbers);
  }
}

Scenarios scenariosOf(const BuildFacts& facts, const CmakeTrace& trace) {
  std::vector<std::string> names = facts.openDefinitions;
  for (const auto& [name, value] : facts.definitions) {
    names.push_back(name);
  }
  const auto option = std::ranges::find_if(names, catalog::choosesScenario);
  if (option == names.end()) {
    return {};
  }
  Scenarios scenarios{.option = *option};
  for (const CmakeCall& call : trace.calls) {
    const std::string& first = call.command.arguments.front().text;
    const std::string& last = call.command.arguments.back().text;
    const bool complains = first == "FATAL_ERROR" && hasSubstring(last, *option);
    if (complains || (call.command.name == "set" && first == *option)) {
      addListedNumbers(last, scenarios);
    }
  }
  return scenarios;
}

}  // namespace ascdrift::extract::build
