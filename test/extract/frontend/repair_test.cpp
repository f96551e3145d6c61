#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "extract/frontend/extraction.h"

namespace ascdrift::extract::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct UnknownNameCase {
  const char* name;
  const char* declarations;
  const char* body;
};

class UnknownNames : public testing::TestWithParam<UnknownNameCase> {};

TEST_P(UnknownNames, LoseNoCall) {
  const graph::KernelGraph graph = extractBody(GetParam().body, GetParam().declarations);
  ASSERT_EQ(graph.entries.size(), 1U);
  EXPECT_THAT(workOf(graph.entries[0]), HasSubstr("Abs"));
  EXPECT_EQ(graph.analysis.sites.lost, 0U);
}

INSTANTIATE_TEST_SUITE_P(
    Repair, UnknownNames,
    testing::Values(
        UnknownNameCase{"Constant", "", "Abs(a, b, TILE_LENGTH * 2);"},
        UnknownNameCase{"Type", "", "Layout layout{1, 2}; Abs(a, b, layout.rows);"},
        UnknownNameCase{"Pointer", "", "Header* h = (Header*)x; Abs(a, b, h->count);"},
        UnknownNameCase{"ClassTemplate", "", "Tile<float, 16> t; t.Prepare<true>(); Abs(a, b, 8);"},
        UnknownNameCase{"Enumerator", "", "Abs<float, RoundMode::CAST_NEW>(a, b, 8);"},
        UnknownNameCase{"Namespace", "using namespace vendor::detail;",
                        "vendor::detail::Shape<2, int> s; Abs(a, b, vendor::kRows);"},
        UnknownNameCase{"MemberOfAscendC", "",
                        "AscendC::NewParams p; Abs(a, b, AscendC::NEW_SIZE);"},
        UnknownNameCase{"Base",
                        "struct Op : public vendor::Base<float, 2> {"
                        "  __aicore__ void Run(LocalTensor<float> t) { Abs(t, t, length_); } };",
                        "Op op; op.Run(a);"},
        UnknownNameCase{"SizeOfAClassWithAnUnknownMember",
                        "struct Plan { Mystery m; int n; }; constexpr int kBytes = sizeof(Plan);",
                        "Abs(a, b, kBytes);"},
        UnknownNameCase{"BracedListForAnUnknownMember", "struct Plan { Mystery m; int n; };",
                        "auto plan = Plan{1, 2}; Abs(a, b, 8);"},
        UnknownNameCase{"ComparisonsThatLookLikeATemplate", "",
                        "if (LOW < GetBlockIdx() && GetBlockIdx() > (HIGH)) Abs(a, b, 8);"}),
    [](const auto& each) { return each.param.name; });

TEST(Repair, AnUnknownApiIsStillAnOperation) {
  const graph::KernelGraph graph = extractBody("AscendC::Sparkle<float, 3>(a, b, {1, 2});");
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Sparkle"));
}

TEST(Repair, AnApiMayShareItsNameWithAScalarHelper) {
  const graph::KernelGraph graph =
      extractBody("if (Ceil(9, 4) == 3) { Ceil<float, false>(a, b, 8); } else { Abs(a, b, 8); }");
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Ceil"));
}

TEST(Repair, AMisspeltApiIsNotCorrected) {
  EXPECT_THAT(workByConfiguration(extractBody("Sqrtt(a, b, 8);")), ElementsAre(": Sqrtt"));
}

TEST(Repair, AnInventedNameYieldsNoValue) {
  const graph::KernelGraph graph =
      extractBody("TPipe pipe; TQue<TPosition::VECIN, 1> in; pipe.InitBuffer(in, COPIES, 32);");
  ASSERT_EQ(graph.entries.size(), 1U);
  const auto queue = std::ranges::find(graph.entries[0].buffers, "in", &graph::Buffer::name);
  ASSERT_NE(queue, graph.entries[0].buffers.end());
  EXPECT_FALSE(queue->count.asInteger());
  EXPECT_EQ(queue->bytes.asInteger(), 32);
}

TEST(Repair, AnInventedNameDoesNotHideALaterDeclaration) {
  const graph::KernelGraph graph = extractBody(
      "if constexpr (Late::kOn) Abs(a, b, 8); else Exp(a, b, 8);",
      "__aicore__ void early() { Late l; }\nstruct Late { static constexpr bool kOn = true; };");
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Abs"));
}

TEST(Launches, InstantiateATemplateEntry) {
  const graph::KernelGraph graph = extractFiles({{"ops/scale/scale.asc", R"(
template <bool kExp> __global__ __vector__ void scale(GM_ADDR x) {
  AscendC::LocalTensor<float> a(AscendC::TPosition::VECCALC, 0, 64);
  if constexpr (kExp) AscendC::Exp(a, a, 8); else AscendC::Abs(a, a, 8);
}
// x <<< y >>> z is no launch
int main() { uint8_t* x = nullptr; scale<true><<<8, nullptr,
    nullptr>>>(x); }
)"}});
  EXPECT_THAT(workByConfiguration(graph), ElementsAre(": Exp"));
  EXPECT_THAT(gapKinds(graph), IsEmpty());
}

TEST(Census, CountsLiveCallsOnly) {
  const graph::KernelGraph graph = extractBody(R"code(
  Abs(a, b, 8);  // Exp(a, b, 8);
  const char* text = "Ln(a, b, 8)";
#if 0
  Sqrt(a, b, 8);
#endif
  Add<float>(a, a, b, 8);)code");
  EXPECT_EQ(graph.analysis.sites.seen, 2U);
  EXPECT_EQ(graph.analysis.sites.resolved, 2U);
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Complete);
  EXPECT_TRUE(graph.identifiers.contains("Abs"));
  for (const char* name : {"Exp", "Ln", "Sqrt"}) {
    EXPECT_FALSE(graph.identifiers.contains(name));
  }
}

TEST(Census, ACallThatTheParserDropsIsAGap) {
  const graph::KernelGraph graph = extractBody("Abs(a, b, 8);\n Exp(a, b, 8 +* / 2);");
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Partial);
  EXPECT_EQ(graph.analysis.sites.lost, 1U);
  const auto gap = std::ranges::find(graph.analysis.gaps, "lost-site", &graph::Gap::kind);
  ASSERT_NE(gap, graph.analysis.gaps.end());
  EXPECT_EQ(gap->range.line, 7U);
  EXPECT_EQ(gap->function, "scale");
  EXPECT_THAT(gap->hides, ElementsAre("Exp"));
}

TEST(Census, ADroppedCallOfAHelperCouldHideAnything) {
  const graph::KernelGraph graph = extractBody("work(1 +* / 2);", "__aicore__ void work(int) {}");
  const auto gap = std::ranges::find(graph.analysis.gaps, "lost-site", &graph::Gap::kind);
  ASSERT_NE(gap, graph.analysis.gaps.end());
  EXPECT_THAT(gap->hides, IsEmpty());
}

TEST(Census, AnErrorThatDropsNoCallIsNoGap) {
  EXPECT_THAT(gapKinds(extractBody("Abs(a, b, 8);", "static_assert(sizeof(int) == 3);")),
              IsEmpty());
}

TEST(Status, AnOperatorWithNoEntryFails) {
  const graph::KernelGraph graph = extractFiles({{"ops/scale/op_kernel/scale.cpp", "int n;"}});
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Failed);
  EXPECT_THAT(gapKinds(graph), Contains("no-entry"));
}

}  // namespace
}  // namespace ascdrift::extract::test
