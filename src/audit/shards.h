#pragma once

#include <vector>

#include "ascdrift/project/operator.h"
#include "ascdrift/result/run.h"

namespace ascdrift::audit {

/// Keeps one shard's operators, and sets its `selection`.
void keepShard(std::vector<project::Operator>& operators, result::Shard& shard);

/// Sorts a run, and drops repeated notices, so that it is the same however it was divided.
void putInOrder(result::Run& run);

}  // namespace ascdrift::audit
