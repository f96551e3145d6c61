#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(KernelValues, ConstantsFold) {
  EXPECT_EQ(resultOf("int result = kTile / sizeof(half) + Mode::B;",
                     "constexpr int kTile = 8 << 7; enum Mode { A = 2, B };"),
            "515");
  EXPECT_EQ(resultOf("uint8_t result = 255; result += 2;"), "1");
  EXPECT_EQ(resultOf("int result = static_cast<int>(7 / 2.0f * 2);"), "7");
}

TEST(KernelValues, BothSidesOfAChoiceAreJoined) {
  EXPECT_EQ(resultOf("int result = 1; if (n < 4) { result = n; }"), "n < 4 ? n : 1");
  EXPECT_EQ(resultOf("int result = 1; if (n < 4) { result = 2; } else { result = 2; }"), "2");
  EXPECT_EQ(resultOf("int result = 0; if (n < 4) { result = 5; if (n < 4) { ++result; } } else { "
                     "result = 6; }"),
            "6");
}

TEST(KernelValues, AnEarlyReturnKeepsItsWritesApart) {
  const char* helper =
      "__aicore__ int Clamp(int v, int& seen) { if (v < 0) { seen = 1; return 0; } seen = 2; "
      "return v + 1; }";
  EXPECT_EQ(resultOf("int seen = 0; int result = Clamp(n, seen);", helper), "n < 0 ? 0 : n + 1");
  EXPECT_EQ(resultOf("int result = 0; Clamp(n, result);", helper), "n < 0 ? 1 : 2");
}

TEST(KernelValues, ASwitchFallsThroughAndBreaks) {
  const std::string cases =
      " { case 1: result += 1; case 2: result += 2; break; default: result = 9; }";
  EXPECT_EQ(resultOf("int result = 0; switch (1)" + cases), "3");
  EXPECT_EQ(resultOf("int result = 0; switch (7)" + cases), "9");
  EXPECT_EQ(resultOf("int result = 0; switch (n)" + cases), "n == 1 ? 3 : n == 2 ? 2 : 9");
}

TEST(KernelValues, ReferencesAndPointersReachTheObject) {
  EXPECT_EQ(resultOf("int result = 1; int& same = result; int* at = &same; *at += 2;"), "3");
  EXPECT_EQ(resultOf("int all[3] = {4, 5}; int* at = all + 1; int result = at[0] + at[1];"), "5");
  EXPECT_EQ(resultOf("P a{1, 2}; P b = a; b.y = 7; int result = a.y * 10 + b.y;",
                     "struct P { int x, y; };"),
            "27");
}

TEST(KernelValues, ARunTimeIndexChoosesAmongElements) {
  EXPECT_EQ(resultOf("int all[2] = {4, 5}; int result = all[n];"), "n == 0 ? 4 : 5");
  EXPECT_EQ(resultOf("int all[2] = {4, 5}; all[n] = 1; int result = all[1];"), "n == 1 ? 1 : 5");
}

TEST(KernelValues, ALoopMayWriteThroughItsElementOfALongArray) {
  EXPECT_THAT(
      resultOf("int all[100] = {}; for (int& one : all) { one += 1; } int result = all[n];"),
      HasSubstr("loop("));
}

TEST(KernelValues, ARecursiveTemplateOverAnUnknownNumberIsNotFollowed) {
  const char* countdown = R"(
    template <class T, int n> struct Down;
    template <class T> struct Down<T*, 0> { using type = T; };
    template <class T, int n> struct Down<T*, n> { using type = typename Down<T**, n - 1>::type; };)";
  const graph::KernelGraph graph = readBody("typename Down<int*, kNowhere>::type one;", countdown);
  EXPECT_THAT(outline(entryOf(graph)), Not(HasSubstr("unread")));
  EXPECT_EQ(resultOf("int result = sizeof(Down<char*, 0>::type);", countdown), "1");
}

TEST(KernelValues, ConstructorsAndVirtualCallsRun) {
  const char* classes = R"(
    struct Base {
      int scale = 3, bias;
      __aicore__ Base(int b) : bias(b) {}
      __aicore__ virtual int Size() { return 1; }
      __aicore__ int Own() { return 1; }
      __aicore__ int Total() { return Size() * scale + Own() * bias; }
    };
    struct Derived : Base {
      __aicore__ Derived() : Base(100) {}
      __aicore__ int Size() override { return 2; }
      __aicore__ int Own() { return 2; }
    };)";
  EXPECT_EQ(resultOf("Derived d; int result = d.Total();", classes), "106");
}

TEST(KernelValues, LambdasSeeTheirSurroundings) {
  EXPECT_EQ(resultOf("int result = 1; auto add = [&](auto v) { result += v; }; add(2); add(4);"),
            "7");
}

TEST(KernelValues, LoopsThatConstantsEndAreRunOut) {
  EXPECT_EQ(resultOf("int result = 0; for (int v = 64; v > 1; v /= 2) { ++result; }"), "6");
  EXPECT_EQ(resultOf("int result = Factorial(5);",
                     "constexpr int Factorial(int v) { return v < 2 ? 1 : v * Factorial(v - 1); }"),
            "120");
}

TEST(KernelValues, ALoopOfUnknownLengthKeepsWhatItLeavesAlone) {
  EXPECT_EQ(resultOf("int result = 5, other = 0; for (int i = 0; i < n; ++i) { other += i; }"),
            "5");
  EXPECT_EQ(resultOf("int result = 5; for (int i = 0; i < n; ++i) { result += 2; }"), "5 + n * 2");
  EXPECT_THAT(resultOf("int result = 1; for (int i = 0; i < n; ++i) { result *= 3; }"),
              HasSubstr("loop("));
}

TEST(KernelValues, WhatAHelperChangesInALoopIsNotTakenForItsFirstValue) {
  const graph::Entry entry = entryOf(readBody("K k; for (int i = 0; i < n; ++i) { k.Step(); }", R"(
    struct K {
      int offset = 7;
      __aicore__ void Step() { SetDeqScale(offset); offset += 32; }
    };)"));
  const std::vector<graph::Operation> calls = operationsNamed(entry, "SetDeqScale");
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_TRUE(calls[0].operands[0].value.isSymbol(expr::SymbolKind::Counter));
  const auto& loop = std::get<graph::Loop>(entry.body.back().node);
  EXPECT_EQ(expr::toString(loop.trips), "n");
  ASSERT_EQ(loop.carried.size(), 2U);
  EXPECT_EQ(loop.carried[1].first, expr::integer(7));
}

TEST(KernelValues, RecursionUnderARunTimeTestEnds) {
  EXPECT_THAT(resultOf("int result = Gcd(n, 8);",
                       "__aicore__ int Gcd(int a, int b) { return b == 0 ? a : Gcd(b, a % b); }"),
              HasSubstr("Gcd("));
}

TEST(KernelValues, ANumberThatAnApiWritesIsForgotten) {
  const std::string call =
      "uint32_t magic = 0, shift = 0, by = 6; GetUintDivMagicAndShift(magic, shift, by);";
  EXPECT_THAT(resultOf(call + "int result = shift;"), HasSubstr("shift#"));
  EXPECT_EQ(resultOf(call + "int result = by;"), "6");
}

TEST(KernelValues, AnUndeclaredNameHasNoValue) {
  const graph::Entry entry = entryOf(readBody("SetDeqScale(TILE_FROM_NOWHERE * 2);"));
  EXPECT_TRUE(operationsNamed(entry, "SetDeqScale").at(0).operands[0].value.hasUnknown());
  EXPECT_THAT(resultOf("int result = Missing(3);"), Not("3"));
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
