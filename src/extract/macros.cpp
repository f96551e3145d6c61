#include "extract/macros.h"

#include <clang/Basic/OperatorPrecedence.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringMap.h>

#include <optional>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "extract/eval/syntax.h"

namespace ascdrift::extract {
namespace {

using expr::Term;

/// Of parentheses in one macro, and of macros within macros.
constexpr int kDeepestMacro = 32;

Term numberSpelled(llvm::StringRef spelling) {
  std::uint64_t whole = 0;
  if (!spelling.rtrim("uUlL").getAsInteger(0, whole)) {
    return expr::integer(static_cast<std::int64_t>(whole));
  }
  double real = 0;
  return spelling.rtrim("fF").getAsDouble(real) ? Term() : expr::real(real);
}

/// Reads a macro's tokens as arithmetic over `Name` symbols.
class MacroBody {
 public:
  MacroBody(llvm::ArrayRef<clang::Token> tokens, const clang::Preprocessor& preprocessor)
      : tokens_(tokens), preprocessor_(preprocessor) {}

  Term read() {
    const Term term = readFrom(clang::prec::LogicalOr, 0);
    return tokens_.empty() ? term : Term();
  }

 private:
  bool take(clang::tok::TokenKind kind) {
    const bool matches = !tokens_.empty() && tokens_.front().is(kind);
    tokens_ = tokens_.drop_front(matches ? 1 : 0);
    return matches;
  }

  Term readFrom(int lowest, int depth) {
    Term left = readOperand(depth);
    while (!tokens_.empty() && !left.hasUnknown()) {
      const clang::tok::TokenKind token = tokens_.front().getKind();
      const int precedence = clang::getBinOpPrecedence(token, true, true);
      const std::optional<clang::BinaryOperatorKind> operation = eval::operatorSpelled(token);
      if (precedence < lowest || !operation) {
        break;
      }
      take(token);
      left = eval::termOfOperator(*operation, left, readFrom(precedence + 1, depth));
    }
    return left;
  }

  Term readOperand(int depth) {
    if (tokens_.empty() || depth > kDeepestMacro) {
      return {};
    }
    if (take(clang::tok::minus)) {
      return expr::binary(expr::Op::Sub, expr::integer(0), readOperand(depth + 1));
    }
    if (take(clang::tok::kw_sizeof)) {
      return expr::call("sizeof", {readOperand(depth + 1)});
    }
    if (take(clang::tok::l_paren)) {
      const Term inner = readFrom(clang::prec::LogicalOr, depth + 1);
      if (!take(clang::tok::r_paren)) {
        return {};
      }
      const bool isCast = inner.isWord() && !tokens_.empty() &&
                          !eval::operatorSpelled(tokens_.front().getKind()) &&
                          tokens_.front().isNot(clang::tok::r_paren);
      return isCast ? readOperand(depth + 1) : inner;
    }
    const clang::Token token = tokens_.front();
    tokens_ = tokens_.drop_front();
    const std::string spelling = preprocessor_.getSpelling(token);
    if (token.is(clang::tok::numeric_constant)) {
      return numberSpelled(spelling);
    }
    if (token.isOneOf(clang::tok::kw_true, clang::tok::kw_false)) {
      return expr::boolean(token.is(clang::tok::kw_true));
    }
    if (const catalog::Dtype* dtype = catalog::findDtype(spelling);
        dtype != nullptr && dtype->kernelType == spelling) {
      return expr::word(dtype->name);
    }
    return token.is(clang::tok::identifier) ? expr::symbol(expr::SymbolKind::Name, spelling)
                                            : Term();
  }

  llvm::ArrayRef<clang::Token> tokens_;
  const clang::Preprocessor& preprocessor_;
};

}  // namespace

std::vector<graph::Definition> macrosOf(const frontend::Unit& unit) {
  std::vector<graph::Definition> definitions;
  llvm::StringMap<Term> values;
  const auto expand = [&](const Term& term) {
    return expr::substitute(term, [&](const Term& name) {
      const auto known = values.find(name.name());
      return known != values.end() ? std::optional(known->second) : std::nullopt;
    });
  };
  for (const frontend::MacroDefinition& macro : unit.macroDefinitions()) {
    const Term spelled = macro.info->isObjectLike()
                             ? MacroBody(macro.info->tokens(), unit.preprocessor()).read()
                             : Term();
    graph::Definition& definition = definitions.emplace_back(
        graph::Definition{.name = macro.name,
                          .range = unit.range(macro.info->getDefinitionLoc()),
                          .kind = graph::ValueKind::Macro});
    if (!spelled.hasUnknown()) {
      definition.asWritten = spelled;
      definition.value = values[macro.name] = expand(spelled);
    }
  }
  for (graph::Definition& definition : definitions) {
    // A macro may name one that is defined after it.
    definition.value = expand(definition.value);
  }
  return definitions;
}

}  // namespace ascdrift::extract
