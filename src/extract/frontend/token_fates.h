#pragma once

#include <cstdint>
#include <vector>

#include "extract/frontend/unit.h"

namespace ascdrift::extract::frontend {

/// What the parser made of one token.
struct TokenFate {
  /// The function whose declaration it is part of; null outside functions.
  const clang::FunctionDecl* function = nullptr;
  bool inBody = false;
  bool isDeclaredName = false;
  /// Recovery from an error left it out of the syntax tree.
  bool dropped = false;
};

/// One for each of the unit's tokens.
std::vector<TokenFate> tokenFates(const Unit& unit);

}  // namespace ascdrift::extract::frontend
