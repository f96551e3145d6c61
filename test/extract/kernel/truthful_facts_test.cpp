#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ascdrift/graph/print.h"
#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kLocals = R"(
  LocalTensor<half> out(TPosition::VECCALC, 0, 64);
  LocalTensor<half> in(TPosition::VECCALC, 256, 64);
  LocalTensor<half> scale(TPosition::VECCALC, 512, 64);
  LocalTensor<half> shift(TPosition::VECCALC, 768, 64);
  LocalTensor<uint8_t> spare(TPosition::VECCALC, 1024, 64);)";

std::vector<std::string> flowsAfterLocals(const std::string& calls, std::string_view api) {
  return flowsOf(entryOf(readBody(std::string(kLocals) + calls)), api);
}

std::string operandAfter(std::string_view body, std::string_view api, std::size_t index,
                         std::string_view declarations = {}) {
  return expr::toString(
      operationsNamed(entryOf(readBody(body, declarations)), api).at(0).operands.at(index).value);
}

TEST(ApiResults, TwoReadsOfASpecialRegisterMayDiffer) {
  EXPECT_THAT(resultOf("bool result = GetSpr<SpecialPurposeReg::AR>() == "
                       "GetSpr<SpecialPurposeReg::AR>();"),
              HasSubstr("GetSpr#"));
  EXPECT_EQ(resultOf("bool result = GetTaskRatio() == GetTaskRatio();"), "1");
}

TEST(ApiResults, UpdateMaskChangesItsCount) {
  EXPECT_THAT(resultOf("uint32_t result = 200; Reg::UpdateMask<float>(result);"), Not("200"));
}

TEST(ApiResults, APostUpdatingLoadMovesItsPointer) {
  const std::string start = "auto* at = (__ubuf__ float*)0x100; Reg::RegTensor<float> r;";
  EXPECT_THAT(operandAfter(start + R"(
      Reg::LoadAlign<float, Reg::PostLiteral::POST_MODE_UPDATE>(r, at, 64);
      Reg::StoreAlign(at, r);)",
                           "StoreAlign", 0),
              HasSubstr("stride#"));
  EXPECT_EQ(operandAfter(start + "Reg::LoadAlign(r, at); Reg::StoreAlign(at, r);", "StoreAlign", 0),
            "0");
}

TEST(ApiRoles, AScaleIsReadAndOnlyBytesAreScratch) {
  EXPECT_THAT(flowsAfterLocals("AscendDequant(out, in, scale, spare, n);", "AscendDequant"),
              ElementsAre("out<-in,scale"));
  EXPECT_THAT(flowsAfterLocals(R"(AscendQuant(out, in, spare, scale, shift);
                                  AscendQuant(out, in, scale, shift);
                                  AscendQuant(out, in, spare, 0.5f, 0.0f);)",
                               "AscendQuant"),
              ElementsAre("out<-in,scale,shift", "out<-in,scale,shift", "out<-in"));
}

TEST(ApiRoles, TheNumberOfTensorsChoosesAnOverload) {
  EXPECT_THAT(
      flowsAfterLocals("SoftMax(out, in, spare, n); SoftMax(out, scale, shift, in, n);", "SoftMax"),
      ElementsAre("out<-in", "out,scale,shift<-scale,shift,in"));
  EXPECT_THAT(flowsAfterLocals(
                  "Sort(out, scale, in, shift, spare, n); Sort(out, in, scale, shift, n);", "Sort"),
              ElementsAre("out,scale<-in,shift", "out<-in,scale"));
}

TEST(Pointers, OneToAnObjectIsNotNull) {
  EXPECT_EQ(operandAfter("TPipe pipe; SetDeqScale(&pipe);", "SetDeqScale", 0), "?");
  EXPECT_EQ(operandAfter("SetDeqScale(nullptr);", "SetDeqScale", 0), "0");
}

TEST(Pointers, ATestForNullNamesTheArgument) {
  EXPECT_EQ(resultOf("bool result = y != nullptr;"), "address#y != 0");
  EXPECT_EQ(resultOf("GlobalTensor<half> g; g.SetGlobalBuffer((__gm__ half*)y);"
                     "bool result = g.GetPhyAddr() != nullptr;"),
            "address#y != 0");
}

