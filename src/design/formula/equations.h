#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Claims each equation among the tokens, which no vocabulary has joined. One that cannot be read
/// is claimed with no value, since it may be the one that the kernel computes.
void claimEquations(Reading& reading, const Frame& frame, Tokens tokens);

}  // namespace ascdrift::design
