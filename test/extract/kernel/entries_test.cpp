#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ascdrift/support/strings.h"
#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr const char* kSignature =
    "__global__ __aicore__ void probe(GM_ADDR in, GM_ADDR out, GM_ADDR workspace, GM_ADDR tiling)";

/// "float16/1 float32/1: Abs": each entry's dtypes and keys, and its steps.
std::vector<std::string> entriesOf(const graph::KernelGraph& graph) {
  std::vector<std::string> entries;
  for (const graph::Entry& entry : graph.entries) {
    std::vector<std::string> names;
    for (const graph::Configuration& one : entry.configurations) {
      names.push_back((one.dtypes.contains("x") ? one.dtypes.at("x") : "") +
                      (one.tilingKey ? "/" + std::to_string(*one.tilingKey) : ""));
    }
    entries.push_back(join(names, " ") + ": " + outline(entry));
  }
  return entries;
}

TEST(KernelEntries, EachDtypeIsRunAndEqualRunsAreMerged) {
  const graph::KernelGraph graph =
      readKernel(std::string(kSignature) + R"({
    if constexpr (std::is_same<DTYPE_X, bfloat16_t>::value) { SyncAll(); } else { PipeBarrier<PIPE_V>(); }
  })",
                 definitionWith("ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT"));
  EXPECT_THAT(entriesOf(graph),
              UnorderedElementsAre("float16 float32: PipeBarrier", "bfloat16: SyncAll"));
  EXPECT_EQ(bufferNamed(graph.entries.at(0), "in").parameter, "x");
}

TEST(KernelEntries, EachKeyThatIsTestedIsRun) {
  EXPECT_THAT(entriesOf(readKernel(std::string(kSignature) + R"({
    constexpr int kSecond = 20;
    if (TILING_KEY_IS(1) || TILING_KEY_IS(2)) { SyncAll(); }
    else if (TILING_KEY_IS(kSecond)) { PipeBarrier<PIPE_V>(); }
    else if (TILING_KEY_IS(3)) {}
  })")),
              UnorderedElementsAre("/1 /2: SyncAll", "/20: PipeBarrier", "/3: "));
}

TEST(KernelEntries, ABareElseIsAnEntryWithNoKey) {
  EXPECT_THAT(entriesOf(readKernel(
                  std::string(kSignature) +
                  "{ if (TILING_KEY_IS(1)) { SyncAll(); } else { PipeBarrier<PIPE_V>(); } }")),
              UnorderedElementsAre("/1: SyncAll", ": PipeBarrier"));
}

TEST(KernelEntries, TemplateKeysBindTheEntrysParameters) {
  EXPECT_THAT(entriesOf(readKernel(std::string(R"(
    ASCENDC_TPL_ARGS_DECL(Probe, ASCENDC_TPL_UINT_DECL(mode, 1, ASCENDC_TPL_UI_LIST, 4, 6));
    ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(mode, ASCENDC_TPL_UI_LIST, 4, 6)));
    template <uint32_t other> )") + kSignature +
                                   "{ if constexpr (other == 6) { SyncAll(); } }")),
              UnorderedElementsAre("/0: ", "/1: SyncAll"));
}

TEST(KernelEntries, TheTypeForAKeyOverridesTheDefault) {
  const graph::KernelGraph graph = readKernel(std::string(kSignature) + R"({
    KERNEL_TASK_TYPE(2, KERNEL_TYPE_MIX_AIC_1_2);
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    if (TILING_KEY_IS(1)) { SyncAll(); } else if (TILING_KEY_IS(2)) { SyncAll(); }
  })");
  ASSERT_EQ(graph.entries.size(), 2U);
  EXPECT_EQ(graph.entries[0].declaredType.kind, graph::CoreKind::Vector);
  EXPECT_EQ(graph.entries[1].declaredType.kind, graph::CoreKind::Mix);
  EXPECT_EQ(graph.entries[1].declaredType.vectorCores, 2);
  EXPECT_EQ(
      entryOf(readKernel("__global__ __mix__(1, 2) void probe() {}")).declaredType.vectorCores, 2);
  EXPECT_EQ(entryOf(readBody("")).declaredType.kind, graph::CoreKind::Undeclared);
}

constexpr const char* kTilingStruct = R"(
  struct Inner { int32_t rows; };
  struct ProbeTilingData { int32_t length, spare, unused; Inner inner; };
  struct Kernel {
    ProbeTilingData copy;
    __aicore__ void Run(const ProbeTilingData* data) { copy = *data; SetDeqScale(copy.length + copy.inner.rows); }
    __aicore__ void Never() { SetDeqScale(copy.spare); }
  };)";

