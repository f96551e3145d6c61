#include "extract/frontend/failures.h"

#include <spdlog/spdlog.h>

#include <utility>

namespace ascdrift::extract::frontend {

void logErrors(const Unit& unit) {
  if (!spdlog::should_log(spdlog::level::debug)) {
    return;
  }
  for (const ParseError& error : unit.errors()) {
    const SourceRange place = unit.range(error.location);
    spdlog::debug("{}:{}: {}", place.file.str(), place.line, error.message);
  }
}

graph::Gap limitGap(Text reason, const SourceRange& range) {
  return {.kind = "limit",
          .reason = std::move(reason),
          .remedy = {"If the code is meant so, raise `limits` in the settings.",
                     "如果代码确实如此，请在设置中调高 `limits`。"},
          .range = range};
}

}  // namespace ascdrift::extract::frontend
