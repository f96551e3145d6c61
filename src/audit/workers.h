#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "ascdrift/project/limits.h"
#include "ascdrift/support/result.h"

namespace ascdrift::audit {

/// Runs `work(0)` to `work(count - 1)`, each in a forked process under the limits of time and
/// memory, `jobs` at once. `finished` runs in this process, in any order, with the bytes that the
/// work returned, or with what stopped it. Workers end with this process.
void runInWorkers(std::size_t count, std::size_t jobs, const project::Limits& limits,
                  const std::function<std::string(std::size_t)>& work,
                  const std::function<void(std::size_t, Result<std::string>)>& finished);

}  // namespace ascdrift::audit
