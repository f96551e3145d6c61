#pragma once

#include <string>
#include <string_view>

#include "ascdrift/result/run.h"
#include "ascdrift/support/result.h"

namespace ascdrift::report {

/// The JSON report. It holds the whole run, so `readJson` gives it back in both languages.
std::string renderJson(const result::Run& run, Language language);

/// `file` names the report in errors.
Result<result::Run> readJson(std::string_view bytes, const std::string& file);

}  // namespace ascdrift::report
