#pragma once

#include "design/markup/blocks.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// Finds the header, gives each column its role, and reads each row by what its columns hold.
void readTable(Reading& reading, const Frame& frame, const Grid& grid);

/// Takes nothing from a table among examples but the names of the parameters that it lists.
void readParameterNames(Reading& reading, Frame frame, const Grid& grid);

}  // namespace ascdrift::design
