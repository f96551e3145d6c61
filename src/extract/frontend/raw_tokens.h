#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace ascdrift::extract::frontend {

struct RawToken {
  clang::tok::TokenKind kind = clang::tok::unknown;
  std::string_view spelling;
  std::uint32_t offset = 0;
};

/// Gives the tokens of a text that is not preprocessed, but for comments and `#if 0` blocks.
void forEachRawToken(const std::string& text, llvm::function_ref<void(const RawToken&)> visit);

}  // namespace ascdrift::extract::frontend
