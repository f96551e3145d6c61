#include "extract/frontend/name_use.h"

namespace ascdrift::extract::frontend {
namespace {

namespace tok = clang::tok;

bool isBuiltinType(const clang::Token& token) {
  return token.isOneOf(tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_short, tok::kw_int,
                       tok::kw_long, tok::kw_float, tok::kw_double, tok::kw_unsigned, tok::kw_auto);
}

bool isSpecifier(const clang::Token& token) {
  return token.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_static, tok::kw_constexpr,
                       tok::kw_inline, tok::kw_extern, tok::kw_typedef, tok::kw_virtual);
}

/// The bracket or `<` that encloses `index`, or the token that ended the statement before it.
std::size_t enclosingToken(const TokenList& tokens, std::size_t index) {
  constexpr int kFarthest = 400;
  int angles = 0;
  std::size_t at = index - 1;
  for (int step = 0; at < tokens.size() && step < kFarthest; ++step, --at) {
    const clang::Token& token = tokens[at];
    if (token.isOneOf(tok::r_paren, tok::r_square)) {
      at = tokens.partner(at);
    } else if (token.isOneOf(tok::greater, tok::greatergreater)) {
      angles += token.is(tok::greater) ? 1 : 2;
    } else if (token.is(tok::less)) {
      if (angles-- == 0) {
        break;
      }
    } else if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace, tok::r_brace, tok::semi)) {
      break;
    }
  }
  return at;
}

/// Whether the `(` at `index` follows the name in a function's declaration.
bool opensParameters(const TokenList& tokens, std::size_t index) {
  if (!tokens.is(index, tok::l_paren)) {
    return false;
  }
  if (tokens[index - 1].isOneOf(tok::r_square, tok::kw_catch)) {
    return true;
  }
  if (!tokens.is(index - 1, tok::identifier)) {
    return false;
  }
  const clang::Token& after = tokens[tokens.partner(index) + 1];
  const clang::Token& before = tokens[startOfName(tokens, index - 1) - 1];
  return after.isOneOf(tok::l_brace, tok::kw_const) ? !before.isOneOf(tok::colon, tok::comma)
                                                    : isBuiltinType(before);
}

bool isInBaseClause(const TokenList& tokens, std::size_t start) {
  const clang::Token& before = tokens[start - 1];
  if (before.isOneOf(tok::kw_public, tok::kw_private, tok::kw_protected)) {
    return true;
  }
  return before.is(tok::colon) && tokens[start - 3].isOneOf(tok::kw_struct, tok::kw_class) &&
         !tokens.is(start - 4, tok::kw_enum);
}

/// For a name followed by `*`, `&` or `&&`, which are operators too.
bool isPointee(const TokenList& tokens, std::size_t start, std::size_t next) {
  while (tokens[next].isOneOf(tok::star, tok::amp, tok::ampamp, tok::kw_const, tok::kw_restrict)) {
    ++next;
  }
  if (tokens[next].isOneOf(tok::r_paren, tok::greater, tok::greatergreater, tok::comma, tok::semi,
                           tok::ellipsis)) {
    return true;
  }
  const clang::Token& before = tokens[start - 1];
  if (before.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof)) {
    return !tokens[next + 1].isOneOf(tok::comma, tok::r_brace);
  }
  if (tokens.is(next + 1, tok::equal)) {
    return true;
  }
  if (before.is(tok::colon)) {
    return tokens[start - 2].isOneOf(tok::kw_public, tok::kw_private, tok::kw_protected);
  }
  if (before.is(tok::r_paren)) {
    return tokens.is(tokens.partner(start - 1) - 1, tok::kw___attribute);
  }
  return before.isOneOf(tok::l_paren, tok::comma) &&
         opensParameters(tokens, enclosingToken(tokens, start));
}

