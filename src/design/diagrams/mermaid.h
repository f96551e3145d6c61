#pragma once

#include <span>

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Reads a flowchart's labels as prose and its paths as data flows. Returns false if the lines
/// are no mermaid chart.
bool readMermaid(Reading& reading, const Frame& frame, std::span<const Span> lines);

}  // namespace ascdrift::design
