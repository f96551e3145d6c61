#include "design/formula/formula.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/expr/parts.h"
#include "ascdrift/support/strings.h"
#include "design/text/spelling.h"

namespace ascdrift::design {
namespace {

using expr::Op;
using expr::Term;

/// Bounds the time and the depth of one parse.
constexpr std::size_t kLongestFormula = 160;
constexpr int kLowestLevel = 1;
constexpr int kComparisonLevel = 4;
constexpr int kPowerLevel = 9;

struct Infix {
  std::string_view spelling;
  Op op;
  int level;
  bool swapped = false;
};

constexpr std::array<Infix, 26> kInfixes = {{
    {"||", Op::Or, 1},      {"or", Op::Or, 1},
    {"或", Op::Or, 1},      {"&&", Op::And, 2},
    {"and", Op::And, 2},    {"且", Op::And, 2},
    {"&", Op::BitAnd, 3},   {"==", Op::Eq, 4},
    {"=", Op::Eq, 4},       {"!=", Op::Ne, 4},
    {"<", Op::Lt, 4},       {"<=", Op::Le, 4},
    {">", Op::Lt, 4, true}, {">=", Op::Le, 4, true},
    {"<<", Op::Shl, 5},     {">>", Op::Shr, 5},
    {"+", Op::Add, 6},      {"-", Op::Sub, 6},
    {"*", Op::Mul, 7},      {"×", Op::Mul, 7},
    {"·", Op::Mul, 7},      {"/", Op::Div, 7},
    {"÷", Op::Div, 7},      {"%", Op::Mod, 7},
    {"mod", Op::Mod, 7},    {"^", Op::Call, kPowerLevel},
}};

struct Value {
  Term term;
  /// Kept apart, as `ceil` must see a division that would otherwise have folded.
  std::optional<std::pair<Term, Term>> quotient;
};

std::optional<Term> numberOf(std::string_view text, std::string_view& suffix) {
  if (text.starts_with("0b") && text.size() < 60 && text.size() > 2 &&
      text.find_first_not_of("01", 2) == std::string_view::npos) {
    return expr::integer(std::strtoll(std::string(text.substr(2)).c_str(), nullptr, 2));
  }
  if (const auto whole = parseInteger(text.substr(0, text.find_last_not_of("uUlL") + 1))) {
    return expr::integer(*whole);
  }
  if (text.starts_with("0x")) {
    return std::nullopt;
  }
  const std::string digits(text);
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  suffix = text.substr(static_cast<std::size_t>(end - digits.c_str()));
  if (!std::isfinite(value)) {
    return std::nullopt;
  }
  const auto whole = parseInteger(text.substr(0, text.size() - suffix.size()));
  return whole ? expr::integer(*whole) : expr::real(value);
}

Term scaled(const Term& number, std::int64_t factor) {
  constexpr double kLargest = 1e15;
  const double product = number.asReal().value_or(0) * static_cast<double>(factor);
  return std::abs(product) < kLargest ? expr::integer(std::llround(product)) : expr::real(product);
}

Term power(const Term& base, const Term& exponent) {
  if (exponent.asInteger() == 2) {
    return expr::binary(Op::Mul, base, base);
  }
  return base.asInteger() == 2 ? expr::binary(Op::Shl, expr::integer(1), exponent)
                               : expr::call("pow", {base, exponent});
}

class FormulaParser {
 public:
  FormulaParser(Tokens tokens, const Vocabulary& vocabulary, Equals equals)
      : tokens_(tokens), vocabulary_(vocabulary), equals_(equals) {}

