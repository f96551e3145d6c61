#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

TEST(FalsePasses, AGuardedDivisionIsNotBorneOutByTheDivisionAlone) {
  const auto claimsOf = [](const std::string& divisor) {
    return audit({.design = "# Demo\n\n## Kernel steps\n\n```\ne = exp(a)\ns = e + b\nt = sqrt(s)\n"
                            "u = t - a\nq = u / " +
                            divisor + "\n```\n",
                  .kernel = entryWith("Exp(f1, f0, 8); Add(f1, f1, f0, 8); Sqrt(f1, f1, 8);"
                                      "Sub(f1, f1, f0, 8); Div(f1, f1, f0, 8);")})
        .claims("pseudocode");
  };
  EXPECT_THAT(claimsOf("b"), Contains("matched Div"));
  EXPECT_THAT(claimsOf("(b == 0 ? 1 : b)"), ::testing::Not(Contains("matched Div")));
}

TEST(FalsePasses, AHelperBeforeALoopIsNotBorneOutByOneWithin) {
  const auto claimsOf = [](const std::string& body) {
    return audit({.design =
                      "# Demo\n\n## Kernel steps\n\n```text\nPrepareTile(tile)\nRaiseTile(tile)\n"
                      "for row in 0..7:\n    take the row\n```\n",
                  .kernel =
                      "__aicore__ inline void PrepareTile(LocalTensor<half> t) { Abs(t, t, 8); }\n"
                      "__aicore__ inline void RaiseTile(LocalTensor<half> t) { Exp(t, t, 8); }\n" +
                      entryWith("PrepareTile(h0);" + body)})
        .claims("pseudocode");
  };
  EXPECT_THAT(claimsOf("RaiseTile(h0); for (int i = 0; i < n; ++i) { Ln(h1, h0, 8); }"),
              Contains("matched RaiseTile"));
  EXPECT_THAT(claimsOf("for (int i = 0; i < n; ++i) { RaiseTile(h0); Ln(h1, h0, 8); }"),
              Contains("unverifiable RaiseTile"));
}

TEST(FalsePasses, ABackupCopyConfirmsNothing) {
  const auto claimsWith = [](const std::string& file) {
    return audit({.kernel = "#include \"" + file + "\"\n" + entryWith("Raise(h0);"),
                  .files = {{"op_kernel/" + file,
                             "__aicore__ inline void Raise(LocalTensor<half> tile) { Exp(tile, "
                             "tile, 256); }\n"}},
                  .claims = {{.rule = "api-mapping", .subject = "Exp"}}})
        .claims("api-mapping");
  };
  EXPECT_THAT(claimsWith("raise_back.h"), ElementsAre("matched Exp"));
  EXPECT_THAT(claimsWith("raise_bak.h"), ElementsAre("unverifiable Exp"));
}

TEST(FalsePasses, AHeadingThatLikensTheKernelToOlderCodeIsStillRead) {
  const auto alarmsUnder = [](const std::string& heading) {
    return audit({.design = "# Demo\n\n## " + heading + "\n\nThe kernel calls `Exp`.\n",
                  .kernel = entryWith("Relu(h0, h0, 256);")})
        .alarms("api-mapping");
  };
  EXPECT_THAT(alarmsUnder("Kernel steps (same as TBE)"), ElementsAre("missing Exp"));
  EXPECT_THAT(alarmsUnder("计算步骤（与 TBE 保持一致）"), ElementsAre("missing Exp"));
  EXPECT_THAT(alarmsUnder("Kernel steps (TBE)"), IsEmpty());
  EXPECT_THAT(alarmsUnder("TBE steps (same as PyTorch)"), IsEmpty());
}

TEST(FalsePasses, ABareDenialDoesNotHideADtypeThatAnotherTensorHas) {
  const auto alarmsWith = [](const std::string& note) {
    return audit({.design = "# Demo\n\n| Name | Input/Output | Data type |\n|---|---|---|\n| x | "
                            "input | float16 |\n"
                            "| mask | input | bool |\n\n" +
                            note + "\n",
                  .kernel = entryWith("Relu(h0, h0, 256);"),
                  .host = opDefWith(R"(Input("x").DataType({DT_FLOAT16, DT_BOOL});
                                       Input("mask").DataType({DT_BOOL, DT_BOOL});
                                       AICore().AddConfig("ascend910b");)")})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWith("Ascend C 不支持 bool。"), ElementsAre("undocumented bool"));
  EXPECT_THAT(alarmsWith("`x` 不支持 bool。"), ::testing::Not(Contains("undocumented bool")));
}

}  // namespace
}  // namespace ascdrift::diff::test
