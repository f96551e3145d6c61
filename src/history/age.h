#pragma once

#include "ascdrift/result/run.h"
#include "history/past.h"
#include "history/record.h"

namespace ascdrift::history {

/// Finds the commit that brought each finding whose commit is not yet known, in the operator and
/// in its record. Audits confirm it while `past` allows them; after that, blame suggests one.
void dateFindings(result::OperatorResult& audited, OperatorRecord& record, Past& past);

}  // namespace ascdrift::history