  std::optional<Formula> run() {
    const std::optional<Value> value = conditional();
    return value ? std::optional(Formula{value->term, at_, inBytes_}) : std::nullopt;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const { return tokenAt(tokens_, at_ + ahead); }

  bool take(std::string_view spelling) {
    const bool found = peek().is(spelling);
    at_ += found ? 1 : 0;
    return found;
  }

  std::optional<Value> conditional() {
    std::optional<Value> value = infix(kLowestLevel);
    const std::size_t before = at_;
    if (value && !failed_.test(at_) && take("?")) {
      const std::optional<Value> then = conditional();
      const std::optional<Value> otherwise = then && take(":") ? conditional() : std::nullopt;
      if (otherwise) {
        return Value{expr::ite(value->term, then->term, otherwise->term)};
      }
      at_ = before;
      failed_.set(before);
    }
    // Python's `a if test else b`.
    if (value && !failed_.test(at_) && peek().code != 0 && take("if")) {
      const std::optional<Value> test = infix(kLowestLevel);
      const std::optional<Value> otherwise = test && take("else") ? conditional() : std::nullopt;
      if (otherwise) {
        return Value{expr::ite(test->term, value->term, otherwise->term)};
      }
      at_ = before;
      failed_.set(before);
    }
    return value;
  }

  const Infix* nextInfix(int lowest) const {
    const bool times = peek().is("x") && peek().spaced && peek(1).spaced &&
                       (peek(1).kind == TokenKind::Number || peek(1).isName() || peek(1).is("("));
    const std::string spelling = times ? "*" : toLower(peek().text);
    const auto* found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                     [&](const Infix& each) { return each.spelling == spelling; });
    if (found == kInfixes.end() || found->level < lowest || failed_.test(at_) ||
        (spelling == "=" && equals_ == Equals::Ends && depth_ == 0)) {
      return nullptr;
    }
    return found;
  }

  std::optional<Value> infix(int lowest) {
    std::optional<Value> left = operand();
    std::optional<Term> compared;
    while (left) {
      const Infix* op = nextInfix(lowest);
      // "128 or 256" is a choice of values, and "x = 1 and ..." goes on in words.
      if (op == nullptr || (op->level <= 2 && !Formula{left->term}.isCondition() &&
                            peek().kind != TokenKind::Symbol)) {
        break;
      }
      const std::size_t before = at_++;
      if (op->op == Op::Div) {
        take("/");
      }
      const std::optional<Value> right = infix(op->level + 1);
      if (!right || (op->level <= 2 && tokens_[before].kind != TokenKind::Symbol &&
                     !Formula{right->term}.isCondition())) {
        at_ = before;
        failed_.set(before);
        break;
      }
      // `a < b < c` is two comparisons.
      const bool chained = compared && op->level == kComparisonLevel;
      Value next = combine(*op, chained ? *compared : left->term, right->term);
      left = chained ? Value{expr::both(left->term, next.term)} : std::move(next);
      compared = op->level == kComparisonLevel ? std::optional(right->term) : std::nullopt;
    }
    return left;
  }

  static Value combine(const Infix& op, const Term& left, const Term& right) {
    if (op.level == kPowerLevel) {
      return {power(left, right)};
    }
    Value value{op.swapped ? expr::binary(op.op, right, left) : expr::binary(op.op, left, right)};
    if (op.op == Op::Div) {
      value.quotient = {left, right};
    }
    return value;
  }

  std::optional<Value> operand() {
    // Anywhere but in a mask, a tilde means "about".
    if (tokenAt(tokens_, at_ - 1).is("&") && take("~")) {
      const std::optional<Value> mask = primary();
      return mask ? std::optional(Value{expr::apply(Op::BitNot, {mask->term})}) : std::nullopt;
    }
    if (peek().isAny({"-", "!"})) {
      const bool minus = tokens_[at_++].is("-");
      const std::optional<Value> inner = operand();
      if (!inner) {
        return std::nullopt;
      }
      if (minus && inner->term.op() == Op::Real) {
        return Value{expr::real(-*inner->term.asReal())};
      }
      return Value{minus ? expr::binary(Op::Sub, expr::integer(0), inner->term)
                         : expr::negation(inner->term)};
    }
    std::optional<Value> value = primary();
    if (value && take("²")) {
      value = Value{power(value->term, expr::integer(2))};
    }
    return value;
  }

  std::optional<Value> primary() {
    if (peek().kind == TokenKind::Number) {
      return number();
    }
    if (take("(")) {
      return enclosed(")");
    }
    if (take("⌈")) {
      const std::optional<Value> inner = enclosed("⌉");
      return inner ? known("ceil", {*inner}) : std::nullopt;
    }
    if (take("⌊")) {
      return enclosed("⌋");
    }
    if (peek().isAny({"{", "["}) && !peek().math) {
      return numbersWithin("list");
    }
    return peek().isName() ? name() : std::nullopt;
  }

