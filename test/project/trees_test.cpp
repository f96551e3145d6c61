#include <gmock/gmock.h>

#include <filesystem>

#include "ascdrift/project/git.h"
#include "ascdrift/project/work_tree.h"
#include "harness/scratch.h"

namespace ascdrift::project {
namespace {

using harness::Scratch;
using testing::ElementsAre;
using testing::HasSubstr;

void expectBounded(const FileSource& tree) {
  EXPECT_THAT(tree.filesUnder("."), ElementsAre("alias.h", "inc/a.h", "inc/large.h", "loop"));
  EXPECT_THAT(tree.bytes("loop").error().cause.en, HasSubstr("symbolic links"));
  EXPECT_EQ(tree.bytes("alias.h"), "a");
  EXPECT_EQ(tree.bytes("linked/a.h"), "a");
  EXPECT_THAT(tree.bytes("inc/large.h").error().cause.en, HasSubstr("over the limit"));
  EXPECT_EQ(tree.bytes("inc/../inc/a.h"), "a");
  for (const char* path : {"../secret", "leak.h", "loop/a.h", ".git/config", "/etc/passwd"}) {
    EXPECT_EQ(tree.kind(path), FileKind::Missing) << path;
    EXPECT_FALSE(tree.bytes(path)) << path;
  }
  EXPECT_THAT(tree.findBySuffix("a.h"), ElementsAre("inc/a.h"));
}

TEST(Trees, AWorkTreeAndACommitAnswerAlikeAndStayInsideTheRoot) {
  const Scratch scratch(
      {{"secret", "s"}, {"root/inc/a.h", "a"}, {"root/inc/large.h", std::string(100, 'x')}});
  for (const auto& [link, target] : {std::pair("alias.h", "inc/a.h"),
                                     {"linked", "inc"},
                                     {"leak.h", "../secret"},
                                     {"loop", "loop"},
                                     {"inc/up", ".."}}) {
    std::filesystem::create_symlink(target, scratch.path("root/") + "/" + link);
  }
  const std::string commit = scratch.commit("first");
  expectBounded(WorkTree(scratch.path("root"), 50));
  expectBounded(*Git::open(scratch.path("root")).value().treeAt(commit, 50).value());
}

TEST(Git, ListsChangedRemovedAndNewFilesOfTheRoot) {
  const Scratch scratch({{"root/a", "1"}, {"root/b", "1"}, {"other", "1"}});
  const std::string base = scratch.commit("first");
  scratch.write("root/a", "22");
  scratch.write("root/新 文件", "1");
  scratch.write("other", "22");
  std::filesystem::remove(scratch.path("root/b"));
  const Git git = Git::open(scratch.path("root")).value();
  EXPECT_THAT(git.changedSince(base).value(), ElementsAre("a", "b", "新 文件"));
  EXPECT_THAT(git.changedSince(base, scratch.commit("second")).value(),
              ElementsAre("a", "b", "新 文件"));
  EXPECT_FALSE(git.resolve("--output=x"));
}

}  // namespace
}  // namespace ascdrift::project
