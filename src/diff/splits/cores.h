#pragma once

#include <vector>

#include "diff/splits/fake.h"

namespace ascdrift::diff::splits {

/// Answers the claims that the cores share the work, and reports what is wrong without any.
/// Returns whether it reported anything.
bool checkCores(Context& context, values::HostFields& host,
                std::vector<const graph::Claim*> claims);

}  // namespace ascdrift::diff::splits
