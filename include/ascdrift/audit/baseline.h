#pragma once

#include <string>
#include <vector>

#include "ascdrift/result/run.h"
#include "ascdrift/support/result.h"

namespace ascdrift::audit {

inline constexpr const char* kBaselineFile = ".ascdrift-baseline.json";

/// The baseline file that accepts a run's findings. From `previous`, the file as it was, it keeps
/// the entries of operators that are outside `paths` or could not be read.
Result<std::string> writeBaseline(const result::Run& run, const std::vector<std::string>& paths,
                                  const std::string& previous, const std::string& file);

}  // namespace ascdrift::audit
