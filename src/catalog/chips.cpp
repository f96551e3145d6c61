#include "ascdrift/catalog/chips.h"

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {
namespace {

constexpr std::int64_t kKibibyte = 1024;

Chip readChip(const YAML::Node& node) {
  Chip chip{.name = node["name"].Scalar(),
            .product = node["product"]["en"].Scalar(),
            .productZh = node["product"]["zh"].Scalar(),
            .aliases = yamlStrings(node["aliases"]),
            .folders = yamlStrings(node["folders"]),
            .npuArch = node["npu_arch"].as<int>(0),
            .cceAicore = node["cce_aicore"].as<int>(0),
            .macros = yamlStrings(node["macros"]),
            .separateCores = node["separate_cores"].as<bool>(false)};
  for (const auto& item : node["capacity"]) {
    chip.capacity[parseTier(item.first.Scalar()).value()] =
        item.second.as<std::int64_t>() * kKibibyte;
  }
  for (const auto& item : node["positions"]) {
    chip.positions[item.first.Scalar()] = parseTier(item.second.Scalar()).value();
  }
  return chip;
}

/// "Ascend 910B" and "ascend910b" are one name.
std::string chipKey(std::string_view name) { return toLower(replaceAll(name, " ", "")); }

}  // namespace

const std::vector<Chip>& allChips() {
  static const std::vector<Chip> chips = [] {
    std::vector<Chip> read;
    for (const auto& node : loadResourceYaml("specs/chips.yaml")) {
      read.push_back(readChip(node));
    }
    return read;
  }();
  return chips;
}

const Chip* findChip(std::string_view name) {
  static const std::map<std::string, const Chip*> byKey = [] {
    std::map<std::string, const Chip*> index;
    for (const Chip& chip : allChips()) {
      for (const std::string& spelling : {chip.name, chip.product, chip.productZh}) {
        index.emplace(chipKey(spelling), &chip);
      }
      for (const std::string& alias : chip.aliases) {
        index.emplace(chipKey(alias), &chip);
      }
    }
    return index;
  }();
  const auto found = byKey.find(chipKey(name));
  return found == byKey.end() ? nullptr : found->second;
}

}  // namespace ascdrift::catalog
