#include "diff/values/terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/expr/choices.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

constexpr std::size_t kLongestShownTerm = 160;
constexpr std::int64_t kLargeSizeBits = 28;
constexpr std::int64_t kBeyondAnyChip = std::int64_t{1} << 18;

void gatherChoices(const Term& term, const Term& condition, std::vector<Choice>& choices) {
  if (term.op() != Op::Ite) {
    choices.push_back({term, condition});
    return;
  }
  const auto parts = term.operands();
  gatherChoices(parts[1], expr::both(condition, parts[0]), choices);
  gatherChoices(parts[2], expr::both(condition, expr::negation(parts[0])), choices);
}

Term meaningOfChoice(const Term& choice) {
  const auto parts = choice.operands();
  return expr::asMinOrMax(parts[0], parts[1], parts[2]).value_or(choice);
}

Term meaningOfCall(const Term& term) {
  if (term.op() != Op::Call) {
    return term.op() == Op::Ite ? meaningOfChoice(term) : term;
  }
  const auto parts = term.operands();
  if (parts.empty()) {
    const std::string_view name = term.name();
    const bool getter = name.size() > 3 && (name.starts_with("get") || name.starts_with("Get"));
    return nameTerm(getter ? name.substr(name[3] == '_' ? 4 : 3) : name);
  }
  if (parts.size() == 1 && equalsIgnoringCase(term.name(), "ceil") && parts[0].op() == Op::Div) {
    return expr::binary(Op::CeilDiv, parts[0].operands()[0], parts[0].operands()[1]);
  }
  if ((term.name() == "at" || term.name() == "product") && !term.hasUnknown() && !parts.empty() &&
      (parts[0].isSymbol(SymbolKind::Shape) || parts[0].isSymbol(SymbolKind::Attribute))) {
    return expr::symbol(parts[0].symbolKind(), expr::toString(term));
  }
  if (parts.size() == 3 && equalsIgnoringCase(term.name(), "clamp")) {
    return expr::binary(Op::Min, expr::binary(Op::Max, parts[0], parts[1]), parts[2]);
  }
  if (parts.size() != 2) {
    return term;
  }
  const std::string key = variableKey(term.name());
  const auto is = [&](const char* list) { return contains(wordList(list), key); };
  const auto applied = [&](Op op) { return expr::binary(op, parts[0], parts[1]); };
  if (is("function.min")) {
    return applied(Op::Min);
  }
  if (is("function.max")) {
    return applied(Op::Max);
  }
  if (is("function.ceil-div")) {
    return applied(Op::CeilDiv);
  }
  if (is("function.floor-div")) {
    return applied(Op::Div);
  }
  if (is("function.align-up")) {
    return expr::binary(Op::Mul, applied(Op::CeilDiv), parts[1]);
  }
  if (is("function.align-down")) {
    return expr::binary(Op::Mul, applied(Op::Div), parts[1]);
  }
  return term;
}

std::optional<catalog::Tier> tierOfPlatformSize(const std::string& name) {
  if (!name.ends_with("Size")) {
    return std::nullopt;
  }
  return catalog::parseTier(toUpper(name.substr(0, name.size() - 4)));
}

/// The constants that each symbol is tested for.
std::map<Term, std::vector<Term>> testedValues(const Term& term) {
  std::map<Term, std::vector<Term>> tested;
  forEachPart(term, [&](const Term& part) {
    const auto sides = part.operands();
    if ((part.op() == Op::Eq || part.op() == Op::Ne) && isConstant(sides[1])) {
      tested[sides[0]].push_back(sides[1]);
    }
  });
  return tested;
}

bool isTensorSize(const Term& symbol) {
  return symbol.isSymbol(SymbolKind::Shape) && symbol.name().ends_with(".size");
}

