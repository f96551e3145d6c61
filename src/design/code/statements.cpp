#include "design/code/statements.h"

namespace ascdrift::design {
namespace {

bool continuesStatement(const Token& last, const Token& first) {
  return last.isAny({"=", "+", "*", "/", "&&", "||", "?", ","}) ||
         first.isAny({"+", "*", "/", "&&", "||", "?", "OR", "AND"});
}

/// Braces that hold values, as in `params{1, length}`, belong to their statement.
bool holdsValues(Tokens tokens, std::size_t open, std::size_t start) {
  const std::size_t close = closingBracket(tokens, open);
  if (open == start || close == open || tokens[open - 1].isAny({")", "else", "do", "const"}) ||
      tokens[start].isAny({"if", "struct", "class", "namespace"})) {
    return false;
  }
  return splitAt(tokens.subspan(open + 1, close - open - 1), ";").size() <= 1 &&
         (tokens[open - 1].is("=") || !tokens[open + 1].startsLine);
}

/// What numbers or bullets a line of pseudocode.
std::size_t markLength(Tokens tokens) {
  if (tokenAt(tokens, 0).kind == TokenKind::Number && tokenAt(tokens, 1).isAny({".", ")", "、"})) {
    return 2;
  }
  return tokenAt(tokens, 0).isAny({"-", "→", "|"}) ? 1 : 0;
}

}  // namespace

std::vector<Statement> statementsOf(Tokens tokens) {
  std::vector<Statement> statements;
  std::size_t start = 0;
  std::uint32_t indent = 0;
  const auto finish = [&](std::size_t end, bool terminated) {
    const Tokens words = tokens.subspan(start, end - start);
    if (words.size() > markLength(words)) {
      statements.push_back(
          {.tokens = words.subspan(markLength(words)), .indent = indent, .terminated = terminated});
    }
  };
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.startsLine && (at == start || !continuesStatement(tokens[at - 1], token))) {
      finish(at, false);
      start = at;
      indent = token.indent;
    }
    const bool bareLoop = tokens[start].is("for") && !tokenAt(tokens, start + 1).is("(");
    if (token.isAny({"(", "["}) || (token.is("{") && holdsValues(tokens, at, start))) {
      at = closingBracket(tokens, at);
    } else if (token.isAny({"{", "}"}) || (token.is(";") && !bareLoop)) {
      finish(at, token.is(";"));
      start = at + 1;
      if (token.is("}")) {
        statements.push_back({.indent = indent, .closes = true});
      } else if (token.is("{")) {
        if (statements.empty() || statements.back().closes || statements.back().opens ||
            statements.back().terminated) {
          statements.push_back({.indent = indent});
        }
        statements.back().opens = true;
      }
    }
  }
  finish(tokens.size(), false);
  return statements;
}

}  // namespace ascdrift::design
