#pragma once

#include <vector>

#include "design/code/statements.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// Claims what a fence shows of the way from host to kernel: the tiling fields that it reads or
/// sets, the keys that it tests or sets, and the arguments of an entry.
void claimInterfaceUses(Reading& reading, const Frame& frame,
                        const std::vector<Statement>& statements);

}  // namespace ascdrift::design
