#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ascdrift::catalog {

enum class Tier : std::uint8_t { Unknown, GM, UB, L1, L0A, L0B, L0C, BiasTable, Register };

/// Who does the work. `Transfer` is the copy engines; `None` is bookkeeping.
enum class Unit : std::uint8_t { Unknown, None, Scalar, Vector, Cube, Transfer };

/// "GM", "L0A"; "unknown".
std::string_view nameOf(Tier tier);
/// "vector", "cube", "scalar", "transfer", "none", "unknown".
std::string_view nameOf(Unit unit);
std::optional<Tier> parseTier(std::string_view name);

/// The tier of a TPosition ("VECIN", "A1", "CO1"); C1, C2 and CO2 depend on the chip.
Tier tierOfPosition(std::string_view position, std::string_view chip = {});

}  // namespace ascdrift::catalog
