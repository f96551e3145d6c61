#include "ascdrift/expr/choices.h"

namespace ascdrift::expr {

std::optional<Term> asMinOrMax(const Term& condition, const Term& then, const Term& otherwise) {
  if (condition.op() != Op::Lt && condition.op() != Op::Le) {
    return std::nullopt;
  }
  const auto sides = condition.operands();
  if (sides[0] == then && sides[1] == otherwise) {
    return binary(Op::Min, then, otherwise);
  }
  if (sides[0] == otherwise && sides[1] == then) {
    return binary(Op::Max, then, otherwise);
  }
  return std::nullopt;
}

}  // namespace ascdrift::expr
