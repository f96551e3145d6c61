#pragma once

#include <vector>

#include "design/markup/blocks.h"

namespace ascdrift::design {

/// Headings, paragraphs and fences as CommonMark finds them, from `firstLine` on. Tables, display
/// formulas and comments are still inside their paragraphs.
Result<std::vector<Block>> outlineOf(const Source& source, std::uint32_t firstLine,
                                     const project::Limits& limits);

}  // namespace ascdrift::design
