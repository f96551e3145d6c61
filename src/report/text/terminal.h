#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ascdrift/result/run.h"

namespace ascdrift::report {

/// Repository text as one line that cannot steer a terminal.
std::string printable(std::string_view text);

/// Pads to a number of columns; a Chinese character takes two.
std::string padded(std::string_view text, std::size_t columns);

/// "file:line", or `otherwise` where there is no place.
std::string placeText(const SourceRange& place, std::string_view otherwise);

/// The verdicts, findings and claims of a whole run, in one line.
Text totalsOf(const result::Run& run);
Text countsText(const result::ClaimCounts& counts);

}  // namespace ascdrift::report
