#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "ascdrift/report/labels.h"
#include "ascdrift/report/markdown.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/strings.h"
#include "report/markdown/pieces.h"

namespace ascdrift::report {
namespace {

constexpr std::array kLayersInOrder = {result::Layer::Skeleton, result::Layer::Flow,
                                       result::Layer::Detail};
constexpr std::size_t kUncheckedBytes = 3000;

std::size_t countedIn(const result::OperatorResult& result) {
  return std::ranges::count_if(result.findings, result::isCounted);
}

std::string titleOf(const result::Run& run, Language language) {
  std::size_t count = 0;
  for (const result::OperatorResult& result : run.operators) {
    count += countedIn(result);
  }
  const bool change = !run.base.empty();
  const std::string findings =
      fmt::format("{} {}finding{}", count == 0 ? "no" : std::to_string(count), change ? "new " : "",
                  count == 1 ? "" : "s");
  const Text title =
      bilingual("## ascdrift: {0} in {1} operator{2}\n\n",
                "## ascdrift：核对 {1} 个算子，{3} {4} 处偏差\n\n", findings, run.operators.size(),
                run.operators.size() == 1 ? "" : "s", change ? "新增" : "发现", count);
  if (run.only.empty()) {
    return title.in(language);
  }
  return title.in(language) + bilingual("Only a part of the design was checked: {}.\n\n",
                                        "仅核对了设计的一部分：{}。\n\n",
                                        codeSpan(join(run.only, ", ")))
                                  .in(language);
}

std::vector<const result::OperatorResult*> worstFirst(const result::Run& run) {
  constexpr std::array kUrgency = {3, 1, 0, 2};  // By `Verdict`.
  std::multimap<std::pair<bool, int>, const result::OperatorResult*> ranked;
  for (const result::OperatorResult& result : run.operators) {
    ranked.insert(
        {{countedIn(result) == 0, kUrgency.at(static_cast<std::size_t>(result.verdict))}, &result});
  }
  std::vector<const result::OperatorResult*> sorted;
  for (const auto& [rank, result] : ranked) {
    sorted.push_back(result);
  }
  return sorted;
}

std::string verdictTable(const std::vector<const result::OperatorResult*>& operators,
                         const MarkdownOptions& options) {
  std::vector<std::string> rows;
  for (const result::OperatorResult* result : operators) {
    const result::ClaimCounts claims = result::countClaims(*result);
    rows.push_back(fmt::format("| {} | {} | {} | {} | {} |\n", codeCell(result->path),
                               verdictBadge(result->verdict, options.language), countedIn(*result),
                               claims.confirmed, claims.unchecked));
  }
  const Text heading = {"| Operator | Verdict | Findings | Claims confirmed | Unchecked |\n",
                        "| 算子 | 结论 | 偏差 | 已确认声明 | 未核对 |\n"};
  return boundedList(heading.in(options.language) + "|---|---|--:|--:|--:|\n", rows,
                     options.maxBytes / 5, options.language);
}

std::string noticeLists(const result::Run& run, const MarkdownOptions& options) {
  std::vector<std::string> waivers;
  std::vector<std::string> others;
  for (const result::Notice& notice : run.notices) {
    (notice.kind == result::NoticeKind::WaiverAsked ? waivers : others)
        .push_back(fmt::format("- {} {} {}\n", notice.gates ? "🔴" : "🟠",
                               sentence(notice.message, options.language),
                               placeLink(notice.place, options)));
  }
  const Language language = options.language;
  return boundedList(Text{"### Needs attention\n\n", "### 需要注意\n\n"}.in(language), others,
                     options.maxBytes / 8, language) +
         boundedList(
             Text{"### Waivers that this change asks for\n\n", "### 本次变更申请的豁免\n\n"}.in(
                 language),
             waivers, options.maxBytes / 8, language);
}

std::string fixedList(const result::Run& run, const MarkdownOptions& options) {
  std::vector<std::string> items;
  for (const result::Layer layer : kLayersInOrder) {
    for (const result::PastFinding& past : run.fixed) {
      if (past.finding.layer == layer && past.finding.causedBy.empty()) {
        items.push_back(fmt::format("- ✅ **{}** {} {} · {}\n", labelOf(layer).in(options.language),
                                    codeSpan(past.operatorPath), codeSpan(past.finding.rule),
                                    sentence(past.finding.message, options.language)));
      }
    }
  }
  return boundedList(Text{"### Fixed\n\n", "### 已修复\n\n"}.in(options.language), items,
                     options.maxBytes / 8, options.language);
}

std::string aspectTable(const result::OperatorResult& result, Language language) {
  if (result.documents.empty()) {
    return Text{"It has no design document, so only hazards were looked for.\n\n",
                "该算子没有设计文档，仅检查了隐患。\n\n"}
        .in(language);
  }
  std::array<int, result::kAspectCount> findings{};
  for (const result::Finding& finding : result.findings) {
    const catalog::Rule* rule = catalog::findRule(finding.rule);
    if (rule != nullptr && result::isCounted(finding)) {
      ++findings.at(static_cast<std::size_t>(rule->aspect));
    }
  }
  std::string table = Text{"| Claims about | Confirmed | Drifted | Unchecked | Findings |\n",
                           "| 核对项 | 已确认 | 不符 | 未核对 | 偏差 |\n"}
                          .in(language) +
                      "|---|--:|--:|--:|--:|\n";
  const auto claims = result::countClaimsByAspect(result);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    table += fmt::format("| {} | {} | {} | {} | {} |\n",
                         labelOf(static_cast<catalog::Aspect>(i)).in(language), claims[i].confirmed,
                         claims[i].drifted, claims[i].unchecked, findings[i]);
  }
  return table + "\n";
}

std::string findingItem(const result::Finding& finding, const result::OperatorResult& result,
                        const MarkdownOptions& options) {
  std::string item = "- " + findingHeadline(finding, options.language) + "\n";
  const std::string details = findingDetails(finding, result.findings, options);
  for (const std::string_view line : splitLines(details)) {
    item += line.empty() ? "" : fmt::format("  {}\n", line);
  }
  return item;
}

std::string findingLists(const result::OperatorResult& result, const MarkdownOptions& options,
                         std::size_t maxBytes) {
  const Language language = options.language;
  std::vector<std::string> items;
  std::size_t folded = 0;
  for (const result::Layer layer : kLayersInOrder) {
    std::string heading =
        fmt::format("{}**{}**\n\n", items.empty() ? "" : "\n", labelOf(layer).in(language));
    for (const result::Finding& finding : result.findings) {
      if (finding.layer != layer || !standsAlone(finding, result.findings)) {
        continue;
      }
      if (!options.allLayers && isFolded(finding, result)) {
        ++folded;
      } else {
        items.push_back(std::exchange(heading, "") + findingItem(finding, result, options));
      }
    }
  }
  std::string lead;
  if (result::skeletonDiffers(result)) {
    lead = Text{"> **The skeleton differs:** the code follows another scheme than the design.",
                "> **骨架不一致：** 代码的整体方案与设计不同。"}
               .in(language);
    if (folded > 0) {
      lead += bilingual(" Findings folded in the lower layers: {} (`--all-layers` shows them).",
                        "下层的 {} 处偏差已折叠（可用 `--all-layers` 展开）。", folded)
                  .in(language);
    }
    lead += "\n\n";
  }
  return boundedList(lead, items, maxBytes, language);
}

std::string silencedCounts(const result::OperatorResult& result, Language language) {
  std::map<std::string, int> counts;
  for (const result::Silenced& silenced : result.silenced) {
    counts[silenced.by] += result::isCounted(silenced.finding) ? 1 : 0;
  }
  std::vector<std::string> parts;
  const auto add = [&](const char* by, std::string_view en, std::string_view zh) {
    if (counts[by] > 0) {
      parts.push_back(bilingual(en, zh, counts[by]).in(language));
    }
  };
  add("base", "{} from before this change", "变更前已有 {} 处");
  add("baseline", "{} in the baseline", "基线中 {} 处");
  add("waiver", "{} waived", "已豁免 {} 处");
  if (parts.empty()) {
    return "";
  }
  return bilingual("Findings not listed: {0}.\n\n", "未列出的偏差：{1}。\n\n", join(parts, ", "),
                   join(parts, "，"))
      .in(language);
}

std::string uncheckedList(const result::OperatorResult& result, const MarkdownOptions& options) {
  std::vector<std::string> items;
  for (const graph::Gap& gap : result.analysis.gaps) {
    items.push_back(bilingual("- Not read: {} {}\n", "- 未读取：{} {}\n",
                              sentence(gap.reason, options.language), placeLink(gap.range, options))
                        .in(options.language));
  }
  for (const result::CheckedClaim& claim : result.claims) {
    if (claim.status == result::ClaimStatus::Unverifiable) {
      items.push_back(fmt::format("- {} {} {} · {}\n", codeSpan(claim.rule),
                                  codeSpan(claim.subject), placeLink(claim.design, options),
                                  sentence(claim.reason, options.language)));
    }
  }
  if (items.empty()) {
    return "";
  }
  const Text heading =
      bilingual("<details><summary>What went unchecked ({})</summary>\n\n",
                "<details><summary>未能核对的内容（{}）</summary>\n\n", items.size());
  return boundedList(heading.in(options.language), items,
                     std::max(kUncheckedBytes, options.maxBytes / 20), options.language) +
         "</details>\n\n";
}

std::string operatorSection(const result::OperatorResult& result, const MarkdownOptions& options,
                            std::size_t maxBytes) {
  const std::string before = fmt::format(
      "### {} · {}\n\n{}", codeSpan(result.path == "." ? result.name : result.path),
      verdictBadge(result.verdict, options.language), aspectTable(result, options.language));
  const std::string after =
      silencedCounts(result, options.language) + uncheckedList(result, options);
  const std::size_t frame = std::min(maxBytes, before.size() + after.size());
  return before + findingLists(result, options, maxBytes - frame) + after;
}

}  // namespace

std::string renderMarkdown(const result::Run& run, const MarkdownOptions& options) {
  constexpr std::size_t kMargin = 500;
  const auto operators = worstFirst(run);
  const std::string head = titleOf(run, options.language) +
                           (operators.size() > 1 ? verdictTable(operators, options) : "") +
                           noticeLists(run, options);
  const std::string fixed = fixedList(run, options);
  const std::size_t room =
      options.maxBytes - std::min(options.maxBytes, head.size() + fixed.size());
  // One operator with hundreds of findings must not crowd the others out.
  const std::size_t share = room / std::clamp<std::size_t>(operators.size(), 1, 4);
  std::vector<std::string> sections;
  sections.reserve(operators.size());
  for (const result::OperatorResult* result : operators) {
    sections.push_back(operatorSection(*result, options, share - std::min(share, kMargin)));
  }
  const std::string text = head + boundedList("", sections, room, options.language) + fixed;
  return std::string(trim(text)) + "\n";
}

}  // namespace ascdrift::report