  /// `{2, 3}`, `[2, 3]`, `<128, 256>` and `<_128, Int<64>>` are their numbers, if they hold nothing
  /// else.
  std::optional<Value> numbersWithin(const std::string& function) {
    std::vector<Term> numbers;
    int open = 0;
    for (std::size_t ahead = 0; ahead == 0 || open > 0; ++ahead) {
      const Token& token = peek(ahead);
      const std::string_view digits =
          std::string_view(token.text).substr(token.text.starts_with('_') ? 1 : 0);
      open += (token.isAny({"<", "{", "["}) ? 1 : 0) - (token.isAny({">", "}", "]"}) ? 1 : 0) -
              (token.is(">>") ? 2 : 0);
      if (const auto number = parseInteger(digits)) {
        numbers.push_back(expr::integer(*number));
      } else if (!token.isAny({"<", ">", ">>", "{", "}", "[", "]", ","}) &&
                 !peek(ahead + 1).isAny({"<", "::"}) && !token.is("::")) {
        return std::nullopt;
      }
      if (open <= 0 && numbers.size() > 1) {
        at_ += ahead + 1;
        return Value{expr::call(function, std::move(numbers))};
      }
    }
    return std::nullopt;
  }

  std::optional<Value> enclosed(std::string_view closing) {
    ++depth_;
    std::optional<Value> inner = conditional();
    --depth_;
    return inner && take(closing) ? inner : std::nullopt;
  }

  std::int64_t unitBytes(std::string_view unit) const {
    return parseInteger(vocabulary_.listOf("bytes.", unit)).value_or(0);
  }

  std::optional<Value> number() {
    std::string text = tokens_[at_++].text;
    while (depth_ == 0 && peek().is(",") && !peek().spaced && !peek(1).spaced &&
           peek(1).text.size() == 3 && parseInteger("1" + peek(1).text)) {
      text += peek(1).text;
      at_ += 2;
    }
    std::string_view suffix;
    const std::optional<Term> value = numberOf(text, suffix);
    if (!value) {
      return std::nullopt;
    }
    // A lone B after a space is as often a batch size.
    const bool unitFollows = suffix.empty() && unitBytes(peek().text) > 0 &&
                             (peek().text.size() > 1 || peek().code == 0);
    if (const std::int64_t bytes = unitBytes(unitFollows ? tokens_[at_++].text : suffix)) {
      inBytes_ = true;
      return Value{scaled(*value, bytes)};
    }
    if (suffix == "K" || suffix == "k") {
      return Value{scaled(*value, 1024)};
    }
    return suffix.empty() || suffix == "f" ? std::optional(Value{*value}) : std::nullopt;
  }

  std::optional<Value> name() {
    const Token& first = tokens_[at_++];
    std::string text = first.text;
    while (peek().isAny({".", "::"}) && !peek().spaced && peek(1).isName() && !peek(1).spaced) {
      const bool dropped =
          peek().is("::") || vocabulary_.lists("holder", text) || vocabulary_.lists("module", text);
      text = dropped ? peek(1).text : text + "." + peek(1).text;
      at_ += 2;
    }
    std::string role(vocabulary_.listOf("function.", text));
    if (peek().is("<") && !role.empty()) {
      at_ = closingBracket(tokens_, at_) + 1;
    }
    if (peek().is("<") && !peek().spaced) {
      if (std::optional<Value> shape = numbersWithin(text)) {
        return shape;
      }
    }
    if (peek().is("(") && (!peek().spaced || !role.empty())) {
      const std::size_t before = at_;
      // "platform.GetCoreNum()" and "Platform(info).GetCoreNum()" are known by the getter.
      const std::size_t getter = text.rfind(".Get");
      if (std::optional<Value> value =
              call(getter == std::string::npos ? text : text.substr(getter + 1),
                   first.cue == Cue::Dtype ? "same" : role)) {
        return peek(1).text.starts_with("Get") && take(".") ? name() : value;
      }
      at_ = before;
      if (!role.empty() || peek().code != 0) {
        return std::nullopt;
      }
    }
    while (peek().is("[") && !peek().spaced && closingBracket(tokens_, at_) > at_) {
      const std::size_t end = closingBracket(tokens_, at_) + 1;
      text += replaceAll(spell(tokens_.subspan(at_, end - at_)), " ", "");
      at_ = end;
    }
    if (first.cue == Cue::Dtype && text == first.text) {
      return Value{expr::word(first.value)};
    }
    if (equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false")) {
      return Value{expr::boolean(text.size() == 4)};
    }
    return Value{expr::symbol(expr::SymbolKind::Name, text)};
  }

