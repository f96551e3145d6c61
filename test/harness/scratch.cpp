#include "harness/scratch.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::harness {
namespace {

template <class T>
T orThrow(Result<T> outcome) {
  if (!outcome) {
    throw std::runtime_error(describe(outcome.error(), Language::English));
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*outcome);
  }
}

std::string runGit(const std::string& folder, const std::vector<std::string>& arguments,
                   const std::string& date) {
  std::vector<std::string> command = {"env", "GIT_CONFIG_GLOBAL=/dev/null"};
  if (!date.empty()) {
    command.insert(command.end(), {"GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date});
  }
  command.insert(command.end(), {"git", "-C", folder, "-c", "user.name=test", "-c",
                                 "user.email=test@example.invalid"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  const ProcessOutput output = orThrow(runProcess(command));
  if (output.exitCode != 0) {
    throw std::runtime_error("git " + join(arguments, " ") + ": " + output.err);
  }
  return std::string(trim(output.out));
}

}  // namespace

Scratch::Scratch(const Files& files)
    : root_(std::filesystem::canonical(std::filesystem::temp_directory_path()) /
            "ascdrift-test-XXXXXX") {
  if (::mkdtemp(root_.data()) == nullptr) {
    throw std::runtime_error("cannot make " + root_);
  }
  for (const auto& [relative, bytes] : files) {
    write(relative, bytes);
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Scratch::path(std::string_view relative) const { return paths::join(root_, relative); }

void Scratch::write(std::string_view relative, std::string_view bytes) const {
  orThrow(writeCacheFile(path(relative), bytes));
}

std::string Scratch::read(std::string_view relative) const {
  return orThrow(readFile(path(relative)));
}

void Scratch::replace(std::string_view relative, std::string_view from, std::string_view to) const {
  const std::string text = read(relative);
  if (!hasSubstring(text, from)) {
    throw std::runtime_error(fmt::format("{} lacks \"{}\"", relative, from));
  }
  write(relative, replaceAll(text, from, to));
}

void Scratch::copyIn(std::string_view projectFolder, std::string_view relative) const {
  std::filesystem::create_directories(path(relative));
  std::filesystem::copy(
      projectPath(projectFolder), path(relative),
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
}

ProcessOutput Scratch::ascdrift(const std::vector<std::string>& arguments,
                                const std::vector<std::string>& environment,
                                std::string_view input) const {
  std::vector<std::string> command = {"env", "-C", root_};
  command.insert(command.end(), environment.begin(), environment.end());
  command.push_back(programPath());
  command.insert(command.end(), arguments.begin(), arguments.end());
  return orThrow(runProcess(command, input));
}

std::string Scratch::git(const std::vector<std::string>& arguments) const {
  return runGit(root_, arguments, {});
}

std::string Scratch::commit(const std::string& message, const std::string& date) const {
  if (!std::filesystem::exists(path(".git"))) {
    git({"init", "--quiet", "--initial-branch=main"});
  }
  git({"add", "--all"});
  runGit(root_, {"commit", "--quiet", "--allow-empty", "-m", message}, date);
  return git({"rev-parse", "HEAD"});
}

std::string projectPath(std::string_view relative) {
  return paths::join(ASCDRIFT_SOURCE_DIR, relative);
}

std::string programPath() { return ASCDRIFT_BINARY_DIR "/bin/ascdrift"; }

}  // namespace ascdrift::harness
