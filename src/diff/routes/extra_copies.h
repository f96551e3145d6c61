#pragma once

#include "diff/routes/traffic.h"

namespace ascdrift::diff::routes {

/// Reports the copies that lie on a designed path and are no part of it.
void reportExtraCopies(Context& context, Traffic& traffic);

}  // namespace ascdrift::diff::routes
