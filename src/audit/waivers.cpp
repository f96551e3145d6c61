#include "audit/waivers.h"

#include <chrono>
#include <numeric>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "audit/known_findings.h"

namespace ascdrift::audit {
namespace {

using project::Waiver;

bool isIsoDate(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') {
    return false;
  }
  const auto part = [&](std::size_t at, std::size_t size) {
    return static_cast<int>(parseInteger(text.substr(at, size)).value_or(0));
  };
  return (std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok();
}

Text faultOf(const Waiver& waiver, const std::string& today) {
  if (!waiver.unknownKey.empty()) {
    const auto closest = closestWord(
        waiver.unknownKey, {"rule", "operator", "subject", "fingerprint", "reason", "expires"});
    return closest
               ? bilingual("has the unknown key \"{}\"; did you mean \"{}\"?",
                           "含有未知的键“{}”，是否应为“{}”？", waiver.unknownKey, *closest)
               : bilingual("has the unknown key \"{}\".", "含有未知的键“{}”。", waiver.unknownKey);
  }
  if (waiver.rule.empty() && waiver.fingerprint.empty()) {
    return {"names no rule and no fingerprint.", "未指明规则或指纹。"};
  }
  if (!waiver.rule.empty() && catalog::findRule(waiver.rule) == nullptr) {
    const auto closest = closestWord(waiver.rule, project::ruleIds());
    return closest
               ? bilingual("names the unknown rule \"{}\"; did you mean \"{}\"?",
                           "指向未知的规则“{}”，是否应为“{}”？", waiver.rule, *closest)
               : bilingual("names the unknown rule \"{}\".", "指向未知的规则“{}”。", waiver.rule);
  }
  if (waiver.reason.empty()) {
    return {"gives no reason.", "未给出理由。"};
  }
  if (!waiver.expires.empty() && !isIsoDate(waiver.expires)) {
    return bilingual("has the date \"{}\", which is not YYYY-MM-DD.",
                     "的日期“{}”不是 YYYY-MM-DD 格式。", waiver.expires);
  }
  if (!waiver.expires.empty() && waiver.expires < today) {
    return bilingual("expired on {}.", "已于 {} 到期。", waiver.expires);
  }
  return {};
}

bool coversPlace(const Waiver& waiver, const result::Finding& finding, const Member& member) {
  const auto within = [&](const SourceRange& place) {
    return place.file == waiver.place.file && place.line >= waiver.place.line &&
           place.line <= waiver.lastLine;
  };
  const bool lead = member.fingerprint == finding.fingerprint;
  return waiver.lastLine == 0 || within(finding.design) || within(finding.code) ||
         std::any_of(finding.related.begin(), finding.related.end(), [&](const auto& related) {
           return (related.fingerprint == member.fingerprint ||
                   (lead && related.fingerprint.empty())) &&
                  within(related.place);
         });
}

bool covers(const Waiver& waiver, const result::Finding& finding, const Member& member) {
  return (waiver.rule.empty() || waiver.rule == member.rule) &&
         (waiver.subject.empty() || waiver.subject == member.subject) &&
         (waiver.subjectsInBase.empty() || contains(waiver.subjectsInBase, member.subject)) &&
         (waiver.fingerprint.empty() || waiver.fingerprint == member.fingerprint) &&
         (waiver.operators.empty() || matchesGlob(waiver.operators, member.operatorPath)) &&
         coversPlace(waiver, finding, member);
}

void applySeverities(result::OperatorResult& result, const project::Settings& settings) {
  const auto isOff = [&](const auto& item) {
    const auto chosen = settings.severities.find(item.rule);
    return chosen != settings.severities.end() && !chosen->second;
  };
  std::erase_if(result.findings, isOff);
  std::erase_if(result.claims, isOff);
  for (result::Finding& finding : result.findings) {
    const auto chosen = settings.severities.find(finding.rule);
    // A note is a kind of finding too uncertain to gate on, whatever its rule's severity.
    if (chosen != settings.severities.end() && finding.severity != result::Severity::Note) {
      finding.severity = chosen->second.value_or(finding.severity);
    }
  }
  releaseOrphans(result);
}

}  // namespace

WaiverBook::WaiverBook(const project::Settings& settings, std::string today)
    : settings_(settings), today_(std::move(today)) {
  for (const Waiver& waiver : settings.waivers) {
    entries_.push_back({waiver, faultOf(waiver, today_)});
  }
}

std::size_t WaiverBook::enter(const Waiver& waiver) {
  // A shared header's comment comes with each operator that reads it.
  for (std::size_t i = settings_.waivers.size(); i < entries_.size(); ++i) {
    if (entries_[i].waiver.place == waiver.place) {
      return i;
    }
  }
  entries_.push_back({waiver, faultOf(waiver, today_)});
  return entries_.size() - 1;
}

std::optional<std::string> WaiverBook::reasonFor(const result::Finding& finding,
                                                 const std::string& path,
                                                 const std::vector<std::size_t>& candidates) {
  std::vector<std::string> reasons;
  bool allCovered = true;
  for (const Member& member : membersOf(path, finding)) {
    bool covered = false;
    for (const std::size_t index : candidates) {
      Entry& entry = entries_[index];
      if (entry.fault.empty() && covers(entry.waiver, finding, member)) {
        covered = entry.used = true;
        reasons.push_back(entry.waiver.reason);
      }
    }
    allCovered = allCovered && covered;
  }
  sortUnique(reasons);
  return allCovered ? std::optional(join(reasons, "; ")) : std::nullopt;
}

result::OperatorResult WaiverBook::apply(Audited audited) {
  result::OperatorResult& result = audited.result;
  std::vector<std::size_t> candidates(settings_.waivers.size());
  std::iota(candidates.begin(), candidates.end(), 0);
  for (const Waiver& waiver : audited.commentWaivers) {
    candidates.push_back(enter(waiver));
  }
  for (const std::size_t index : candidates) {
    Entry& entry = entries_[index];
    const std::string& file = entry.waiver.place.file.str();
    const bool inComment = entry.waiver.lastLine != 0;
    if (inComment ? paths::isWithin(file, result.path) || contains(result.documents, file)
                  : entry.waiver.operators == result.path) {
      entry.owner = result.path;
    }
    // What it waives may be hidden only because the operator could not be read this time.
    entry.used = entry.used || (result.analysis.status == graph::AnalysisStatus::Failed &&
                                (inComment || matchesGlob(entry.waiver.operators, result.path)));
  }

  applySeverities(result, settings_);
  std::map<std::string, std::string> waived;
  for (const result::Finding& finding : result.findings) {
    if (const auto reason = reasonFor(finding, result.path, candidates)) {
      waived[finding.fingerprint] = *reason;
    }
  }
  // Accepting a cause accepts what follows from it.
  silence(result, "waiver", [&](const result::Finding& finding) -> std::optional<std::string> {
    const auto found =
        waived.find(waived.contains(finding.fingerprint) ? finding.fingerprint : finding.causedBy);
    return found != waived.end() ? std::optional(found->second) : std::nullopt;
  });
  result.verdict = result::verdictOf(result);
  return std::move(result);
}

std::vector<result::Notice> WaiverBook::faults() const {
  std::vector<result::Notice> notices;
  for (const Entry& entry : entries_) {
    if (!entry.fault.empty()) {
      notices.push_back({.place = entry.waiver.place,
                         .message = {"This waiver " + entry.fault.en, "此豁免" + entry.fault.zh}});
    }
  }
  return notices;
}

std::vector<result::Notice> WaiverBook::unused(bool owned) const {
  std::vector<result::Notice> notices;
  for (const Entry& entry : entries_) {
    // Only history gives this rule's findings, after the audit.
    const bool used = entry.used || entry.waiver.rule == "stale-document";
    if (entry.fault.empty() && !used && entry.owner.empty() != owned) {
      notices.push_back({.operatorPath = entry.owner,
                         .place = entry.waiver.place,
                         .message = {"This waiver matches no finding; remove it.",
                                     "此豁免未匹配任何问题，请删除。"}});
    }
  }
  return notices;
}

std::string wordingOf(const Waiver& waiver) {
  return join({waiver.rule, waiver.operators, waiver.subject, waiver.fingerprint, waiver.reason,
               waiver.expires, waiver.unknownKey},
              "\n");
}

std::string today() {
  const std::chrono::year_month_day date(
      std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace ascdrift::audit
