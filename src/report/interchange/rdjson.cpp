#include <array>

#include "ascdrift/report/interchange.h"
#include "report/interchange/diagnostics.h"

namespace ascdrift::report {
namespace {

nlohmann::ordered_json reviewdogLocation(const SourceRange& place) {
  return {{"path", place.file.str()}, {"range", {{"start", {{"line", place.line}}}}}};
}

}  // namespace

std::string renderRdjson(const result::Run& run, Language language) {
  constexpr std::array kSeverities = {"INFO", "WARNING", "ERROR"};
  auto entries = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : diagnosticsOf(run, language)) {
    nlohmann::ordered_json entry = {
        {"message", diagnostic.message},
        {"location", reviewdogLocation(diagnostic.place)},
        {"severity", kSeverities.at(static_cast<std::size_t>(diagnostic.severity))},
        {"code", {{"value", diagnostic.rule}}}};
    for (const LabelledPlace& related : diagnostic.related) {
      entry["related_locations"].push_back(
          {{"message", related.label}, {"location", reviewdogLocation(related.place)}});
    }
    entries.push_back(std::move(entry));
  }
  return printedJson({{"source", {{"name", "ascdrift"}}}, {"diagnostics", entries}});
}

}  // namespace ascdrift::report
