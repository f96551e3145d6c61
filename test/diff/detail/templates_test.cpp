#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

std::vector<std::string> alarmsOfWriting(const std::string& written, const std::string& head) {
  return audit({.design =
                    "# Demo\n\n## Kernel\n\nThe kernel walks the rows with `" + written + "`.\n",
                .kernel = head + " struct RowWalker { __aicore__ RowWalker() {} };\n" +
                          entryWith("RowWalker<1, 2> walker; Exp(h0, h0, 256);")})
      .alarms("stale-reference");
}

TEST(TemplateArguments, MayBeFewerButNotMoreNorReordered) {
  const std::string head = "template <int Step = 1, int Start = 0>";
  EXPECT_THAT(alarmsOfWriting("RowWalker<Step, Start, Limit>", head),
              Contains("contradicted RowWalker"));
  EXPECT_THAT(alarmsOfWriting("RowWalker<Start, Step>", head),
              ElementsAre("contradicted RowWalker"));
  for (const char* written : {"RowWalker<Step, Start>", "RowWalker<4>", "RowWalker<1, 2, ...>",
                              "RowWalker<Min<1, 2>, 0>"}) {
    EXPECT_THAT(alarmsOfWriting(written, head), IsEmpty()) << written;
  }
  EXPECT_THAT(alarmsOfWriting("RowWalker<1, 2, 3>", "template <int Step, int... Rest>"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
