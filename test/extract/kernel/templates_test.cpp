#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

TEST(KernelTemplates, ParametersAreBoundAndDeduced) {
  const char* templates = R"(
    template <class T, int N = 4> struct Tile {
      static constexpr int kBytes = N * sizeof(T);
      template <class U> __aicore__ int Times(U) const;
    };
    template <class V, int M> template <class W>
    __aicore__ int Tile<V, M>::Times(W) const { return kBytes * sizeof(W); }
    template <class T, int N> __aicore__ int Length(const Tile<T, N>&) { return N; })";
  EXPECT_EQ(resultOf("Tile<half> t; int result = t.Times(int64_t(0));", templates), "64");
  EXPECT_EQ(resultOf("Tile<half, 9> t; int result = Length(t);", templates), "9");
}

TEST(KernelTemplates, TheMostSpecialDefinitionIsChosen) {
  const char* traits = R"(
    template <class A, class B> struct Rank { static constexpr int value = 0; };
    template <class A> struct Rank<A, A> { static constexpr int value = 1; };
    template <class A> struct Rank<A*, float> { static constexpr int value = 2; };
    template <> struct Rank<half, half> { static constexpr int value = 3; };
    template <class A, class B> __aicore__ int RankOf() { return Rank<A, B>::value; })";
  EXPECT_EQ(resultOf("int result = RankOf<int, float>();", traits), "0");
  EXPECT_EQ(resultOf("int result = RankOf<int, int>();", traits), "1");
  EXPECT_EQ(resultOf("int result = RankOf<int*, float>();", traits), "2");
  EXPECT_EQ(resultOf("int result = RankOf<half, half>();", traits), "3");
}

TEST(KernelTemplates, SpecializedFunctionsAndMembersReplaceThePattern) {
  const char* templates = R"(
    template <class T> __aicore__ int Free() { return 1; }
    template <> __aicore__ int Free<half>() { return 2; }
    template <class T> struct K {
      __aicore__ int Step() { return 10; }
      __aicore__ int Run() { return Step() + Free<T>(); }
    };
    template <> __aicore__ int K<half>::Step() { return 20; })";
  EXPECT_EQ(resultOf("K<float> k; int result = k.Run();", templates), "11");
  EXPECT_EQ(resultOf("K<half> k; int result = k.Run();", templates), "22");
}

TEST(KernelTemplates, OverloadsAreChosenByTypeAndByEnableIf) {
  const char* overloads = R"(
    __aicore__ int Of(const LocalTensor<half>&) { return 1; }
    __aicore__ int Of(const LocalTensor<float>&) { return 2; }
    template <class T> __aicore__ std::enable_if_t<sizeof(T) == 2, int> Wide() { return 10; }
    template <class T> __aicore__ std::enable_if_t<sizeof(T) != 2, int> Wide() { return 20; }
    template <class T> __aicore__ int Run() { LocalTensor<T> t; return Of(t) + Wide<T>(); })";
  EXPECT_EQ(resultOf("int result = Run<half>();", overloads), "11");
  EXPECT_EQ(resultOf("int result = Run<float>();", overloads), "22");
}

TEST(KernelTemplates, MembersOfADependentBaseAreFound) {
  const char* classes = R"(
    template <class Derived> struct Base {
      using Wide = std::conditional_t<true, int64_t, char>;
      int length = 3;
      __aicore__ int Run() { return static_cast<Derived*>(this)->Step(); }
    };
    template <class T> struct K : Base<K<T>> {
      using Base<K<T>>::length;
      __aicore__ int Step() { return length * this->length * sizeof(typename Base<K<T>>::Wide); }
    };)";
  EXPECT_EQ(resultOf("K<half> k; int result = k.Run();", classes), "72");
}

TEST(KernelTemplates, PacksAreExpanded) {
  const char* packs = R"(
    template <class... T> __aicore__ int Sum(T... values) { return (values + ... + sizeof...(T)); }
    template <class... T> __aicore__ int Twice(T... values) { return Sum(values * 2 ...); })";
  EXPECT_EQ(resultOf("int result = Twice(1, 2, 3);", packs), "15");
  EXPECT_EQ(resultOf("int result = Twice();", packs), "0");
}

