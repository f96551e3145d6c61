#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "extract/frontend/extraction.h"

namespace ascdrift::extract::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

constexpr const char* kKernelFile = "ops/scale/op_kernel/scale.cpp";
constexpr const char* kOpDefFile = "ops/scale/op_host/scale_def.cpp";
constexpr const char* kTwoDtypes = "ge::DT_FLOAT, ge::DT_FLOAT16";

std::vector<std::string> workWith(std::string_view body, const std::vector<std::string>& chips) {
  return workByConfiguration(
      extractFiles({{kKernelFile, entryWith(body)}, {kOpDefFile, opDefWith(kTwoDtypes, chips)}}));
}

std::string keyedKernel(std::string_view parameters, std::string_view keys, std::string_view body) {
  return fmt::format(
      "using namespace AscendC;\n{}\ntemplate <{}> __global__ __aicore__ void scale(GM_ADDR x) {{"
      "LocalTensor<float> a(TPosition::VECCALC, 0, 64); {} }}",
      keys, parameters, body);
}

TEST(Configurations, EachColumnSetsTheDtypeMacros) {
  EXPECT_THAT(workWith("if constexpr (sizeof(DTYPE_X) == 2) Abs(a, b, 8); else Exp(a, b, 8);",
                       {"ascend910b"}),
              ElementsAre("ascend910b x=float16: Abs", "ascend910b x=float32: Exp"));
  EXPECT_THAT(
      workWith("#if ORIG_DTYPE_Y == DT_FLOAT16\nAbs(a, b, 8);\n#else\nExp(a, b, 8);\n#endif",
               {"ascend910b"}),
      ElementsAre("ascend910b y=float16: Abs", "ascend910b y=float32: Exp"));
}

TEST(Configurations, NameNoDtypeThatTheKernelIgnores) {
  EXPECT_THAT(workWith("Abs(a, b, 8);", {"ascend910b", "ascend950"}),
              ElementsAre("ascend910b ascend950: Abs"));
}

TEST(Configurations, EachChipSetsItsMacros) {
  EXPECT_THAT(workWith("#if __CCE_AICORE__ == 220\nAbs(a, b, 8);\n#elif defined(__DAV_C310__)\n"
                       "Exp(a, b, 8);\n#else\nLn(a, b, 8);\n#endif",
                       {"ascend910b", "ascend910_93", "ascend950"}),
              ElementsAre("ascend910b ascend910_93: Abs", "ascend950: Exp"));
}

