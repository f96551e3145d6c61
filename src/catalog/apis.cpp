#include "ascdrift/catalog/apis.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_map>

#include "ascdrift/catalog/api_traits.h"
#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

// Each in the order of its enumeration.
constexpr std::string_view kEffectWords =
    "unknown compute cast copy matmul scalar-read scalar-write init-buffer alloc enque deque free "
    "view fetch-event alloc-event release-event set-flag wait-flag barrier sync-all cross-core-set "
    "cross-core-wait launch configure query debug";
constexpr std::string_view kRoleWords = "other read write read-write scratch count round-mode";
constexpr std::string_view kDialectWords = "tensor register simt dag matmul-api catlass c-api";
constexpr std::string_view kUnitWords = "unknown none scalar vector cube transfer";

template <class Enum>
Enum enumeratorOf(std::string_view words, std::string_view word) {
  const std::vector<std::string_view> all = split(words, ' ');
  const auto found = std::ranges::find(all, word);
  if (found == all.end()) {
    throw std::logic_error("specs/apis has no word " + std::string(word));
  }
  return static_cast<Enum>(found - all.begin());
}

/// A group's own value for the key, else its file's.
std::string apiSetting(const YAML::Node& file, const YAML::Node& group, const char* key) {
  const YAML::Node own = group[key];
  return own ? own.Scalar() : file[key].as<std::string>("");
}

struct ApiTable {
  std::vector<Api> apis;
  std::vector<ApiTraits> traits;  ///< One for each API.
};

std::vector<ArgumentRole> rolesIn(const YAML::Node& list) {
  std::vector<ArgumentRole> roles;
  for (const std::string& role : yamlStrings(list)) {
    roles.push_back(enumeratorOf<ArgumentRole>(kRoleWords, role));
  }
  return roles;
}

void addApiGroup(const YAML::Node& file, const YAML::Node& group, ApiTable& table) {
  const auto setting = [&](const char* key) { return apiSetting(file, group, key); };
  Api api{.scope = group["owners"] ? "" : setting("scope"),
          .dialect = enumeratorOf<Dialect>(kDialectWords, setting("dialect")),
          .effect = enumeratorOf<Effect>(kEffectWords, setting("effect")),
          .unit = enumeratorOf<Unit>(kUnitWords, setting("unit"))};
  if (api.unit != Unit::None) {
    api.pipe = setting("pipe");
  }
  api.arguments = rolesIn(group["arguments"]);
  ApiTraits traits{.varies = group["varies"].as<bool>(false)};
  for (const YAML::Node& overload : group["overloads"]) {
    traits.overloads.push_back(rolesIn(overload));
  }
  const std::vector<std::string> owners =
      group["owners"] ? yamlStrings(group["owners"]) : std::vector<std::string>{""};
  const std::string names = setting("names");
  for (const std::string_view name : split(names, ' ')) {
    api.name = name;
    for (const std::string& owner : owners) {
      api.owner = owner;
      table.apis.push_back(api);
      table.traits.push_back(traits);
    }
  }
}

ApiTable loadApis() {
  // The tensor dialect comes first, so that the first API of a name is the usual one.
  constexpr std::array kFiles = {"vector", "memory", "control", "cube", "register", "simt", "c"};
  ApiTable table;
  for (const char* name : kFiles) {
    const YAML::Node file = loadResourceYaml(fmt::format("specs/apis/{}.yaml", name));
    for (const YAML::Node& group : file["groups"]) {
      addApiGroup(file, group, table);
    }
  }
  std::unordered_map<std::string, std::vector<std::string>> substitutes;
  for (const auto& entry : loadResourceYaml("specs/apis/substitutes.yaml")) {
    substitutes[entry.first.Scalar()] = yamlStrings(entry.second);
  }
  for (Api& api : table.apis) {
    const auto found = substitutes.find(api.name);
    if (found != substitutes.end()) {
      api.substitutes = found->second;
    }
  }
  return table;
}

const ApiTable& apiTable() {
  static const ApiTable kTable = loadApis();
  return kTable;
}

}  // namespace

const std::vector<Api>& allApis() { return apiTable().apis; }

const ApiTraits& traitsOf(const Api& api) { return apiTable().traits.at(&api - allApis().data()); }

std::vector<const Api*> apisNamed(std::string_view name) {
  static const auto kByName = [] {
    std::unordered_map<std::string_view, std::vector<const Api*>> byName;
    for (const Api& api : allApis()) {
      byName[api.name].push_back(&api);
    }
    return byName;
  }();
  const auto found = kByName.find(name);
  return found == kByName.end() ? std::vector<const Api*>() : found->second;
}

}  // namespace ascdrift::catalog
