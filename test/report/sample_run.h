#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/result/run.h"

/// Results built by hand, for the tests of everything that shows or stores them.
namespace ascdrift::sample {

inline result::Finding finding(const std::string& fingerprint, std::uint32_t codeLine = 12) {
  return {.rule = "round-mode",
          .subject = "CAST_RINT",
          .message = {"The cast uses `CAST_FLOOR`; the design says `CAST_RINT`.",
                      "类型转换使用了 `CAST_FLOOR`，设计为 `CAST_RINT`。"},
          .advice = {"Change the cast or the design.", "请修改代码或设计。"},
          .expected = "CAST_RINT",
          .actual = "CAST_FLOOR",
          .design = atLine("ops/sum/DESIGN.md", 2),
          .code = atLine("ops/sum/sum.h", codeLine),
          .designLine = "Round with CAST_RINT.",
          .codeLine = "Cast(y, x, RoundMode::CAST_FLOOR, n);",
          .rootCause = "numerical",
          .fingerprint = fingerprint,
          .identity = "i" + fingerprint};
}

inline result::OperatorResult operatorWith(std::vector<result::Finding> findings,
                                           const std::string& path = "ops/sum") {
  result::OperatorResult made{.name = path.substr(path.rfind('/') + 1),
                              .path = path,
                              .documents = {path + "/DESIGN.md"},
                              .analysis = {.status = graph::AnalysisStatus::Complete},
                              .claims = {{.rule = "api-mapping",
                                          .subject = "Add",
                                          .status = result::ClaimStatus::Matched,
                                          .design = atLine(path + "/DESIGN.md", 1)}},
                              .findings = std::move(findings)};
  made.verdict = result::verdictOf(made);
  return made;
}

inline result::Run runWith(std::vector<result::Finding> findings) {
  return {.operators = {operatorWith(std::move(findings))}};
}

}  // namespace ascdrift::sample
