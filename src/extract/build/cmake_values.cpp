#include "extract/build/cmake_values.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::build {
namespace {

/// A variable that doubles itself on each line must not exhaust the memory.
constexpr std::size_t kLongestValue = 1 << 16;
constexpr int kDeepestCondition = 64;

using Truth = std::optional<bool>;

std::string generatorValue(std::string_view expression) {
  const std::size_t colon = std::min(expression.find(':'), expression.size());
  const std::string_view name = expression.substr(0, colon);
  const std::string_view rest = expression.substr(std::min(colon + 1, expression.size()));
  const auto truth = [](bool value) { return std::string(value ? "1" : "0"); };
  if (name == "0") {
    return "";
  }
  if (name == "1" || name == "BUILD_INTERFACE") {
    return std::string(rest);
  }
  if (hasUnsetPart(expression)) {
    return {kUnsetMark};
  }
  const auto parts = split(rest, ',');
  if (name == "COMPILE_LANGUAGE") {
    return truth(contains(parts, "ASC") || contains(parts, "CXX"));
  }
  if (name == "CONFIG") {
    return truth(contains(parts, "Release"));
  }
  if (name == "BOOL") {
    return truth(isCmakeTrue(rest));
  }
  if (name == "NOT") {
    return truth(rest == "0");
  }
  if (name == "AND") {
    return truth(!contains(parts, "0"));
  }
  if (name == "OR") {
    return truth(contains(parts, "1"));
  }
  if (parts.size() == 2 && (name == "STREQUAL" || name == "EQUAL")) {
    return truth(parts[0] == parts[1]);
  }
  if (parts.size() == 2 && name == "IN_LIST") {
    return truth(contains(split(parts[1], ';'), parts[0]));
  }
  if (parts.size() == 3 && name == "IF") {
    return std::string(parts[parts[0] == "1" ? 1 : 2]);
  }
  return {kUnsetMark};
}

/// Replaces each `$` + `open` ... `close` by its value, the innermost first.
template <class Evaluate>
std::string replaceNested(std::string_view text, char open, char close, Evaluate evaluate) {
  std::vector<std::string> levels(1);
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '$' && index + 1 < text.size() && text[index + 1] == open) {
      levels.emplace_back();
      ++index;
    } else if (text[index] == close && levels.size() > 1) {
      const std::string value = evaluate(levels.back());
      levels.pop_back();
      levels.back() += value;
    } else {
      levels.back() += text[index];
    }
    if (levels.back().size() > kLongestValue) {
      return {kUnsetMark};
    }
  }
  return levels.size() == 1 ? levels.front() : levels.front() + kUnsetMark;
}

/// Splits at each `;` that is not inside a generator expression.
std::vector<std::string> listItems(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char character : text) {
    if (character == '<' && items.back().ends_with('$')) {
      ++depth;
    }
    if (character == '>' && depth > 0) {
      --depth;
    }
    if (character == ';' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += character;
    }
  }
  std::erase(items, "");
  return items;
}

Truth compareTexts(const std::string& left, std::string_view test, const std::string& right) {
  if (hasUnsetPart(left) || hasUnsetPart(right)) {
    return std::nullopt;
  }
  if (test == "STREQUAL") {
    return left == right;
  }
  if (test == "IN_LIST") {
    return contains(listItems(right), left);
  }
  if (test == "MATCHES" && right.find_first_of("^$.[]*+?|()") == std::string::npos) {
    return hasSubstring(left, right);
  }
  const auto first = parseInteger(left);
  const auto second = parseInteger(right);
  if (!first || !second) {
    return std::nullopt;
  }
  if (test == "EQUAL") {
    return first == second;
  }
  if (test == "LESS") {
    return first < second;
  }
  if (test == "GREATER") {
    return first > second;
  }
  if (test == "LESS_EQUAL") {
    return first <= second;
  }
  if (test == "GREATER_EQUAL") {
    return first >= second;
  }
  return std::nullopt;
}

}  // namespace

/// Reads the arguments of an `if` by recursive descent.
class CmakeValues::Condition {
 public:
  Condition(const CmakeValues& values, std::span<const CmakeArgument> words)
      : values_(values), words_(words) {}

  Truth disjunction(int depth) {
    Truth result = conjunction(depth);
    while (accept("OR")) {
      result = combine(result, conjunction(depth), true);
    }
    return result;
  }