TEST(Pointers, AnOffsetSurvivesACastToVoid) {
  EXPECT_EQ(operandAfter("SetDeqScale((__gm__ void*)((__gm__ float*)x + 8));", "SetDeqScale", 0),
            "8");
  EXPECT_EQ(operandAfter("SetDeqScale((__gm__ half*)(__gm__ void*)((__gm__ float*)x + 8));",
                         "SetDeqScale", 0),
            "16");
}

TEST(Pointers, AnOffsetCountsStructsByTheirSize) {
  const char* pair = "struct Two { int32_t first, second; };";
  EXPECT_EQ(
      operandAfter("SetDeqScale((__gm__ half*)((__gm__ Two*)x + 3));", "SetDeqScale", 0, pair),
      "12");
  EXPECT_EQ(operandAfter("((__gm__ Two*)x + 3)->second = 1;", "operator[]", 0, pair), "?");
}

TEST(Assignments, AChoiceIsWrittenOnOneSide) {
  const std::string both = "int result = 1, other = 2;";
  EXPECT_EQ(resultOf(both + "(n < 4 ? result : other) = 7;"), "n < 4 ? 7 : 1");
  EXPECT_EQ(resultOf(both + "(n < 4 ? result : other) += 4;"), "n < 4 ? 5 : 1");
  EXPECT_EQ(
      resultOf(both + "Set(n < 4 ? result : other);", "__aicore__ void Set(int& v) { v = 7; }"),
      "n < 4 ? 7 : 1");
  EXPECT_EQ(
      resultOf(both + "Set(n < 4 ? result : other);", "__aicore__ void Set(int v) { v = 7; }"),
      "1");
}

TEST(Assignments, AClassMayHaveItsOwn) {
  const char* doubler = R"(
    struct Doubler {
      int held = 0;
      __aicore__ Doubler& operator=(int value) { held = 2 * value; return *this; }
    };)";
  EXPECT_EQ(resultOf("Doubler a; a = 4; int result = a.held;", doubler), "8");
  EXPECT_EQ(resultOf("Doubler a, b; a = 4; b = a; int result = b.held;", doubler), "8");
}

TEST(BoundFunctions, BindingAgainFillsThePlaceholders) {
  EXPECT_EQ(resultOf(R"(using namespace std::placeholders;
      auto once = std::bind(Digits, _2, 5, _1);
      auto twice = std::bind(once, 7, _1);
      int result = twice(3);)",
                     "__aicore__ int Digits(int a, int b, int c) { return a * 100 + b * 10 + c; }"),
            "357");
}

