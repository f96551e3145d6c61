#pragma once

#include "design/scope/sentence.h"

namespace ascdrift::design {

/// Tensors that are loaded once, and calls that stand outside the loop. Their claims hold a
/// `Reference` to the name.
void claimPlacement(const Sentence& sentence);

}  // namespace ascdrift::design
