#include "ascdrift/report/text.h"

#include <map>

#include "ascdrift/report/labels.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"
#include "report/text/terminal.h"

namespace ascdrift::report {
namespace {

using result::Finding;
using result::OperatorResult;

constexpr std::size_t kLongestQuote = 160;
constexpr std::size_t kMostListed = 5;

constexpr const char* kBold = "1";
constexpr const char* kDim = "2";
constexpr const char* kRed = "1;31";
constexpr const char* kGreen = "1;32";
constexpr const char* kYellow = "1;33";
constexpr const char* kCyan = "1;36";

class TextWriter {
 public:
  explicit TextWriter(const TextOptions& options) : options_(options) {}

  std::string write(const result::Run& run) {
    if (!run.only.empty()) {
      line(say(bilingual("Only this part of the design is checked: {}.",
                         "仅核对设计的这一部分：{}。", join(run.only, ", "))));
      line("");
    }
    for (const OperatorResult& op : run.operators) {
      writeOperator(op, run.operators.size() == 1);
    }
    for (const result::PastFinding& fixed : run.fixed) {
      line(fmt::format(
          "{}: {}: {}",
          paint(fmt::format("{}[{}]", say({"fixed", "已修复"}), fixed.finding.rule), kGreen),
          printable(fixed.operatorPath), say(fixed.finding.message)));
    }
    for (const result::Notice& notice : run.notices) {
      const Text severity =
          labelOf(notice.gates ? result::Severity::Error : result::Severity::Note);
      line(fmt::format("{}: {}: {}",
                       paint(fmt::format("{}[{}]", say(severity), nameOf(notice.kind)),
                             notice.gates ? kRed : kCyan),
                       placeText(notice.place, notice.operatorPath), say(notice.message)));
    }
    if (!run.fixed.empty() || !run.notices.empty()) {
      line("");
    }
    line(paint(say(totalsOf(run)), kBold));
    return std::move(out_);
  }

 private:
  std::string say(const Text& text) const { return printable(text.in(options_.language)); }

  std::string paint(const std::string& text, const char* colour) const {
    return options_.colour ? fmt::format("\033[{}m{}\033[0m", colour, text) : text;
  }

  void line(const std::string& text) { out_.append(text).append("\n"); }

  void field(const Text& label, const std::string& text) {
    line("  " + paint(padded(say(label), 8), kDim) + text);
  }

  void writePlace(const Text& label, const SourceRange& place, const std::string& quote) {
    if (!place.known()) {
      return;
    }
    field(label, placeText(place, ""));
    if (!trim(quote).empty()) {
      line(paint(fmt::format("{:>11} | ", place.line), kDim) +
           printable(shorten(trim(quote), kLongestQuote)));
    }
  }

  void writeRelated(const Finding& finding) {
    for (std::size_t i = 0; i < std::min(finding.related.size(), kMostListed); ++i) {
      const result::Related& related = finding.related[i];
      field(i == 0 ? Text{"also", "另见"} : Text{},
            std::string(trim(placeText(related.place, "") + "  " + printable(related.subject))));
    }
    if (finding.related.size() > kMostListed) {
      field({}, say(bilingual("and {} more", "另有 {} 处", finding.related.size() - kMostListed)));
    }
  }

  void writeFinding(const Finding& finding, const OperatorResult& op) {
    const char* colour = finding.severity == result::Severity::Error     ? kRed
                         : finding.severity == result::Severity::Warning ? kYellow
                                                                         : kCyan;
    line(paint(fmt::format("{}[{}]", say(labelOf(finding.severity)), finding.rule), colour) + ": " +
         paint(say(finding.message), kBold));
    writePlace({"design", "设计"}, finding.design, finding.designLine);
    writePlace({"code", "代码"}, finding.code, finding.codeLine);
    writeRelated(finding);
    for (const Finding& effect : op.findings) {
      if (effect.causedBy == finding.fingerprint && !standsAlone(effect, op.findings)) {
        field({"causes", "导致"}, fmt::format("[{}] {}", effect.rule, say(effect.message)));
      }
    }
    for (const Text& measurement : finding.measurements) {
      field({"seen", "实测"}, say(measurement));
    }
    if (!finding.advice.empty()) {
      field({"next", "建议"}, say(finding.advice));
    }
    line("");
  }

  void writeFindings(const OperatorResult& op) {
    int folded = 0;
    for (const bool skeletonPass : {true, false}) {
      for (const Finding& finding : op.findings) {
        const bool leads = finding.layer == result::Layer::Skeleton && result::skeletonDiffers(op);
        if (leads != skeletonPass || !standsAlone(finding, op.findings)) {
          continue;
        }
        if (!options_.allLayers && isFolded(finding, op)) {
          ++folded;
        } else {
          writeFinding(finding, op);
        }
      }
    }
    if (folded > 0) {
      line("  " + say(bilingual(
                      "Findings folded in the flow and detail layers: {}; --all-layers shows them.",
                      "流程层与细节层另有 {} 个问题已折叠，可用 --all-layers 展开。", folded)));
    }
  }

