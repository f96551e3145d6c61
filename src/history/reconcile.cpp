#include "ascdrift/history/reconcile.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <utility>

#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"
#include "history/age.h"
#include "history/owners.h"
#include "history/stale.h"
#include "history/states.h"
#include "history/store.h"

namespace ascdrift::history {
namespace {

constexpr std::int64_t kWeek = std::int64_t{7} * 24 * 3600;

Record recordOf(const result::Run& run, Ledger operators, const std::vector<std::string>& paths,
                std::int64_t time, const std::string& commit) {
  Record record{.time = time,
                .paths = paths,
                .tally = report::tallyOf(run),
                .operators = std::move(operators)};
  record.tally.date = dateOf(time);
  record.tally.commit = commit;
  return record;
}

class Reconciler {
 public:
  Reconciler(const Request& request, const Store& store, std::vector<Record> records)
      : request_(request), store_(store), records_(std::move(records)) {
    if (request.git != nullptr) {
      past_.emplace(*request.git, request.auditAt);
    }
  }

  Result<> backfill() {
    if (!past_ && request_.backfillWeeks > 0) {
      request_.warn(
          {.cause = {"there is no git history to backfill from", "没有可供回填的 git 历史"}});
    }
    std::string audited;
    Result<result::Run> run;
    for (int weeks = past_ ? request_.backfillWeeks : 0; weeks > 0; --weeks) {
      const std::int64_t time = request_.now - weeks * kWeek;
      const std::optional<Commit> commit =
          time > 0 && !hasRunNear(time) ? past_->commitAt(time) : std::nullopt;
      if (!commit) {
        continue;
      }
      std::vector<std::string> paths = request_.paths;
      std::erase_if(paths,
                    [&](const std::string& path) { return !past_->exists(commit->id, path); });
      if (paths.empty()) {
        continue;
      }
      if (std::exchange(audited, commit->id) != commit->id) {
        run = request_.auditAt(commit->id, paths);
      }
      if (!run) {
        request_.warn({.cause = run.error().cause, .file = dateOf(time)});
      } else if (Result<> added = addPastRun(*run, *commit, time); !added) {
        return added;
      }
    }
    return {};
  }

  Record recordNow(result::Run& run) {
    const Ledger before = ledgerAt(records_, std::numeric_limits<std::int64_t>::max());
    Comparison comparison{.date = dateOf(request_.now), .exists = [&](const std::string& path) {
                            return request_.files->kind(path) != project::FileKind::Missing;
                          }};
    for (const auto& [rule, severity] : request_.settings->severities) {
      if (!severity) {
        comparison.rulesOff.insert(rule);
      }
    }
    auto kernelChecks = addStaleDocuments(run, before, comparison.stalenessKnown);
    Ledger after = compareWithLedger(run, before, comparison);
    for (auto& [path, checks] : kernelChecks) {
      after[path].kernelChecks = std::move(checks);
    }
    addAges(run, after);
    const std::optional<Commit> head = past_ ? past_->commit("HEAD") : std::nullopt;
    return recordOf(run, std::move(after), request_.paths, request_.now, head ? head->id : "");
  }

  report::Reconciliation summarise(const Record& latest) const {
    report::Reconciliation summary{.project = request_.settings->rootName,
                                   .branch = request_.branch};
    // A run over other paths counts other operators, and is no point of this trend.
    for (const Record& record : records_) {
      if (record.paths == latest.paths) {
        summary.trend.push_back(record.tally);
      }
    }
    summary.trend.push_back(latest.tally);
    const Owners owners(*request_.files, *request_.settings);
    for (const auto& [path, entry] : latest.operators) {
      if (std::string owner = owners.of(path); !owner.empty()) {
        summary.owners[path] = std::move(owner);
      }
      for (const OpenFinding& open : entry.findings) {
        summary.firstSeen[open.finding.fingerprint] = open.firstSeen;
      }
    }
    return summary;
  }

 private:
  bool hasRunNear(std::int64_t time) const {
    return std::ranges::any_of(records_, [&](const Record& record) {
      return record.paths == request_.paths && std::abs(record.time - time) <= kWeek / 2;
    });
  }

  Result<> addPastRun(result::Run run, const Commit& commit, std::int64_t time) {
    const auto exists = [&](const std::string& path) {
      return std::ranges::count(run.operators, path, &result::OperatorResult::path) > 0 ||
             past_->exists(commit.id, path);
    };
    Ledger after =
        compareWithLedger(run, ledgerAt(records_, time), {.date = dateOf(time), .exists = exists});
    const auto added =
        records_.insert(std::ranges::upper_bound(records_, time, {}, &Record::time),
                        recordOf(run, std::move(after), request_.paths, time, commit.id));
    return store_.add(*added);
  }

  std::map<std::string, std::map<std::string, bool>> addStaleDocuments(
      result::Run& run, const Ledger& before, std::set<std::string>& known) {
    std::map<std::string, std::map<std::string, bool>> kernelChecks;
    if (!past_) {
      return kernelChecks;
    }
    past_->allow(request_.pastAudits / 2);
    const OperatorRecord unseen;
    for (result::OperatorResult& audited : run.operators) {
      const auto earlier = before.find(audited.path);
      Staleness staleness =
          findStaleDocuments(audited, request_, *past_,
                             (earlier != before.end() ? earlier->second : unseen).kernelChecks);
      if (staleness.known) {
        known.insert(audited.path);
      }
      kernelChecks[audited.path] = std::move(staleness.kernelChecks);
      audited.findings.insert(audited.findings.end(), staleness.findings.begin(),
                              staleness.findings.end());
      if (!staleness.findings.empty() && request_.waive) {
        request_.waive(audited);
      }
    }
    return kernelChecks;
  }

  /// Audits go first to what is new, then to other errors and warnings, then to notes.
  void addAges(result::Run& run, Ledger& ledger) {
    if (!past_) {
      return;
    }
    past_->allow(request_.pastAudits - request_.pastAudits / 2);
    std::multimap<int, result::OperatorResult*> byUrgency;
    for (result::OperatorResult& audited : run.operators) {
      int rank = 2;
      for (const result::Finding& finding : audited.findings) {
        if (result::isCounted(finding)) {
          rank = std::min(rank, finding.state == result::FindingState::New ? 0 : 1);
        }
      }
      byUrgency.emplace(rank, &audited);
    }
    for (const auto& [rank, audited] : byUrgency) {
      dateFindings(*audited, ledger[audited->path], *past_);
    }
  }

  const Request& request_;
  const Store& store_;
  std::vector<Record> records_;
  std::optional<Past> past_;
};

}  // namespace

Result<> reconcile(result::Run run, const Request& request, const Publish& publish) {
  const Store store(request.store, request.branch);
  return store.load(request.warn).and_then([&](std::vector<Record> records) {
    Reconciler reconciler(request, store, std::move(records));
    return reconciler.backfill().and_then([&] {
      const Record latest = reconciler.recordNow(run);
      return publish(run, reconciler.summarise(latest)).and_then([&] { return store.add(latest); });
    });
  });
}

std::string currentBranch(const project::Git* git) {
  std::string name;
  if (git != nullptr) {
    name = trim(git->run({"symbolic-ref", "--quiet", "--short", "HEAD"}).value_or(""));
  }
  for (const char* variable :
       {"ATOMGIT_REF_NAME", "GITEE_BRANCH", "CI_COMMIT_REF_NAME", "GITHUB_REF_NAME"}) {
    name = name.empty() ? environment(variable) : name;
  }
  return name.empty() ? "default" : name;
}

}  // namespace ascdrift::history
