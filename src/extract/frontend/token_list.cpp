#include "extract/frontend/token_list.h"

#include <clang/Basic/IdentifierTable.h>

#include <utility>

namespace ascdrift::extract::frontend {
namespace {

namespace tok = clang::tok;

bool opensBracket(const clang::Token& token) {
  return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
}

bool closesBracket(const clang::Token& token) {
  return token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

}  // namespace

TokenList::TokenList() : TokenList(std::vector<clang::Token>()) {}

TokenList::TokenList(std::vector<clang::Token> tokens)
    : tokens_(std::move(tokens)), partners_(tokens_.size(), tokens_.size()) {
  end_.startToken();
  end_.setKind(tok::eof);
  std::vector<std::uint32_t> open;
  for (std::uint32_t index = 0; index < tokens_.size(); ++index) {
    if (opensBracket(tokens_[index])) {
      open.push_back(index);
    } else if (closesBracket(tokens_[index]) && !open.empty()) {
      partners_[index] = open.back();
      partners_[open.back()] = index;
      open.pop_back();
    }
  }
}

std::string_view TokenList::name(std::size_t index) const {
  if (!is(index, tok::identifier)) {
    return {};
  }
  return tokens_[index].getIdentifierInfo()->getName();
}

std::optional<std::size_t> TokenList::indexAt(clang::SourceLocation location) const {
  if (location.isInvalid()) {
    return std::nullopt;
  }
  if (indices_.empty()) {
    indices_.reserve(tokens_.size());
    for (std::uint32_t index = 0; index < tokens_.size(); ++index) {
      indices_.try_emplace(tokens_[index].getLocation(), index);
    }
  }
  const auto found = indices_.find(location);
  return found == indices_.end() ? std::nullopt : std::optional<std::size_t>(found->second);
}

std::optional<std::size_t> TokenList::closingAngle(std::size_t index) const {
  constexpr std::size_t kLongestArguments = 1000;
  if (!is(index, tok::less)) {
    return std::nullopt;
  }
  int depth = 0;
  for (std::size_t at = index; at < size() && at < index + kLongestArguments; ++at) {
    const clang::Token& token = tokens_[at];
    if (token.is(tok::less)) {
      ++depth;
    } else if (token.isOneOf(tok::greater, tok::greatergreater)) {
      depth -= token.is(tok::greater) ? 1 : 2;
      // `a < b && c > 0` has balanced angles too.
      if (depth <= 0) {
        return (*this)[at + 1].isLiteral() ? std::nullopt : std::optional(at);
      }
    } else if (opensBracket(token)) {
      at = partner(at);
    } else if (closesBracket(token) || token.isOneOf(tok::semi, tok::equal)) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> TokenList::callParenthesis(std::size_t index) const {
  const std::size_t next = closingAngle(index + 1).value_or(index) + 1;
  return is(next, tok::l_paren) ? std::optional(next) : std::nullopt;
}

std::optional<std::size_t> TokenList::deeperThan(std::int64_t limit) const {
  // Clang recurses over prefix operators as over brackets, and more lightly over a chain of others.
  constexpr std::int64_t kChainPerLevel = 16;
  std::int64_t depth = 0;
  std::int64_t prefixes = 0;
  std::int64_t chain = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    const clang::Token& token = tokens_[index];
    const bool isPrefix = token.isOneOf(tok::exclaim, tok::tilde, tok::minus, tok::plus, tok::star,
                                        tok::amp, tok::plusplus, tok::minusminus, tok::kw_sizeof);
    prefixes = isPrefix ? prefixes + 1 : 0;
    chain = token.isOneOf(tok::semi, tok::comma, tok::r_brace) || token.is(tok::string_literal)
                ? 0
                : chain + 1;
    if (prefixes > limit || chain / kChainPerLevel > limit) {
      return index;
    }
    if (opensBracket(tokens_[index]) && ++depth > limit) {
      return index;
    }
    if (closesBracket(tokens_[index]) && depth > 0) {
      --depth;
    }
  }
  return std::nullopt;
}

}  // namespace ascdrift::extract::frontend
