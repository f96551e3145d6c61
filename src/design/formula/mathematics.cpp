#include "design/formula/mathematics.h"

#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

/// Bounds the depth of one parse.
constexpr std::size_t kLongestRealValue = 240;

/// Without what only sets the type: `\bigl`, `[4pt]`, the braces of `{y}_i`, the "if" of a case.
std::vector<Token> withoutTypesetting(Tokens tokens, const Vocabulary& vocabulary) {
  std::vector<Token> kept;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& next = tokenAt(tokens, at + 1);
    if (tokens[at].is("[") && next.kind == TokenKind::Number && next.text.ends_with("pt")) {
      at += 2;
    } else if (tokens[at].is("(") && tokenAt(tokens, at + 2).is(")") &&
               tokenAt(tokens, at + 3).text.starts_with('_')) {
      kept.push_back(next);
      at += 2;
    } else if (!tokens[at].math || !vocabulary.lists("typesetting", tokens[at].text)) {
      kept.push_back(tokens[at]);
    }
  }
  return kept;
}

/// Once it has failed, the values that it returns mean nothing.
class RealParser {
 public:
  RealParser(Tokens tokens, const Vocabulary& vocabulary)
      : tokens_(withoutTypesetting(tokens, vocabulary)), vocabulary_(vocabulary) {}

  std::optional<expr::Term> wholeValue() {
    expr::Term value = choice();
    return isDone() ? std::optional(std::move(value)) : std::nullopt;
  }

  std::optional<std::string> wholeName() {
    std::string name = startsName() ? variable() : "";
    if (peek().is("(")) {
      at_ = closingBracket(tokens_, at_) + 1;
    }
    return isDone() && !name.empty() ? std::optional(std::move(name)) : std::nullopt;
  }

 private:
  using Term = expr::Term;
  using Op = expr::Op;

  const Token& peek(std::size_t ahead = 0) const { return tokenAt(tokens_, at_ + ahead); }
  bool isDone() const { return !failed_ && at_ == tokens_.size(); }

  bool take(std::initializer_list<std::string_view> spellings) {
    const bool found = !failed_ && peek().isAny(spellings);
    at_ += found ? 1 : 0;
    return found;
  }

  Term closedBy(Term inner, std::initializer_list<std::string_view> closing) {
    failed_ = !take(closing);
    return inner;
  }

  Term choice() {
    Term test = comparison();
    while (take({"&&", "and"})) {
      test = expr::call("and", {test, comparison()});
    }
    if (!take({"?"})) {
      return test;
    }
    const Term then = closedBy(choice(), {":"});
    return expr::call("select", {test, then, choice()});
  }

  /// `a < b < c` is two comparisons.
  Term comparison() {
    Term left = sum();
    std::optional<Term> all;
    while (take({"<", "<=", ">", ">=", "==", "=", "!="})) {
      const std::string name(vocabulary_.listOf("relation.", tokens_[at_ - 1].text));
      Term right = sum();
      const Term test = expr::call(name, {left, right});
      all = all ? expr::call("and", {*all, test}) : test;
      left = std::move(right);
    }
    return all.value_or(left);
  }

  Term sum() {
    Term total = product();
    while (take({"+", "-", "−"})) {
      const Op op = tokens_[at_ - 1].is("+") ? Op::Add : Op::Sub;
      total = expr::binary(op, total, product());
    }
    return total;
  }

  Term product() {
    Term total = factor();
    for (bool divided = false; !failed_;) {
      if (take({"*", "×", "·", "⋅", "∗", "⊙", "\\odot"})) {
        total = expr::binary(Op::Mul, total, factor());
        divided = false;
      } else if (take({"/", "÷"})) {
        total = expr::binary(Op::Div, total, factor());
        divided = true;
      } else if (peek().math && !peek().is("and") && (startsName() || peek().is("("))) {
        // People mean two things by `1/2x`.
        failed_ = divided;
        total = expr::binary(Op::Mul, total, factor());
      } else {
        break;
      }
    }
    return total;
  }

