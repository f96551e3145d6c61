#include "report/interchange/diagnostics.h"

#include <map>

#include "ascdrift/report/labels.h"
#include "ascdrift/support/hash.h"

namespace ascdrift::report {
namespace {

SourceRange placeOr(const SourceRange& place, const std::string& fallback) {
  if (place.known()) {
    return place;
  }
  const std::string& file = place.file.str().empty() ? fallback : place.file.str();
  return atLine(file.empty() ? "." : file, 1);
}

Diagnostic diagnosticOf(const result::OperatorResult& result, const result::Finding& finding,
                        Language language) {
  const SourceRange& place = finding.code.known() ? finding.code : finding.design;
  Diagnostic diagnostic{
      .rule = finding.rule,
      .severity = finding.severity,
      .message = finding.message.in(language),
      .place = placeOr(place, result.documents.empty() ? result.path : result.documents.front()),
      .fingerprint = finding.fingerprint,
      .operatorPath = result.path,
      .finding = &finding};
  if (!finding.advice.empty()) {
    diagnostic.message += " " + finding.advice.in(language);
  }
  if (finding.code.known() && finding.design.known()) {
    diagnostic.related.push_back({finding.design, Text{"The design", "设计文档"}.in(language)});
    diagnostic.message += bilingual(" (design: {}:{})", "（设计：{}:{}）",
                                    finding.design.file.str(), finding.design.line)
                              .in(language);
  }
  for (const result::Related& related : finding.related) {
    if (related.place.known()) {
      const std::string also = Text{"Also here", "另见此处"}.in(language);
      diagnostic.related.push_back(
          {related.place, related.subject.empty() ? also : related.subject});
    }
  }
  for (const result::Finding& effect : result.findings) {
    if (!effect.causedBy.empty() && effect.causedBy == finding.fingerprint) {
      const std::string follows =
          Text{"It follows: ", "由此导致："}.in(language) + effect.message.in(language);
      diagnostic.message += "\n" + follows;
      if (const SourceRange& at = effect.code.known() ? effect.code : effect.design; at.known()) {
        diagnostic.related.push_back({at, follows});
      }
    }
  }
  return diagnostic;
}

Diagnostic diagnosticOf(const result::Notice& notice, Language language) {
  const std::string_view kind = result::nameOf(notice.kind);
  return {.rule = std::string(kind),
          .severity = notice.gates ? result::Severity::Error : result::Severity::Warning,
          .message = notice.message.in(language),
          .place = placeOr(notice.place, notice.operatorPath),
          .fingerprint = hashParts({kind, notice.operatorPath, notice.message.en}).substr(0, 16),
          .operatorPath = notice.operatorPath};
}

}  // namespace

std::vector<Diagnostic> diagnosticsOf(const result::Run& run, Language language) {
  std::vector<Diagnostic> diagnostics;
  for (const result::OperatorResult& result : run.operators) {
    for (const result::Finding& finding : result.findings) {
      if (standsAlone(finding, result.findings)) {
        diagnostics.push_back(diagnosticOf(result, finding, language));
      }
    }
  }
  for (const result::Notice& notice : run.notices) {
    diagnostics.push_back(diagnosticOf(notice, language));
  }
  // Readers of these formats collapse entries whose fingerprints are equal.
  std::map<std::string, int> uses;
  for (Diagnostic& diagnostic : diagnostics) {
    if (const int use = ++uses[diagnostic.fingerprint]; use > 1) {
      diagnostic.fingerprint += fmt::format("-{}", use);
    }
  }
  return diagnostics;
}

std::string printedJson(const nlohmann::ordered_json& value) {
  return value.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace ascdrift::report
