#pragma once

#include <string_view>

#include "design/scope/sentence.h"

namespace ascdrift::design {

/// Numbers that follow no `name =`: "128 (`BLOCK`)", "aligned to 64 bytes", "each tile holds 4096".
void claimLooseNumbers(const Sentence& sentence);

/// A table's cell whose row is labelled "Tile size" or the like.
void claimLabelledNumber(Reading& reading, const Frame& frame, Tokens label, Tokens cell);

/// `TILE_LENGTH` or `kTileLength`.
bool isConstantName(std::string_view name);

}  // namespace ascdrift::design
