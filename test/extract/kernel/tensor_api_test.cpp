#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "extract/kernel/kernels.h"

namespace ascdrift::extract::kernel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kTensors = R"(
  auto layout = Te::MakeFrameLayout<Te::NZLayoutPtn>(n, 16);
  auto source = Te::MakeTensor(Te::MakeMemPtr<Te::Location::GM>((__gm__ half*)x), layout);
  auto staged = Te::MakeTensor(Te::MakeMemPtr<Te::Location::L1, half>(0), layout);
  auto left = Te::MakeTensor(Te::MakeMemPtr<Te::Location::L0A, half>(0), layout);
  auto sum = Te::MakeTensor(Te::MakeMemPtr<Te::Location::L0C, float>(0), layout);)";

TEST(TensorApi, ACopyMovesBetweenTheMemoriesOfItsTensors) {
  const graph::KernelGraph graph = readBody(kTensors + R"(
    auto load = Te::MakeCopy(Te::CopyGM2L1{});
    Te::Copy(load, staged, source.Slice(Te::MakeCoord(0, 0), Te::MakeShape(n, 16)));
    Te::MakeCopy(Te::CopyL12L0A{}).Call(left, staged(Te::MakeCoord(0, 16)));)");
  EXPECT_THAT(flowsOf(entryOf(graph), "Copy"), ElementsAre("staged<-x", "left<-staged"));
  EXPECT_EQ(bufferNamed(entryOf(graph), "left").tier, catalog::Tier::L0A);
  EXPECT_EQ(operationsNamed(entryOf(graph), "Copy").at(0).unit, catalog::Unit::Transfer);
  EXPECT_THAT(graph.analysis.gaps, IsEmpty());
  EXPECT_THAT(graph.analysis.dialects, testing::Contains("tensor-api"));
}

TEST(TensorApi, AProductKeepsTheParametersOfItsAtom) {
  const graph::Operation product = operationsNamed(entryOf(readBody(kTensors + R"(
    Te::MmadParams sizes;
    sizes.k = Te::Get<1>(Te::MakeShape(n, 48));
    Te::Mmad(Te::MakeMmad(Te::MmadOperation{}).with(sizes), sum, left, left);)")),
                                                   "Mmad")
                                       .at(0);
  EXPECT_EQ(product.operands.front().dtype, "float32");
  EXPECT_EQ(product.operands.back().members.at("k").asInteger(), 48);
}

TEST(TensorApi, ACopyOfTheProjectsOwnIsAGap) {
  const graph::KernelGraph graph =
      readBody(kTensors + "Te::Copy(Te::MakeCopy(Strided{}), left, staged);", "struct Strided {};");
  ASSERT_EQ(graph.analysis.gaps.size(), 1);
  EXPECT_EQ(graph.analysis.gaps[0].kind, "unread-code");
}

}  // namespace
}  // namespace ascdrift::extract::kernel::test
