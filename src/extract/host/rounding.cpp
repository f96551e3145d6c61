#include "extract/host/rounding.h"

namespace ascdrift::extract::host {
namespace {

bool agreesWith(Rounding rounding, const expr::Term& term, const expr::Term& value,
                const expr::Term& unit) {
  for (const std::int64_t number : {33, 0, 1, 2, 31, 32, 63, 64, 4097, 1'000'003, 1 << 30}) {
    for (const std::int64_t size : {32, 1, 2, 3, 7, 256, 40'000}) {
      const expr::Term given = expr::substitute(term, [&](const expr::Term& symbol) {
        return symbol == value  ? std::optional(expr::integer(number))
               : symbol == unit ? std::optional(expr::integer(size))
                                : std::nullopt;
      });
      if (given != rounded(rounding, expr::integer(number), expr::integer(size))) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

expr::Term rounded(Rounding rounding, const expr::Term& value, const expr::Term& unit) {
  const bool up = rounding == Rounding::CeilDiv || rounding == Rounding::CeilAlign;
  const expr::Term quotient = expr::binary(up ? expr::Op::CeilDiv : expr::Op::Div, value, unit);
  const bool aligns = rounding == Rounding::CeilAlign || rounding == Rounding::FloorAlign;
  return aligns ? expr::binary(expr::Op::Mul, quotient, unit) : quotient;
}

std::optional<Rounding> roundingNamed(llvm::StringRef name) {
  if (name == "CeilDiv" || name == "CeilDivision") {
    return Rounding::CeilDiv;
  }
  if (name == "FloorDiv") {
    return Rounding::FloorDiv;
  }
  if (name == "CeilAlign") {
    return Rounding::CeilAlign;
  }
  return name == "FloorAlign" ? std::optional(Rounding::FloorAlign) : std::nullopt;
}

std::optional<Rounding> roundingComputedBy(const expr::Term& term, const expr::Term& value,
                                           const expr::Term& unit) {
  for (const Rounding rounding :
       {Rounding::CeilDiv, Rounding::CeilAlign, Rounding::FloorDiv, Rounding::FloorAlign}) {
    if (agreesWith(rounding, term, value, unit)) {
      return rounding;
    }
  }
  return std::nullopt;
}

}  // namespace ascdrift::extract::host