  Term factor() {
    if (take({"-", "−"})) {
      return expr::binary(Op::Mul, expr::real(-1), factor());
    }
    const bool isEuler = peek().is("e") && peek(1).is("^");
    const Term base = primary();
    if (take({"²", "³"})) {
      return expr::call("pow", {base, expr::real(tokens_[at_ - 1].is("²") ? 2 : 3)});
    }
    if (peek().is("*") && peek(1).is("*")) {
      at_ += 2;
    } else if (!take({"^"})) {
      return base;
    }
    return isEuler ? expr::call("exp", {factor()}) : expr::call("pow", {base, factor()});
  }

  Term primary() {
    if (take({"(", "[", "\\{"})) {
      return closedBy(choice(), {")", "]", "\\}"});
    }
    if (take({"|", "\\lvert", "\\vert"})) {
      return expr::call("abs", {closedBy(sum(), {"|", "\\rvert", "\\vert"})});
    }
    if (take({"⌊"})) {
      return expr::call("floor", {closedBy(sum(), {"⌋"})});
    }
    if (take({"⌈"})) {
      return expr::call("ceil", {closedBy(sum(), {"⌉"})});
    }
    if (!failed_ && peek().kind == TokenKind::Number) {
      return number();
    }
    failed_ = failed_ || !startsName();
    return failed_ ? Term() : named();
  }

  /// The `x` of `2x` is left to be read as a factor.
  Term number() {
    Token& token = tokens_[at_];
    char* end = nullptr;
    const double value = std::strtod(token.text.c_str(), &end);
    failed_ = !std::isfinite(value) || token.text.starts_with("0x");
    token.text = std::string(end);
    token.kind = TokenKind::Word;
    token.math = true;
    at_ += token.text.empty() || token.is("f") ? 1 : 0;
    return expr::real(value);
  }

  bool startsName() const {
    return peek().isName() || !vocabulary_.listOf("letter.", peek().text).empty() ||
           (peek().text.size() > 2 && peek().text.starts_with('\\') &&
            !vocabulary_.lists("no-variable", peek().text));
  }

  /// Without the index that runs over the elements; any other index is part of the name.
  std::string variable() {
    const std::string& first = tokens_[at_++].text;
    std::string name(vocabulary_.listOf("letter.", first));
    name = name.empty() ? first.substr(first.starts_with('\\') ? 1 : 0) : name;
    while (peek().text.starts_with('_')) {
      name += tokens_[at_++].text;
    }
    if (peek().is("[") && !peek().spaced && closingBracket(tokens_, at_) > at_) {
      for (const std::size_t close = closingBracket(tokens_, at_); ++at_ < close;) {
        name += "_" + peek().text;
      }
      ++at_;
    }
    const std::size_t cut = name.rfind('_');
    const bool runs =
        cut != std::string::npos && vocabulary_.lists("element-index", name.substr(cut + 1));
    return runs ? name.substr(0, cut) : name;
  }

  Term named() {
    const bool isFactor = vocabulary_.lists("coefficient", peek().text);
    const std::string name = variable();
    if (isFactor || !take({"("})) {
      return name == "pi" ? expr::real(std::numbers::pi)
                          : expr::symbol(expr::SymbolKind::Name, name);
    }
    std::vector<Term> arguments{choice()};
    while (take({","})) {
      arguments.push_back(choice());
    }
    return closedBy(expr::call(toLower(replaceAll(name, "_", "")), std::move(arguments)), {")"});
  }

  std::vector<Token> tokens_;
  const Vocabulary& vocabulary_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<expr::Term> realValueOf(Tokens tokens, const Vocabulary& vocabulary) {
  return tokens.size() > kLongestRealValue ? std::nullopt
                                           : RealParser(tokens, vocabulary).wholeValue();
}

std::optional<std::string> definedName(Tokens tokens, const Vocabulary& vocabulary) {
  return RealParser(tokens, vocabulary).wholeName();
}

}  // namespace ascdrift::design
