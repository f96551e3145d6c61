#include <array>

#include "ascdrift/report/interchange.h"
#include "report/interchange/diagnostics.h"

namespace ascdrift::report {

std::string renderCodeQuality(const result::Run& run, Language language) {
  constexpr std::array kSeverities = {"info", "minor", "major"};
  auto entries = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : diagnosticsOf(run, language)) {
    const bool critical = diagnostic.severity == result::Severity::Error &&
                          diagnostic.finding != nullptr &&
                          diagnostic.finding->layer == result::Layer::Skeleton;
    entries.push_back(
        {{"description", diagnostic.message},
         {"check_name", diagnostic.rule},
         {"fingerprint", diagnostic.fingerprint},
         {"severity",
          critical ? "critical" : kSeverities.at(static_cast<std::size_t>(diagnostic.severity))},
         {"location",
          {{"path", diagnostic.place.file.str()}, {"lines", {{"begin", diagnostic.place.line}}}}}});
  }
  return printedJson(entries);
}

}  // namespace ascdrift::report