TEST(Temporaries, DieAtTheEndOfTheirStatementUnlessAVariableKeepsThem) {
  const auto stepsOf = [](std::string_view body) {
    return outline(entryOf(readBody(body, R"(
      struct Guard { __aicore__ ~Guard() { ResetMask(); } __aicore__ void Run() { SetMaskNorm(); } };
      __aicore__ Guard Make() { return Guard(); })")));
  };
  EXPECT_EQ(stepsOf("Guard().Run(); Nop();"), "Run{SetMaskNorm} ~Guard{ResetMask} Nop");
  EXPECT_EQ(stepsOf("if (n < 4) Make(); Nop();"), "if{~Guard{ResetMask}|} Nop");
  EXPECT_EQ(stepsOf("Guard kept = Make(); Nop();"), "Nop ~Guard{ResetMask}");
  EXPECT_EQ(stepsOf("const Guard& kept = Make(); Nop();"), "Nop ~Guard{ResetMask}");
}

TEST(Copies, ABaseIsInitialisedFromAnObjectOfItsClass) {
  EXPECT_EQ(resultOf("Point p(n, 5); int result = p.at[0] * p.at[1];", R"(
    template <int kRank> struct Tuple {
      int at[kRank];
      __aicore__ explicit Tuple(int all = 0) { at[0] = at[1] = all; }
    };
    __aicore__ Tuple<2> Pair(int a, int b) { Tuple<2> t; t.at[0] = a; t.at[1] = b; return t; }
    struct Point : Tuple<2> { __aicore__ Point(int a, int b) : Tuple<2>(Pair(a, b)) {} };)"),
            "n * 5");
}

TEST(Copies, ABaseThatIsGivenItsDerivedObjectIsConstructed) {
  EXPECT_EQ(resultOf("Kernel k; int result = k.depth * k.owner.width;", R"(
    template <class Owner> struct Frame {
      Owner& owner;
      int depth = 2;
      __aicore__ explicit Frame(Owner& given) : owner(given) {}
    };
    struct Kernel : Frame<Kernel> { int width = 3; __aicore__ Kernel() : Frame<Kernel>(*this) {} };)"),
            "6");
}

TEST(Copies, AClassMayHaveItsOwnConstructor) {
  const char* counted = R"(
    struct Counted {
      int copies = 0;
      __aicore__ Counted() {}
      __aicore__ Counted(const Counted& other) : copies(other.copies + 1) {}
    };)";
  EXPECT_EQ(resultOf("Counted a; Counted b = a; int result = b.copies;", counted), "1");
  EXPECT_EQ(resultOf("Counted a = Counted(); int result = a.copies;", counted), "0");
}

TEST(Sums, OfElementsThatEachTurnReadsAreNoProduct) {
  const std::string start = "auto* at = (__gm__ int*)x; int result = 0, first = at[0];";
  EXPECT_THAT(resultOf(start + "for (int i = 0; i < n; ++i) { result += at[i]; }"),
              HasSubstr("loop("));
  EXPECT_THAT(resultOf(start + "for (int i = 0; i < n; ++i) { result += first; }"),
              HasSubstr("n * x#"));
}

TEST(Bits, SeenAsAnotherTypeAreAnotherNumber) {
  EXPECT_EQ(resultOf("uint32_t one = 0x3F800000; float result = *(float*)&one;"),
            "bits(1065353216, float32)");
  EXPECT_EQ(resultOf("float result = 1; reinterpret_cast<int32_t&>(result) = n;"),
            "bits(n, float32)");
  EXPECT_EQ(resultOf("uint32_t five = 5; int32_t result = *(int32_t*)&five;"), "5");
}

TEST(Braces, OfAnUnknownTypeAreNoZero) {
  EXPECT_EQ(resultOf("int result = Blank<Nowhere>();",
                     "template <class T> __aicore__ T Blank() { return {}; }"),
            "?");
  EXPECT_EQ(resultOf("int result = Blank<int>();",
                     "template <class T> __aicore__ T Blank() { return {}; }"),
            "0");
}

TEST(Places, AnElementIsReadWhereItIsNamed) {
  const graph::Entry entry = entryOf(readBody(R"(GlobalTensor<float> g;
      g.SetGlobalBuffer((__gm__ float*)x); float first = ((__gm__ float*)y)[0];
      float second = g(1);)"));
  EXPECT_EQ(entry.body.back().range.line, entry.body.front().range.line + 1);
}

TEST(ApiResults, AnOperandThatIsWrittenShowsItsNewValue) {
  EXPECT_THAT(
      operandAfter("uint32_t magic = 0, shift = 0; GetUintDivMagicAndShift(magic, shift, 6);",
                   "GetUintDivMagicAndShift", 0),
      HasSubstr("magic#"));
}

TEST(ApiResults, InfinityIsOneValue) {
  EXPECT_EQ(resultOf("float result = INFINITY;"), "infinity()");
}

TEST(Listing, ShowsAConstantOnceThoughHostAndKernelReadIt) {
  const std::string text = graph::toText(readKernel(R"(
    constexpr int kCores = 8;
    __global__ __aicore__ void probe(GM_ADDR x) { SetDeqScale(kCores); printf("a\nb"); }
    int main() { probe<<<kCores, nullptr, nullptr>>>(nullptr); })"),
                                         Language::English);
  EXPECT_THAT(text, HasSubstr("kCores = 8"));
  EXPECT_EQ(text.find("kCores = 8"), text.rfind("kCores = 8"));
  EXPECT_THAT(text, HasSubstr("printf(a\\nb)"));
}

TEST(TilingStructs, ANamesakeInAnotherClassIsNone) {
  const graph::KernelGraph graph = readKernel(R"(
    struct Copier { struct Params { float scale; }; };
    struct Adder { struct Params { int rows; }; };
    __global__ __aicore__ void probe(Adder::Params params) { SetDeqScale(params.rows); }
    int main() { Adder::Params params{4}; probe<<<1, nullptr, nullptr>>>(params); })");
  ASSERT_EQ(graph.tilingStructs.size(), 1U);
  EXPECT_EQ(graph.tilingStructs.front().fields.at(0).name, "rows");
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
