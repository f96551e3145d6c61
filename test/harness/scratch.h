#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/process.h"

namespace ascdrift::harness {

/// Text by path.
using Files = std::map<std::string, std::string>;

/// A temporary folder, removed at the end of the test.
class Scratch {
 public:
  explicit Scratch(const Files& files = {});
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& root() const { return root_; }
  std::string path(std::string_view relative) const;
  void write(std::string_view relative, std::string_view bytes) const;
  std::string read(std::string_view relative) const;
  /// Replaces text that must be there.
  void replace(std::string_view relative, std::string_view from, std::string_view to) const;
  /// Copies a folder of the project, such as "samples", to `relative`.
  void copyIn(std::string_view projectFolder, std::string_view relative) const;

  /// Runs ascdrift in this folder; the test's target must depend on the program.
  /// `environment` holds NAME=VALUE.
  ProcessOutput ascdrift(const std::vector<std::string>& arguments,
                         const std::vector<std::string>& environment = {},
                         std::string_view input = {}) const;
  /// Runs git here, which must succeed, and gives its trimmed output.
  std::string git(const std::vector<std::string>& arguments) const;
  /// Commits everything, making the repository (on "main") if need be. Gives the commit.
  std::string commit(const std::string& message, const std::string& date = {}) const;

 private:
  std::string root_;
};

/// The absolute path of a file of the project.
std::string projectPath(std::string_view relative);
std::string programPath();

}  // namespace ascdrift::harness
