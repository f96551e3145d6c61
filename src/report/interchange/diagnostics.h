#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "ascdrift/result/run.h"

namespace ascdrift::report {

struct LabelledPlace {
  SourceRange place;
  std::string label;
};

/// A finding or a notice as other tools want it: at one place, with everything in its message.
struct Diagnostic {
  std::string rule;
  result::Severity severity = result::Severity::Error;
  std::string message;
  SourceRange place;  ///< Always known.
  std::vector<LabelledPlace> related;
  std::string fingerprint;  ///< Unique in the run.
  std::string operatorPath;
  const result::Finding* finding = nullptr;  ///< Null for a notice.
};

std::vector<Diagnostic> diagnosticsOf(const result::Run& run, Language language);

std::string printedJson(const nlohmann::ordered_json& value);

}  // namespace ascdrift::report
