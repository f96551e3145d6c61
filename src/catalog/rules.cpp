#include "ascdrift/catalog/rules.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "ascdrift/support/resources.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

constexpr std::array<std::string_view, 3> kLayerNames = {"skeleton", "flow", "detail"};
constexpr std::array<std::string_view, 3> kSeverityNames = {"note", "warning", "error"};
constexpr std::array<std::string_view, 5> kAspectNames = {"kernel-type", "branches", "apis",
                                                          "data-flow", "parameters"};

template <class Enum, std::size_t Size>
std::optional<Enum> enumNamed(const std::array<std::string_view, Size>& names,
                              std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - names.begin());
}

/// The rules are built in, so a wrong name is a fault of ours.
template <class Enum, std::size_t Size>
Enum requireEnum(const std::array<std::string_view, Size>& names, const YAML::Node& node) {
  const std::optional<Enum> value = enumNamed<Enum>(names, node.Scalar());
  if (!value) {
    throw std::logic_error("a rule's YAML has the unknown value " + node.Scalar());
  }
  return *value;
}

Text readBothLanguages(const YAML::Node& node) {
  return node ? Text{node["en"].Scalar(), node["zh"].Scalar()} : Text{};
}

RuleMessage readRuleMessage(const YAML::Node& node) {
  RuleMessage message{.message = readBothLanguages(node),
                      .advice = readBothLanguages(node["advice"]),
                      .rootCause = node["root_cause"].as<std::string>("")};
  if (node["severity"]) {
    message.severity = requireEnum<Severity>(kSeverityNames, node["severity"]);
  }
  return message;
}

Rule readRule(std::string_view id, const YAML::Node& node) {
  Rule rule{.id = std::string(id),
            .layer = requireEnum<Layer>(kLayerNames, node["layer"]),
            .aspect = requireEnum<Aspect>(kAspectNames, node["aspect"]),
            .severity = requireEnum<Severity>(kSeverityNames, node["severity"]),
            .rootCause = node["root_cause"].Scalar(),
            .rank = node["rank"].as<int>(),
            .summary = readBothLanguages(node["summary"])};
  for (const auto& item : node["messages"]) {
    rule.messages.emplace(item.first.Scalar(), readRuleMessage(item.second));
  }
  return rule;
}

constexpr std::string_view kRuleFolder = "rules/";
constexpr std::string_view kRuleSuffix = ".yaml";

/// Policy packs lie in a folder below, and are no rules.
std::vector<std::string_view> ruleIds() {
  std::vector<std::string_view> ids;
  for (const Resource& file : allResources()) {
    if (file.path.starts_with(kRuleFolder) && file.path.ends_with(kRuleSuffix) &&
        file.path.find('/', kRuleFolder.size()) == std::string_view::npos) {
      ids.push_back(file.path.substr(kRuleFolder.size(),
                                     file.path.size() - kRuleFolder.size() - kRuleSuffix.size()));
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace

const std::vector<Rule>& allRules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> read;
    for (const std::string_view id : ruleIds()) {
      read.push_back(
          readRule(id, loadResourceYaml(fmt::format("{}{}{}", kRuleFolder, id, kRuleSuffix))));
    }
    return read;
  }();
  return rules;
}

const Rule* findRule(std::string_view id) {
  const std::vector<Rule>& rules = allRules();
  const auto found =
      std::find_if(rules.begin(), rules.end(), [&](const Rule& rule) { return rule.id == id; });
  return found == rules.end() ? nullptr : &*found;
}

std::string_view nameOf(Layer layer) { return kLayerNames.at(static_cast<std::size_t>(layer)); }

std::string_view nameOf(Severity severity) {
  return kSeverityNames.at(static_cast<std::size_t>(severity));
}

std::string_view nameOf(Aspect aspect) { return kAspectNames.at(static_cast<std::size_t>(aspect)); }

std::optional<Severity> parseSeverity(std::string_view name) {
  return enumNamed<Severity>(kSeverityNames, name);
}

}  // namespace ascdrift::catalog
