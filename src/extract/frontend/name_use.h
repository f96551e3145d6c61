#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "extract/frontend/token_list.h"

namespace ascdrift::extract::frontend {

enum class NameUse : std::uint8_t {
  Declarator,  ///< The name is being declared.
  Value,
  Function,
  Type,
  Base,  ///< A type that a class derives from.
  Scope,
  TypeOrValue,  ///< A whole template argument, or the operand of `sizeof`.
};

/// What the tokens around a name say that it is. Template arguments after it are looked past.
NameUse useOfName(const TokenList& tokens, std::size_t index);

/// The first token of the qualified name that ends at `index`.
std::size_t startOfName(const TokenList& tokens, std::size_t index);

/// Whether the name at `index` is followed by template arguments, and not compared with `<`.
bool hasTemplateArguments(const TokenList& tokens, std::size_t index);

/// Whether the name at `index` is followed by template arguments, and then by `(`.
bool isTemplateCall(const TokenList& tokens, std::size_t index);

/// The first token of each template argument of the name at `index`.
std::vector<std::size_t> templateArgumentStarts(const TokenList& tokens, std::size_t index);

}  // namespace ascdrift::extract::frontend
