#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"

namespace ascdrift::project {

/// The nearest folder at or above an absolute one that holds `.git`.
std::optional<std::string> gitTopLevel(const std::string& folder);

/// The repository around a root, through git's own commands: unlike libgit2 1.5 they read shallow
/// clones. Nothing here writes to the repository, and it may be owned by another user.
class Git {
 public:
  /// `root` is absolute. Fails if it is in no repository.
  static Result<Git> open(const std::string& root);

  /// Runs `git ARGUMENTS` in the root, and gives its output; an error carries what git said.
  Result<std::string> run(const std::vector<std::string>& arguments) const;

  /// The commit that a revision names.
  Result<std::string> resolve(const std::string& revision) const;
  /// Where the clone lacks it, the error gives the command that mends it.
  Result<std::string> mergeBase(const std::string& revision,
                                const std::string& head = "HEAD") const;
  bool isShallow() const;

  /// The root's files at a commit.
  Result<std::unique_ptr<FileSource>> treeAt(const std::string& commit,
                                             std::size_t fileLimit) const;
  /// Files under the root that may differ between a commit and `head`, or else the work tree.
  Result<std::vector<std::string>> changedSince(const std::string& commit,
                                                const std::string& head = {}) const;

 private:
  Git(std::string top, std::string root) : top_(std::move(top)), root_(std::move(root)) {}
  std::vector<std::string> command(const std::vector<std::string>& arguments) const;

  std::string top_;
  std::string root_;
};

}  // namespace ascdrift::project
