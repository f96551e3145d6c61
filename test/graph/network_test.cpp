#include "ascdrift/graph/network.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "ascdrift/graph/print.h"
#include "ascdrift/support/strings.h"
#include "steps.h"

namespace ascdrift::graph::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

/// x goes through a queue to y; w goes to a scratch buffer and no further.
Entry copyingEntry() {
  return {.name = "demo",
          .buffers = {{.name = "xGm", .tier = Tier::GM, .parameter = "x"},
                      {.name = "y", .tier = Tier::GM},
                      {.name = "w", .tier = Tier::GM},
                      {.name = "queue", .tier = Tier::UB, .bytes = field("tileLength")},
                      {.name = "scratch", .tier = Tier::UB}},
          .tensors = {{.name = "xGm", .buffers = {0}, .tier = Tier::GM},
                      {.name = "yGm", .buffers = {1}, .tier = Tier::GM},
                      {.name = "wGm", .buffers = {2}, .tier = Tier::GM},
                      {.name = "filled", .buffers = {3}, .tier = Tier::UB},
                      {.name = "taken", .buffers = {3}, .tier = Tier::UB},
                      {.name = "weights", .buffers = {4}, .tier = Tier::UB}},
          .body = {move("Preload", 5, 2),
                   repeat(counter("i"), field("tiles"), {move("In", 3, 0), move("Out", 1, 4)})}};
}

std::vector<std::string> describeMoves(const Network& network) {
  std::vector<std::string> lines;
  for (const Move& one : traceMoves(network)) {
    lines.push_back(fmt::format("{} {}>{} [{}>{}]", one.api, catalog::nameOf(one.from),
                                catalog::nameOf(one.to), join(one.origins, ","),
                                join(one.destinations, ",")));
  }
  return lines;
}

std::vector<std::string> edgesOfKind(const Network& network, EdgeKind kind) {
  std::vector<std::string> lines;
  for (const Edge& edge : network.edges) {
    if (edge.kind == kind) {
      lines.push_back(network.nodes[edge.from].name + " " + network.nodes[edge.to].name);
    }
  }
  return lines;
}

TEST(Network, TracesEachTensorThroughItsQueue) {
  const Entry entry = copyingEntry();
  EXPECT_THAT(describeMoves(networkOf(entry)),
              ElementsAre("Preload GM>UB [w>]", "In GM>UB [x>y]", "Out UB>GM [x>y]"));
}

TEST(Network, TracesADesignsPathInTheSameTerms) {
  const std::vector<Hop> path = {{Tier::GM, "", "x"}, {Tier::UB, "In"}, {Tier::GM, "Out", "y"}};
  const SpecGraph spec{.claims = {{.rule = "data-flow", .subject = "x", .detail = path}}};
  EXPECT_THAT(describeMoves(networkOf(spec)), ElementsAre("In GM>UB [x>y]", "Out UB>GM [x>y]"));
}

TEST(Network, LinksStepsAndValues) {
  const Term size = expr::symbol(expr::SymbolKind::Shape, "x.size");
  const KernelGraph graph{.entries = {copyingEntry()},
                          .interfaces = {{.parameters = {{.name = "x"}}}},
                          .tilings = {{.results = {{.name = "tileLength", .value = size}}}}};
  const Network network = networkOf(graph);
  EXPECT_THAT(edgesOfKind(network, EdgeKind::Precedes),
              UnorderedElementsAre("Preload loop", "In Out"));
  EXPECT_THAT(edgesOfKind(network, EdgeKind::Contains), Contains("loop Out"));
  EXPECT_THAT(edgesOfKind(network, EdgeKind::DerivesFrom),
              UnorderedElementsAre("tileLength x", "queue tileLength"));
}

TEST(Listing, NestsStepsAndNamesTheirTensors) {
  EXPECT_THAT(toText({.entries = {copyingEntry()}}, Language::English),
              HasSubstr("  loop i, tiles times\n    In(write filled%3 UB, read xGm%0 GM)"));
}

TEST(Listing, WritesASharedBodyOnce) {
  const KernelGraph graph{.entries = {{.body = doubling(40)}}};
  const auto entry = nlohmann::json::parse(toJson(graph))["entries"][0];
  EXPECT_EQ(entry["bodies"].size(), 40U);
  EXPECT_EQ(entry["steps"][0]["body"], entry["steps"][1]["body"]);
  EXPECT_THAT(stepsToText(graph.entries.front()), HasSubstr("call twice (as above)"));
}

}  // namespace
}  // namespace ascdrift::graph::test
