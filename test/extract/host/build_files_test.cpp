#include "extract/host/hosts.h"

namespace ascdrift::extract::host::test {
namespace {

/// "NAME=value@line" of each macro and option that the build files give.
std::vector<std::string> defaultsOf(const std::string& cmake) {
  std::vector<std::string> defaults;
  for (const graph::Definition& one : readDemo({{"CMakeLists.txt", cmake}}).definitions) {
    defaults.push_back(one.name + "=" + toString(one.value) + "@" + std::to_string(one.range.line));
  }
  return defaults;
}

TEST(BuildFiles, ADefinitionStandsWhereItsDefaultIsSet) {
  EXPECT_THAT(defaultsOf("project(demo)\nif(NOT DEFINED DEPTH)\nset(DEPTH 2)\nendif()\n"
                         "target_compile_definitions(demo PRIVATE QUEUE_DEPTH=${DEPTH})"),
              ElementsAre("QUEUE_DEPTH=2@3"));
}

TEST(BuildFiles, OnlyTheBranchOfADefaultBuildCounts) {
  EXPECT_THAT(defaultsOf(R"(project(demo)
    set(MODE "npu") # add_definitions(-DCOMMENTED)
    if(MODE STREQUAL "cpu" OR TRACING)
      add_definitions(-DSIMULATED)
    else()
      add_compile_definitions($<$<STREQUAL:${MODE},npu>:REAL> $<$<BOOL:OFF>:NEVER>)
    endif()
    function(unused)
      add_definitions(-DUNUSED)
    endfunction())"),
              ElementsAre("REAL=1@2"));
}

TEST(BuildFiles, AValueThatNoFileGivesIsNotKnown) {
  EXPECT_THAT(
      defaultsOf(
          "add_definitions(-DCASE=${CASE})\nif(PARENT_OPTION)\nadd_definitions(-DMAYBE)\nendif()"),
      ElementsAre("CASE=?@1"));
}

TEST(BuildFiles, BrokenOrExplosiveScriptsEnd) {
  std::string doubling = "set(A ab)\ninclude(CMakeLists.txt)\n";
  for (int turn = 0; turn < 80; ++turn) {
    doubling += "set(A ${A}${A})\n";
  }
  EXPECT_THAT(defaultsOf(doubling + "if(((((\nset(\"open [==[ $<"), IsEmpty());
}

TEST(BuildFiles, DefinitionsReachTheHostsCode) {
  EXPECT_EQ(resultOf(readTiling("data->length = SLICES;", "",
                                {{"CMakeLists.txt", "add_definitions(-DSLICES=6)"}}),
                     "length"),
            "6");
}

TEST(BuildFiles, AKernelSourceIsRelativeToTheKernelFolder) {
  const auto built = [](const std::string& source) {
    Files files = demoFiles();
    files["CMakeLists.txt"] =
        "add_kernel_sources(KERNEL_SRC " + source + " COMPUTE_UNITS ascend950)";
    return readDemo(files).interfaces.at(0).chips.at(1).built;
  };
  EXPECT_EQ(built("demo.cpp"), true);
  EXPECT_EQ(built("arch35/gone.cpp"), false);
}

TEST(BuildFiles, AutomaticSyncsAreOnUnlessAFileTurnsThemOff) {
  const auto withRow = [](const std::string& row) {
    return readDemo({{"/scripts/kernel/binary_config/ascendc_config.json", "[" + row + "]"}})
        .autoSync;
  };
  EXPECT_TRUE(withRow(R"({"name": "Other", "auto_sync": false})"));
  EXPECT_FALSE(withRow(R"({"name": "Demo", "auto_sync": false})"));
  EXPECT_FALSE(
      withRow(R"({"name": "Demo", "auto_sync": {"ascend910b": true, "ascend950": false}})"));
  EXPECT_FALSE(
      readDemo({{"op_kernel/CMakeLists.txt", "add_kernel_sources(AUTO_SYNC false)"}}).autoSync);
  EXPECT_FALSE(readDemo({{"op_host/CMakeLists.txt",
                          "add_ops_compile_options(OP_NAME Demo OPTIONS --cce-auto-sync=off)"}})
                   .autoSync);
}

}  // namespace
}  // namespace ascdrift::extract::host::test
