#include "ascdrift/report/labels.h"
#include "ascdrift/report/text.h"
#include "report/text/terminal.h"

namespace ascdrift::report {
namespace {

std::string conciseLine(const result::Finding& finding, const std::string& operatorPath,
                        Language language) {
  std::string line =
      fmt::format("{}: {}[{}]: {} {}",
                  placeText(finding.code.known() ? finding.code : finding.design, operatorPath),
                  nameOf(finding.severity), finding.rule, finding.message.in(language),
                  finding.advice.in(language));
  if (finding.code.known() && finding.design.known()) {
    line += bilingual(" (design: {})", "（设计：{}）", placeText(finding.design, "")).in(language);
  }
  return printable(line) + "\n";
}

}  // namespace

std::string renderConcise(const result::Run& run, const TextOptions& options) {
  const Language language = options.language;
  std::string text;
  for (const result::OperatorResult& op : run.operators) {
    for (const result::Finding& finding : op.findings) {
      if (standsAlone(finding, op.findings)) {
        text += conciseLine(finding, op.path, language);
      }
    }
    for (const graph::Gap& gap : op.analysis.gaps) {
      text += printable(fmt::format("{}: gap[{}]: {} {}", placeText(gap.range, op.path), gap.kind,
                                    gap.reason.in(language), gap.remedy.in(language))) +
              "\n";
    }
  }
  for (const result::Notice& notice : run.notices) {
    text += printable(fmt::format("{}: {}[{}]: {}", placeText(notice.place, notice.operatorPath),
                                  notice.gates ? "error" : "note", nameOf(notice.kind),
                                  notice.message.in(language))) +
            "\n";
  }
  return text + totalsOf(run).in(language) + "\n";
}

}  // namespace ascdrift::report
