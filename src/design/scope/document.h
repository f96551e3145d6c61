#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Walks a Markdown document, and hands each block to its reader with the frame that it stands in.
void readMarkdown(Reading& reading, const Frame& whole);

}  // namespace ascdrift::design
