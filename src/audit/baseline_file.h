#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "audit/known_findings.h"

namespace ascdrift::audit {

/// `bytes` are as saved; `file` names them in errors.
Result<std::vector<Member>> readBaseline(std::string_view bytes, const std::string& file);

}  // namespace ascdrift::audit
