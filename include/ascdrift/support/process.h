#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/descriptor.h"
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

struct ChildProcess {
  int pid = 0;
  /// Its standard input, output and error: sockets, so `send` can write without SIGPIPE.
  std::array<Descriptor, 3> streams;
};

/// For a program that answers many questions. The caller waits for it.
Result<ChildProcess> startProcess(const std::vector<std::string>& command);
/// The exit code, or 128 plus the signal.
int waitForProcess(int pid);

}  // namespace ascdrift
