#include <algorithm>
#include <array>

#include "ascdrift/report/labels.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/report/reconciliation.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::report {
namespace {

std::string csvCell(std::string_view text) {
  // Spreadsheets take a cell that starts with one of these for a formula, quoted or not.
  constexpr std::array kFormulaStarts = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  std::string cell(trim(oneLine(text)));
  if (std::ranges::any_of(kFormulaStarts,
                          [&](const char* start) { return cell.starts_with(start); })) {
    cell.insert(0, "'");
  }
  return cell.find_first_of("\",;") == cell.npos ? cell
                                                 : '"' + replaceAll(cell, "\"", "\"\"") + '"';
}

std::string csvPlace(const SourceRange& place) {
  return place.known() ? fmt::format("{}:{}", place.file.str(), place.line) : "";
}

std::string csvRow(const std::string& operatorPath, const result::Finding& finding,
                   const char* state, const Reconciliation& reconciliation, Language language) {
  const result::Introduction introduced = finding.introduced.value_or(result::Introduction());
  const char* const certainty = introduced.confirmed ? "confirmed" : "probably";
  std::vector<std::string> cells = {operatorPath,
                                    reconciliation.ownerOf(operatorPath),
                                    state,
                                    std::string(catalog::nameOf(finding.severity)),
                                    std::string(catalog::nameOf(finding.layer)),
                                    finding.rule,
                                    std::string(result::nameOf(finding.kind)),
                                    finding.subject,
                                    finding.message.in(language),
                                    finding.expected,
                                    finding.actual,
                                    csvPlace(finding.design),
                                    csvPlace(finding.code),
                                    finding.rootCause,
                                    reconciliation.since(finding),
                                    introduced.commit,
                                    introduced.mergeRequest,
                                    finding.introduced ? std::string(nameOf(introduced.side)) : "",
                                    finding.introduced ? certainty : "",
                                    finding.fingerprint,
                                    finding.causedBy};
  std::ranges::transform(cells, cells.begin(), csvCell);
  return join(cells, ",") + "\r\n";
}

}  // namespace

std::string renderCsv(const result::Run& run, const Reconciliation& reconciliation,
                      Language language) {
  // Without the byte order mark, Excel reads Chinese text in the system's code page.
  std::string table =
      "\xef\xbb\xbf"
      "operator,owner,state,severity,layer,rule,kind,subject,message,expected,actual,design,code,"
      "root_cause,since,commit,merge_request,side,certainty,fingerprint,caused_by\r\n";
  for (const result::OperatorResult& result : run.operators) {
    for (const result::Finding& finding : result.findings) {
      const char* const state = finding.state == result::FindingState::New ? "new" : "open";
      table += csvRow(result.path, finding, state, reconciliation, language);
    }
  }
  for (const result::PastFinding& past : run.fixed) {
    table += csvRow(past.operatorPath, past.finding, "fixed", reconciliation, language);
  }
  return table;
}

}  // namespace ascdrift::report
