#pragma once

#include <vector>

#include "design/text/token.h"

namespace ascdrift::design {

/// Rewrites LaTeX as a plain formula: `\frac{a}{b}` as `((a)/(b))`, cases as conditionals, and a
/// new row as `;`. A command with no plain spelling stays, and ends the formula there.
std::vector<Token> plainFromLatex(Tokens latex);

}  // namespace ascdrift::design
