#include "extract/frontend/raw_tokens.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

namespace ascdrift::extract::frontend {

void forEachRawToken(const std::string& text, llvm::function_ref<void(const RawToken&)> visit) {
  static const clang::LangOptions kLanguage = [] {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
    language.LineComment = language.RawStringLiterals = true;
    return language;
  }();
  clang::Lexer lexer({}, kLanguage, text.data(), text.data(), text.data() + text.size());
  int deadDepth = 0;
  bool afterHash = false;
  bool afterIf = false;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    const std::uint32_t offset = lexer.getCurrentBufferOffset() - token.getLength();
    const std::string_view spelling = std::string_view(text).substr(offset, token.getLength());
    if (deadDepth == 0 && afterIf && spelling == "0") {
      deadDepth = 1;
    } else if (deadDepth > 0 && afterHash) {
      if (spelling.starts_with("if")) {
        ++deadDepth;
      }
      if (spelling == "endif" || (deadDepth == 1 && spelling.starts_with("el"))) {
        --deadDepth;
      }
    }
    afterIf = afterHash && spelling == "if";
    afterHash = token.is(clang::tok::hash) && token.isAtStartOfLine();
    if (deadDepth == 0) {
      visit({token.getKind(), spelling, offset});
    }
  }
}

}  // namespace ascdrift::extract::frontend
