#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/frontend/extraction.h"

namespace ascdrift::extract::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

std::string helperCalling(const std::string& api) {
  return "#pragma once\n__aicore__ inline void work(LocalTensor<float> t) { " + api +
         "(t, t, 8); }";
}

graph::KernelGraph including(const std::string& name, Files files, const Options& options = {}) {
  files["ops/scale/op_kernel/scale.cpp"] = entryWith("work(a);", "#include \"" + name + "\"");
  return extractFiles(files, options);
}

TEST(Includes, FollowTheInstalledLayout) {
  const graph::KernelGraph graph =
      including("../shift/base.h", {{"ops/shift/op_kernel/base.h", helperCalling("Abs")},
                                    {"ops/other/op_kernel/base.h", helperCalling("Exp")}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Abs"));
  EXPECT_THAT(graph.files, Contains("ops/shift/op_kernel/base.h"));
}

TEST(Includes, PreferACommonFolderToMocksAndOtherOperators) {
  const graph::KernelGraph graph =
      including("tools.h", {{"common/inc/tools.h", helperCalling("Abs")},
                            {"ops/scale/tests/tools.h", helperCalling("Ln")},
                            {"more/other/op_kernel/tools.h", helperCalling("Exp")}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Abs"));
}

TEST(Includes, AreNotGuessedAmongOtherOperators) {
  const Files files = {{"a/one/op_kernel/tools.h", helperCalling("Abs")},
                       {"b/two/op_kernel/tools.h", helperCalling("Exp")}};
  const graph::KernelGraph graph = including("tools.h", files);
  EXPECT_THAT(gapKinds(graph), Contains("missing-include"));
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Partial);

  EXPECT_THAT(
      workByConfiguration(including("tools.h", files, {.includeFolders = {"b/two/op_kernel"}})),
      ElementsAre(": Exp"));
}

TEST(Includes, OfTheToolkitAreNeverTakenFromTheRepository) {
  const graph::KernelGraph graph =
      extractFiles({{"ops/scale/op_kernel/scale.cpp", entryWith("Abs(a, b, 8);")},
                    {"common/kernel_operator.h", "#define Abs Exp\n"}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Abs"));
}

TEST(Includes, ThatAreMissingAndUnneededAreNoGap) {
  EXPECT_THAT(gapKinds(extractBody("Abs(a, b, 8);", "#include \"gone.h\"")), IsEmpty());
}

TEST(Includes, NeverLeaveTheRoot) {
  const std::string outside = std::string(__FILE__).substr(0, std::string(__FILE__).rfind('/'));
  for (const char* prefix : {"", "../../../../../../../..", "/project/.."}) {
    const graph::KernelGraph graph = including(prefix + outside + "/extraction.h", {});
    EXPECT_THAT(gapKinds(graph), Contains("missing-include"));
    EXPECT_FALSE(graph.identifiers.contains("extractFiles"));
  }
}

TEST(Includes, ByTwoPathsAreOneFile) {
  const graph::KernelGraph graph =
      extractFiles({{"ops/scale/op_kernel/scale.cpp",
                     entryWith("#ifndef TWICE\nAbs(a, b, 8);\n#endif",
                               "#include \"once.h\"\n#include \"../op_kernel/once.h\"")},
                    {"ops/scale/op_kernel/once.h",
                     "#pragma once\n#ifdef ONCE\n#define TWICE\n#endif\n#define ONCE\n"}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Abs"));
  EXPECT_THAT(gapKinds(graph), Not(Contains("missing-include")));
}

}  // namespace
}  // namespace ascdrift::extract::test