TEST(KernelTemplates, BasesThatArePacksKeepTheirMembersApart) {
  const char* tuple = R"(
    template <size_t I, class T> struct Slot { T held; __aicore__ Slot(T v) : held(v) {} };
    template <class Indices, class... T> struct Slots;
    template <size_t... I, class... T> struct Slots<std::index_sequence<I...>, T...> : Slot<I, T>... {
      __aicore__ Slots(T... v) : Slot<I, T>(v)... {}
    };
    template <size_t I, class T> __aicore__ T Take(const Slot<I, T>& slot) { return slot.held; })";
  EXPECT_EQ(resultOf("Slots<std::make_index_sequence<2>, int, int> both(4, n);"
                     "int result = Take<1>(both) - Take<0>(both);",
                     tuple),
            "n - 4");
}

TEST(KernelTemplates, AMemberPointerIsCalledOnItsObject) {
  const char* kernel = R"(
    struct K {
      int length = 5;
      __aicore__ int Twice() { return 2 * length; }
      template <int (K::*step)()> __aicore__ int Run() { return (this->*step)(); }
    };)";
  EXPECT_EQ(resultOf("K k; int result = k.Run<&K::Twice>();", kernel), "10");
}

TEST(KernelTemplates, AStructsSizeIsKnownUnlessAFieldsTypeIsNot) {
  EXPECT_EQ(resultOf("int result = sizeof(S);", "struct S { char a; int b[2]; half c; };"), "16");
  EXPECT_EQ(resultOf("int result = Size<S>();",
                     "struct S { nowhere_t a; }; template <class T> __aicore__ int Size() { return "
                     "sizeof(T); }"),
            "sizeof(S)");
}

TEST(KernelTemplates, AClassThatTheCoreChoosesIsRunOnThatCore) {
  const graph::Entry entry =
      entryOf(readBody("std::conditional_t<g_coreType == AIV, Vector, Cube> k; k.Run();", R"(
    struct Vector { __aicore__ void Run() { SyncAll(); } };
    struct Cube { __aicore__ void Run() { PipeBarrier<PIPE_M>(); } };)"));
  EXPECT_EQ(outline(entry), "if{Run{SyncAll}|Run{PipeBarrier}}");
}

TEST(KernelTemplates, AnUnreachedTemplateIsNotHeldToItsDefaults) {
  const graph::KernelGraph graph = readBody("", R"(
    template <bool wait = false> __aicore__ void Spare() { if constexpr (wait) { SyncAll(); } })");
  ASSERT_EQ(graph.unreached.size(), 1U);
  EXPECT_EQ(outline(graph.unreached[0]), "if{SyncAll|}");
}

TEST(KernelTemplates, ABodyThatWouldNotInstantiateIsStillRead) {
  const graph::Entry entry = entryOf(readBody("K<half> k; k.Run();", R"(
    template <class T> struct K {
      __aicore__ void Run() {
        static_assert(sizeof(T) == 3);
        typename T::Nothing broken;
        LocalTensor<T> t;
        Abs(t, t, 8);
      }
    };)"));
  EXPECT_EQ(outline(entry), "Run{Abs}");
  const graph::Operation operation = operationsNamed(entry, "Abs").at(0);
  EXPECT_EQ(operation.operands[0].dtype, "float16");
  EXPECT_EQ(operation.certainty, graph::Certainty::Instantiated);
}

TEST(KernelTemplates, AnUnknownArgumentLeavesBothSidesAndMarksThePattern) {
  const graph::Entry entry = entryOf(readBody("Run<nowhere_t>();", R"(
    template <class T> __aicore__ void Run() {
      LocalTensor<T> t;
      if constexpr (std::is_same_v<T, half>) { Abs(t, t, 8); } else { Exp(t, t, 8); }
    })"));
  EXPECT_EQ(outline(entry), "Run{if{Abs|Exp}}");
  EXPECT_EQ(operationsNamed(entry, "Abs").at(0).certainty, graph::Certainty::Pattern);
}

TEST(KernelTemplates, ACallThatClangRejectsIsFollowed) {
  const graph::Entry entry = entryOf(readBody("Tile t; Work(t, 8); Work(t, 8).nothing;", R"(
    struct Tile {};
    __aicore__ void Work(LocalTensor<half> t, int count) { Abs(t, t, count); })"));
  EXPECT_EQ(outline(entry), "Work{Abs} Work{Abs}");
}

TEST(KernelTemplates, EndlessTypesAndCallsAreCutShort) {
  const graph::KernelGraph graph = readBody("Down<0>();", R"(
    template <int N> __aicore__ void Down() { Down<N + 1>(); Down<N + 2>(); })");
  EXPECT_EQ(graph.analysis.status, graph::AnalysisStatus::Partial);
  EXPECT_FALSE(entryOf(graph).complete);
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
