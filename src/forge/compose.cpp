#include <algorithm>
#include <iterator>
#include <optional>

#include "ascdrift/forge/review.h"
#include "ascdrift/report/labels.h"
#include "ascdrift/report/markdown.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/hash.h"
#include "forge/suggestion.h"

namespace ascdrift::forge {
namespace {

/// More would bury the discussion and run into rate limits; the summary has them all.
constexpr std::size_t kMostLineComments = 25;

std::string operatorKey(const std::string& path) { return contentHash(path).substr(0, 6); }

std::vector<std::string> keysOf(const result::OperatorResult& result,
                                const result::Finding& finding) {
  const std::string start = operatorKey(result.path) + "-";
  std::vector<std::string> keys = {start + finding.fingerprint};
  for (const result::Related& member : finding.related) {
    if (!member.fingerprint.empty()) {
      keys.push_back(start + member.fingerprint);
    }
  }
  return keys;
}

const DiffLine* shownLine(const Patch& patch, const SourceRange& place) {
  return patch.find(place.file.str(), place.line);
}

/// A line of the finding that the change adds, else one beside a change, as a deletion leaves.
const DiffLine* lineToCommentOn(const result::Finding& finding, const Patch& patch) {
  std::vector<SourceRange> places = {finding.code, finding.design};
  for (const result::Related& related : finding.related) {
    places.push_back(related.place);
  }
  const DiffLine* beside = nullptr;
  for (const SourceRange& place : places) {
    for (std::uint32_t line = place.line; line <= std::max(place.line, place.endLine); ++line) {
      const DiffLine* shown = patch.find(place.file.str(), line);
      if (shown != nullptr && shown->oldLine == 0) {
        return shown;
      }
    }
    beside = beside != nullptr ? beside : shownLine(patch, place);
  }
  return beside;
}

std::optional<LineComment> lineCommentFor(const result::OperatorResult& result,
                                          const result::Finding& finding, const Patch& patch,
                                          const ReviewOptions& options) {
  const DiffLine* line = lineToCommentOn(finding, patch);
  if (line == nullptr) {
    return std::nullopt;
  }
  std::string text = report::findingHeadline(finding, options.language) + "\n\n" +
                     report::findingDetails(finding, result.findings,
                                            {.language = options.language, .urlOf = options.urlOf});
  const auto suggestion =
      options.files != nullptr ? suggestionFor(finding, *options.files) : std::nullopt;
  if (suggestion) {
    text +=
        Text{"- If the code is right, the design should read: ", "- 若代码无误，设计应改为："}.in(
            options.language);
    // A suggestion replaces the line that its comment is on.
    const DiffLine* target = shownLine(patch, suggestion->place);
    const std::string block = suggestionBlock(options.kind, *suggestion);
    if (!block.empty() && target != nullptr && (target == line || target->oldLine == 0)) {
      line = target;
      text += "\n\n" + block;
    } else {
      text += report::codeSpan(suggestion->line) + "\n";
    }
  }
  return LineComment{.keys = keysOf(result, finding), .line = *line, .text = text};
}

std::vector<LineComment> lineComments(const result::Run& run, const Patch& patch,
                                      const ReviewOptions& options) {
  std::vector<LineComment> comments;
  for (const result::Severity severity : {result::Severity::Error, result::Severity::Warning}) {
    for (const result::OperatorResult& result : run.operators) {
      for (const result::Finding& finding : result.findings) {
        if (comments.size() == kMostLineComments || finding.severity != severity ||
            !report::standsAlone(finding, result.findings) ||
            (!options.allLayers && report::isFolded(finding, result))) {
          continue;
        }
        if (auto comment = lineCommentFor(result, finding, patch, options)) {
          comments.push_back(std::move(*comment));
        }
      }
    }
  }
  return comments;
}

Text statusLine(const result::Run& run, std::size_t findings) {
  const bool gated = std::ranges::any_of(run.notices, &result::Notice::gates);
  const auto unverified = std::ranges::count(run.operators, result::Verdict::Unverified,
                                             &result::OperatorResult::verdict);
  if (findings > 0) {
    return bilingual("{0} new finding{1}", "新增 {0} 处偏差", findings, findings == 1 ? "" : "s");
  }
  if (gated) {
    return {"The change needs attention: see the summary", "本次变更需要注意：请查看汇总评论"};
  }
  if (unverified > 0) {
    return bilingual("No new findings; operators unverified: {}", "没有新增偏差；{} 个算子无法核实",
                     unverified);
  }
  return {"No new findings", "没有新增偏差"};
}

}  // namespace

Review composeReview(const result::Run& run, const Patch& patch, const ReviewOptions& options) {
  Review review{.language = options.language,
                .scope = options.scope,
                .summary = report::renderMarkdown(run, {.language = options.language,
                                                        .allLayers = options.allLayers,
                                                        .maxBytes = kBodyLimit,
                                                        .urlOf = options.urlOf}),
                .comments = lineComments(run, patch, options)};
  std::size_t findings = 0;
  for (const result::OperatorResult& result : run.operators) {
    for (const result::Finding& finding : result.findings) {
      findings += result::isCounted(finding) ? 1 : 0;
      std::ranges::copy(keysOf(result, finding),
                        std::inserter(review.standing, review.standing.end()));
    }
    for (const result::Silenced& silenced : result.silenced) {
      std::ranges::copy(keysOf(result, silenced.finding),
                        std::inserter(review.silenced, review.silenced.end()));
    }
    if (result.analysis.status == graph::AnalysisStatus::Failed) {
      review.lessChecked.insert(operatorKey(result.path));
    }
  }
  for (const result::Notice& notice : run.notices) {
    if (notice.kind == result::NoticeKind::ClaimRemoved ||
        notice.kind == result::NoticeKind::NewGap) {
      review.lessChecked.insert(operatorKey(notice.operatorPath));
    }
  }
  review.clean = options.passed && findings == 0 && run.notices.empty();
  review.status = {.name = options.scope.empty() ? "ascdrift" : "ascdrift/" + options.scope,
                   .passed = options.passed,
                   .description = statusLine(run, findings).in(options.language)};
  return review;
}

std::string printReview(const Review& review) {
  std::string text = review.summary;
  for (const LineComment& comment : review.comments) {
    text += bilingual("\n---- comment on {}:{}\n\n{}", "\n---- 行内评论 {}:{}\n\n{}",
                      report::oneLine(comment.line.path), comment.line.line, comment.text)
                .in(review.language);
  }
  const Text state = review.status.passed ? Text{"passed", "通过"} : Text{"failed", "未通过"};
  return text + bilingual("\n---- status: {}. {}\n", "\n---- 状态：{}。{}\n",
                          state.in(review.language), review.status.description)
                    .in(review.language);
}

}  // namespace ascdrift::forge
