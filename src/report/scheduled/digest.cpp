#include <algorithm>
#include <functional>
#include <map>

#include "ascdrift/report/labels.h"
#include "ascdrift/report/markdown.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/report/reconciliation.h"
#include "ascdrift/support/strings.h"
#include "report/markdown/pieces.h"
#include "report/scheduled/wording.h"

namespace ascdrift::report {
namespace {

constexpr std::size_t kRunsInDigest = 12;
constexpr std::size_t kOldestInDigest = 10;

class Digest {
 public:
  Digest(const result::Run& run, const Reconciliation& reconciliation, Language language,
         std::size_t maxBytes)
      : run_(run), reconciliation_(reconciliation), language_(language), listBytes_(maxBytes / 7) {}

  std::string write() const {
    const std::string text = heading() + trend() + causes() + findingLists() + operators();
    return std::string(trim(text)) + "\n";
  }

 private:
  std::string say(const char* en, const char* zh) const { return Text{en, zh}.in(language_); }

  std::string heading() const {
    const Tally& now = reconciliation_.trend.back();
    const int claims = now.claimsChecked + now.claimsUnchecked;
    return bilingual(
               "# Design reconciliation, {0}\n\nBranch {1} {2}\n\nOperators: {3}, of which {4} "
               "without a design. Open findings: {5}. Claims checked: {6} of {7}.\n\n",
               "# 设计对账报告 {0}\n\n分支 {1} {2}\n\n共 {3} 个算子，其中 {4} 个没有设计文档。"
               "未解决的偏差 {5} 处。{7} 条声明中已核对 {6} 条。\n\n",
               now.date, codeSpan(reconciliation_.branch), codeSpan(now.commit.substr(0, 10)),
               run_.operators.size(), now.withoutDesign, now.findings(), now.claimsChecked, claims)
        .in(language_);
  }

  std::string trend() const {
    std::string table = say("| Date |", "| 日期 |");
    for (std::size_t i = 0; i < Tally().verdicts.size(); ++i) {
      table += fmt::format(" {} |", verdictBadge(static_cast<result::Verdict>(i), language_));
    }
    table += say(" Findings |", " 偏差 |") + "\n|---|--:|--:|--:|--:|--:|\n";
    const std::vector<Tally>& runs = reconciliation_.trend;
    for (std::size_t i = 0; i < std::min(runs.size(), kRunsInDigest); ++i) {
      const Tally& tally = runs[runs.size() - 1 - i];
      const auto& [consistent, partly, inconsistent, unverified] = tally.verdicts;
      table += fmt::format("| {} | {} | {} | {} | {} | {} |\n", prose(tally.date), consistent,
                           partly, inconsistent, unverified, tally.findings());
    }
    return table + "\n";
  }

  std::string causes() const {
    const std::vector<Tally>& runs = reconciliation_.trend;
    Tally now = runs.back();
    Tally last = runs.size() > 1 ? runs[runs.size() - 2] : Tally();
    std::string table = say("| Findings by layer and root cause | Now | Last run |",
                            "| 按层级与根因 | 本期 | 上期 |") +
                        "\n|---|--:|--:|\n";
    const auto addRow = [&](const std::string& label, int current, int before) {
      table += fmt::format("| {} | {} | {} |\n", label, current,
                           runs.size() > 1 ? std::to_string(before) : "–");
    };
    for (std::size_t i = 0; i < now.layers.size(); ++i) {
      const Text label = labelOf(static_cast<result::Layer>(i));
      addRow("**" + label.in(language_) + "**", now.layers[i], last.layers[i]);
    }
    for (const auto& [cause, count] : last.rootCauses) {
      now.rootCauses.try_emplace(cause, 0);
    }
    for (const auto& [cause, count] : now.rootCauses) {
      addRow(rootCauseLabel(cause).in(language_), count, last.rootCauses[cause]);
    }
    return table + "\n";
  }

