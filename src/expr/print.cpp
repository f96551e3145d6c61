#include <fmt/format.h>

#include <string>
#include <string_view>

#include "ascdrift/expr/term.h"

namespace ascdrift::expr {
namespace {

struct Notation {
  std::string_view sign;
  int binding = 0;  ///< As in C++: the higher, the tighter. 0 if the operator is not infix.
};

constexpr int kUnaryBinding = 12;

Notation notationOf(Op op) {
  switch (op) {
    case Op::Mul:
      return {"*", 11};
    case Op::Div:
      return {"/", 11};
    case Op::Mod:
      return {"%", 11};
    case Op::Add:
      return {"+", 10};
    case Op::Sub:
      return {"-", 10};
    case Op::Shl:
      return {"<<", 9};
    case Op::Shr:
      return {">>", 9};
    case Op::Lt:
      return {"<", 8};
    case Op::Le:
      return {"<=", 8};
    case Op::Eq:
      return {"==", 7};
    case Op::Ne:
      return {"!=", 7};
    case Op::BitAnd:
      return {"&", 6};
    case Op::BitXor:
      return {"^", 5};
    case Op::BitOr:
      return {"|", 4};
    case Op::And:
      return {"&&", 3};
    case Op::Or:
      return {"||", 2};
    default:
      return {};
  }
}

std::string printed(const Term& term, int context);

std::string printedCall(std::string_view function, const Term& term) {
  std::string arguments;
  for (const Term& operand : term.operands()) {
    arguments += (arguments.empty() ? "" : ", ") + printed(operand, 0);
  }
  return fmt::format("{}({})", function, arguments);
}

std::string printedInfix(const Term& term, int context) {
  const auto [sign, binding] = notationOf(term.op());
  const Term& left = term.operands()[0];
  const Term& right = term.operands()[1];
  std::string text;
  if ((term.op() == Op::Lt || term.op() == Op::Le) && left.asReal()) {
    text = fmt::format("{} {} {}", printed(right, binding + 1),
                       term.op() == Op::Lt ? ">" : ">=", printed(left, 0));
  } else {
    text = fmt::format("{} {} {}", printed(left, binding), sign, printed(right, binding + 1));
  }
  return binding < context ? "(" + text + ")" : text;
}

std::string printed(const Term& term, int context) {
  const auto parts = term.operands();
  switch (term.op()) {
    case Op::Unknown:
      return "?";
    case Op::Integer:
      return std::to_string(*term.asInteger());
    case Op::Real:
      return fmt::format("{}", *term.asReal());
    case Op::Word:
      return term.name();
    case Op::Symbol:
      return term.isSymbol(SymbolKind::Dtype) ? term.name() + ".dtype" : term.name();
    case Op::Call:
      return printedCall(term.name(), term);
    case Op::Min:
      return printedCall("min", term);
    case Op::Max:
      return printedCall("max", term);
    case Op::CeilDiv:
      return fmt::format("ceil({} / {})", printed(parts[0], notationOf(Op::Div).binding),
                         printed(parts[1], kUnaryBinding));
    case Op::Not:
      return "!" + printed(parts[0], kUnaryBinding);
    case Op::BitNot:
      return "~" + printed(parts[0], kUnaryBinding);
    case Op::Ite: {
      const std::string text = fmt::format("{} ? {} : {}", printed(parts[0], 2),
                                           printed(parts[1], 2), printed(parts[2], 0));
      return context > 0 ? "(" + text + ")" : text;
    }
    default:
      return printedInfix(term, context);
  }
}

}  // namespace

std::string toString(const Term& term) { return printed(term, 0); }

}  // namespace ascdrift::expr
