#include "design/code/loop_trips.h"

#include <algorithm>
#include <vector>

#include "design/formula/formula.h"

namespace ascdrift::design {
namespace {

using expr::Op;
using expr::Term;

Term boundOf(Tokens tokens, const Vocabulary& vocabulary) {
  const std::optional<Formula> formula = formulaAt(tokens, vocabulary);
  return formula && formula->length == tokens.size() ? formula->term : Term();
}

Term countFrom(const Term& first, const Term& end) {
  return first.isUnknown() || end.isUnknown() ? Term() : expr::binary(Op::Sub, end, first);
}

Term oneMore(const Term& term) {
  return term.isUnknown() ? term : expr::binary(Op::Add, term, expr::integer(1));
}

/// `i = first; i < end; ++i`
Term tripsOfClauses(const std::vector<Tokens>& clauses, const Vocabulary& vocabulary) {
  const std::vector<Tokens> start = splitAt(clauses[0], "=");
  const Tokens test = clauses[1];
  const Tokens step = clauses[2];
  if (start.size() != 2 || start[0].empty() || !tokenAt(test, 0).is(start[0].back().text) ||
      !tokenAt(test, 1).isAny({"<", "<="}) || step.size() != 2 ||
      !(step[0].is("++") || step[1].is("++"))) {
    return {};
  }
  const Term end = boundOf(test.subspan(2), vocabulary);
  return countFrom(boundOf(start[1], vocabulary), test[1].is("<") ? end : oneMore(end));
}

/// People write both `0..n` and `0..n-1` for n turns, so the form of the bounds must tell which.
Term tripsOfInterval(const Term& first, const Term& last) {
  const bool isOdd = last.asInteger().value_or(0) % 2 == 1;
  if (first.asInteger() == 1 || last.op() == Op::Sub || last.op() == Op::Add || isOdd) {
    return countFrom(first, oneMore(last));
  }
  return {};
}

}  // namespace

Term tripsOf(Tokens header, const Vocabulary& vocabulary) {
  if (!tokenAt(header, 0).isAny({"for", "For", "FOR"})) {
    return {};
  }
  if (tokenAt(header, 1).is("(")) {
    const std::size_t close = closingBracket(header, 1);
    const auto clauses = splitAt(header.subspan(2, std::max<std::size_t>(close, 2) - 2), ";");
    return clauses.size() == 3 ? tripsOfClauses(clauses, vocabulary) : Term();
  }
  if (!tokenAt(header, 2).isAny({"in", "=", "from"})) {
    return {};
  }
  const Tokens range = header.subspan(3, header.size() - (header.back().is(":") ? 4 : 3));
  if (tokenAt(range, 0).is("range") && range.size() > 3 &&
      closingBracket(range, 1) + 1 == range.size()) {
    const std::vector<Tokens> bounds = splitAt(range.subspan(2, range.size() - 3), ",");
    const Term first = bounds.size() == 2 ? boundOf(bounds[0], vocabulary) : expr::integer(0);
    return bounds.empty() || bounds.size() > 2
               ? Term()
               : countFrom(first, boundOf(bounds.back(), vocabulary));
  }
  for (const char* separator : {"..", "...", "to"}) {
    if (const std::vector<Tokens> bounds = splitAt(range, separator); bounds.size() == 2) {
      return tripsOfInterval(boundOf(bounds[0], vocabulary), boundOf(bounds[1], vocabulary));
    }
  }
  return {};
}

}  // namespace ascdrift::design