 private:
  static Truth combine(Truth left, Truth right, bool decisive) {
    if (left == decisive || right == decisive) {
      return decisive;
    }
    return left && right ? Truth(!decisive) : std::nullopt;
  }

  bool comes(std::string_view word) const {
    return !words_.empty() && !words_.front().quoted && words_.front().text == word;
  }

  bool accept(std::string_view word) {
    if (!comes(word)) {
      return false;
    }
    next();
    return true;
  }

  CmakeArgument next() {
    if (words_.empty()) {
      return {};
    }
    const CmakeArgument& word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  Truth conjunction(int depth) {
    Truth result = primary(depth);
    while (accept("AND")) {
      result = combine(result, primary(depth), false);
    }
    return result;
  }

  Truth primary(int depth) {
    if (depth > kDeepestCondition) {
      return std::nullopt;
    }
    if (accept("NOT")) {
      const Truth inner = primary(depth + 1);
      return inner ? Truth(!*inner) : std::nullopt;
    }
    if (accept("(")) {
      const Truth inner = disjunction(depth + 1);
      accept(")");
      return inner;
    }
    // Asking for a variable is how a file gives it a default.
    if (accept("DEFINED")) {
      return values_.find(next().text) != nullptr;
    }
    if (accept("EXISTS") || accept("TARGET") || accept("COMMAND") || accept("IS_DIRECTORY")) {
      next();
      return std::nullopt;
    }
    const CmakeArgument left = next();
    if (words_.empty() || comes("AND") || comes("OR") || comes(")")) {
      return truthOf(left);
    }
    const std::string test = next().text;
    return compareTexts(valueOf(left), test, valueOf(next()));
  }

  std::string valueOf(const CmakeArgument& word) const {
    if (word.quoted) {
      return word.text;
    }
    if (const Variable* variable = values_.find(word.text)) {
      return variable->text;
    }
    const bool looksInherited =
        !values_.inProject_ && hasSubstring(word.text, "_") && word.text == toUpper(word.text);
    return looksInherited ? std::string{kUnsetMark} : word.text;
  }

  Truth truthOf(const CmakeArgument& word) const {
    const std::array<std::string_view, 6> constants{"ON", "OFF", "TRUE", "FALSE", "YES", "NO"};
    const Variable* variable = word.quoted ? nullptr : values_.find(word.text);
    const std::string& text = variable != nullptr ? variable->text : word.text;
    if (hasUnsetPart(text)) {
      return std::nullopt;
    }
    if (variable != nullptr || parseInteger(text) || contains(constants, toUpper(text))) {
      return isCmakeTrue(text);
    }
    return values_.inProject_ ? Truth(false) : std::nullopt;
  }

  const CmakeValues& values_;
  std::span<const CmakeArgument> words_;
};

void CmakeValues::set(const std::string& name, std::string text, const SourceRange& range) {
  if (text.size() > kLongestValue) {
    text = {kUnsetMark};
  }
  variables_[name] = {std::move(text), range};
}

const CmakeValues::Variable* CmakeValues::find(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

std::string CmakeValues::expandText(std::string_view text, SourceRange& origin) const {
  return replaceNested(replaceAll(text, "$ENV{", "${ENV:"), '{', '}', [&](std::string_view name) {
    const Variable* variable = find(name);
    if (variable == nullptr) {
      return std::string{kUnsetMark};
    }
    if (variable->range.known()) {
      origin = variable->range;
    }
    return variable->text;
  });
}

std::vector<CmakeArgument> CmakeValues::expand(const std::vector<CmakeArgument>& arguments) const {
  std::vector<CmakeArgument> expanded;
  for (const CmakeArgument& argument : arguments) {
    SourceRange origin = argument.range;
    std::string text = expandText(argument.text, origin);
    if (argument.quoted) {
      expanded.push_back({std::move(text), origin, true});
      continue;
    }
    for (std::string& item : listItems(text)) {
      expanded.push_back({std::move(item), origin});
    }
  }
  return expanded;
}

std::optional<bool> CmakeValues::test(const std::vector<CmakeArgument>& condition) const {
  const auto words = expand(condition);
  return Condition(*this, words).disjunction(0);
}

bool isCmakeTrue(std::string_view text) {
  const std::array<std::string_view, 7> falsehoods{"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"};
  return !contains(falsehoods, toUpper(text)) && !text.ends_with("NOTFOUND");
}

std::string evaluateGenerators(std::string_view text) {
  return replaceNested(text, '<', '>', generatorValue);
}

}  // namespace ascdrift::extract::build
