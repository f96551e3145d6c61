#pragma once

#include "diff/context.h"

namespace ascdrift::diff::references {

/// One name that the code lacks may be the document's own notation. But where the rules have shown
/// that a document describes another version of the code, its other absent constants, buffers,
/// values and functions are that version's too. Runs after all rules.
void reportLeftovers(Context& context);

}  // namespace ascdrift::diff::references
