#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ascdrift::extract::frontend {

/// A unit's tokens after preprocessing. An index past either end gives the end-of-file token.
class TokenList {
 public:
  TokenList();
  explicit TokenList(std::vector<clang::Token> tokens);

  std::size_t size() const { return tokens_.size(); }
  llvm::ArrayRef<clang::Token> all() const { return tokens_; }
  const clang::Token& operator[](std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : end_;
  }
  bool is(std::size_t index, clang::tok::TokenKind kind) const { return (*this)[index].is(kind); }
  /// Empty if the token is no identifier.
  std::string_view name(std::size_t index) const;
  std::optional<std::size_t> indexAt(clang::SourceLocation location) const;

  /// The partner of a round, square or curly bracket; `size()` if it has none.
  std::size_t partner(std::size_t index) const { return partners_[index]; }
  /// The `>` or `>>` that closes the `<` at `index`, if that can open template arguments.
  std::optional<std::size_t> closingAngle(std::size_t index) const;
  /// The `(` after the name at `index` and its template arguments, if there is one.
  std::optional<std::size_t> callParenthesis(std::size_t index) const;
  /// The first token at which brackets or operators nest deeper than `limit`.
  std::optional<std::size_t> deeperThan(std::int64_t limit) const;

 private:
  std::vector<clang::Token> tokens_;
  std::vector<std::uint32_t> partners_;
  clang::Token end_;
  mutable llvm::DenseMap<clang::SourceLocation, std::uint32_t> indices_;
};

}  // namespace ascdrift::extract::frontend
