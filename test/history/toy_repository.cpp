#include "history/toy_repository.h"

#include <filesystem>

#include "ascdrift/project/memory_tree.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "report/sample_run.h"

namespace ascdrift::history::test {
namespace {

result::OperatorResult auditToy(const project::FileSource& files, const std::string& path) {
  const auto wordOf = [&](const std::string& file) {
    const std::string text = files.text(file).value_or("");
    return text.substr(0, text.find('\n'));
  };
  const std::string design = wordOf(path + "/DESIGN.md");
  const std::string written = wordOf(path + "/sum.h");
  const std::string code = written == "shared" ? wordOf("shared.h") : written;
  result::OperatorResult audited = sample::operatorWith({}, path);
  audited.kernelHash = code;
  if (design.empty()) {
    audited.documents.clear();
  } else if (code == "broken") {
    audited.analysis.status = graph::AnalysisStatus::Failed;
  } else if (code == "hidden") {
    audited.analysis = {.status = graph::AnalysisStatus::Partial, .gaps = {{.kind = "lost-site"}}};
  } else if (code != design) {
    result::Finding finding = sample::finding(path + code);
    finding.identity = code;
    finding.design = atLine(path + "/DESIGN.md", 1);
    finding.code = atLine(path + "/sum.h", 1);
    finding.designLine = design;
    finding.codeLine = written;
    audited.findings = {finding};
  }
  audited.verdict = result::verdictOf(audited);
  return audited;
}

result::Run auditToys(const project::FileSource& files, const std::vector<std::string>& selected) {
  result::Run run;
  for (const std::string& path : selected) {
    for (const std::string& file : files.filesUnder(path)) {
      if (file.ends_with("/sum.h")) {
        run.operators.push_back(auditToy(files, paths::parent(file)));
      }
    }
  }
  return run;
}

harness::Files filesIn(const std::string& root) {
  harness::Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file() && !paths::hasPart(entry.path().string(), ".git")) {
      files[paths::relativeTo(entry.path().string(), root)] = readFile(entry.path()).value();
    }
  }
  return files;
}

}  // namespace

std::vector<std::string> Outcome::states() const {
  std::vector<std::string> all;
  for (const result::OperatorResult& audited : run.operators) {
    for (const result::Finding& found : audited.findings) {
      all.push_back((found.state == result::FindingState::New ? "new " : "open ") + audited.path);
    }
  }
  for (const result::PastFinding& past : run.fixed) {
    all.push_back("fixed " + past.operatorPath);
  }
  return all;
}

std::string ToyRepository::change(const std::string& file, const std::string& text,
                                  const std::string& day, const std::string& message) const {
  write(file, text);
  return commit(message, "2026-" + day + "T12:00:00Z");
}

Result<Outcome> ToyRepository::tryReconcile() {
  const project::MemoryTree files(filesIn(root()));
  const Result<project::Git> repository = project::Git::open(root());
  Outcome outcome;
  Request full = request;
  full.files = &files;
  full.settings = &settings;
  full.git = repository ? &*repository : nullptr;
  full.warn = [&](const Error& error) {
    outcome.warnings.push_back(describe(error, Language::English));
  };
  full.auditAt = [&](const std::string& revision, const std::vector<std::string>& selected) {
    ++audits;
    return repository->treeAt(revision, 1000).map([&](const auto& tree) {
      return auditToys(*tree, selected);
    });
  };
  const auto publish = [&](const result::Run& run, const report::Reconciliation& summary) {
    outcome.run = run;
    outcome.summary = summary;
    return published;
  };
  return history::reconcile(auditToys(files, request.paths), full, publish).map([&] {
    return outcome;
  });
}

}  // namespace ascdrift::history::test