  void writeGaps(const OperatorResult& op) {
    const std::vector<graph::Gap>& gaps = op.analysis.gaps;
    for (std::size_t i = 0; i < std::min(gaps.size(), kMostListed); ++i) {
      field(i == 0 ? Text{"unread", "未读取"} : Text{},
            std::string(trim(fmt::format("{}: {} {}", placeText(gaps[i].range, op.path),
                                         say(gaps[i].reason), say(gaps[i].remedy)))));
    }
    if (gaps.size() > kMostListed) {
      field({}, say(bilingual("and {} more", "另有 {} 处", gaps.size() - kMostListed)));
    }
  }

  void writeUnchecked(const OperatorResult& op) {
    std::size_t count = 0;
    for (const result::CheckedClaim& claim : op.claims) {
      if (claim.status == result::ClaimStatus::Unverifiable && ++count <= kMostListed) {
        line(fmt::format("  {} {}: {} [{}]: {}", paint(say({"unverifiable", "无法核实"}), kDim),
                         placeText(claim.design, op.path), printable(claim.subject), claim.rule,
                         say(claim.reason)));
      }
    }
    if (count > kMostListed) {
      line("  " + say(bilingual("and {} more; --format json lists them all",
                                "另有 {} 条，--format json 可列出全部", count - kMostListed)));
    }
  }

  void writeSilenced(const OperatorResult& op) {
    const std::map<std::string, Text> labels = {
        {"base", {"Findings that the base already had", "基点中已有的问题"}},
        {"baseline", {"Findings in the baseline", "基线中的问题"}},
        {"waiver", {"Waived findings", "已豁免的问题"}}};
    for (const auto& label : labels) {
      const auto count =
          std::count_if(op.silenced.begin(), op.silenced.end(),
                        [&](const result::Silenced& one) { return one.by == label.first; });
      if (count > 0) {
        line(fmt::format("  {}: {}", say(label.second), count));
      }
    }
  }

  void writeAspects(const OperatorResult& op) {
    const auto row = [&](const std::string& label, const std::array<std::string, 3>& cells) {
      return "  " + padded(label, 14) + padded(cells[0], 11) + padded(cells[1], 9) + cells[2];
    };
    line(paint(row("", {say({"confirmed", "确认"}), say({"drifted", "偏离"}),
                        say({"unchecked", "未核对"})}),
               kDim));
    const auto counts = result::countClaimsByAspect(op);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      line(row(say(labelOf(static_cast<catalog::Aspect>(i))),
               {std::to_string(counts[i].confirmed), std::to_string(counts[i].drifted),
                std::to_string(counts[i].unchecked)}));
    }
  }

  void writeOperator(const OperatorResult& op, bool alone) {
    const char* colour = op.verdict == result::Verdict::Consistent     ? kGreen
                         : op.verdict == result::Verdict::Inconsistent ? kRed
                                                                       : kYellow;
    const std::string title = fmt::format(
        "{} {}: {}", paint("==", kDim), paint(printable(op.path == "." ? op.name : op.path), kBold),
        paint(say(labelOf(op.verdict)), colour));
    // Among many, an operator with nothing to act on takes few lines.
    const bool brief = !alone && op.findings.empty();
    line(brief && !op.claims.empty()
             ? fmt::format("{} ({})", title, say(countsText(result::countClaims(op))))
             : title);
    if (result::skeletonDiffers(op)) {
      line(say({"The skeleton differs: the code does not follow the designed scheme.",
                "骨架不一致：代码没有按设计的方案实现。"}));
    }
    if (!op.findings.empty()) {
      line("");
    }
    writeFindings(op);
    writeSilenced(op);
    writeGaps(op);
    if (op.documents.empty()) {
      line("  " + say({"It has no document, so only the code's agreement with itself was checked.",
                       "该算子没有文档，仅检查了代码自身的一致性。"}));
    } else if (op.claims.empty()) {
      line("  " +
           say({"No claim was found in its documents; `ascdrift spec` shows how they were read.",
                "文档中未找到可核对的声明，可用 `ascdrift spec` 查看读取结果。"}));
    } else if (!brief) {
      writeUnchecked(op);
      writeAspects(op);
    }
    line("");
  }

  TextOptions options_;
  std::string out_;
};

}  // namespace

std::string renderText(const result::Run& run, const TextOptions& options) {
  return TextWriter(options).write(run);
}

}  // namespace ascdrift::report
