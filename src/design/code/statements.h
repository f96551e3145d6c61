#pragma once

#include <cstdint>
#include <vector>

#include "design/text/token.h"

namespace ascdrift::design {

/// A statement of a fence, which may be C++, Python or free pseudocode.
struct Statement {
  Tokens tokens;
  std::uint32_t indent = 0;
  bool opens = false;       ///< A brace follows it.
  bool closes = false;      ///< It is a closing brace, and has no tokens.
  bool terminated = false;  ///< A semicolon follows it.
};

std::vector<Statement> statementsOf(Tokens tokens);

}  // namespace ascdrift::design