  std::optional<Value> call(const std::string& function, std::string_view role) {
    ++at_;
    std::vector<Value> arguments;
    for (bool more = !take(")"); more;) {
      ++depth_;
      std::optional<Value> argument = conditional();
      --depth_;
      more = take(",");
      if (!argument || (!more && !take(")"))) {
        return std::nullopt;
      }
      arguments.push_back(std::move(*argument));
    }
    // "Align32(x)" carries its second argument in its name.
    const std::size_t digits = function.find_last_not_of("0123456789") + 1;
    if (const auto boundary = parseInteger(function.substr(digits));
        boundary && arguments.size() == 1 && role.empty() &&
        vocabulary_.listOf("function.", function.substr(0, digits)) == "align-up") {
      return known("align-up", {arguments[0], {expr::integer(*boundary)}});
    }
    if (std::optional<Value> value = known(role, arguments)) {
      return value;
    }
    std::vector<Term> terms;
    terms.reserve(arguments.size());
    for (const Value& argument : arguments) {
      terms.push_back(argument.term);
    }
    return Value{expr::call(function, std::move(terms))};
  }

  static std::optional<Value> known(std::string_view role, const std::vector<Value>& arguments) {
    if (arguments.size() == 1) {
      const Value& only = arguments[0];
      if (role == "ceil" && only.quotient) {
        return Value{expr::binary(Op::CeilDiv, only.quotient->first, only.quotient->second)};
      }
      return role == "floor" || role == "same" ? std::optional(Value{only.term}) : std::nullopt;
    }
    if ((role == "min" || role == "max") && !arguments.empty()) {
      Term result = arguments[0].term;
      for (std::size_t index = 1; index < arguments.size(); ++index) {
        result = expr::binary(role == "min" ? Op::Min : Op::Max, result, arguments[index].term);
      }
      return Value{result};
    }
    const bool up = role == "ceil-div" || role == "ceil" || role == "align-up";
    if (arguments.size() != 2 || (!up && role != "floor-div" && role != "align-down")) {
      return std::nullopt;
    }
    const Term quotient =
        expr::binary(up ? Op::CeilDiv : Op::Div, arguments[0].term, arguments[1].term);
    return Value{role.starts_with("align") ? expr::binary(Op::Mul, quotient, arguments[1].term)
                                           : quotient};
  }

  Tokens tokens_;
  const Vocabulary& vocabulary_;
  Equals equals_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool inBytes_ = false;
  /// Operators with no operand after them. Each level that tried one again would double the time.
  std::bitset<kLongestFormula + 2> failed_;
};

bool joinsLines(const Token& last, const Token& first) {
  const auto isOperator = [](const Token& token) {
    return token.isAny({"+", "*", "/", "&&", "||", "?", "or", "and"});
  };
  return isOperator(last) || last.isAny({"(", ",", "-"}) || (first.code != 0 && isOperator(first));
}

}  // namespace

bool Formula::isCondition() const { return expr::isTruthValue(term); }

Term comparisonOf(std::string_view relation, const Term& left, const Term& right) {
  for (const Infix& infix : kInfixes) {
    if (infix.spelling == relation) {
      return infix.swapped ? expr::binary(infix.op, right, left)
                           : expr::binary(infix.op, left, right);
    }
  }
  return {};
}

std::optional<Formula> formulaAt(Tokens tokens, const Vocabulary& vocabulary, Equals equals) {
  std::size_t end = std::min<std::size_t>(1, tokens.size());
  while (end < std::min(tokens.size(), kLongestFormula) && tokens[end].code == tokens[0].code &&
         (!tokens[end].startsLine || joinsLines(tokens[end - 1], tokens[end]))) {
    ++end;
  }
  std::optional<Formula> formula = FormulaParser(tokens.first(end), vocabulary, equals).run();
  const bool cutShort = formula && end == kLongestFormula && formula->length + 1 >= end;
  return cutShort ? std::nullopt : formula;
}

std::optional<Formula> wholeFormula(Tokens tokens, const Vocabulary& vocabulary, Equals equals) {
  std::optional<Formula> formula = formulaAt(tokens, vocabulary, equals);
  if (!formula) {
    return std::nullopt;
  }
  const Token& next = tokenAt(tokens, formula->length);
  const bool unit =
      vocabulary.lists("bytes.1", next.text) || vocabulary.lists("elements", next.text);
  formula->inBytes = formula->inBytes || vocabulary.lists("bytes.1", next.text);
  return next.text.empty() || unit || next.isAny({"(", ".", "。", ";"}) ? formula : std::nullopt;
}

}  // namespace ascdrift::design
