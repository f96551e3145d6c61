#include "ascdrift/history/reconcile.h"

#include <algorithm>
#include <ctime>
#include <optional>

#include "ascdrift/forge/report_issue.h"
#include "ascdrift/report/html.h"
#include "ascdrift/report/json.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"
#include "cli/audit_options.h"
#include "cli/forge_options.h"

namespace ascdrift::cli::reconcile_command {
namespace {

constexpr std::int64_t kMostWeeks = 520;
constexpr std::int64_t kMostPastAudits = 1'000'000;

Result<result::Run> readWholeReport(const std::string& file) {
  return readInput(file)
      .and_then([&](const std::string& bytes) { return report::readJson(bytes, file); })
      .and_then([&](result::Run run) -> Result<result::Run> {
        if (run.shard || !run.base.empty() || !run.only.empty()) {
          return fail(
              Text{"is the report of a part: give one without --since and --only, and join shards "
                   "with `ascdrift merge`",
                   "只是部分结果：请提供未使用 --since 和 --only 的报告，并用 `ascdrift merge` "
                   "合并分片"},
              file);
        }
        return run;
      });
}

/// All but what needs the workspace.
Result<history::Request> historyRequestFrom(const Arguments& arguments,
                                            const audit::Request& audited) {
  const auto weeks = arguments.number("--backfill", 0);
  const auto audits = arguments.number("--past-audits", 0);
  if (!weeks || !audits) {
    return fail(weeks ? audits.error() : weeks.error());
  }
  if (arguments.value("--store").empty() || arguments.value("--output").empty()) {
    return fail(
        Text{"--store and --output each take a folder", "--store 和 --output 都需要指定目录"});
  }
  history::Request request{
      .store = arguments.value("--store"),
      .paths = audited.paths,
      .now = parseInteger(environment("SOURCE_DATE_EPOCH")).value_or(std::time(nullptr)),
      .backfillWeeks = static_cast<int>(std::min(*weeks, kMostWeeks)),
      .pastAudits = static_cast<int>(std::min(*audits, kMostPastAudits))};
  if (request.now < 0 || request.now > UINT32_MAX) {
    return fail(Text{"SOURCE_DATE_EPOCH is out of range", "SOURCE_DATE_EPOCH 超出范围"});
  }
  sortUnique(request.paths);
  request.warn = [&arguments](const Error& error) {
    tell(arguments, {describe(error, Language::English), describe(error, Language::Chinese)});
  };
  return request;
}

/// Past commits are audited under today's settings, so that only the operators differ.
history::AuditAt auditorOfThePast(audit::Request request, const audit::Workspace& today) {
  request.options.evidence.clear();
  request.options.progress = nullptr;
  request.requirements = {};
  request.governor = &today;
  return [request](const std::string& commit, const std::vector<std::string>& paths) mutable {
    request.revision = commit;
    request.paths = paths;
    return audit::run(request);
  };
}

Result<> writeReports(const Arguments& arguments, const result::Run& run,
                      const report::Reconciliation& summary, const project::FileSource& files) {
  const Language language = arguments.language();
  const auto write = [&](const char* name, const std::string& text) {
    return writeFileAtomically(arguments.value("--output") + "/" + name, text);
  };
  const auto textOf = [&](const std::string& path) { return files.text(path).value_or(""); };
  return write("report.json", report::renderJson(run, language))
      .and_then([&] { return write("report.md", report::renderDigest(run, summary, language)); })
      .and_then([&] { return write("findings.csv", report::renderCsv(run, summary, language)); })
      .and_then([&] {
        return write("index.html", report::renderHtml(run, {language, summary, textOf}));
      });
}

forge::ReportIssue issueFor(const result::Run& run, const report::Reconciliation& summary,
                            Language language) {
  return {.branch = summary.branch,
          .title = bilingual("ascdrift: design reconciliation of {}", "ascdrift：{} 分支设计对账",
                             report::codeSpan(summary.branch))
                       .in(language),
          .text = report::renderDigest(run, summary, language, forge::kBodyLimit)};
}

Result<ExitCode> reconcileIn(const audit::Workspace& workspace, const audit::Request& audited,
                             history::Request request, const Arguments& arguments,
                             forge::Forge* publishTo) {
  Result<result::Run> run = arguments.has("--report") ? readWholeReport(arguments.value("--report"))
                                                      : audit::run(audited);
  if (!run) {
    return fail(run.error());
  }
  const Result<project::Git> git = project::Git::open(audited.options.root);
  request.git = git ? &*git : nullptr;
  request.branch =
      arguments.has("--branch") ? arguments.value("--branch") : history::currentBranch(request.git);
  request.files = &workspace.files();
  request.settings = &workspace.settings();
  request.auditAt = auditorOfThePast(audited, workspace);
  request.waive = [&](result::OperatorResult& result) {
    audit::applyWaivers(result, workspace.settings());
  };

  ExitCode exitCode = ExitCode::Passed;
  forge::ReportIssue issue;
  const auto take = [&](const result::Run& rated, const report::Reconciliation& summary) {
    exitCode = exitCodeOf(arguments, rated);
    issue = issueFor(rated, summary, arguments.language());
    return writeReports(arguments, rated, summary, workspace.files());
  };
  if (const Result<> stored = history::reconcile(std::move(*run), request, take); !stored) {
    return fail(stored.error());
  }
  tell(arguments,
       bilingual("wrote {}/index.html", "已写入 {}/index.html", arguments.value("--output")));
  if (publishTo != nullptr) {
    if (const forge::Reply<> published = forge::publishIssue(*publishTo, issue); !published) {
      const Text& cause = published.error().cause;
      tell(arguments, {"the report is written, but not published: " + cause.en,
                       "报告已写入，但未能发布：" + cause.zh});
    }
  }
  return exitCode;
}

Result<ExitCode> run(const Arguments& arguments) {
  Result<Connection> connection =
      arguments.has("--publish") ? connectToForge(arguments) : Connection();
  if (!connection) {
    return fail(connection.error());
  }
  if (connection->forge && !connection->hasToken) {
    return fail(noToken());
  }
  return requestFrom(arguments).and_then([&](const audit::Request& audited) {
    return historyRequestFrom(arguments, audited).and_then([&](const history::Request& request) {
      return audit::Workspace::open(audited.options)
          .and_then([&](const audit::Workspace& workspace) {
            return reconcileIn(workspace, audited, request, arguments, connection->forge.get());
          });
    });
  });
}

}  // namespace

Command declare() {
  return {
      .name = "reconcile",
      .summary = "Audit, add the run to a store, and write the report with its history",
      .options = auditOptions(
          true,
          forgeOptions(
              {{.name = "--store",
                .valueName = "DIR",
                .help = "Where the runs are kept",
                .required = true},
               {.name = "--output",
                .valueName = "DIR",
                .help = "Where index.html, report.md, report.json and findings.csv go",
                .required = true},
               {"--branch", "NAME", "Whose runs this one joins (default: the checked-out branch)"},
               {"--report", "FILE", "Take the run from this JSON report, such as merged shards"},
               {.name = "--backfill",
                .valueName = "N",
                .help = "Also audit those of the last N weeks that have no run",
                .defaultValue = "0"},
               {.name = "--past-audits",
                .valueName = "N",
                .help =
                    "Audits of one operator at a past commit to spend on ages and stale documents",
                .defaultValue = "400"},
               {"--publish", "", "Keep one issue up to date, with the token in ASCDRIFT_TOKEN"},
               sharedOption("--evidence"),
               sharedOption("--require"),
               failOnOption("never")})),
      .run = run};
}

}  // namespace ascdrift::cli::reconcile_command
