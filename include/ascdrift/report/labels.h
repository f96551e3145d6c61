#pragma once

#include <string_view>
#include <vector>

#include "ascdrift/result/run.h"

/// What every format calls things, and which findings it lists.
namespace ascdrift::report {

Text labelOf(result::Verdict verdict);
Text labelOf(result::Layer layer);
Text labelOf(result::Severity severity);
Text labelOf(catalog::Aspect aspect);
/// As in JSON: "document", "code", "both" or "unknown".
std::string_view nameOf(result::MovedSide side);

/// False for an effect that is shown under its cause, which is one of `others`.
bool standsAlone(const result::Finding& finding, const std::vector<result::Finding>& others);
/// Where the skeleton differs, the lower layers are only counted, hazards aside.
bool isFolded(const result::Finding& finding, const result::OperatorResult& result);

}  // namespace ascdrift::report