NameUse useByNeighbours(const TokenList& tokens, std::size_t start, std::size_t next) {
  const clang::Token& before = tokens[start - 1];
  const clang::Token& after = tokens[next];
  if (after.isOneOf(tok::star, tok::amp, tok::ampamp)) {
    return isPointee(tokens, start, next) ? NameUse::Type : NameUse::Value;
  }
  if (before.is(tok::equal) && tokens.is(start - 3, tok::kw_using)) {
    return NameUse::Type;
  }
  if (before.is(tok::less) && tokens[start - 2].isOneOf(tok::kw_static_cast, tok::kw_const_cast,
                                                        tok::kw_reinterpret_cast)) {
    return NameUse::Type;
  }
  if (before.is(tok::l_paren) && after.is(tok::r_paren)) {
    if (tokens.is(start - 2, tok::kw_sizeof)) {
      return NameUse::TypeOrValue;
    }
    const clang::Token& operand = tokens[next + 1];
    const bool isCast = (operand.isOneOf(tok::identifier, tok::l_paren) || operand.isLiteral()) &&
                        !tokens[start - 2].isOneOf(tok::kw_if, tok::kw_while, tok::kw_constexpr,
                                                   tok::identifier, tok::greater);
    if (isCast) {
      return NameUse::Type;
    }
  }
  if (before.isOneOf(tok::less, tok::comma, tok::l_paren, tok::equal) &&
      after.isOneOf(tok::comma, tok::greater, tok::greatergreater, tok::r_paren)) {
    const std::size_t enclosing = enclosingToken(tokens, start);
    if (before.is(tok::equal)) {
      return tokens[start - 3].isOneOf(tok::kw_typename, tok::kw_class) ? NameUse::Type
                                                                        : NameUse::Value;
    }
    if (tokens.closingAngle(enclosing)) {
      return NameUse::TypeOrValue;
    }
    if (opensParameters(tokens, enclosing)) {
      return NameUse::Type;
    }
  }
  return NameUse::Value;
}

}  // namespace

std::size_t startOfName(const TokenList& tokens, std::size_t index) {
  while (tokens.is(index - 1, tok::coloncolon)) {
    if (!tokens.is(index - 2, tok::identifier)) {
      return index - 1;
    }
    index -= 2;
  }
  return index;
}

bool hasTemplateArguments(const TokenList& tokens, std::size_t index) {
  const std::optional<std::size_t> close = tokens.closingAngle(index + 1);
  if (!close) {
    return false;
  }
  for (std::size_t at = index + 2; at < *close; ++at) {
    if (tokens.is(at, tok::l_paren)) {
      at = tokens.partner(at);
    }
    // `a < b || c > d`
    if (tokens[at].isOneOf(tok::ampamp, tok::pipepipe, tok::question)) {
      return false;
    }
  }
  return true;
}

bool isTemplateCall(const TokenList& tokens, std::size_t index) {
  return hasTemplateArguments(tokens, index) && tokens.callParenthesis(index);
}

std::vector<std::size_t> templateArgumentStarts(const TokenList& tokens, std::size_t index) {
  const std::size_t close = tokens.closingAngle(index + 1).value_or(index);
  std::vector<std::size_t> starts;
  if (index + 2 < close) {
    starts.push_back(index + 2);
  }
  for (std::size_t at = index + 2; at < close; ++at) {
    if (tokens[at].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      at = tokens.partner(at);
    } else if (tokens.is(at, tok::less)) {
      at = tokens.closingAngle(at).value_or(at);
    } else if (tokens.is(at, tok::comma)) {
      starts.push_back(at + 1);
    }
  }
  return starts;
}

NameUse useOfName(const TokenList& tokens, std::size_t index) {
  const std::size_t start = startOfName(tokens, index);
  const clang::Token& before = tokens[start - 1];
  std::size_t next = index + 1;
  if (hasTemplateArguments(tokens, index)) {
    next = *tokens.closingAngle(next);
    // A `>>` may close an enclosing list too.
    const bool isLastArgument = tokens.is(next, tok::greatergreater) &&
                                tokens.closingAngle(enclosingToken(tokens, start)) == next;
    if (isLastArgument) {
      return NameUse::TypeOrValue;
    }
    ++next;
  }
  const clang::Token& after = tokens[next];
  if (after.is(tok::coloncolon)) {
    return NameUse::Scope;
  }
  if (isBuiltinType(before) || before.isOneOf(tok::kw_struct, tok::kw_class, tok::kw_enum,
                                              tok::kw_union, tok::kw_goto, tok::tilde)) {
    return before.is(tok::tilde) ? NameUse::Value : NameUse::Declarator;
  }
  if (before.is(tok::kw_using) && after.is(tok::equal)) {
    return NameUse::Declarator;
  }
  if (before.is(tok::ellipsis)) {
    return NameUse::Declarator;
  }
  if (before.is(tok::kw_typename) && start == index) {
    return NameUse::Declarator;
  }
  if (isInBaseClause(tokens, start)) {
    return NameUse::Base;
  }
  if (after.isOneOf(tok::identifier, tok::kw_const, tok::kw_operator)) {
    return NameUse::Type;
  }
  if (before.is(tok::identifier)) {
    return NameUse::Declarator;
  }
  if (isSpecifier(before) || before.isOneOf(tok::kw_new, tok::kw_typename)) {
    return NameUse::Type;
  }
  if (after.is(tok::l_paren)) {
    return NameUse::Function;
  }
  if (after.is(tok::l_brace)) {
    return NameUse::Type;
  }
  return useByNeighbours(tokens, start, next);
}

}  // namespace ascdrift::extract::frontend
