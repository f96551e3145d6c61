#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "design/text/token.h"

namespace ascdrift::design {

struct Spelling {
  TokenKind kind = TokenKind::Symbol;
  std::string text;  ///< Empty for what counts as space: box drawing, a web address.
  std::size_t length = 0;
  std::size_t pathReach = 0;  ///< So many bytes are known to start no path.
};

/// The token that `text` starts with. `touching` is the token just before it, if no space parts
/// them.
Spelling spellingAt(std::string_view text, const Token& touching, bool mayBePath);

std::size_t lettersAt(std::string_view text);

/// "tileLength" and "TILE_LENGTH" give "tile" and "length".
std::vector<std::string> partsOfName(std::string_view name);
bool isUpperCaseName(std::string_view name);
bool startsUpperCase(std::string_view name);

}  // namespace ascdrift::design
