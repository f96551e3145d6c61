#include "ascdrift/graph/queries.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "steps.h"

namespace ascdrift::graph::test {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> describeOperations(const Block& block) {
  std::vector<std::string> lines;
  const std::string entry = "entry";
  forEachOperation(block, [&](const Step&, const Operation& operation, const Surroundings& around) {
    lines.push_back(fmt::format("{} in {}, {} loops, if {}", operation.api, around.function(entry),
                                around.loops.size(), expr::toString(around.condition())));
  });
  return lines;
}

TEST(Queries, GivesEachOperationItsSurroundings) {
  const Block body = {repeat(counter("i"), field("n"),
                             {call("Work", {when(field("a"), {op("Add")}, {op("Sub")})})}),
                      op("Mul")};
  EXPECT_THAT(describeOperations(body),
              ElementsAre("Add in Work, 1 loops, if a", "Sub in Work, 1 loops, if !a",
                          "Mul in entry, 0 loops, if 1"));
}

TEST(Queries, AnEarlyReturnGuardsOnlyTheRestOfItsFunction) {
  const Block body = {call("Work", {when(field("a"), {leave(ExitKind::Return)}), op("Add")}),
                      op("Mul")};
  EXPECT_THAT(describeOperations(body),
              ElementsAre("Add in Work, 0 loops, if !a", "Mul in entry, 0 loops, if 1"));
}

TEST(Queries, VisitsASharedBodyAtEachCallOrOnce) {
  const Block body = doubling(3);
  int distinct = 0;
  forEachDistinctOperation(body, [&](const auto&...) { ++distinct; });
  EXPECT_EQ(describeOperations(body).size(), 8U);
  EXPECT_EQ(distinct, 1);
}

TEST(Queries, EndsOnExponentiallyManyCallsAndStillReachesTheLastStep) {
  Block body = doubling(60);
  body.push_back(op("Last"));
  std::string last;
  forEachOperation(
      body, [&](const Step&, const Operation& operation, const auto&) { last = operation.api; });
  EXPECT_EQ(last, "Last");
}

TEST(Queries, AnOperandInPlaceIsBothReadAndWritten) {
  using catalog::ArgumentRole;
  const Operation operation{.operands = {{.role = ArgumentRole::ReadWrite},
                                         {.role = ArgumentRole::Read},
                                         {.role = ArgumentRole::Scratch}}};
  EXPECT_THAT(reads(operation), ElementsAre(&operation.operands[0], &operation.operands[1]));
  EXPECT_THAT(writes(operation), ElementsAre(&operation.operands[0]));
}

TEST(Queries, TensorsOfTwoTiersHaveNone) {
  const Entry entry{.tensors = {{.tier = Tier::UB}, {.tier = Tier::UB}, {.tier = Tier::L1}}};
  EXPECT_EQ(tierOf(entry, {.tensors = {0, 1}}), Tier::UB);
  EXPECT_EQ(tierOf(entry, {.tensors = {0, 2}}), Tier::Unknown);
}

std::string hashOfLoop(std::string_view local, std::string api, std::uint32_t line,
                       std::string_view bound) {
  const Block body = {repeat(counter(local), field(bound), {op(std::move(api), line)})};
  return kernelHash({.entries = {{.name = "demo", .body = body}}});
}

TEST(KernelHash, IgnoresLinesAndLocalNames) {
  EXPECT_EQ(hashOfLoop("i#1", "Add", 5, "n"), hashOfLoop("tile#4", "Add", 90, "n"));
}

TEST(KernelHash, FollowsOperationsAndFields) {
  EXPECT_NE(hashOfLoop("i", "Add", 5, "n"), hashOfLoop("i", "Sub", 5, "n"));
  EXPECT_NE(hashOfLoop("i", "Add", 5, "n"), hashOfLoop("i", "Add", 5, "m"));
}

}  // namespace
}  // namespace ascdrift::graph::test
