#pragma once

#include <string>
#include <string_view>

#include "diff/audit.h"

/// The boilerplate of small operators.
namespace ascdrift::diff::test {

/// A YAML design with these keys.
std::string yamlDesign(std::string_view keys);

/// An entry `demo(x, y, workspace, tiling)`. Its body may use `in` and `out` (half, in GM), `h0`
/// and `h1` (half, in UB), `f0` and `f1` (float, in UB) and the run-time number `n`.
std::string entryWith(std::string_view body, std::string_view attribute = "__aicore__");

/// An OpDef `Demo` with this constructor body.
std::string opDefWith(std::string_view body);

/// The document after all the edits of a rule's findings.
std::string mended(std::string document, const Audit& done, std::string_view rule);

}  // namespace ascdrift::diff::test