  std::string origin(const result::Finding& finding) const {
    if (!finding.introduced) {
      const std::string seen = prose(reconciliation_.since(finding));
      return seen.empty()
                 ? ""
                 : bilingual("  - First seen {}\n", "  - 首次发现于 {}\n", seen).in(language_);
    }
    const result::Introduction& introduced = *finding.introduced;
    std::string line =
        introduced.confirmed ? say("Since ", "始于 ") : say("Probably since ", "可能始于 ");
    for (const std::string& part :
         {prose(introduced.date), codeSpan(introduced.commit.substr(0, 10)),
          codeSpan(introduced.mergeRequest), movedSideLabel(introduced.side).in(language_)}) {
      line += part.empty() ? "" : part + " · ";
    }
    return "  - " + line.substr(0, line.rfind(" · ")) + "\n";
  }

  std::string item(const std::string& operatorPath, const result::Finding& finding) const {
    return fmt::format(
        "- {} · {} {}\n{}", codeSpan(operatorPath), findingHeadline(finding, language_),
        placeLink(finding.code.known() ? finding.code : finding.design, {}), origin(finding));
  }

  std::string list(const std::string& title, const std::vector<std::string>& items) const {
    return boundedList("## " + title + "\n\n", items, listBytes_, language_);
  }

  std::string findingLists() const {
    std::vector<std::string> added;
    std::vector<std::string> stale;
    std::multimap<std::string, std::string> byAge;
    for (const result::OperatorResult& result : run_.operators) {
      for (const result::Finding& finding : result.findings) {
        if (finding.rule == "stale-document") {
          stale.push_back(item(result.path, finding));
        } else if (result::isCounted(finding)) {
          const auto entry =
              byAge.emplace(reconciliation_.since(finding), item(result.path, finding));
          if (finding.state == result::FindingState::New) {
            added.push_back(entry->second);
          }
        }
      }
    }
    std::vector<std::string> oldest;
    for (const auto& [date, text] : byAge) {
      if (oldest.size() < kOldestInDigest) {
        oldest.push_back(text);
      }
    }
    std::vector<std::string> fixed;
    for (const result::PastFinding& past : run_.fixed) {
      if (result::isCounted(past.finding)) {
        fixed.push_back(fmt::format("- {} · ✅ {} · {}\n", codeSpan(past.operatorPath),
                                    codeSpan(past.finding.rule),
                                    sentence(past.finding.message, language_)));
      }
    }
    return list(say("New", "新增"), added) + list(say("Fixed", "已修复"), fixed) +
           list(say("Open the longest", "遗留最久"), oldest) +
           list(say("Stale documents", "可能过时的文档"), stale);
  }

  std::string operators() const {
    std::multimap<std::ptrdiff_t, std::string, std::greater<>> byFindings;
    std::vector<std::string> undesigned;
    for (const result::OperatorResult& result : run_.operators) {
      const auto count = std::ranges::count_if(result.findings, result::isCounted);
      if (result.documents.empty()) {
        undesigned.push_back("- " + codeSpan(result.path) + "\n");
      }
      if (count > 0 ||
          (!result.documents.empty() && result.verdict == result::Verdict::Unverified)) {
        byFindings.emplace(count, fmt::format("| {} | {} | {} | {} |\n", codeCell(result.path),
                                              codeCell(reconciliation_.ownerOf(result.path)),
                                              verdictBadge(result.verdict, language_), count));
      }
    }
    std::vector<std::string> rows;
    for (const auto& [count, row] : byFindings) {
      rows.push_back(row);
    }
    const std::string head =
        say("## Operators that need a look\n\n| Operator | Owner | Verdict | Findings |",
            "## 需要关注的算子\n\n| 算子 | 负责人 | 结论 | 偏差 |");
    return boundedList(head + "\n|---|---|---|--:|\n", rows, listBytes_, language_) +
           list(say("Operators with no design", "没有设计文档的算子"), undesigned);
  }

  const result::Run& run_;
  const Reconciliation& reconciliation_;
  Language language_;
  std::size_t listBytes_;
};

}  // namespace

std::string renderDigest(const result::Run& run, const Reconciliation& reconciliation,
                         Language language, std::size_t maxBytes) {
  return Digest(run, reconciliation, language, maxBytes).write();
}

}  // namespace ascdrift::report
