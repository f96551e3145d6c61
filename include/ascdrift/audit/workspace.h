#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ascdrift/design/read.h"
#include "ascdrift/diff/diff.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"
#include "ascdrift/project/settings.h"
#include "ascdrift/result/run.h"

namespace ascdrift::audit {

struct Options {
  std::string root;  ///< Absolute.
  /// `--design`: the only documents of one operator. A path within the root is relative to it.
  std::vector<design::DocumentFile> designs;
  std::vector<diff::NamedText> evidence;
  graph::Scope only;
  std::size_t jobs = 1;
  std::string cacheFolder;  ///< Empty for no cache.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// An operator's result as the rules gave it, before settings and waivers.
struct Audited {
  result::OperatorResult result;
  std::vector<project::Waiver> commentWaivers;
};

/// One tree of files with the settings that govern it.
class Workspace {
 public:
  /// The work tree, or the tree of a git revision; with the tree's own settings, unless another
  /// workspace is given to lend its settings and the files that they name.
  static Result<Workspace> open(const Options& options, const std::string& revision = {},
                                const Workspace* governor = nullptr);

  /// The same tree under another's settings, and the files that those name.
  Result<Workspace> governedBy(const Workspace& governor) const;
  /// The same tree and settings, with these as the only documents.
  Workspace withDesigns(std::vector<design::DocumentFile> designs) const;

  const Options& options() const { return options_; }
  const project::FileSource& files() const { return *files_; }
  const project::Settings& settings() const { return settings_; }

  /// The operators that root-relative paths name, sorted. A path that is not there names none.
  std::vector<project::Operator> operators(const std::vector<std::string>& paths) const;

  /// Each in a limited worker, or from the cache. One that fails has an `unreadable` finding.
  std::vector<Audited> audit(const std::vector<project::Operator>& operators) const;
  /// In a limited worker, or from the cache. If that fails, so does the graph's analysis.
  graph::KernelGraph kernelGraph(const project::Operator& op) const;

 private:
  friend class OperatorJob;
  Workspace() = default;
  Result<> loadExtensions(const project::FileSource& from);

  Options options_;
  std::string revision_;
  std::shared_ptr<const project::FileSource> files_;
  project::Settings settings_;
  design::ReadOptions readOptions_;
  diff::Options diffOptions_;
};

}  // namespace ascdrift::audit
