#include "audit/touched.h"

#include <gmock/gmock.h>

#include "ascdrift/project/discovery.h"
#include "ascdrift/project/memory_tree.h"
#include "harness/scratch.h"

namespace ascdrift::audit {
namespace {

using testing::ElementsAre;

std::vector<std::string> touchedBy(const std::string& changed) {
  harness::Files files = {
      {"common/deep.h", ""},
      {"common/util.h", "#include \"deep.h\""},
      {"config/ascendc_config.json", "{\"name\": \"Add\"}\n{\"name\": \"RowMax\"}\n"},
      {"ops/add/op_kernel/k.cpp", "#include <common/util.h>\n__global__"},
      {"ops/add/op_kernel/base.h", ""},
      {"ops/mul/op_kernel/k.cpp", "#include \"util.h\"\n#include \"../add/base.h\"\n__global__"},
      {"ops/mul/op_kernel/util.h", ""},
      {"ops/row_max/op_kernel/k.cpp", "__global__"}};
  const project::MemoryTree now(files);
  files["config/ascendc_config.json"] = "{\"name\": \"Add\"}\n";
  const project::MemoryTree before(files);
  std::vector<std::string> names;
  for (const auto& op :
       touchedOperators(project::findOperators(now, ".", {}), {changed}, now, &before)) {
    names.push_back(op.name);
  }
  return names;
}

TEST(Touched, FollowsHeadersAtAnyRemoveButNotNamesakes) {
  EXPECT_THAT(touchedBy("common/deep.h"), ElementsAre("add"));
  EXPECT_THAT(touchedBy("ops/mul/op_kernel/util.h"), ElementsAre("mul"));
}

TEST(Touched, FollowsTheInstalledLayout) {
  EXPECT_THAT(touchedBy("ops/add/op_kernel/base.h"), ElementsAre("add", "mul"));
}

TEST(Touched, ASharedBuildFileTouchesWhatItsChangedLinesName) {
  EXPECT_THAT(touchedBy("config/ascendc_config.json"), ElementsAre("row_max"));
  EXPECT_THAT(touchedBy("README.md"), testing::IsEmpty());
}

}  // namespace
}  // namespace ascdrift::audit
