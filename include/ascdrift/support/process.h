#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift {

struct ProcessOutput {
  int exitCode = 0;
  std::string out;
  std::string err;
};

/// Runs a program from PATH, with no shell. Fails only if it cannot be started.
Result<ProcessOutput> runProcess(const std::vector<std::string>& command,
                                 std::string_view input = {});

}  // namespace ascdrift