bool isInputSize(const Term& symbol) {
  if (symbol.isSymbol(SymbolKind::Shape)) {
    return !symbol.name().ends_with(".rank") && !symbol.name().ends_with(".present");
  }
  const bool free = symbol.isSymbol(SymbolKind::Runtime) || symbol.isSymbol(SymbolKind::Attribute);
  return free && hasListedWord(symbol.name(), "whole");
}

std::optional<Term> ordinaryValue(const Term& symbol, const std::vector<Term>& tested,
                                  std::size_t sample) {
  const std::string& name = symbol.name();
  if (symbol.isSymbol(SymbolKind::Platform)) {
    if (name.ends_with("Num")) {
      return expr::integer(name == "aicNum" ? 24 : 48);
    }
    const Term size = onChip(symbol, "ascend910b");
    return size.asInteger() ? size : expr::integer(name == "libWorkspace" ? 1 << 24 : 32);
  }
  if (symbol.isSymbol(SymbolKind::Core)) {
    return expr::integer(name.ends_with("Idx") ? 0 : 1);
  }
  // A pointer that is tested for null is there.
  if (symbol.isSymbol(SymbolKind::Runtime) && name.starts_with("address#")) {
    return expr::integer(1);
  }
  if (name.ends_with(".rank")) {
    return expr::integer(2);
  }
  if (name.ends_with(".present")) {
    return expr::integer(sample % 2);
  }
  if (!tested.empty() && (sample < tested.size() || tested[0].isWord())) {
    return tested[sample % tested.size()];
  }
  if (symbol.isSymbol(SymbolKind::Dtype)) {
    return expr::word(sample % 2 ? "float16" : "float32");
  }
  if (symbol.isSymbol(SymbolKind::Attribute) && !tested.empty()) {
    return expr::integer(1);
  }
  return std::nullopt;
}

}  // namespace

Term nameTerm(std::string_view name) { return expr::symbol(SymbolKind::Name, name); }

Term rewrite(const Term& term, const std::function<Term(const Term&)>& change) {
  if (term.operands().empty()) {
    return change(term);
  }
  std::vector<Term> parts;
  for (const Term& part : term.operands()) {
    parts.push_back(rewrite(part, change));
  }
  if (std::equal(parts.begin(), parts.end(), term.operands().begin())) {
    return change(term);
  }
  return change(term.op() == Op::Call ? expr::call(term.name(), std::move(parts))
                                      : expr::apply(term.op(), std::move(parts)));
}

Term replaced(const Term& term, const Term& part, const Term& by) {
  return rewrite(term, [&](const Term& each) { return each == part ? by : each; });
}

std::vector<Choice> choicesOf(const Term& term) {
  std::vector<Choice> choices;
  gatherChoices(term, expr::boolean(true), choices);
  return choices;
}

bool isConstant(const Term& term) { return term.isWord() || term.asReal().has_value(); }

std::vector<Term> constantsOf(const Term& term) {
  if (isConstant(term)) {
    return {term};
  }
  if (term.op() != Op::Ite) {
    return {};
  }
  std::vector<Term> constants = constantsOf(term.operands()[1]);
  const std::vector<Term> others = constantsOf(term.operands()[2]);
  if (constants.empty() || others.empty()) {
    return {};
  }
  constants.insert(constants.end(), others.begin(), others.end());
  sortUnique(constants);
  return constants;
}

Term withKnownFunctions(const Term& term) { return rewrite(term, meaningOfCall); }

Term withDtype(const Term& term, const std::string& dtype) {
  if (!term.mentions(SymbolKind::Dtype)) {
    return term;
  }
  return expr::substitute(term, [&](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Dtype) ? std::optional(expr::word(dtype)) : std::nullopt;
  });
}

Term onChip(const Term& term, const std::string& chip) {
  const catalog::Chip* known = catalog::findChip(chip);
  if (known == nullptr) {
    return term;
  }
  return expr::substitute(term, [&](const Term& symbol) -> std::optional<Term> {
    if (symbol.isSymbol(SymbolKind::Chip)) {
      return expr::word(known->name);
    }
    if (!symbol.isSymbol(SymbolKind::Platform)) {
      return std::nullopt;
    }
    const auto tier = tierOfPlatformSize(symbol.name());
    if (!tier || !known->capacity.contains(*tier)) {
      return std::nullopt;
    }
    return expr::integer(known->capacity.at(*tier));
  });
}

