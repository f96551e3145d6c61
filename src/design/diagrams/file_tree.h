#pragma once

#include <span>

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Claims each file and folder of a drawn tree. Returns false if the lines are no such tree.
bool readFileTree(Reading& reading, const Frame& frame, std::span<const Span> lines, Tokens tokens);

}  // namespace ascdrift::design
