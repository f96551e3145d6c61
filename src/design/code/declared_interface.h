#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// Claims the parameters and chips that a fence declares: in an OpDef, in a graph prototype, or in
/// the signature of the function by which the operator is called.
void claimDeclaredInterface(Reading& reading, Frame frame, Tokens tokens);

}  // namespace ascdrift::design
