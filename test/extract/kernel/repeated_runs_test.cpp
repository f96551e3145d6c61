// One entry is run for many configurations, and no run may change what the next one finds.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

/// Every combination of these many switches, with a body of about a hundred steps.
std::string kernelWithSwitches(int count) {
  std::string parameters;
  std::string declared;
  std::string selected;
  for (int index = 0; index < count; ++index) {
    parameters += fmt::format("{}bool on{}", index > 0 ? ", " : "", index);
    declared += fmt::format(", ASCENDC_TPL_BOOL_DECL(on{}, 0, 1)", index);
    selected += fmt::format("{}ASCENDC_TPL_BOOL_SEL(on{}, 0, 1)", index > 0 ? ", " : "", index);
  }
  return fmt::format(R"(
    ASCENDC_TPL_ARGS_DECL(Probe{});
    ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL({}));
    __aicore__ void Four() {{ SyncAll(); SyncAll(); SyncAll(); SyncAll(); }}
    template <{}> __global__ __aicore__ void probe() {{
      Four(); Four(); Four(); Four(); Four(); Four(); Four(); Four();
    }})",
                     declared, selected, parameters);
}

std::set<std::pair<std::string, std::string>> argumentsRead(const graph::KernelGraph& graph) {
  std::set<std::pair<std::string, std::string>> read;
  for (const graph::Entry& entry : graph.entries) {
    for (const graph::Configuration& configuration : entry.configurations) {
      for (const auto& [name, value] : configuration.templateArguments) {
        read.emplace(name, expr::toString(value));
      }
    }
  }
  return read;
}

TEST(RepeatedRuns, TooManyKeysAreSampledWithEveryValueAndLeaveAGap) {
  const graph::KernelGraph graph =
      readKernel(kernelWithSwitches(8), {}, {.limits = {.steps = 4000}});
  EXPECT_EQ(argumentsRead(graph).size(), 16U);
  EXPECT_THAT(graph.analysis.gaps,
              testing::Contains(testing::Field(&graph::Gap::kind, "step-limit")));
}

TEST(RepeatedRuns, KeysThatFitTheLimitAreAllRead) {
  const graph::KernelGraph graph = readKernel(kernelWithSwitches(8));
  EXPECT_EQ(entryOf(graph).configurations.size(), 256U);
  EXPECT_THAT(graph.analysis.gaps, testing::IsEmpty());
}

TEST(RepeatedRuns, AVariableThatOnlyOneKeyChangesStaysConstantForTheOthers) {
  const graph::KernelGraph graph = readKernel(R"(
    ASCENDC_TPL_ARGS_DECL(Probe, ASCENDC_TPL_UINT_DECL(mode, 2, ASCENDC_TPL_UI_LIST, 0, 1, 2));
    ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(mode, ASCENDC_TPL_UI_LIST, 0, 1, 2)));
    struct Walk {
      int turns = 0;
      template <int mode> __aicore__ void Step() {
        if (turns > 0) { SyncAll(); }
        PipeBarrier<PIPE_V>();
        if constexpr (mode != 1) { ++turns; }
      }
    };
    template <int mode> __global__ __aicore__ void probe(int n) {
      Walk walk;
      for (int i = 0; i < n; ++i) { walk.Step<mode>(); }
    })");
  std::map<std::uint64_t, bool> syncs;
  for (const graph::Entry& entry : graph.entries) {
    for (const graph::Configuration& configuration : entry.configurations) {
      syncs[configuration.tilingKey.value_or(9)] = !operationsNamed(entry, "SyncAll").empty();
    }
  }
  EXPECT_EQ(syncs, (std::map<std::uint64_t, bool>{{0, true}, {1, false}, {2, true}}));
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
