#include "ascdrift/author/pictures.h"

#include <gmock/gmock.h>

#include "harness/scratch.h"

namespace ascdrift::author {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Pictures, GroupPlacesByTierAndKeepNamesInTheirQuotes) {
  const Picture picture{.title = "t\"]",
                        .places = {{"x", graph::Tier::GM}, {"in\"]\n<b>", graph::Tier::UB}},
                        .arrows = {{0, 1, {"DataCopy"}}}};
  EXPECT_EQ(
      toMermaid(picture),
      "flowchart LR\n  subgraph GM\n    n0[\"x\"]\n  end\n  subgraph UB\n    n1[\"in] b\"]\n  end\n"
      "  n0 -->|\"DataCopy\"| n1\n");
  EXPECT_THAT(toSvg(picture).value(),
              testing::AllOf(HasSubstr("cluster_UB"), HasSubstr(">DataCopy<")));
}

TEST(Pictures, RunFromWhatIsReadToWhatIsWrittenWithNoLoops) {
  const Picture picture{
      .places = {{"x", graph::Tier::GM}, {"tile", graph::Tier::UB}, {"y", graph::Tier::GM}},
      .arrows = {{0, 1, {"DataCopy"}}, {1, 1, {"Abs"}}, {1, 2, {"DataCopy"}}}};
  EXPECT_THAT(toDot(picture),
              testing::AllOf(HasSubstr("cluster_GM_written"), HasSubstr("tile\\n(Abs)"),
                             Not(HasSubstr("n1 -> n1"))));
}

TEST(Pictures, ShowOneBranchAtATime) {
  const harness::Scratch folder;
  folder.copyIn("samples/row_sum", "row_sum");
  const auto draw = [&](const char* branch) {
    return folder.ascdrift({"extract", "row_sum", "--format", "dot", "--branch", branch});
  };
  EXPECT_THAT(folder.ascdrift({"extract", "row_sum", "--format", "dot"}).err,
              HasSubstr("--branch 2: row_sum TilingKey 3"));
  EXPECT_THAT(draw("1").out, HasSubstr("Cast"));
  EXPECT_THAT(draw("2").out, testing::AllOf(HasSubstr("ReduceSum"), Not(HasSubstr("Cast"))));
  EXPECT_EQ(draw("3").exitCode, 2);
  EXPECT_THAT(folder.ascdrift({"spec", "row_sum/DESIGN.md", "--format", "mermaid"}).out,
              HasSubstr("|\"DataCopyPad\"|"));
}

}  // namespace
}  // namespace ascdrift::author
