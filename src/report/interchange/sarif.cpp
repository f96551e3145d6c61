#include <algorithm>
#include <array>
#include <map>

#include "ascdrift/report/interchange.h"
#include "ascdrift/report/markup.h"
#include "report/interchange/diagnostics.h"

namespace ascdrift::report {
namespace {

using Sarif = nlohmann::ordered_json;

const char* sarifLevel(result::Severity severity) {
  constexpr std::array kLevels = {"note", "warning", "error"};
  return kLevels.at(static_cast<std::size_t>(severity));
}

/// In SARIF's messages, brackets make links and braces make placeholders.
Sarif sarifMessage(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '[' || character == ']' || character == '\\') {
      escaped += '\\';
    } else if (character == '{' || character == '}') {
      escaped += character;
    }
    escaped += character;
  }
  return {{"text", escaped}};
}

Sarif sarifLocation(const SourceRange& place) {
  const std::string& file = place.file.str();
  const std::string uri = (file.starts_with('/') ? "file://" : "") + urlPath(file);
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uri}}},
            {"region",
             {{"startLine", place.line}, {"endLine", std::max(place.line, place.endLine)}}}}}};
}

Sarif sarifRule(const Diagnostic& example, Language language) {
  const catalog::Rule* rule = catalog::findRule(example.rule);
  const Text summary = rule != nullptr ? rule->summary
                                       : Text{
                                             "A notice about the audit itself, such as a removed "
                                             "claim or a faulty waiver.",
                                             "关于核对本身的提示，例如被删除的声明或有误的豁免。"};
  const Text help = rule != nullptr ? bilingual("Run `ascdrift explain {}` for an example.",
                                                "运行 `ascdrift explain {}` 查看示例。", rule->id)
                                    : summary;
  Sarif tags = {"design-drift"};
  if (rule != nullptr) {
    tags.push_back(catalog::nameOf(rule->layer));
  }
  return {{"id", example.rule},
          {"shortDescription", sarifMessage(summary.in(language))},
          {"fullDescription", sarifMessage(summary.in(language))},
          {"help", sarifMessage(help.in(language))},
          {"defaultConfiguration",
           {{"level", sarifLevel(rule != nullptr ? rule->severity : example.severity)}}},
          {"properties", {{"tags", tags}}}};
}

Sarif sarifResult(const Diagnostic& diagnostic, std::size_t ruleIndex) {
  Sarif entry = {{"ruleId", diagnostic.rule},
                 {"ruleIndex", ruleIndex},
                 {"level", sarifLevel(diagnostic.severity)},
                 {"message", sarifMessage(diagnostic.message)},
                 {"locations", Sarif::array({sarifLocation(diagnostic.place)})},
                 // The only one that GitHub reads.
                 {"partialFingerprints", {{"primaryLocationLineHash", diagnostic.fingerprint}}}};
  for (const LabelledPlace& related : diagnostic.related) {
    Sarif location = sarifLocation(related.place);
    location["id"] = entry["relatedLocations"].size() + 1;
    location["message"] = sarifMessage(related.label);
    entry["relatedLocations"].push_back(std::move(location));
  }
  if (const result::Finding* finding = diagnostic.finding) {
    entry["properties"] = {{"operator", diagnostic.operatorPath},
                           {"layer", catalog::nameOf(finding->layer)},
                           {"kind", result::nameOf(finding->kind)},
                           {"rootCause", finding->rootCause}};
  }
  return entry;
}

/// What was not read, so that an empty list of results is not taken for a pass.
Sarif gapNotifications(const result::Run& run, Language language) {
  Sarif notifications = Sarif::array();
  for (const result::OperatorResult& result : run.operators) {
    for (const graph::Gap& gap : result.analysis.gaps) {
      Sarif notification = {
          {"level", "warning"},
          {"message", sarifMessage(result.path + ": " + gap.reason.in(language))}};
      if (gap.range.known()) {
        notification["locations"] = Sarif::array({sarifLocation(gap.range)});
      }
      notifications.push_back(std::move(notification));
    }
  }
  return notifications;
}

}  // namespace

std::string renderSarif(const result::Run& run, Language language, std::string_view version) {
  Sarif rules = Sarif::array();
  Sarif results = Sarif::array();
  std::map<std::string, std::size_t> ruleIndices;
  for (const Diagnostic& diagnostic : diagnosticsOf(run, language)) {
    const auto [index, added] = ruleIndices.try_emplace(diagnostic.rule, rules.size());
    if (added) {
      rules.push_back(sarifRule(diagnostic, language));
    }
    results.push_back(sarifResult(diagnostic, index->second));
  }
  const Sarif invocation = {{"executionSuccessful", true},
                            {"toolExecutionNotifications", gapNotifications(run, language)}};
  const Sarif only = {
      {"tool", {{"driver", {{"name", "ascdrift"}, {"version", version}, {"rules", rules}}}}},
      {"language", language == Language::Chinese ? "zh-CN" : "en-US"},
      {"invocations", Sarif::array({invocation})},
      {"results", results}};
  return printedJson({{"$schema",
                       "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                       "sarif-schema-2.1.0.json"},
                      {"version", "2.1.0"},
                      {"runs", Sarif::array({only})}});
}

}  // namespace ascdrift::report
