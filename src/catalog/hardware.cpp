#include "ascdrift/catalog/hardware.h"

#include <array>
#include <utility>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::catalog {
namespace {

constexpr std::array<std::string_view, 9> kTierNames = {
    "unknown", "GM", "UB", "L1", "L0A", "L0B", "L0C", "BiasTable", "Register"};
constexpr std::array<std::string_view, 6> kUnitNames = {"unknown", "none", "scalar",
                                                        "vector",  "cube", "transfer"};

constexpr std::array<std::pair<std::string_view, Tier>, 11> kFixedPositions = {{
    {"GM", Tier::GM},
    {"VECIN", Tier::UB},
    {"VECOUT", Tier::UB},
    {"VECCALC", Tier::UB},
    {"LCM", Tier::UB},
    {"A1", Tier::L1},
    {"B1", Tier::L1},
    {"TSCM", Tier::L1},
    {"A2", Tier::L0A},
    {"B2", Tier::L0B},
    {"CO1", Tier::L0C},
}};

/// Stands in where no chip is named: most operators are written for it.
constexpr std::string_view kUsualChip = "ascend910b";

}  // namespace

std::string_view nameOf(Tier tier) { return kTierNames.at(static_cast<std::size_t>(tier)); }

std::string_view nameOf(Unit unit) { return kUnitNames.at(static_cast<std::size_t>(unit)); }

std::optional<Tier> parseTier(std::string_view name) {
  for (std::size_t index = 1; index < kTierNames.size(); ++index) {
    if (equalsIgnoringCase(name, kTierNames[index])) {
      return static_cast<Tier>(index);
    }
  }
  return std::nullopt;
}

Tier tierOfPosition(std::string_view position, std::string_view chip) {
  for (const auto& [name, tier] : kFixedPositions) {
    if (name == position) {
      return tier;
    }
  }
  const Chip* known = findChip(chip.empty() ? kUsualChip : chip);
  if (known == nullptr) {
    return Tier::Unknown;
  }
  const auto found = known->positions.find(position);
  return found == known->positions.end() ? Tier::Unknown : found->second;
}

}  // namespace ascdrift::catalog
