#pragma once

#include <functional>

#include "ascdrift/graph/steps.h"

namespace ascdrift::diff::maths {

/// Whether the value is the outcome of a test, which a kernel holds as bits.
bool isMask(const expr::Term& value);

/// What a call writes to one element, given what its tensors hold there; unknown if the call does
/// not work element by element.
expr::Term elementWrittenBy(const graph::Operation& operation,
                            const std::function<expr::Term(const graph::Operand&)>& heldIn);

}  // namespace ascdrift::diff::maths
