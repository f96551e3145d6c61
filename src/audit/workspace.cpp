#include "ascdrift/audit/workspace.h"

#include <algorithm>

#include "ascdrift/catalog/rules.h"
#include "ascdrift/project/discovery.h"
#include "ascdrift/project/git.h"
#include "ascdrift/project/work_tree.h"
#include "ascdrift/support/paths.h"
#include "audit/operator_job.h"
#include "audit/packing.h"
#include "audit/workers.h"

namespace ascdrift::audit {
namespace {

Result<std::unique_ptr<project::FileSource>> openTree(const std::string& root,
                                                      const std::string& revision,
                                                      const project::Limits& limits) {
  const auto fileLimit = static_cast<std::size_t>(limits.fileBytes);
  if (revision.empty()) {
    return std::make_unique<project::WorkTree>(root, fileLimit);
  }
  return project::Git::open(root).and_then([&](const project::Git& git) {
    return git.resolve(revision).and_then(
        [&](const std::string& commit) { return git.treeAt(commit, fileLimit); });
  });
}

/// Loads once, before the fork, what each worker would load for itself.
void prepareForWorkers(const Workspace& workspace) {
  extract::warmUp(extractOptions(workspace));
  design::readDocuments({{"DESIGN.md", "# Design\n\nThe kernel calls DataCopy.\n"}});
  catalog::allRules();
  workspace.files().findBySuffix("kernel_operator.h");
}

}  // namespace

Result<Workspace> Workspace::open(const Options& options, const std::string& revision,
                                  const Workspace* governor) {
  Workspace workspace;
  if (governor != nullptr) {
    workspace = *governor;
  } else {
    auto tree = openTree(options.root, revision, {});
    auto settings = tree.and_then([](const auto& files) { return project::loadSettings(*files); });
    if (!settings) {
      return fail(settings.error());
    }
    workspace.settings_ = std::move(*settings);
    workspace.settings_.rootName = paths::baseName(options.root);
    workspace.files_ = std::move(*tree);
    if (const Result<> loaded = workspace.loadExtensions(*workspace.files_); !loaded) {
      return fail(loaded.error());
    }
  }
  if (governor != nullptr || workspace.settings_.limits.fileBytes != project::Limits().fileBytes) {
    auto tree = openTree(options.root, revision, workspace.settings_.limits);
    if (!tree) {
      return fail(tree.error());
    }
    workspace.files_ = std::move(*tree);
  }
  workspace.options_ = options;
  workspace.revision_ = revision;
  workspace.diffOptions_.only = options.only;
  workspace.diffOptions_.evidence = options.evidence;
  if (const Result<> valid = diff::validate(workspace.diffOptions_); !valid) {
    return fail(valid.error());
  }
  return workspace;
}

Result<Workspace> Workspace::governedBy(const Workspace& governor) const {
  if (governor.settings_.limits.fileBytes != settings_.limits.fileBytes) {
    return open(options_, revision_, &governor);
  }
  Workspace governed = governor;
  governed.revision_ = revision_;
  governed.files_ = files_;
  return governed.withDesigns(options_.designs);
}

Workspace Workspace::withDesigns(std::vector<design::DocumentFile> designs) const {
  Workspace workspace = *this;
  workspace.options_.designs = std::move(designs);
  return workspace;
}

Result<> Workspace::loadExtensions(const project::FileSource& from) {
  readOptions_.limits = diffOptions_.limits = settings_.limits;
  for (const std::string& path : settings_.policies) {
    // A name with no extension is one of the built-in packs.
    auto text = paths::extension(path).empty() ? std::string() : from.text(path);
    if (!text) {
      return fail(text.error());
    }
    diffOptions_.policies.push_back({path, std::move(*text)});
  }
  for (const std::string& path : settings_.vocabularies) {
    auto bytes = from.bytes(path);
    if (!bytes) {
      return fail(bytes.error());
    }
    readOptions_.vocabularies.push_back({path, std::move(*bytes)});
  }
  return {};
}

std::vector<project::Operator> Workspace::operators(const std::vector<std::string>& paths) const {
  std::map<std::string, project::Operator> byPath;
  for (const std::string& path : paths) {
    if (files_->kind(path) == project::FileKind::Missing) {
      continue;
    }
    if (options_.designs.empty()) {
      for (project::Operator& op : project::findOperators(*files_, path, settings_)) {
        byPath.try_emplace(op.path, op);
      }
      continue;
    }
    project::Operator op = project::singleOperator(*files_, path, settings_);
    op.documents.clear();
    for (const design::DocumentFile& document : options_.designs) {
      op.documents.push_back(document.path);
    }
    if (!op.sources.empty()) {
      byPath.try_emplace(op.path, op);
    }
  }
  std::vector<project::Operator> sorted;
  sorted.reserve(byPath.size());
  for (auto& entry : byPath) {
    sorted.push_back(std::move(entry.second));
  }
  return sorted;
}

std::vector<Audited> Workspace::audit(const std::vector<project::Operator>& operators) const {
  const Recorder tree(*files_);
  std::vector<Audited> results(operators.size());
  std::vector<OperatorJob> jobs;
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < operators.size(); ++i) {
    if (auto cached = jobs.emplace_back(*this, operators[i], tree).cached()) {
      results[i] = std::move(*cached);
    } else {
      pending.push_back(i);
    }
  }
  if (pending.size() > 1) {
    prepareForWorkers(*this);
  }
  // The largest go first, so that none is left running alone at the end.
  std::stable_sort(pending.begin(), pending.end(), [&](std::size_t left, std::size_t right) {
    return operators[left].sources.size() > operators[right].sources.size();
  });
  std::size_t done = operators.size() - pending.size();
  runInWorkers(
      pending.size(), options_.jobs, settings_.limits,
      [&](std::size_t task) { return jobs[pending[task]].audit(); },
      [&](std::size_t task, const Result<std::string>& answer) {
        const std::size_t i = pending[task];
        results[i] = answer ? unpackAudited(*answer) : jobs[i].failed(answer.error().cause);
        if (options_.progress) {
          options_.progress(++done, operators.size());
        }
      });
  if (!pending.empty()) {
    Cache(options_.cacheFolder).prune();
  }
  return results;
}

graph::KernelGraph Workspace::kernelGraph(const project::Operator& op) const {
  const Recorder tree(*files_);
  const OperatorJob job(*this, op, tree);
  graph::KernelGraph code;
  runInWorkers(
      1, 1, settings_.limits, [&](std::size_t /*task*/) { return job.extract(); },
      [&](std::size_t /*task*/, const Result<std::string>& answer) {
        code = answer ? unpackGraph(*answer) : failedGraph(op, answer.error().cause);
      });
  return code;
}

}  // namespace ascdrift::audit
