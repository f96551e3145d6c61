#include "diff/maths/steps.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/maths/functions.h"

namespace ascdrift::diff::maths {
namespace {

using catalog::ArgumentRole;
using expr::Term;

bool holdsFloats(const graph::Operand& operand) {
  const catalog::Dtype* dtype = catalog::findDtype(operand.dtype);
  return dtype != nullptr && dtype->floating;
}

bool isLogic(std::string_view name) { return name == "and" || name == "or" || name == "not"; }

/// The mode is an argument or a template argument, and in a DAG a number.
std::string testOf(const graph::Operation& compare) {
  const std::vector<std::string>& tests = words().comparisons;
  std::vector<Term> modes = compare.templateArguments;
  for (const graph::Operand& operand : compare.operands) {
    modes.push_back(operand.value);
  }
  for (const Term& mode : modes) {
    if (mode.isWord() && contains(tests, toLower(mode.name()))) {
      return toLower(mode.name());
    }
  }
  const auto number = modes.empty() ? -1 : modes.front().asInteger().value_or(-1);
  const bool isNumbered =
      compare.dialect == catalog::Dialect::Dag && number >= 0 && number < std::ssize(tests);
  return isNumbered ? tests[static_cast<std::size_t>(number)] : "";
}

Term applied(const Function& function, std::vector<Term> arguments) {
  static const std::map<std::string_view, expr::Op> kSigns = {{"add", expr::Op::Add},
                                                              {"sub", expr::Op::Sub},
                                                              {"mul", expr::Op::Mul},
                                                              {"div", expr::Op::Div}};
  const auto sign = kSigns.find(function.name);
  return sign != kSigns.end()      ? expr::apply(sign->second, std::move(arguments))
         : function.name == "same" ? arguments.front()
                                   : expr::call(function.name, std::move(arguments));
}

/// A core with no work returns before its members are set, and computes nothing with their zeros.
Term onceAssigned(const Term& scalar) {
  if (scalar.op() != expr::Op::Ite) {
    return scalar;
  }
  const auto parts = scalar.operands();
  const bool isEarlyExit = parts[1].asReal() == 0.0 && scalar.mentions(expr::SymbolKind::Core);
  return isEarlyExit ? onceAssigned(parts[2]) : scalar;
}

/// A Cast within one dtype rounds to whole numbers.
bool keepsValues(const graph::Operation& operation) {
  const auto sources = graph::reads(operation);
  const auto targets = graph::writes(operation);
  if (sources.size() != 1 || targets.size() != 1) {
    return false;
  }
  return operation.effect == catalog::Effect::Copy
             ? sources[0]->dtype == targets[0]->dtype && holdsFloats(*sources[0])
             : holdsFloats(*sources[0]) && holdsFloats(*targets[0]) &&
                   sources[0]->dtype != targets[0]->dtype;
}

}  // namespace

bool isMask(const Term& value) {
  return value.op() == expr::Op::Call &&
         (isLogic(value.name()) || contains(words().comparisons, value.name()));
}

Term elementWrittenBy(const graph::Operation& operation,
                      const std::function<Term(const graph::Operand&)>& heldIn) {
  if (operation.effect == catalog::Effect::Copy || operation.effect == catalog::Effect::Cast) {
    return keepsValues(operation) ? heldIn(*graph::reads(operation).front()) : Term();
  }
  const bool compares = operation.api.starts_with("Compare");
  const Function* function = functionNamed(compares ? testOf(operation) : operation.api);
  if (operation.effect != catalog::Effect::Compute || function == nullptr) {
    return {};
  }
  const bool selects = function->name == "select";
  std::vector<Term> arguments;
  for (const graph::Operand& operand : operation.operands) {
    const Term held = operand.tensors.empty() ? onceAssigned(operand.value) : heldIn(operand);
    if (operand.role == ArgumentRole::Read || operand.role == ArgumentRole::ReadWrite) {
      // Constants are real, so that nothing folds as integers do.
      arguments.push_back(held.asReal() ? expr::real(*held.asReal()) : held);
    } else if (operand.role != ArgumentRole::Write && isMask(held) && selects) {
      arguments.insert(arguments.begin(), held);
    } else if ((operand.role != ArgumentRole::Write && isMask(held)) ||
               (!operand.type.empty() && !compares && !selects)) {
      return {};  // A mask or strides choose the elements.
    }
  }
  const auto masks = static_cast<std::size_t>(std::ranges::count_if(arguments, isMask));
  const std::size_t wanted = isLogic(function->name) ? function->arity : selects ? 1 : 0;
  const auto targets = graph::writes(operation);
  if (arguments.size() != function->arity || masks != wanted || targets.size() != 1 ||
      !(holdsFloats(*targets[0]) || compares || isLogic(function->name))) {
    return {};
  }
  // Arithmetic would fold `unknown * 0` away.
  const bool isKnown = std::ranges::none_of(arguments, &Term::isUnknown);
  return isKnown ? applied(*function, std::move(arguments)) : Term();
}

}  // namespace ascdrift::diff::maths
