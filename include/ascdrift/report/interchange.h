#pragma once

#include <string>
#include <string_view>

#include "ascdrift/result/run.h"

/// Formats that other tools read. Each lists causes and notices; effects go under their cause.
namespace ascdrift::report {

/// SARIF 2.1.0, within the limits of GitHub's code scanning.
std::string renderSarif(const result::Run& run, Language language, std::string_view version);
/// GitLab's Code Quality report.
std::string renderCodeQuality(const result::Run& run, Language language);
/// reviewdog's diagnostic format.
std::string renderRdjson(const result::Run& run, Language language);

}  // namespace ascdrift::report
