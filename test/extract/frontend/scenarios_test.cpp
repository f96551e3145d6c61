#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "extract/frontend/extraction.h"

namespace ascdrift::extract::test {
namespace {

using testing::ElementsAre;

constexpr const char* kThreeWays =
    "if constexpr (kChoice == 1) Abs(a, b, 8); else if constexpr (kChoice == 2) Exp(a, b, 8);"
    "else Ln(a, b, 8);";

/// The build passes its variable `option` on as a macro, after `setting` it up.
graph::KernelGraph builtWith(const std::string& option, const std::string& setting,
                             const std::string& source, const Options& options = {}) {
  return extractFiles(
      {{"ops/scale/CMakeLists.txt",
        fmt::format("project(scale)\n{1}\nadd_definitions(-D{0}=${{{0}}})\n", option, setting)},
       {"ops/scale/scale.asc", source}},
      options);
}

std::set<std::string> workByScenario(const graph::KernelGraph& graph) {
  std::set<std::string> lines;
  for (const graph::Entry& entry : graph.entries) {
    for (const graph::Configuration& configuration : entry.configurations) {
      const auto& macros = configuration.definitions;
      lines.insert((macros.empty() ? "" : macros.begin()->second + ": ") + workOf(entry));
    }
  }
  return lines;
}

TEST(Scenarios, EachThatTheBuildListsIsReadUnderItsNumber) {
  const std::string source = entryWith(kThreeWays, "constexpr int kChoice = SCENE_ID;");
  EXPECT_THAT(workByScenario(builtWith(
                  "SCENE_ID", "set(SCENE_ID 2 CACHE STRING \"Which to build (1-3)\")", source)),
              ElementsAre("1: Abs", "2: Exp", "3: Ln"));
}

TEST(Scenarios, ThoseThatTheCodeTestsAreReadThoughTheBuildHasNoDefault) {
  const std::string source =
      entryWith("#if SCENE_ID == 4\nAbs(a, b, 8);\n#elif SCENE_ID == 6\nExp(a, b, 8);\n#endif");
  EXPECT_THAT(workByScenario(builtWith("SCENE_ID", "", source)), ElementsAre("4: Abs", "6: Exp"));
}

TEST(Scenarios, AnyOtherOptionIsReadAtItsDefault) {
  const std::string source = entryWith(kThreeWays, "constexpr int kChoice = STAGES;");
  EXPECT_THAT(workByScenario(builtWith("STAGES", "set(STAGES 2 CACHE STRING \"1-3\")", source)),
              ElementsAre("Exp"));
}

TEST(Scenarios, TheSettingsMayChooseOne) {
  const std::string source = entryWith(kThreeWays, "constexpr int kChoice = SCENE_ID;");
  EXPECT_THAT(workByScenario(builtWith("SCENE_ID", "set(SCENE_ID 2 CACHE STRING \"1-3\")", source,
                                       {.definitions = {{"SCENE_ID", "3"}}})),
              ElementsAre("Ln"));
}

TEST(Scenarios, EachHasItsOwnLaunch) {
  const graph::KernelGraph graph = builtWith("SCENE_ID", "set(SCENE_ID 1 CACHE STRING \"\")",
                                             entryWith("Abs(a, b, 8);") + R"(int main() {
  uint8_t* data = nullptr;
  uint32_t blocks = SCENE_ID == 2 ? 8 : 1;
  scale<<<blocks, nullptr, nullptr>>>(data, data, data, data);
})");
  std::set<std::string> cores;
  for (const graph::Tiling& tiling : graph.tilings) {
    for (const graph::Definition& result : tiling.results) {
      if (result.kind == graph::ValueKind::BlockDim) {
        cores.insert(expr::toString(result.value));
      }
    }
  }
  EXPECT_THAT(cores, ElementsAre("1", "8"));
}

}  // namespace
}  // namespace ascdrift::extract::test
