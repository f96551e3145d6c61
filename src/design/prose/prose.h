#pragma once

#include "design/prose/references.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// Reads sentences, and returns the frame that the last one gives to a list or a fence after it.
Frame readProse(Reading& reading, const Frame& frame, Tokens tokens);

}  // namespace ascdrift::design
