#pragma once

#include "ascdrift/result/run.h"
#include "cli/command.h"

namespace ascdrift::cli {

/// --format, with every format of a run.
Option runFormatOption(const std::string& defaultFormat);

/// Writes the run as --format and --output say, and gives the exit code of --fail-on.
Result<ExitCode> finishWithRun(const Arguments& arguments, const result::Run& run);

}  // namespace ascdrift::cli
