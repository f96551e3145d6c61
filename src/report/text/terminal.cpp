#include "report/text/terminal.h"

#include <map>

#include "ascdrift/report/labels.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::report {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe = validUtf8(text);
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const auto byte = static_cast<unsigned char>(safe[i]);
    if (byte < 0x20 || byte == 0x7F) {
      safe[i] = ' ';
    } else if (byte == 0xC2 && static_cast<unsigned char>(safe[i + 1]) < 0xA0) {
      safe.replace(i, 2, " ");  // U+0080 to U+009F are controls too.
    }
  }
  return safe;
}

std::string padded(std::string_view text, std::size_t columns) {
  std::size_t width = 0;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    width += byte >= 0xE3 ? 2 : (byte & 0xC0) != 0x80 ? 1 : 0;
  }
  return std::string(text).append(columns - std::min(columns, width), ' ');
}

std::string placeText(const SourceRange& place, std::string_view otherwise) {
  return printable(place.known() ? fmt::format("{}:{}", place.file.str(), place.line) : otherwise);
}

Text countsText(const result::ClaimCounts& counts) {
  return bilingual("{} confirmed, {} drifted, {} unchecked", "{} 条确认，{} 条偏离，{} 条未核对",
                   counts.confirmed, counts.drifted, counts.unchecked);
}

Text totalsOf(const result::Run& run) {
  std::map<result::Verdict, int> verdicts;
  std::map<result::Severity, std::size_t> findings;
  result::ClaimCounts claims;
  for (const result::OperatorResult& op : run.operators) {
    ++verdicts[op.verdict];
    for (const result::Finding& finding : op.findings) {
      findings[finding.severity] += finding.causedBy.empty() ? 1 : 0;
    }
    const result::ClaimCounts counts = result::countClaims(op);
    claims.confirmed += counts.confirmed;
    claims.drifted += counts.drifted;
    claims.unchecked += counts.unchecked;
  }
  std::vector<std::string> english;
  std::vector<std::string> chinese;
  for (const auto& [verdict, count] : verdicts) {
    english.push_back(fmt::format("{} {}", count, labelOf(verdict).en));
    chinese.push_back(fmt::format("{} 个{}", count, labelOf(verdict).zh));
  }
  if (run.operators.empty()) {
    return {"No operator is affected.", "没有受影响的算子。"};
  }
  using enum result::Severity;
  return {fmt::format("{} ({}): {}, {}, {}. Claims: {}.", counted(run.operators.size(), "operator"),
                      join(english, ", "), counted(findings[Error], "error"),
                      counted(findings[Warning], "warning"), counted(findings[Note], "note"),
                      countsText(claims).en),
          fmt::format("{} 个算子（{}）：{} 个错误，{} 个警告，{} 个提示。声明：{}。",
                      run.operators.size(), join(chinese, "，"), findings[Error], findings[Warning],
                      findings[Note], countsText(claims).zh)};
}

}  // namespace ascdrift::report
