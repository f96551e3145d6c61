#include "ascdrift/author/fix.h"

#include <filesystem>
#include <set>

#include "ascdrift/report/markup.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "cli/audit_options.h"

namespace ascdrift::cli::fix_command {
namespace {

Result<author::FixOptions> optionsFor(const Arguments& arguments,
                                      const audit::Workspace& workspace) {
  author::FixOptions options{.rules = arguments.all("--rule")};
  for (const std::string& rule : options.rules) {
    if (catalog::findRule(rule) == nullptr) {
      return fail(bilingual("there is no rule \"{}\"; `ascdrift explain` lists them",
                            "没有规则“{}”；可运行 `ascdrift explain` 查看", rule));
    }
  }
  std::set<std::string> seen;
  for (const project::Operator& op : workspace.operators({"."})) {
    for (const std::string& document : op.documents) {
      if (!seen.insert(document).second) {
        options.shared.push_back(document);
      }
    }
  }
  return options;
}

Result<result::OperatorResult> checkWith(audit::Request request,
                                         const result::OperatorResult& audited,
                                         const author::Documents& documents) {
  request.paths = {audited.path};
  request.options.progress = nullptr;
  request.options.designs.clear();
  for (const std::string& path : audited.documents) {
    request.options.designs.push_back({path, documents.at(path)});
  }
  return audit::run(request).map([](result::Run run) { return std::move(run.operators.front()); });
}

void sayWhatIsLeft(const Arguments& arguments, const std::string& path,
                   const author::Mending& mending) {
  const Language language = arguments.language();
  for (const auto& [finding, why] : mending.left) {
    const SourceRange& place = finding.design.known() ? finding.design : finding.code;
    const std::string where =
        place.known() ? fmt::format("{}:{}", place.file.str(), place.line) : path;
    tell(arguments, bilingual("{}: {} needs a person: {}. {}", "{}：{} 需要人工处理：{}。{}",
                              report::oneLine(where), finding.rule, why.in(language),
                              report::oneLine(finding.message.in(language))));
  }
}

/// Through a symbolic link, so that the link stays one.
Result<> rewrite(const std::string& root, const std::string& path, const std::string& bytes) {
  std::error_code error;
  const std::string real = std::filesystem::canonical(paths::join(root, path), error);
  return writeFileAtomically(error ? paths::join(root, path) : real, bytes);
}

Result<ExitCode> fixAll(const Arguments& arguments, const audit::Request& request,
                        const audit::Workspace& workspace, const author::FixOptions& options,
                        const result::Run& run) {
  std::string diff;
  std::size_t mended = 0;
  for (const result::OperatorResult& audited : run.operators) {
    author::Documents before;
    for (const std::string& path : audited.documents) {
      before[path] = workspace.files().bytes(path).value_or("");
    }
    const auto mending =
        author::mendDocuments(before, options, [&](const author::Documents& documents) {
          return documents == before ? audited : checkWith(request, audited, documents);
        });
    if (!mending) {
      return fail(mending.error());
    }
    sayWhatIsLeft(arguments, audited.path, *mending);
    mended += mending->mended.size();
    for (const auto& [path, bytes] : mending->documents) {
      diff += author::unifiedDiff(path, before[path], bytes);
      if (arguments.has("--write") && bytes != before[path]) {
        if (const Result<> written = rewrite(request.options.root, path, bytes); !written) {
          return fail(written.error());
        }
      }
    }
  }
  tell(arguments, arguments.has("--write")
                      ? bilingual("findings mended: {}", "已修正 {} 处偏差", mended)
                      : bilingual("findings that --write would mend: {}",
                                  "使用 --write 可修正 {} 处偏差", mended));
  return writeOutput(arguments, diff).map([] { return ExitCode::Passed; });
}

Result<ExitCode> run(const Arguments& arguments) {
  return requestFrom(arguments).and_then([&](const audit::Request& request) {
    return audit::Workspace::open(request.options).and_then([&](const audit::Workspace& workspace) {
      return optionsFor(arguments, workspace).and_then([&](const author::FixOptions& options) {
        return audit::run(request).and_then([&](const result::Run& run) {
          return fixAll(arguments, request, workspace, options, run);
        });
      });
    });
  });
}

}  // namespace

Command declare() {
  return {.name = "fix",
          .summary = "Print the diff that brings documents up to the code",
          .options = auditOptions(true, {{"--write", "", "Apply it too"},
                                         {.name = "--rule",
                                          .valueName = "RULE",
                                          .help = "Mend only this rule's findings",
                                          .repeats = true},
                                         outputOption()}),
          .run = run};
}

}  // namespace ascdrift::cli::fix_command
