#include "ascdrift/catalog/switches.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

struct SwitchTable {
  std::vector<Facility> facilities;
  std::vector<std::string> debugWords;
  std::vector<std::string> simulations;
  std::vector<std::string> scenarioWords;
  std::vector<std::string> fallible;
  std::vector<std::string> harmless;
  std::vector<std::string> writing;
  std::vector<std::string> changing;
};

const SwitchTable& switchTable() {
  static const SwitchTable table = [] {
    const YAML::Node root = loadResourceYaml("specs/switches.yaml");
    SwitchTable read{.debugWords = yamlStrings(root["debug_words"]),
                     .simulations = yamlStrings(root["simulations"]),
                     .scenarioWords = yamlStrings(root["scenario_words"]),
                     .fallible = yamlStrings(root["fallible"]),
                     .harmless = yamlStrings(root["harmless"]),
                     .writing = yamlStrings(root["writing"]),
                     .changing = yamlStrings(root["changing"])};
    for (const YAML::Node& row : root["facilities"]) {
      read.facilities.push_back({row["name"].as<std::string>(), row["switch"].as<std::string>(),
                                 row["asserts"].as<bool>(false),
                                 row["device_only"].as<bool>(false)});
    }
    return read;
  }();
  return table;
}

bool hasWordOf(std::string_view name, const std::vector<std::string>& words) {
  std::string parted;
  unsigned char previous = '_';
  for (const unsigned char letter : name) {
    if (std::islower(previous) != 0 && std::isupper(letter) != 0) {
      parted += '_';
    }
    parted += static_cast<char>(std::tolower(letter));
    previous = letter;
  }
  return std::ranges::any_of(split(parted, '_'),
                             [&](std::string_view word) { return contains(words, word); });
}

}  // namespace

const Facility* findFacility(std::string_view name) {
  const std::vector<Facility>& facilities = switchTable().facilities;
  const auto found = std::ranges::find(facilities, name, &Facility::name);
  return found == facilities.end() ? nullptr : &*found;
}

bool isDebugSwitch(std::string_view name) { return hasWordOf(name, switchTable().debugWords); }

bool choosesScenario(std::string_view name) { return hasWordOf(name, switchTable().scenarioWords); }

bool selectsSimulation(std::string_view macro) {
  return contains(switchTable().simulations, macro);
}

HostEffect hostEffectOf(std::string_view function) {
  const auto among = [&](const std::vector<std::string>& patterns) {
    return std::ranges::any_of(patterns,
                               [&](const auto& one) { return matchesGlob(one, function); });
  };
  const SwitchTable& table = switchTable();
  if (among(table.fallible)) {
    return among(table.harmless) ? HostEffect::None : HostEffect::Fallible;
  }
  if (among(table.writing)) {
    return HostEffect::WritesArgument;
  }
  return among(table.changing) ? HostEffect::ChangesObject : HostEffect::None;
}

}  // namespace ascdrift::catalog
