#pragma once

#include <string>
#include <string_view>

#include "ascdrift/result/finding.h"

namespace ascdrift::report {

Text rootCauseLabel(std::string_view rootCause);
/// "the code moved"; empty if it is not known.
Text movedSideLabel(result::MovedSide side);

}  // namespace ascdrift::report
