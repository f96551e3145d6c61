#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/catalog/hardware.h"

namespace ascdrift::catalog {

struct Chip {
  std::string name;     ///< As `AddConfig` spells it: "ascend910b".
  std::string product;  ///< As a README's table spells it, in English.
  std::string productZh;
  std::vector<std::string> aliases;       ///< Other SoC names and product names.
  std::vector<std::string> folders;       ///< "arch35"
  int npuArch = 0;                        ///< `__NPU_ARCH__`
  int cceAicore = 0;                      ///< `__CCE_AICORE__`, or 0.
  std::vector<std::string> macros;        ///< Others that its compiler defines: "__DAV_C220__".
  bool separateCores = false;             ///< Cube and vector cores are apart.
  std::map<Tier, std::int64_t> capacity;  ///< In bytes; none where it is not known.
  std::map<std::string, Tier, std::less<>> positions;  ///< Of C1, C2 and CO2.
};

const std::vector<Chip>& allChips();
/// By name or alias, in any case; null if there is none.
const Chip* findChip(std::string_view name);

}  // namespace ascdrift::catalog
