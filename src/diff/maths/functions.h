#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/expr/term.h"

/// What formulas and kernels compute of one element, compared by working both out.
namespace ascdrift::diff::maths {

struct Function {
  std::string_view name;
  std::size_t arity = 0;
  double (*of)(const double* arguments) = nullptr;
};

/// By the name of an API, or of a function in a formula; null if it is not known.
const Function* functionNamed(std::string_view name);

/// The lists of `specs/mathematics.yaml`, which explains each.
struct Words {
  std::vector<std::string> comparisons;
  std::vector<std::string> exactFunctions;
  std::vector<std::string> inputNames;
  std::vector<std::string> orderedNames;
  std::vector<std::string> gradientWords;
};

const Words& words();

/// Whether it has nothing but numbers, symbols, arithmetic and known functions.
bool isComputable(const expr::Term& term);

/// Not a number where the term is not defined, or not computable.
double valueAt(const expr::Term& term, const std::map<expr::Term, double>& point);

}  // namespace ascdrift::diff::maths
