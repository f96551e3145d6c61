#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using catalog::Dialect;
using catalog::Tier;
using catalog::Unit;
using testing::ElementsAre;

TEST(KernelDialects, StaticTensorsAtOneAddressShareABuffer) {
  const graph::Entry entry = entryOf(readBody(R"(
    LocalTensor<half> a(TPosition::A1, 0, 256);
    LocalTensor<half> again(TPosition::A1, 0, 256);
    LocalMemAllocator<Hardware::L0A> allocator;
    auto b = allocator.Alloc<half, 128>();
    LoadData(b, again, {});)"));
  EXPECT_THAT(flowsOf(entry, "LoadData"), ElementsAre("b<-a"));
  EXPECT_EQ(bufferNamed(entry, "a").bytes, expr::integer(512));
  EXPECT_EQ(bufferNamed(entry, "b").tier, Tier::L0A);
}

TEST(KernelDialects, ARawPointerInALoopIsScalarWork) {
  const graph::Entry entry = entryOf(readBody(R"(
    auto in = (__gm__ float*)x;
    for (int i = 0; i < n; ++i) { reinterpret_cast<__gm__ float*>(y)[i] = in[i] * 2; })"));
  EXPECT_THAT(flowsOf(entry, "operator[]"), ElementsAre("<-x", "y<-"));
  EXPECT_EQ(operationsNamed(entry, "operator[]").at(1).unit, Unit::Scalar);
}

TEST(KernelDialects, TheCApiWorksOnArraysAndAddressesInUb) {
  const graph::Entry entry = entryOf(readBody(R"(
    __ubuf__ float a[64];
    __ubuf__ float* b = (__ubuf__ float*)256;
    asc_copy_gm2ub(a, (__gm__ float*)x, 256);
    asc_add(b, a, a, 64);)"));
  EXPECT_THAT(flowsOf(entry, "asc_copy_gm2ub"), ElementsAre("a<-x"));
  EXPECT_THAT(flowsOf(entry, "asc_add"), ElementsAre("b<-a,a"));
  EXPECT_EQ(bufferNamed(entry, "a").bytes, expr::integer(256));
  EXPECT_EQ(bufferNamed(entry, "b").tier, Tier::UB);
}

TEST(KernelDialects, RegistersAreFollowedThroughAVectorFunction) {
  const graph::Entry entry = entryOf(readBody(R"(
    TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 256);
    VF_CALL<Narrow<half>>((__ubuf__ float*)buffer.Get<float>().GetPhyAddr());)",
                                              R"(
    constexpr MicroAPI::CastTrait kTrait = {MicroAPI::RegLayout::ZERO, MicroAPI::SatMode::NO_SAT,
                                            MicroAPI::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};
    template <class T> __simd_vf__ void Narrow(__ubuf__ float* data) {
      MicroAPI::RegTensor<float> wide;
      MicroAPI::RegTensor<T> narrow;
      MicroAPI::MaskReg mask;
      MicroAPI::DataCopy(wide, data);
      MicroAPI::Cast<T, float, kTrait>(narrow, wide, mask);
    })"));
  EXPECT_THAT(flowsOf(entry, "DataCopy"), ElementsAre("Register<-buffer"));
  const graph::Operation cast = operationsNamed(entry, "Cast").at(0);
  EXPECT_EQ(cast.dialect, Dialect::Register);
  EXPECT_EQ(cast.roundMode, "CAST_RINT");
  EXPECT_EQ(cast.operands[0].dtype, "float16");
}

TEST(KernelDialects, ThreadsReachGlobalMemoryOnTheVectorUnit) {
  const graph::Entry entry = entryOf(readBody(
      "Simt::VF_CALL<Twice<float>>(Simt::Dim3(512), (__gm__ float*)y, (__gm__ float*)x, n);", R"(
    template <class T> __simt_vf__ void Twice(__gm__ T* out, __gm__ T* in, int count) {
      for (int i = Simt::GetThreadIdx(); i < count; i += Simt::GetThreadNum()) { out[i] = in[i] * 2; }
    })"));
  EXPECT_THAT(flowsOf(entry, "operator[]"), ElementsAre("<-x", "y<-"));
  EXPECT_EQ(operationsNamed(entry, "operator[]").at(1).dialect, Dialect::Simt);
  EXPECT_EQ(operationsNamed(entry, "operator[]").at(1).unit, Unit::Vector);
}

TEST(KernelDialects, TheMatmulApiImpliesTheCubeAndItsTiers) {
  const graph::Entry entry = entryOf(readBody(R"(
    using In = MatmulType<TPosition::GM, CubeFormat::NZ, half>;
    Matmul<In, In, MatmulType<TPosition::GM, CubeFormat::ND, float>> mm;
    GlobalTensor<half> a; a.SetGlobalBuffer((__gm__ half*)x);
    GlobalTensor<float> c; c.SetGlobalBuffer((__gm__ float*)y);
    mm.SetTensorA(a); mm.SetTensorB(a); mm.IterateAll(c);)"));
  EXPECT_THAT(flowsOf(entry, "DataCopy"), ElementsAre("mm.A1<-x", "mm.B1<-x"));
  EXPECT_THAT(flowsOf(entry, "Mmad"), ElementsAre("mm.CO1<-mm.A2,mm.B2"));
  EXPECT_THAT(flowsOf(entry, "Fixpipe"), ElementsAre("y<-mm.CO1"));
  EXPECT_EQ(operationsNamed(entry, "Mmad").at(0).certainty, graph::Certainty::Implied);
  EXPECT_EQ(operationsNamed(entry, "SetTensorA").at(0).operands[0].members.at("format"),
            expr::word("NZ"));
  EXPECT_EQ(bufferNamed(entry, "mm.A2").tier, Tier::L0A);
}

constexpr const char* kDag = R"(
  using namespace Ops::Base;
  template <class T> struct Halve : Vec::ElemwiseUnaryOP<T, T> {
    __aicore__ Halve(LocalTensor<T>& out, LocalTensor<T>& in, uint32_t count) { Muls(out, in, 0.5f, count); }
  };
  template <class T> struct Graph {
    using In = Bind<Vec::CopyIn<T>, Placeholder::In0<T>>;
    using Wide = Bind<Vec::Cast<float, T, 0>, In>;
    using Square = Bind<Vec::Mul<float>, Wide, Wide>;
    using Half = Bind<Halve<float>, Square>;
    using Narrow = Bind<Vec::Cast<T, float, 1>, Half>;
    using Out = Bind<Vec::CopyOut<T>, Placeholder::Out0<T>, Narrow>;
    using Dag = DAGSch<Elems<Out>>;
  };)";

TEST(KernelDialects, AScheduleRunsEachNodeOfItsGraphOnce) {
  const graph::Entry entry = entryOf(
      readBody("BroadcastSch<0, Graph<half>::Dag> schedule(x); schedule.Process(x, y);", kDag));
  EXPECT_EQ(outline(entry), "loop{DataCopyPad Cast Mul Halve{Muls} Cast DataCopyPad}");
  EXPECT_THAT(flowsOf(entry, "DataCopyPad"), ElementsAre("schedule<-x", "y<-schedule"));
  EXPECT_EQ(operationsNamed(entry, "Cast").at(1).roundMode, "CAST_RINT");
  EXPECT_EQ(operationsNamed(entry, "Cast").at(1).operands[0].dtype, "float16");
  EXPECT_EQ(bufferNamed(entry, "schedule").count, expr::integer(2));
}

TEST(KernelDialects, AScheduleDropsACastBetweenEqualTypes) {
  EXPECT_EQ(outline(entryOf(readBody("ElementwiseSch<0, Graph<float>::Dag> schedule(x); "
                                     "schedule.Init(x, y); schedule.Process();",
                                     kDag))),
            "loop{DataCopyPad Mul Halve{Muls} DataCopyPad}");
}

TEST(KernelDialects, OnlyAScheduleThatHasTheFieldCountsByIt) {
  const auto countIn = [](const std::string& schedule) {
    const graph::Entry entry = entryOf(readBody(
        schedule + "Graph<float>::Dag> schedule(x); schedule.Init(x, y); schedule.Process();",
        kDag));
    return operationsNamed(entry, "Mul").at(0).operands.back().value;
  };
  EXPECT_TRUE(countIn("ElementwiseSch<0, ").isSymbol(expr::SymbolKind::Field));
  EXPECT_TRUE(countIn("ReduceSch<true, false, 1, 1, 0, ").isSymbol(expr::SymbolKind::Runtime));
}

TEST(KernelDialects, MathematicsInThreadsIsVectorWork) {
  const graph::Entry entry =
      entryOf(readBody("float outside = expf(n); asc_vf_call<Lanes>(dim3(8), n);",
                       "__simt_vf__ inline void Lanes(float v) { expf(v); }"));
  const std::vector<graph::Operation> calls = operationsNamed(entry, "expf");
  EXPECT_NE(calls.at(0).unit, Unit::Vector);
  EXPECT_EQ(calls.at(1).unit, Unit::Vector);
}

TEST(KernelDialects, AreNamedByTheWorkThatIsReached) {
  EXPECT_THAT(readBody(R"(set_mask_norm();
      LocalTensor<half> t(TPosition::VECCALC, 0, 8); Catlass::Tile::Fill(t);)",
                       "namespace Catlass::Tile { __aicore__ void Fill(LocalTensor<half> t) {} }")
                  .analysis.dialects,
              ElementsAre("catlass", "static"));
}

TEST(KernelDialects, ALibrarysEntryIsReadWithTheArgumentsOfItsLaunch) {
  const graph::KernelGraph graph = readKernel(R"(
    #include "blocks.h"
    template <class T> struct Work {
      struct Params { GM_ADDR out; };
      __aicore__ void operator()(const Params& params) {
        GlobalTensor<T> out;
        out.SetGlobalBuffer((__gm__ T*)params.out);
        InitOutput(out, 8);
      }
    };
    int main() { Device<Work<half>> device; device.Run(); })",
                                              {{"include/blocks.h", R"(
    template <class Op> __global__ __aicore__ void Adapter(typename Op::Params params) { Op op; op(params); }
    template <class Op> struct Device {
      typename Op::Params params;
      void Run() { Adapter<Op><<<1, nullptr, nullptr>>>(params); }
    };)"}},
                                              {.includeFolders = {"include"}});
  const graph::Entry entry = entryOf(graph);
  EXPECT_THAT(flowsOf(entry, "InitOutput"), ElementsAre("out<-"));
  EXPECT_EQ(operationsNamed(entry, "InitOutput").at(0).operands[0].dtype, "float16");
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
