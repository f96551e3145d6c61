#include "ascdrift/catalog/chips.h"

#include "ascdrift/support/strings.h"
#include "catalog/named_table.h"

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
std::string chipKey(std::string_view name) { return replaceAll(name, " ", ""); }

std::vector<std::string> keysOfChip(const Chip& chip) {
  std::vector<std::string> keys = {chipKey(chip.name), chipKey(chip.product),
                                   chipKey(chip.productZh)};
  for (const std::string& alias : chip.aliases) {
    keys.push_back(chipKey(alias));
  }
  return keys;
}

const NamedTable<Chip>& chipTable() {
  static const NamedTable<Chip> table("specs/chips.yaml", readChip, keysOfChip);
  return table;
}

}  // namespace

const std::vector<Chip>& allChips() { return chipTable().all(); }

const Chip* findChip(std::string_view name) { return chipTable().find(chipKey(name)); }

}  // namespace ascdrift::catalog
