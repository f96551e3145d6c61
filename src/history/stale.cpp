#include "history/stale.h"

#include <algorithm>
#include <array>
#include <optional>

#include "ascdrift/design/read.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/hash.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "history/record.h"

namespace ascdrift::history {
namespace {

constexpr std::size_t kMostVersionsRead = 50;
constexpr std::int64_t kDay = std::int64_t{24} * 3600;

/// The commit that gave a document's body its present form.
struct BodyChange {
  Commit commit;
  std::size_t logEntries = 0;
};

/// Whether a document goes beyond the operator's interface.
bool describesKernel(const graph::Document& document, const result::OperatorResult& audited) {
  constexpr std::array kOfInterface = {"chip-support", "data-layout", "dtype-branch",
                                       "registration", "stale-reference"};
  if (document.role != graph::DocumentRole::Readme) {
    return document.role == graph::DocumentRole::Design;
  }
  return std::ranges::any_of(audited.claims, [&](const result::CheckedClaim& claim) {
    return claim.design.file.str() == document.path && !contains(kOfInterface, claim.rule);
  });
}

class StaleCheck {
 public:
  StaleCheck(const result::OperatorResult& audited, const Request& request, Past& past,
             const std::map<std::string, bool>& earlierChecks)
      : audited_(audited), request_(request), past_(past), earlierChecks_(earlierChecks) {}

  Staleness run(result::Severity severity) {
    for (const std::string& path : audited_.documents) {
      const std::string bytes = request_.files->bytes(path).value_or("");
      const std::optional<graph::Document> document = read(path, bytes);
      if (!document ||
          (document->revisions.entries.empty() && !describesKernel(*document, audited_))) {
        continue;
      }
      const std::optional<BodyChange> change = lastBodyChange(*document, bytes);
      if (!change) {
        continue;
      }
      if (document->revisions.entries.size() > change->logEntries) {
        report("log", severity, document->revisions.range, *change);
      } else if (describesKernel(*document, audited_) && kernelMovedOn(change->commit)) {
        report("kernel", severity, atLine(path, 1), *change);
      }
    }
    past_.forgetAudits();
    return staleness_;
  }

 private:
  std::optional<graph::Document> read(const std::string& path, const std::string& bytes) const {
    graph::SpecGraph spec =
        design::readDocuments({{path, bytes}}, {.limits = request_.settings->limits});
    const bool readable = !spec.documents.empty() && spec.unreadable.empty();
    return readable ? std::optional(std::move(spec.documents.front())) : std::nullopt;
  }

  /// Nothing if the body has uncommitted changes, or its history is cut off.
  std::optional<BodyChange> lastBodyChange(const graph::Document& now,
                                           const std::string& bytesNow) {
    std::vector<Commit> commits = past_.log("HEAD", {now.path});
    commits.resize(std::min(commits.size(), kMostVersionsRead));
    std::optional<BodyChange> change;
    for (const Commit& commit : commits) {
      const std::optional<std::string> bytes = past_.bytes(commit.id, now.path);
      const auto then = !bytes               ? std::nullopt
                        : *bytes == bytesNow ? std::optional(now)
                                             : read(now.path, *bytes);
      if (!then || then->bodyHash != now.bodyHash) {
        break;
      }
      change = {commit, then->revisions.entries.size()};
    }
    if (change && change->commit.parent.empty() && past_.isShallow()) {
      staleness_.known = false;
      return std::nullopt;
    }
    return change;
  }

  bool kernelMovedOn(const Commit& bodyChange) {
    const std::int64_t days = std::min(request_.settings->staleAfterDays, request_.now / kDay);
    const std::vector<Commit> since = past_.log(bodyChange.id + "..HEAD", {audited_.path});
    const auto atStart = std::ranges::find_if(
        since, [&](const Commit& commit) { return commit.time < request_.now - days * kDay; });
    if (atStart == since.end()) {
      return false;
    }
    const std::string key =
        hashParts({bodyChange.id, atStart->id, audited_.kernelHash}).substr(0, 16);
    const auto earlier = earlierChecks_.find(key);
    const std::optional<bool> differs =
        earlier != earlierChecks_.end() ? earlier->second : kernelDiffers(bodyChange, *atStart);
    if (differs) {
      staleness_.kernelChecks[key] = *differs;
    }
    staleness_.known = staleness_.known && differs.has_value();
    return differs.value_or(false);
  }

  /// Whether the kernel, now and at the start of the period, is not the one that was described.
  std::optional<bool> kernelDiffers(const Commit& bodyChange, const Commit& atStart) {
    const auto hashOf = [](const result::OperatorResult* audit) {
      const bool read = audit != nullptr && audit->analysis.status != graph::AnalysisStatus::Failed;
      return read ? audit->kernelHash : "";
    };
    const std::string now = hashOf(&audited_);
    const std::string described =
        now.empty() ? "" : hashOf(past_.audit(bodyChange.id, audited_.path));
    if (described.empty()) {
      return std::nullopt;
    }
    if (described == now) {
      return false;
    }
    const std::string then = hashOf(past_.audit(atStart.id, audited_.path));
    return then.empty() ? std::nullopt : std::optional(then != described);
  }

  void report(const std::string& sign, result::Severity severity, const SourceRange& place,
              const BodyChange& change) {
    const catalog::Rule& rule = *catalog::findRule(kStaleDocument);
    const catalog::RuleMessage& words = rule.messages.at(sign);
    const std::string& path = place.file.str();
    const std::string anchor =
        paths::isWithin(path, audited_.path) ? paths::relativeTo(path, audited_.path) : path;
    const auto worded = [&](const std::string& pattern) {
      return fmt::format(fmt::runtime(pattern), fmt::arg("document", anchor),
                         fmt::arg("date", dateOf(change.commit.time)),
                         fmt::arg("days", request_.settings->staleAfterDays));
    };
    const std::string text = request_.files->text(path).value_or("");
    const std::vector<std::string_view> lines = splitLines(text);
    staleness_.findings.push_back(
        {.rule = rule.id,
         .layer = rule.layer,
         .severity = severity,
         .kind = result::FindingKind::Undocumented,
         .subject = path,
         .message = {worded(words.message.en), worded(words.message.zh)},
         .advice = words.advice,
         .design = place,
         .designLine = place.line - 1 < lines.size() ? shorten(lines[place.line - 1], 400) : "",
         .rootCause = rule.rootCause,
         .fingerprint = hashParts({rule.id, audited_.path, anchor}).substr(0, 16),
         .identity = hashParts({rule.id, "", anchor}).substr(0, 16)});
  }

  const result::OperatorResult& audited_;
  const Request& request_;
  Past& past_;
  const std::map<std::string, bool>& earlierChecks_;
  Staleness staleness_;
};

}  // namespace

Staleness findStaleDocuments(const result::OperatorResult& audited, const Request& request,
                             Past& past, const std::map<std::string, bool>& earlierChecks) {
  const auto& severities = request.settings->severities;
  const auto set = severities.find(std::string(kStaleDocument));
  const auto severity =
      set != severities.end() ? set->second : catalog::findRule(kStaleDocument)->severity;
  return severity ? StaleCheck(audited, request, past, earlierChecks).run(*severity) : Staleness();
}

}  // namespace ascdrift::history
