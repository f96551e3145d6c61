#include "audit/cache.h"

#include <gmock/gmock.h>

#include "ascdrift/project/memory_tree.h"
#include "audit/packing.h"
#include "harness/scratch.h"

namespace ascdrift::audit {
namespace {

using harness::Files;
using project::MemoryTree;

TEST(Cache, HoldsOnlyWhileEveryHitAndMissStands) {
  const harness::Scratch folder;
  const Cache cache(folder.root());
  const MemoryTree first(Files{{"a.h", "1"}});
  const Recorder asked(first);
  EXPECT_TRUE(asked.bytes("a.h"));
  EXPECT_EQ(asked.kind("b.h"), project::FileKind::Missing);
  EXPECT_TRUE(asked.findBySuffix("c.h").empty());
  cache.store("abcd", asked.reads(), "value");

  const auto holdsFor = [&](const Files& files) {
    const MemoryTree tree(files);
    return cache.load("abcd", Recorder(tree)).has_value();
  };
  EXPECT_TRUE(holdsFor({{"a.h", "1"}, {"other.h", ""}}));
  EXPECT_FALSE(holdsFor({{"a.h", "2"}}));
  EXPECT_FALSE(holdsFor({{"a.h", "1"}, {"b.h", ""}}));
  EXPECT_FALSE(holdsFor({{"a.h", "1"}, {"inc/c.h", ""}}));
  folder.replace("operators/ab/cd", "value", "vaLue");
  EXPECT_FALSE(holdsFor({{"a.h", "1"}}));
}

TEST(Packing, KeepsValuesAndSharedBodies) {
  const expr::Term trips = expr::binary(
      expr::Op::CeilDiv, expr::symbol(expr::SymbolKind::Field, "n"), expr::integer(-8));
  const auto body = std::make_shared<const graph::Block>(
      graph::Block{{atLine("k.h", 3), graph::Loop{.trips = trips}}});
  graph::KernelGraph graph;
  graph.entries.push_back(
      {.name = "k",
       .body = {{{}, graph::Helper{.body = body}}, {{}, graph::Helper{.body = body}}}});
  graph.definitions.push_back(
      {.name = "eps", .value = expr::real(0.5), .asWritten = expr::unknown("why")});

  const graph::KernelGraph copy = unpackGraph(pack(graph));
  const graph::Block& steps = copy.entries.at(0).body;
  const auto& shared = std::get<graph::Helper>(steps.at(0).node).body;
  EXPECT_EQ(shared, std::get<graph::Helper>(steps.at(1).node).body);
  EXPECT_EQ(shared->at(0).range, atLine("k.h", 3));
  EXPECT_EQ(std::get<graph::Loop>(shared->at(0).node).trips, trips);
  EXPECT_EQ(copy.definitions.at(0).value.asReal(), 0.5);
  EXPECT_EQ(copy.definitions.at(0).asWritten.name(), "why");
}

}  // namespace
}  // namespace ascdrift::audit
