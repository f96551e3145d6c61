#include "diff/findings.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "ascdrift/support/hash.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/quotes.h"
#include "diff/sorting.h"
#include "diff/wording.h"

namespace ascdrift::diff {
namespace {

using result::Finding;

/// Raising it makes every baseline stale.
constexpr std::string_view kFingerprintVersion = "1";
constexpr std::size_t kFingerprintDigits = 16;

/// A finding in the making, with the drifts that it stands for; the first gives its words.
struct Draft {
  Finding finding;
  std::vector<const Drift*> drifts;
  std::set<std::pair<FileName, std::uint32_t>> lines;
};

int mildness(const Finding& finding) { return -static_cast<int>(finding.severity); }

int rankOf(const Finding& finding) { return catalog::findRule(finding.rule)->rank; }

void addPlace(Draft& draft, const SourceRange& place) {
  if (place.known() && draft.lines.emplace(place.file, place.line).second) {
    draft.finding.related.push_back({.place = place});
  }
}

/// Another drift of the same finding brings its places and its edits.
void absorb(Draft& draft, const Drift& drift) {
  addPlace(draft, drift.design);
  addPlace(draft, drift.code);
  for (const SourceRange& place : drift.related) {
    addPlace(draft, place);
  }
  draft.finding.edits.insert(draft.finding.edits.end(), drift.edits.begin(), drift.edits.end());
  draft.drifts.push_back(&drift);
}

Draft startDraft(const Drift& drift, const std::string& operatorPath) {
  Draft draft{.finding = wordFinding(drift), .drifts = {&drift}};
  const auto hashAt = [&](std::string_view path) {
    return hashParts({kFingerprintVersion, drift.rule, path, drift.anchor, drift.actual})
        .substr(0, kFingerprintDigits);
  };
  draft.finding.fingerprint = hashAt(operatorPath);
  draft.finding.identity = hashAt("");
  draft.lines = {{drift.design.file, drift.design.line}, {drift.code.file, drift.code.line}};
  for (const SourceRange& place : drift.related) {
    addPlace(draft, place);
  }
  return draft;
}

/// Drifts with one fingerprint are one finding, and so are a translation's and its original's.
std::vector<Draft> mergeRepeats(const std::vector<Drift>& drifts, const Inputs& inputs) {
  std::set<std::string> translations;
  for (const graph::Document& document : inputs.spec.documents) {
    if (!document.translationOf.empty()) {
      translations.insert(document.path);
    }
  }
  const auto isTranslated = [&](const Draft& draft) {
    return translations.contains(draft.finding.design.file.str());
  };
  std::vector<Draft> single;
  single.reserve(drifts.size());
  for (const Drift& drift : drifts) {
    single.push_back(startDraft(drift, inputs.op.path));
  }
  sortByKey(single, [&](const Draft& draft) {
    return std::pair(isTranslated(draft), mildness(draft.finding));
  });

  std::vector<Draft> merged;
  std::map<std::string, std::size_t> byFingerprint;
  std::map<std::string, std::size_t> originals;
  for (Draft& draft : single) {
    const Drift& drift = *draft.drifts.front();
    // An anchor may be the document's own words, which a translation changes.
    const std::string gist = hashParts({drift.rule, drift.message, drift.subject, drift.actual});
    if (const auto same = byFingerprint.find(draft.finding.fingerprint);
        same != byFingerprint.end()) {
      absorb(merged[same->second], drift);
    } else if (isTranslated(draft) && originals.contains(gist)) {
      absorb(merged[originals[gist]], drift);
    } else {
      byFingerprint.emplace(draft.finding.fingerprint, merged.size());
      if (!isTranslated(draft)) {
        originals.emplace(gist, merged.size());
      }
      merged.push_back(std::move(draft));
    }
  }
  return merged;
}

/// Findings of one rule, cause and severity become members of the first.
std::vector<Draft> joinByCause(std::vector<Draft> drafts) {
  std::vector<Draft> joined;
  std::map<std::tuple<std::string, std::string, result::Severity>, std::size_t> heads;
  std::map<std::size_t, std::vector<std::string>> memberSubjects;
  for (Draft& draft : drafts) {
    const Finding& member = draft.finding;
    const std::string& cause = draft.drifts.front()->cause;
    const auto [head, isFirst] =
        heads.try_emplace({member.rule, cause, member.severity}, joined.size());
    if (isFirst || cause.empty()) {
      joined.push_back(std::move(draft));
      continue;
    }
    Draft& into = joined[head->second];
    const SourceRange& place = member.design.known() ? member.design : member.code;
    into.finding.related.push_back({.place = place,
                                    .subject = member.subject,
                                    .fingerprint = member.fingerprint,
                                    .identity = member.identity});
    into.lines.emplace(place.file, place.line);
    for (const Drift* drift : draft.drifts) {
      absorb(into, *drift);
    }
    memberSubjects[head->second].push_back(member.subject);
  }
  for (const auto& [index, subjects] : memberSubjects) {
    mentionMembers(joined[index].finding, subjects);
  }
  return joined;
}

std::string lineKey(const SourceRange& place) {
  return fmt::format("{}:{}", place.file.str(), place.line);
}

/// What a drift would share with a drift of another rule that has the same cause.
std::vector<std::string> causeKeys(const Drift& drift) {
  std::vector<std::string> keys;
  if (!drift.cause.empty()) {
    keys.push_back("cause " + drift.cause);
  }
  if (drift.kind == result::FindingKind::Missing) {
    keys.push_back("gone " + nameKey(drift.subject));
  }
  if (drift.design.known() && drift.code.known()) {
    keys.push_back(fmt::format("lines {} {}", lineKey(drift.design), lineKey(drift.code)));
  }
  return keys;
}

/// The drafts come with the likelier causes first, so that a note never hides an error.
void linkCauses(std::vector<Draft>& drafts) {
  std::map<std::string, std::size_t> rootByKey;
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    Draft& draft = drafts[index];
    const Drift& first = *draft.drifts.front();
    std::vector<std::string> keys = causeKeys(first);
    if (first.kind != result::FindingKind::Hazard) {
      keys.push_back("explains " + first.subject);
    }
    std::size_t root = index;
    for (const std::string& key : keys) {
      const auto found = rootByKey.find(key);
      if (found != rootByKey.end() && drafts[found->second].finding.rule != first.rule) {
        root = std::min(root, found->second);
      }
    }
    if (root != index) {
      draft.finding.causedBy = drafts[root].finding.fingerprint;
    }
    for (const Drift* drift : draft.drifts) {
      for (const std::string& key : causeKeys(*drift)) {
        rootByKey.emplace(key, root);
      }
      for (const std::string& name : drift->explains) {
        rootByKey.emplace("explains " + name, root);
      }
    }
  }
}

void dropRepeatedEdits(std::vector<result::DocumentEdit>& edits) {
  std::set<std::pair<SourceRange, std::string>> seen;
  std::erase_if(edits, [&](const result::DocumentEdit& edit) {
    return !seen.emplace(edit.range, edit.replacement).second;
  });
}

}  // namespace

std::vector<Finding> findingsOf(const std::vector<Drift>& drifts, const Inputs& inputs) {
  std::vector<Draft> drafts = joinByCause(mergeRepeats(drifts, inputs));
  sortByKey(drafts, [](const Draft& draft) {
    return std::tuple(mildness(draft.finding), draft.finding.layer, rankOf(draft.finding));
  });
  linkCauses(drafts);

  Quotes quotes(inputs);
  std::vector<Finding> findings;
  for (Draft& draft : drafts) {
    Finding& finding = draft.finding;
    finding.designLine = quotes.designLine(finding.design);
    finding.codeLine = quotes.fileLine(finding.code);
    dropRepeatedEdits(finding.edits);
    findings.push_back(std::move(finding));
  }
  sortByKey(findings, [](const Finding& finding) {
    return std::tuple(mildness(finding), rankOf(finding), finding.layer, finding.rule,
                      finding.design, finding.code);
  });
  return findings;
}

}  // namespace ascdrift::diff
