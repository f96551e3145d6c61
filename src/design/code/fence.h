#pragma once

#include "design/markup/blocks.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// Reads a fenced block by what it holds: a YAML design, a chart, a file tree, code or an outline.
void readFence(Reading& reading, const Frame& frame, const Block& fence);
/// An example states no design, but the code may confirm the interface that it shows.
void readExampleFence(Reading& reading, Frame frame, const Block& fence);

}  // namespace ascdrift::design
