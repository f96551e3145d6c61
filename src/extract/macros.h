#pragma once

#include <vector>

#include "ascdrift/graph/nodes.h"
#include "extract/frontend/unit.h"

namespace ascdrift::extract {

/// Each macro that the project's files define. The value of one that is not arithmetic is unknown.
std::vector<graph::Definition> macrosOf(const frontend::Unit& unit);

}  // namespace ascdrift::extract
