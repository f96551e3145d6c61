#include "audit/change.h"

#include <map>
#include <set>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "audit/known_findings.h"
#include "audit/waivers.h"

namespace ascdrift::audit {
namespace {

using result::ClaimStatus;
using result::Finding;
using result::NoticeKind;
using result::OperatorResult;
using ClaimKey = std::pair<std::string, std::string>;

result::Notice askedNotice(const project::Waiver& waiver, const std::string& operatorPath) {
  return {
      .kind = NoticeKind::WaiverAsked,
      .operatorPath = operatorPath,
      .place = waiver.place,
      .message = bilingual("The change asks to waive {} ({}); that counts once it is merged.",
                           "本次变更申请豁免 {}（{}），合入后才生效。",
                           waiver.rule.empty() ? waiver.fingerprint : waiver.rule, waiver.reason)};
}

std::vector<result::Notice> newGaps(const OperatorResult& now, const OperatorResult* before) {
  const auto keyOf = [](const graph::Gap& gap) {
    return join({gap.kind, std::string(paths::baseName(gap.range.file.str())), gap.function,
                 join(gap.hides, ",")},
                "\n");
  };
  std::map<std::string, int> allowed;
  if (before != nullptr) {
    for (const graph::Gap& gap : before->analysis.gaps) {
      ++allowed[keyOf(gap)];
    }
  }
  std::vector<result::Notice> notices;
  for (const graph::Gap& gap : now.analysis.gaps) {
    if (allowed[keyOf(gap)]-- <= 0) {
      notices.push_back(
          {.kind = NoticeKind::NewGap,
           .operatorPath = now.path,
           .place = gap.range,
           .message = {"The change brings code that cannot be read: " + gap.reason.en,
                       "本次变更引入了无法读取的代码：" + gap.reason.in(Language::Chinese)},
           .gates = true});
    }
  }
  return notices;
}

/// The claims that were checked in the base and no longer are, with their old places.
std::map<ClaimKey, SourceRange> lostClaims(const OperatorResult& now,
                                           const OperatorResult& before) {
  std::map<ClaimKey, SourceRange> lost;
  for (const result::CheckedClaim& claim : before.claims) {
    if (claim.status != ClaimStatus::Unverifiable) {
      lost.try_emplace({claim.rule, claim.subject}, claim.design);
    }
  }
  for (const result::CheckedClaim& claim : now.claims) {
    if (claim.status != ClaimStatus::Unverifiable) {
      lost.erase({claim.rule, claim.subject});
    }
  }
  return lost;
}

void noteLostClaims(const std::map<ClaimKey, SourceRange>& lost, const std::string& operatorPath,
                    result::Run& run) {
  std::map<std::string, std::vector<std::string>> subjects;
  for (const auto& claim : lost) {
    subjects[claim.first.first].push_back(claim.first.second);
  }
  for (const auto& [rule, names] : subjects) {
    run.notices.push_back(
        {.kind = NoticeKind::ClaimRemoved,
         .operatorPath = operatorPath,
         .place = lost.at({rule, names.front()}),
         .message = bilingual("The change removes or weakens what the design said of {0} ({1}), or "
                              "leaves it unchecked.",
                              "本次变更删除或弱化了设计中关于 {0}（{1}）的声明，或使其无法核对。",
                              join(names, ", "), rule)});
  }
}

/// A finding that is gone was fixed only if what showed it is still being looked at.
bool wasFixed(const Finding& finding, const OperatorResult& now,
              const std::map<ClaimKey, SourceRange>& lost, bool hasNewGap) {
  const auto hasClaim = [&](const auto& fits) {
    return std::any_of(now.claims.begin(), now.claims.end(),
                       [&](const result::CheckedClaim& claim) {
                         return claim.rule == finding.rule && fits(claim);
                       });
  };
  if (hasClaim([&](const auto& claim) {
        return claim.subject == finding.subject && claim.status == ClaimStatus::Matched;
      }) &&
      !hasNewGap) {
    return true;
  }
  if (hasNewGap || lost.contains({finding.rule, finding.subject})) {
    return false;
  }
  const auto lostUnderRule = lost.lower_bound({finding.rule, ""});
  return finding.kind == result::FindingKind::Hazard || lostUnderRule == lost.end() ||
         lostUnderRule->first.first != finding.rule;
}

}  // namespace

const Audited* predecessorOf(const OperatorResult& now, const std::vector<Audited>& base,
                             const project::FileSource& filesNow) {
  const Audited* moved = nullptr;
  for (const Audited& candidate : base) {
    const OperatorResult& before = candidate.result;
    if (before.path == now.path) {
      return &candidate;
    }
    const bool sameKernel = !now.kernelHash.empty() && before.kernelHash == now.kernelHash;
    if (filesNow.filesUnder(before.path).empty() &&
        (before.name == now.name || (sameKernel && moved == nullptr))) {
      moved = &candidate;
    }
  }
  return moved;
}

std::vector<result::Notice> withholdNewWaivers(Audited& now, const Audited* before,
                                               const OperatorResult* judgedBefore) {
  std::multiset<std::string> standing;
  if (before != nullptr) {
    for (const project::Waiver& waiver : before->commentWaivers) {
      standing.insert(wordingOf(waiver));
    }
  }
  std::vector<result::Notice> notices;
  std::vector<project::Waiver> kept;
  for (const project::Waiver& waiver : now.commentWaivers) {
    const auto old = standing.find(wordingOf(waiver));
    if (old == standing.end()) {
      notices.push_back(askedNotice(waiver, now.result.path));
      continue;
    }
    standing.erase(old);
    // Held to the subjects that it accepted, a comment cannot be moved onto another drift.
    std::set<std::string> subjects;
    for (const result::Silenced& silenced : judgedBefore->silenced) {
      for (const Member& member : membersOf({}, silenced.finding)) {
        if (member.rule == waiver.rule && hasSubstring(silenced.reason, waiver.reason)) {
          subjects.insert(member.subject);
        }
      }
    }
    if (!subjects.empty()) {
      kept.push_back(waiver);
      kept.back().subjectsInBase.assign(subjects.begin(), subjects.end());
    }
  }
  now.commentWaivers = std::move(kept);
  return notices;
}

std::vector<result::Notice> waiversAsked(const project::Settings& now,
                                         const project::Settings& before) {
  std::set<std::string> standing;
  for (const project::Waiver& waiver : before.waivers) {
    standing.insert(wordingOf(waiver));
  }
  std::vector<result::Notice> notices;
  for (const project::Waiver& waiver : now.waivers) {
    if (!standing.contains(wordingOf(waiver))) {
      notices.push_back(askedNotice(waiver, {}));
    }
  }
  return notices;
}

void compareWithBase(OperatorResult& now, const OperatorResult* before, result::Run& run) {
  const std::vector<result::Notice> gaps = newGaps(now, before);
  run.notices.insert(run.notices.end(), gaps.begin(), gaps.end());
  if (before != nullptr) {
    const std::map<ClaimKey, SourceRange> lost = lostClaims(now, *before);
    noteLostClaims(lost, now.path, run);
    const KnownFindings remaining(now);
    for (const Finding& finding : before->findings) {
      const bool replaced =
          std::any_of(now.findings.begin(), now.findings.end(), [&](const Finding& other) {
            return other.rule == finding.rule && other.subject == finding.subject;
          });
      if (!replaced && !remaining.hasPartOf(now.path, finding) &&
          wasFixed(finding, now, lost, !gaps.empty())) {
        run.fixed.push_back({now.path, finding});
      }
    }
    const KnownFindings old(*before);
    silence(now, "base", [&](const Finding& finding) -> std::optional<std::string> {
      return old.has(now.path, finding) ? std::optional<std::string>("") : std::nullopt;
    });
  }
  for (Finding& finding : now.findings) {
    finding.state = result::FindingState::New;
  }
}

}  // namespace ascdrift::audit
