#include "extract/frontend/token_rewrites.h"

#include <clang/Lex/Preprocessor.h>

#include <utility>
#include <vector>

#include "extract/frontend/name_use.h"

namespace ascdrift::extract::frontend {
namespace {

namespace tok = clang::tok;

bool opensSideQualifier(const TokenList& tokens, std::size_t index) {
  if (!tokens.is(index, tok::l_square)) {
    return false;
  }
  const std::size_t close = tokens.partner(index);
  const bool namesSides = close <= index + 4 && (tokens.name(index + 1) == "aicore" ||
                                                 tokens.name(close - 1) == "aicore");
  return namesSides && tokens[close + 1].getIdentifierInfo() != nullptr;
}

}  // namespace

TokenList toStandardCpp(TokenList tokens, clang::Preprocessor& preprocessor) {
  std::vector<clang::Token> result;
  result.reserve(tokens.size());
  bool changed = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (opensSideQualifier(tokens, index)) {
      index = tokens.partner(index);
      changed = true;
      continue;
    }
    result.push_back(tokens[index]);
    if (tokens[index].isOneOf(tok::period, tok::arrow) && tokens.is(index + 1, tok::identifier) &&
        isTemplateCall(tokens, index + 1)) {
      clang::Token& keyword = result.emplace_back(tokens[index]);
      keyword.setKind(tok::kw_template);
      keyword.setIdentifierInfo(preprocessor.getIdentifierInfo("template"));
      changed = true;
    }
  }
  return changed ? TokenList(std::move(result)) : std::move(tokens);
}

}  // namespace ascdrift::extract::frontend
