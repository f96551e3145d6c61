#include "diff/maths/functions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::diff::maths {
namespace {

constexpr std::size_t kMostArguments = 3;
constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

double truth(bool holds) { return holds ? 1 : 0; }
double normalShare(double bound) { return std::erfc(-bound / std::numbers::sqrt2) / 2; }

constexpr auto kFunctions = std::to_array<Function>({
    {"abs", 1, [](const double* x) { return std::abs(x[0]); }},
    {"exp", 1, [](const double* x) { return std::exp(x[0]); }},
    {"expm1", 1, [](const double* x) { return std::expm1(x[0]); }},
    {"log2", 1, [](const double* x) { return std::log2(x[0]); }},
    {"log10", 1, [](const double* x) { return std::log10(x[0]); }},
    {"log1p", 1, [](const double* x) { return std::log1p(x[0]); }},
    {"sqrt", 1, [](const double* x) { return std::sqrt(x[0]); }},
    {"sin", 1, [](const double* x) { return std::sin(x[0]); }},
    {"cos", 1, [](const double* x) { return std::cos(x[0]); }},
    {"tan", 1, [](const double* x) { return std::tan(x[0]); }},
    {"asin", 1, [](const double* x) { return std::asin(x[0]); }},
    {"acos", 1, [](const double* x) { return std::acos(x[0]); }},
    {"atan", 1, [](const double* x) { return std::atan(x[0]); }},
    {"sinh", 1, [](const double* x) { return std::sinh(x[0]); }},
    {"cosh", 1, [](const double* x) { return std::cosh(x[0]); }},
    {"tanh", 1, [](const double* x) { return std::tanh(x[0]); }},
    {"asinh", 1, [](const double* x) { return std::asinh(x[0]); }},
    {"acosh", 1, [](const double* x) { return std::acosh(x[0]); }},
    {"atanh", 1, [](const double* x) { return std::atanh(x[0]); }},
    {"erf", 1, [](const double* x) { return std::erf(x[0]); }},
    {"erfc", 1, [](const double* x) { return std::erfc(x[0]); }},
    {"lgamma", 1, [](const double* x) { return std::lgamma(x[0]); }},
    {"floor", 1, [](const double* x) { return std::floor(x[0]); }},
    {"ceil", 1, [](const double* x) { return std::ceil(x[0]); }},
    {"trunc", 1, [](const double* x) { return std::trunc(x[0]); }},
    {"rint", 1, [](const double* x) { return std::rint(x[0]); }},
    {"ln", 1, [](const double* x) { return std::log(x[0]); }},
    {"round", 1, [](const double* x) { return std::rint(x[0]); }},
    {"same", 1, [](const double* x) { return x[0]; }},
    {"neg", 1, [](const double* x) { return -x[0]; }},
    {"reciprocal", 1, [](const double* x) { return 1 / x[0]; }},
    {"rsqrt", 1, [](const double* x) { return 1 / std::sqrt(x[0]); }},
    {"relu", 1, [](const double* x) { return std::max(x[0], 0.0); }},
    {"sign", 1, [](const double* x) { return truth(x[0] > 0) - truth(x[0] < 0); }},
    {"sigmoid", 1, [](const double* x) { return 1 / (1 + std::exp(-x[0])); }},
    {"silu", 1, [](const double* x) { return x[0] / (1 + std::exp(-x[0])); }},
    {"softplus", 1, [](const double* x) { return std::log1p(std::exp(x[0])); }},
    {"phi", 1, [](const double* x) { return normalShare(x[0]); }},
    {"gelu", 1, [](const double* x) { return x[0] * normalShare(x[0]); }},
    {"not", 1, [](const double* x) { return truth(x[0] == 0); }},
    {"add", 2, [](const double* x) { return x[0] + x[1]; }},
    {"sub", 2, [](const double* x) { return x[0] - x[1]; }},
    {"mul", 2, [](const double* x) { return x[0] * x[1]; }},
    {"div", 2, [](const double* x) { return x[0] / x[1]; }},
    {"max", 2, [](const double* x) { return std::max(x[0], x[1]); }},
    {"min", 2, [](const double* x) { return std::min(x[0], x[1]); }},
    {"pow", 2, [](const double* x) { return std::pow(x[0], x[1]); }},
    {"atan2", 2, [](const double* x) { return std::atan2(x[0], x[1]); }},
    {"leakyrelu", 2, [](const double* x) { return x[0] < 0 ? x[0] * x[1] : x[0]; }},
    {"lt", 2, [](const double* x) { return truth(x[0] < x[1]); }},
    {"gt", 2, [](const double* x) { return truth(x[0] > x[1]); }},
    {"eq", 2, [](const double* x) { return truth(x[0] == x[1]); }},
    {"le", 2, [](const double* x) { return truth(x[0] <= x[1]); }},
    {"ge", 2, [](const double* x) { return truth(x[0] >= x[1]); }},
    {"ne", 2, [](const double* x) { return truth(x[0] != x[1]); }},
    {"and", 2, [](const double* x) { return truth(x[0] != 0 && x[1] != 0); }},
    {"or", 2, [](const double* x) { return truth(x[0] != 0 || x[1] != 0); }},
    {"select", 3, [](const double* x) { return x[0] != 0 ? x[1] : x[2]; }},
    {"clamp", 3, [](const double* x) { return std::min(std::max(x[0], x[1]), x[2]); }},
    {"muladddst", 3, [](const double* x) { return x[0] + (x[1] * x[2]); }},
    {"fusedmuladd", 3, [](const double* x) { return (x[0] * x[1]) + x[2]; }},
});

/// The function at the top of a term, if it has as many operands as that takes.
const Function* outermostOf(const expr::Term& term) {
  using expr::Op;
  static const std::map<Op, const Function*> kOperators = {
      {Op::Add, functionNamed("add")},   {Op::Sub, functionNamed("sub")},
      {Op::Mul, functionNamed("mul")},   {Op::Div, functionNamed("div")},
      {Op::Min, functionNamed("min")},   {Op::Max, functionNamed("max")},
      {Op::Lt, functionNamed("lt")},     {Op::Le, functionNamed("le")},
      {Op::Eq, functionNamed("eq")},     {Op::Ne, functionNamed("ne")},
      {Op::Ite, functionNamed("select")}};
  const auto known = kOperators.find(term.op());
  const Function* function = known != kOperators.end() ? known->second
                             : term.op() == Op::Call   ? functionNamed(term.name())
                                                       : nullptr;
  return function != nullptr && function->arity == term.operands().size() ? function : nullptr;
}

}  // namespace

