#pragma once

#include "extract/frontend/workspace.h"

namespace ascdrift::extract::host {

/// The source files of a host are parsed as one unit, so that a call finds a body in another
/// file. This lets each see only what it declares or includes, as if it were compiled alone: two
/// files may give one name different values.
void isolateSourceFiles(frontend::ParseRequest& request);

}  // namespace ascdrift::extract::host
