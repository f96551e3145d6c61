#include "ascdrift/expr/integers.h"

#include <algorithm>
#include <limits>

namespace ascdrift::expr {
namespace {

std::optional<std::int64_t> dividedIntegers(Op op, std::int64_t left, std::int64_t right) {
  if (right == 0 || (right == -1 && left == std::numeric_limits<std::int64_t>::min())) {
    return std::nullopt;
  }
  if (op == Op::Mod) {
    return left % right;
  }
  const bool roundsUp = op == Op::CeilDiv && left % right != 0 && (left < 0) == (right < 0);
  return left / right + (roundsUp ? 1 : 0);
}

}  // namespace

std::optional<std::int64_t> combinedIntegers(Op op, std::int64_t left, std::int64_t right) {
  const auto leftBits = static_cast<std::uint64_t>(left);
  const auto rightBits = static_cast<std::uint64_t>(right);
  switch (op) {
    case Op::Add:
      return leftBits + rightBits;
    case Op::Sub:
      return leftBits - rightBits;
    case Op::Mul:
      return leftBits * rightBits;
    case Op::Min:
      return std::min(left, right);
    case Op::Max:
      return std::max(left, right);
    case Op::BitAnd:
      return left & right;
    case Op::BitOr:
      return left | right;
    case Op::BitXor:
      return left ^ right;
    case Op::Shl:
    case Op::Shr:
      if (rightBits >= 64) {
        return std::nullopt;
      }
      return op == Op::Shl ? static_cast<std::int64_t>(leftBits << rightBits) : left >> right;
    case Op::Eq:
      return left == right;
    case Op::Ne:
      return left != right;
    case Op::Lt:
      return left < right;
    case Op::Le:
      return left <= right;
    default:
      return dividedIntegers(op, left, right);
  }
}

}  // namespace ascdrift::expr
