#include "history/owners.h"

#include <gmock/gmock.h>

#include "ascdrift/project/memory_tree.h"

namespace ascdrift::history::test {
namespace {

Owners ownersBy(const std::string& codeOwners, const project::Settings& settings = {}) {
  const std::map<std::string, std::string> files = {{".gitlab/CODEOWNERS", codeOwners}};
  return {project::MemoryTree(files), settings};
}

TEST(Owners, TheLastPatternThatCoversTheFolderWins) {
  const Owners owners = ownersBy(
      "* @all\n# /math/ @nobody\n/math/ @math\t@more # Both.\nsum @sums\n/nn/relu/** @relu\n"
      "*.md @writers\nimage/.* @image\n/free/\n");
  EXPECT_EQ(owners.of("math/deep/add"), "@math @more");
  EXPECT_EQ(owners.of("math/sum"), "@sums");
  EXPECT_EQ(owners.of("nn/relu"), "@relu");
  EXPECT_EQ(owners.of("nn/math/gelu"), "@all");
  EXPECT_EQ(owners.of("image/crop"), "@image");
  EXPECT_EQ(owners.of("free/x"), "");
}

TEST(Owners, ASectionGivesItsOwners) {
  EXPECT_EQ(ownersBy("[Math][2] @math\n/math/\n").of("math/add"), "@math");
}

TEST(Owners, TheSettingsComeFirst) {
  const Owners owners = ownersBy("* @all\n", {.owners = {{"math/**", "Math team"}}});
  EXPECT_EQ(owners.of("math/add"), "Math team");
  EXPECT_EQ(owners.of("nn/relu"), "@all");
}

}  // namespace
}  // namespace ascdrift::history::test
