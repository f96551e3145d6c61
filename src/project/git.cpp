#include "ascdrift/project/git.h"

#include <filesystem>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/process.h"
#include "ascdrift/support/strings.h"
#include "project/git_tree.h"

namespace ascdrift::project {

std::optional<std::string> gitTopLevel(const std::string& folder) {
  for (std::string top = folder;; top = paths::parent(top)) {
    std::error_code ignored;
    if (std::filesystem::exists(top + "/.git/HEAD", ignored) ||
        std::filesystem::is_regular_file(top + "/.git", ignored)) {
      return top;
    }
    if (top == paths::parent(top)) {
      return std::nullopt;
    }
  }
}

Result<Git> Git::open(const std::string& root) {
  if (const auto top = gitTopLevel(root)) {
    return Git(*top, root);
  }
  return fail({"is not in a git repository", "不在 git 仓库中"}, root);
}

std::vector<std::string> Git::command(const std::vector<std::string>& arguments) const {
  // Git checks the owner only of a repository that it has to look for.
  std::vector<std::string> words = {"git",
                                    "-C",
                                    root_,
                                    "--git-dir=" + top_ + "/.git",
                                    "--work-tree=" + top_,
                                    "--no-optional-locks",
                                    "--literal-pathspecs",
                                    "-c",
                                    "core.fsmonitor=false",
                                    "-c",
                                    "core.quotePath=false",
                                    "-c",
                                    "log.showSignature=false"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Result<std::string> Git::run(const std::vector<std::string>& arguments) const {
  auto output = runProcess(command(arguments));
  if (!output) {
    return fail(output.error());
  }
  if (output->exitCode != 0) {
    return fail(
        bilingual("git {} failed: {}", "git {} 失败：{}", arguments.front(), trim(output->err)));
  }
  return std::move(output->out);
}

bool Git::isShallow() const {
  return run({"rev-parse", "--is-shallow-repository"}).value_or("").starts_with("true");
}

Result<std::string> Git::resolve(const std::string& revision) const {
  if (!revision.starts_with('-')) {
    const auto commit = run({"rev-parse", "--verify", "--quiet", revision + "^{commit}"});
    if (commit) {
      return std::string(trim(*commit));
    }
    if (!commit.error().file.empty()) {
      return commit;
    }
  }
  const std::string branch = revision.starts_with("origin/") ? revision.substr(7) : "";
  std::string wanted = branch.empty() ? revision : branch + ":refs/remotes/origin/" + branch;
  if (revision.find_first_of("~^") != std::string::npos) {
    wanted.clear();
  }
  return fail(bilingual(
      "this clone has no commit \"{0}\"; fetch it with: {1}",
      "当前克隆中没有提交“{0}”，可用此命令获取：{1}", revision,
      trim(fmt::format("git fetch {}origin {}", isShallow() ? "--unshallow " : "", wanted))));
}

Result<std::string> Git::mergeBase(const std::string& revision, const std::string& head) const {
  auto commit = resolve(head).and_then([&](const auto&) { return resolve(revision); });
  if (!commit) {
    return commit;
  }
  if (const auto base = run({"merge-base", *commit, head})) {
    return std::string(trim(*base));
  }
  if (isShallow()) {
    return fail(bilingual(
        "this shallow clone lacks the merge base of \"{}\" and HEAD; fetch it with: git fetch "
        "--unshallow origin",
        "当前浅克隆缺少“{}”与 HEAD 的合并基点，可用此命令获取：git fetch --unshallow origin",
        revision));
  }
  return fail(
      bilingual("\"{}\" and HEAD have no common history", "“{}”与 HEAD 没有共同历史", revision));
}

Result<std::unique_ptr<FileSource>> Git::treeAt(const std::string& commit,
                                                std::size_t fileLimit) const {
  const auto listing = run({"ls-tree", "-r", "-z", commit});
  if (!listing) {
    return fail(listing.error());
  }
  return std::make_unique<GitTree>(*listing, command({"cat-file", "--batch"}), fileLimit);
}

Result<std::vector<std::string>> Git::changedSince(const std::string& commit,
                                                   const std::string& head) const {
  const auto tracked =
      head.empty()
          ? run({"diff-index", "--name-only", "-z", "--relative", commit, "--"})
          : run({"diff-tree", "-r", "--name-only", "-z", "--relative", commit, head, "--"});
  const auto untracked =
      head.empty() ? run({"ls-files", "--others", "--exclude-standard", "-z"}) : std::string();
  if (!tracked || !untracked) {
    return fail(tracked ? untracked.error() : tracked.error());
  }
  std::vector<std::string> changed;
  const std::string both = *tracked + *untracked;
  for (const std::string_view path : split(both, '\0')) {
    if (!path.empty()) {
      changed.emplace_back(path);
    }
  }
  sortUnique(changed);
  return changed;
}

}  // namespace ascdrift::project
