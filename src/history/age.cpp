#include "history/age.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "history/stale.h"
#include "history/states.h"

namespace ascdrift::history {
namespace {

using result::MovedSide;

result::Introduction introductionBy(const Commit& commit, MovedSide side, bool confirmed) {
  return {.commit = commit.id,
          .date = dateOf(commit.time),
          .mergeRequest = commit.mergeRequest,
          .side = side,
          .confirmed = confirmed};
}

MovedSide sideOf(bool document, bool code) {
  if (document == code) {
    return document ? MovedSide::Both : MovedSide::Unknown;
  }
  return document ? MovedSide::Document : MovedSide::Code;
}

/// The later of the commits that last changed the finding's two lines.
std::optional<result::Introduction> blamedIntroduction(const result::Finding& finding, Past& past) {
  const std::optional<Commit> design = past.blame(finding.design);
  const std::optional<Commit> code = past.blame(finding.code);
  if (design.has_value() != finding.design.known() || code.has_value() != finding.code.known() ||
      (!design && !code)) {
    return std::nullopt;
  }
  // Where a shallow clone ends, one commit takes the blame for all that came before.
  const auto rank = [](const Commit& commit) {
    return std::pair(!commit.parent.empty(), commit.time);
  };
  const Commit& later = !code || (design && rank(*design) > rank(*code)) ? *design : *code;
  if (later.parent.empty() && past.isShallow()) {
    return std::nullopt;
  }
  return introductionBy(
      later, sideOf(design && design->id == later.id, code && code->id == later.id), false);
}

/// Looks for a commit that has a finding whose parent does not.
class Search {
 public:
  Search(const result::Finding& finding, const result::OperatorResult& audited, Past& past)
      : finding_(finding),
        audited_(audited),
        past_(past),
        gaps_(gapKeys(audited)),
        path_(audited.path) {}

  std::optional<result::Introduction> run() {
    std::optional<Commit> tip = past_.commit("HEAD");
    while (tip && presenceAt(tip->id) == Presence::Present) {
      const std::optional<Commit> first = firstWithFinding(*tip);
      if (!first || (first->parent.empty() && past_.isShallow())) {
        return std::nullopt;
      }
      if (first->parent.empty()) {
        return introductionBy(*first, sideOfNewOperator(), true);
      }
      if (past_.exists(first->parent, path_)) {
        if (presenceAt(first->parent) != Presence::Absent) {
          return std::nullopt;
        }
        return introductionBy(*first, movedSide(*first), true);
      }
      const std::optional<std::string> earlier = past_.earlierFolder(*first, path_);
      if (!earlier) {
        return introductionBy(*first, sideOfNewOperator(), true);
      }
      path_ = *earlier;
      if (presenceAt(first->parent) == Presence::Absent) {
        return introductionBy(*first, MovedSide::Unknown, true);
      }
      tip = past_.commit(first->parent);
    }
    return std::nullopt;
  }

 private:
  Presence presenceAt(const std::string& commit) {
    if (!past_.exists(commit, path_)) {
      return Presence::Absent;
    }
    const result::OperatorResult* then = past_.audit(commit, path_);
    return then != nullptr ? presenceOf(finding_, *then, gaps_) : Presence::Unknown;
  }

  /// The index of the oldest commit in the unbroken row with the finding that starts at 0. Most
  /// drift is recent, so the steps start small.
  std::size_t endOfRow(const std::vector<Commit>& commits) {
    const auto has = [&](std::size_t i) { return presenceAt(commits[i].id) == Presence::Present; };
    std::size_t with = 0;
    std::size_t without = commits.size();
    while (with + 1 < without) {
      const bool bounded = without < commits.size();
      const std::size_t next =
          bounded ? (with + without) / 2
                  : std::min(with + std::max<std::size_t>(with / 2, 1), without - 1);
      (has(next) ? with : without) = next;
    }
    return with;
  }

  /// Among the commits that touch the operator; then, as a shared header may be the cause, among
  /// all those between two of them.
  std::optional<Commit> firstWithFinding(const Commit& tip) {
    std::vector<std::string> watched = audited_.documents;
    watched.push_back(path_);
    if (finding_.code.known()) {
      watched.push_back(finding_.code.file.str());
    }
    std::vector<Commit> touching = past_.log(tip.id, watched);
    if (touching.empty() || touching.front().id != tip.id) {
      touching.insert(touching.begin(), tip);
    }
    const std::size_t end = endOfRow(touching);
    const Commit& first = touching[end];
    if (end + 1 == touching.size() || presenceAt(first.parent) != Presence::Present) {
      return first;
    }
    const std::vector<Commit> between = past_.log(touching[end + 1].id + ".." + first.parent, {});
    return between.empty() ? std::nullopt : std::optional(between[endOfRow(between)]);
  }

  MovedSide sideOfNewOperator() const {
    return finding_.kind == result::FindingKind::Hazard ? MovedSide::Code : MovedSide::Both;
  }

  MovedSide movedSide(const Commit& commit) {
    const result::OperatorResult& then = *past_.audit(commit.id, path_);
    bool document = false;
    bool code = false;
    for (const std::string& file : past_.changedBy(commit)) {
      document = document || contains(then.documents, file);
      code = code || (paths::isWithin(file, path_) && paths::extension(file) != ".md" &&
                      !contains(then.documents, file));
    }
    if (!document || finding_.kind == result::FindingKind::Hazard) {
      return MovedSide::Code;
    }
    // The commit touched both, but perhaps only one of the two lines.
    const auto found =
        std::ranges::find(then.findings, finding_.identity, &result::Finding::identity);
    if (code && found != then.findings.end() && found->design.known() && found->code.known()) {
      const auto isNew = [&](const SourceRange& place) {
        const std::string after = past_.bytes(commit.id, place.file.str()).value_or("");
        const std::vector<std::string_view> lines = splitLines(after);
        return place.line > lines.size() ||
               !hasSubstring(past_.bytes(commit.parent, place.file.str()).value_or(""),
                             trim(lines[place.line - 1]));
      };
      const MovedSide byLines = sideOf(isNew(found->design), isNew(found->code));
      return byLines == MovedSide::Unknown ? MovedSide::Both : byLines;
    }
    return sideOf(document, code);
  }

  const result::Finding& finding_;
  const result::OperatorResult& audited_;
  Past& past_;
  std::vector<std::string> gaps_;
  std::string path_;  ///< The operator's folder at the commits being searched.
};

}  // namespace

void dateFindings(result::OperatorResult& audited, OperatorRecord& record, Past& past) {
  for (std::size_t i = 0; i < audited.findings.size(); ++i) {
    result::Finding& finding = audited.findings[i];
    OpenFinding& open = record.findings[i];
    if (open.searched || finding.rule == kStaleDocument) {
      continue;
    }
    std::optional<result::Introduction> found;
    if (!past.isSpent()) {
      found = Search(finding, audited, past).run();
    }
    if (found) {
      finding.introduced = found;
    } else if (!finding.introduced) {
      finding.introduced = blamedIntroduction(finding, past);
    }
    open.finding.introduced = finding.introduced;
    // More audits, a deeper clone or a commit of the work tree may yet tell more.
    open.searched = found || (!past.isSpent() && !past.isShallow() && finding.introduced);
  }
  past.forgetAudits();
}

}  // namespace ascdrift::history