TEST(Configurations, EachChipGetsItsOwnFile) {
  const graph::KernelGraph graph =
      extractFiles({{kKernelFile, entryWith("Abs(a, b, 8);")},
                    {"ops/scale/op_kernel/scale_apt.cpp", entryWith("Exp(a, b, 8);")},
                    {kOpDefFile, opDefWith(kTwoDtypes, {"ascend910b", "ascend950"})}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre("ascend910b: Abs", "ascend950: Exp"));
}

TEST(Configurations, AGuessedChipIsNotNamed) {
  EXPECT_THAT(workByConfiguration(extractBody(
                  "#if __NPU_ARCH__ == 3510\nAbs(a, b, 8);\n#else\nExp(a, b, 8);\n#endif")),
              ElementsAre(": Abs", ": Exp"));
}

TEST(Configurations, TheSettingsDefineMacros) {
  const char* body = "#if FAST\nAbs(a, b, 8);\n#else\nExp(a, b, 8);\n#endif";
  EXPECT_THAT(workByConfiguration(extractBody(body)), ElementsAre(": Exp"));
  EXPECT_THAT(workByConfiguration(extractBody(body, "", {.definitions = {{"FAST", "1"}}})),
              ElementsAre(": Abs"));
}

TEST(Keys, AConditionThatNamesNoKeyIsAGap) {
  EXPECT_THAT(gapKinds(extractBody("#if TILING_KEY_VAR > 5\nAbs(a, b, 8);\n#endif")),
              ElementsAre("undecided-condition"));
}

TEST(Keys, TestsAreListedAsSpelt) {
  const graph::KernelGraph graph = extractBody(
      "if (TILING_KEY_IS(SMALL)) Abs(a, b, 8); else if (TILING_KEY_IS(LOST)) Exp(a, b, 8);",
      "#define SMALL 10");
  ASSERT_EQ(graph.keyTests.size(), 2U);
  EXPECT_EQ(graph.keyTests[0].spelling, "SMALL");
  EXPECT_EQ(graph.keyTests[0].key, 10U);
  EXPECT_EQ(graph.keyTests[0].entry, "scale");
  EXPECT_FALSE(graph.keyTests[0].declaresOnly);
  EXPECT_EQ(graph.keyTests[1].spelling, "LOST");
  EXPECT_FALSE(graph.keyTests[1].key);
}

TEST(Keys, ThatThePreprocessorTestsAreCompiledOneByOne) {
  const graph::KernelGraph graph = extractBody(R"(
  TILING_KEY_IS(1);
  TILING_KEY_IS(LARGE);
#if TILING_KEY_VAR == 1
  Abs(a, b, 8);
#elif TILING_KEY_VAR == LARGE
  Exp(a, b, 8);
#endif)",
                                               "#define LARGE 20UL");
  EXPECT_THAT(workByConfiguration(graph), ElementsAre("#1: Abs", "#20: Exp"));
  EXPECT_EQ(std::ranges::count(graph.keyTests, true, &graph::KeyTest::declaresOnly), 2);
  EXPECT_EQ(std::ranges::count(graph.keyTests, false, &graph::KeyTest::declaresOnly), 2);
}

TEST(TemplateKeys, PackThePlaceOfEachValue) {
  const graph::KernelGraph graph = extractFiles(
      {{kKernelFile, keyedKernel("int mode, bool fast", R"(
ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_UINT_DECL(mode, 2, ASCENDC_TPL_UI_MIX, 1, 4, 5, 9),
                      ASCENDC_TPL_BOOL_DECL(fast, 0, 1), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(mode, ASCENDC_TPL_UI_LIST, 5, 9),
                                     ASCENDC_TPL_BOOL_SEL(fast, 1)));)",
                                 "if constexpr (mode == 9) Abs(a, a, 8); else if constexpr (fast) "
                                 "Exp(a, a, 8); else Ln(a, a, 8);")}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre("#5: Exp", "#6: Abs"));
  ASSERT_EQ(graph.keyParameters.size(), 2U);
  EXPECT_EQ(graph.keyParameters[0].values.size(), 3U);
  EXPECT_EQ(graph.keyParameters[1].bits, 1U);
}

TEST(TemplateKeys, TakeTheDtypeOfAnInput) {
  const graph::KernelGraph graph = extractFiles(
      {{kKernelFile, keyedKernel("class T", R"(
ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, ASCENDC_TPL_INPUT(0)));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, ASCENDC_TPL_INPUT(0))));)",
                                 "if constexpr (sizeof(T) == 2) Abs(a, a, 8); else Exp(a, a, 8);")},
       {kOpDefFile, opDefWith(kTwoDtypes, {"ascend950"})}});
  EXPECT_THAT(workByConfiguration(graph),
              ElementsAre("ascend950 x=float16: Abs", "ascend950 x=float32: Exp"));
}

TEST(TemplateKeys, ThatCannotBeReadAreAGap) {
  const graph::KernelGraph graph = extractFiles({{kKernelFile, keyedKernel("int mode", R"(
ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_UINT_DECL(mode, 2, ASCENDC_TPL_UI_LIST, 0, NOWHERE));)",
                                                                           "Abs(a, a, 8);")}});
  EXPECT_THAT(gapKinds(graph), Contains("template-key"));
}

TEST(TemplateKeys, StopAtTheLimit) {
  const graph::KernelGraph graph = extractFiles({{kKernelFile, keyedKernel("int mode", R"(
ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_UINT_DECL(mode, 64, ASCENDC_TPL_UI_RANGE, 1, 0, ~0UL));)",
                                                                           "Abs(a, a, 8);")}},
                                                {.limits = {.configurations = 5}});
  EXPECT_THAT(gapKinds(graph), Contains("limit"));
  EXPECT_EQ(workByConfiguration(graph).size(), 5U);
}

}  // namespace
}  // namespace ascdrift::extract::test