const Function* functionNamed(std::string_view name) {
  static const auto kByName = [] {
    const YAML::Node others = loadResourceYaml("specs/mathematics.yaml")["other_names"];
    std::map<std::string, const Function*> byName;
    for (const Function& function : kFunctions) {
      const std::string own(function.name);
      byName[own] = &function;
      for (const std::string& other : yamlStrings(others[own])) {
        byName[toLower(other)] = &function;
      }
    }
    return byName;
  }();
  const auto found = kByName.find(toLower(name));
  return found == kByName.end() ? nullptr : found->second;
}

const Words& words() {
  static const Words read = [] {
    const YAML::Node root = loadResourceYaml("specs/mathematics.yaml");
    return Words{.comparisons = yamlStrings(root["comparisons"]),
                 .exactFunctions = yamlStrings(root["exact_functions"]),
                 .inputNames = yamlStrings(root["input_names"]),
                 .orderedNames = yamlStrings(root["ordered_names"]),
                 .gradientWords = yamlStrings(root["gradient_words"])};
  }();
  return read;
}

bool isComputable(const expr::Term& term) {
  return term.asReal() || term.op() == expr::Op::Symbol ||
         (outermostOf(term) != nullptr && std::ranges::all_of(term.operands(), isComputable));
}

double valueAt(const expr::Term& term, const std::map<expr::Term, double>& point) {
  if (term.op() == expr::Op::Symbol) {
    const auto given = point.find(term);
    return given == point.end() ? kUndefined : given->second;
  }
  const Function* function = outermostOf(term);
  if (function == nullptr) {
    return term.asReal().value_or(kUndefined);
  }
  std::array<double, kMostArguments> arguments{};
  std::ranges::transform(term.operands(), arguments.begin(),
                         [&](const expr::Term& operand) { return valueAt(operand, point); });
  return function->of(arguments.data());
}

}  // namespace ascdrift::diff::maths