TEST(KernelEntries, TilingFieldsAreSymbolsThroughCopies) {
  const graph::KernelGraph graph = readKernel(std::string(kTilingStruct) + kSignature + R"({
    REGISTER_TILING_DEFAULT(ProbeTilingData);
    GET_TILING_DATA(data, tiling);
    Kernel kernel;
    kernel.Run(&data);
  })");
  EXPECT_EQ(expr::toString(operationsNamed(entryOf(graph), "SetDeqScale").at(0).operands[0].value),
            "length + inner.rows");
  std::vector<std::string> accesses;
  for (const graph::FieldAccess& access : graph.fieldAccesses) {
    accesses.push_back(access.field + (access.reached ? "" : " unreached"));
  }
  EXPECT_THAT(accesses, UnorderedElementsAre("length", "inner", "rows", "spare unreached"));
}

TEST(KernelEntries, TilingDataThatIsCopiedByHandIsRecognised) {
  const graph::Entry entry = entryOf(readKernel(std::string(kTilingStruct) + kSignature + R"({
    ProbeTilingData data;
    auto* to = reinterpret_cast<uint32_t*>(&data);
    for (int i = 0; i < sizeof(data) / 4; ++i) { to[i] = reinterpret_cast<__gm__ uint32_t*>(tiling)[i]; }
    SetDeqScale(data.length);
    SetDeqScale(reinterpret_cast<__gm__ ProbeTilingData*>(tiling)->spare);
  })"));
  EXPECT_EQ(outline(entry), "SetDeqScale SetDeqScale");
  for (const graph::Operation& operation : operationsNamed(entry, "SetDeqScale")) {
    EXPECT_TRUE(operation.operands[0].value.isSymbol(expr::SymbolKind::Field));
  }
}

TEST(KernelEntries, DefinitionsHaveTheirValueAndTheirSpelling) {
  const graph::KernelGraph graph = readBody("int tile = kBytes / n; K<7> k; k.Run();", R"(
    #define ROWS (2 * 8)
    constexpr int kBytes = ROWS * sizeof(half);
    using Wide = float;
    template <int DEPTH> struct K { __aicore__ void Run() {} };)");
  std::vector<std::string> definitions;
  for (const graph::Definition& one : graph.definitions) {
    definitions.push_back(one.name + " = " + expr::toString(one.value));
    if (one.name == "tile") {
      EXPECT_EQ(expr::toString(one.asWritten), "kBytes / n");
    }
  }
  EXPECT_THAT(definitions, UnorderedElementsAre("ROWS = 16", "kBytes = 32", "Wide = float32",
                                                "DEPTH = 7", "tile = 32 / n"));
}

TEST(KernelEntries, AFunctionThatNothingCallsIsKeptApart) {
  const graph::KernelGraph graph = readBody("Used(); if (false) { Dead(); }", R"(
    __aicore__ void Used() { SyncAll(); }
    __aicore__ void Inner() { PipeBarrier<PIPE_V>(); }
    __aicore__ void Dead() { Inner(); })");
  EXPECT_EQ(outline(entryOf(graph)), "Used{SyncAll}");
  ASSERT_EQ(graph.unreached.size(), 1U);
  EXPECT_EQ(outline(graph.unreached[0]), "Inner{PipeBarrier}");
  std::vector<std::string> reached;
  for (const graph::Declaration& declaration : graph.declarations) {
    if (declaration.reached) {
      reached.push_back(declaration.name);
    }
  }
  EXPECT_THAT(reached, Contains("Used"));
  EXPECT_THAT(reached, Not(Contains("Dead")));
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Complete);
}

TEST(KernelEntries, TheLimitOnStepsGivesAGap) {
  Options options;
  options.limits.steps = 40;
  const graph::KernelGraph graph = readKernel(R"(
    __aicore__ void Four() { SyncAll(); SyncAll(); SyncAll(); SyncAll(); }
    __global__ __aicore__ void probe() { Four(); Four(); Four(); Four(); Four(); Four(); })",
                                              {}, options);
  std::vector<std::string> kinds;
  for (const graph::Gap& gap : graph.analysis.gaps) {
    kinds.push_back(gap.kind);
  }
  EXPECT_THAT(kinds, Contains("step-limit"));
  EXPECT_FALSE(entryOf(graph).complete);
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