Term withPositiveSizes(const Term& condition) {
  Term all = condition;
  for (const Term& symbol : expr::symbolsOf(condition)) {
    if (symbol.isSymbol(SymbolKind::Shape) && !symbol.name().ends_with(".present")) {
      all = expr::both(all, expr::binary(Op::Lt, expr::integer(0), symbol));
    }
  }
  return all;
}

std::vector<Term> valuesForLargeInputs(const Term& term, std::int64_t scale) {
  constexpr std::size_t kSamples = 4;
  const Term known = withKnownFunctions(term);
  const std::vector<Term> symbols = expr::symbolsOf(known);
  auto tested = testedValues(known);
  // The product of the dimensions must stay within 64 bits, and below the size of a whole tensor.
  const auto wholes = std::count_if(symbols.begin(), symbols.end(), isTensorSize);
  const auto others = std::count_if(symbols.begin(), symbols.end(), isInputSize) - wholes;
  const auto bits = std::clamp<std::int64_t>(
      (wholes > 0 ? kLargeSizeBits : 54) / std::max<std::int64_t>(others, 1) - 1, 4,
      kLargeSizeBits);
  std::vector<Term> samples;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    expr::Assignment assignment;
    for (const Term& symbol : symbols) {
      const auto value =
          isInputSize(symbol)
              ? expr::integer(scale << (isTensorSize(symbol) ? kLargeSizeBits : bits))
              : ordinaryValue(symbol, tested[symbol], sample);
      if (value) {
        assignment.emplace(symbol, *value);
      }
    }
    samples.push_back(expr::evaluate(known, assignment));
  }
  return samples;
}

bool growsWithInput(const Term& term) {
  const auto grows = [](const Term& one) {
    const std::vector<Term> large = valuesForLargeInputs(one);
    const std::vector<Term> larger = valuesForLargeInputs(one, 2);
    return std::equal(large.begin(), large.end(), larger.begin(), [](const Term& a, const Term& b) {
      const std::int64_t first = a.asInteger().value_or(0);
      const std::int64_t second = b.asInteger().value_or(0);
      return first > 0 && second >= kBeyondAnyChip && second - first > first / 2;
    });
  };
  // A size that is divided by some dimensions grows with the others.
  constexpr std::int64_t kSmallDimension = 6;
  const Term known = withKnownFunctions(term);
  const Term ofSizes = expr::substitute(known, [](const Term& symbol) {
    return isInputSize(symbol) && !isTensorSize(symbol)
               ? std::optional(expr::integer(kSmallDimension))
               : std::nullopt;
  });
  return grows(known) || (ofSizes != known && grows(ofSizes));
}

bool staysAtOne(const Term& term) {
  const std::vector<Term> samples = valuesForLargeInputs(term);
  return std::all_of(samples.begin(), samples.end(),
                     [](const Term& sample) { return sample.asInteger().value_or(2) <= 1; });
}

std::string shown(const Term& term) { return shorten(expr::toString(term), kLongestShownTerm); }

std::string shown(const std::vector<Term>& terms) {
  std::vector<std::string> texts;
  texts.reserve(terms.size());
  for (const Term& term : terms) {
    texts.push_back(shown(term));
  }
  return shorten(join(texts, ", "), kLongestShownTerm);
}

std::string shownBytes(std::int64_t bytes) {
  if (bytes < 1024) {
    return fmt::format("{} B", bytes);
  }
  const bool large = bytes >= 4 << 20;
  const double scaled = static_cast<double>(bytes) / (large ? 1 << 20 : 1 << 10);
  return fmt::format("{:.5g} {}", scaled, large ? "MiB" : "KiB");
}

}  // namespace ascdrift::diff::values
