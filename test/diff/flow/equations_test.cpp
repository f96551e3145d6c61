#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

/// The body has `p` and `q` in `a` and `b`, and leaves its result in `r`.
std::string kernelComputing(const std::string& body) {
  return R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR p, GM_ADDR q, GM_ADDR out, uint32_t n) {
  GlobalTensor<float> pGm, qGm, outGm;
  pGm.SetGlobalBuffer((__gm__ float*)p);
  qGm.SetGlobalBuffer((__gm__ float*)q);
  outGm.SetGlobalBuffer((__gm__ float*)out);
  LocalTensor<float> a(TPosition::VECIN, 0, 64), b(TPosition::VECIN, 256, 64);
  LocalTensor<float> r(TPosition::VECOUT, 512, 64);
  LocalTensor<uint8_t> bits(TPosition::VECCALC, 768, 64);
  DataCopy(a, pGm, 64);
  DataCopy(b, qGm, 64);
  )" + body +
         "\n  DataCopy(outGm, r, 64);\n}\n";
}

Audit auditEquation(const std::string& formula, const std::string& body,
                    const std::string& heading = "Formula") {
  return audit({.design = "# Design\n\n## " + heading + "\n\n" + formula + "\n",
                .kernel = kernelComputing(body)});
}

std::vector<std::string> standingOf(const std::string& formula, const std::string& body) {
  return auditEquation(formula, body).claims("pseudocode");
}

const std::string kDamped = R"($$out_i = \frac{p_i}{1 + e^{-2 q_i}}$$)";
const std::string kDenominator = "Muls(b, b, -2.0f, 64); Exp(b, b, 64); Adds(b, b, 1.0f, 64);";

TEST(Equations, AreConfirmedHoweverTheKernelReachesTheValue) {
  EXPECT_THAT(standingOf(kDamped, kDenominator + "Div(r, a, b, 64);"), ElementsAre("matched out"));
  EXPECT_THAT(standingOf(kDamped, "Add(b, b, b, 64); Sigmoid(r, b, 64); Mul(r, r, a, 64);"),
              ElementsAre("matched out"));
}

TEST(Equations, FindSwappedOperandsALostStepAndAnAddedOne) {
  for (const std::string& body :
       {kDenominator + "Div(r, b, a, 64);", kDenominator + "Div(r, a, b, 64); Sqrt(r, r, 64);",
        std::string("Exp(b, b, 64); Adds(b, b, 1.0f, 64); Div(r, a, b, 64);")}) {
    EXPECT_THAT(auditEquation(kDamped, body).alarms("pseudocode"), ElementsAre("contradicted out"))
        << body;
  }
}

TEST(Equations, ShowWhatTheKernelStores) {
  const Audit done = auditEquation("`out = p - q`", "Sub(r, b, a, 64);");
  EXPECT_THAT(done.finding("pseudocode").message.en, HasSubstr("`q - p` in `out`"));
}

TEST(Equations, SelfAndOtherAreTheInputsInTheirOrder) {
  const auto with = [](const std::string& operands) {
    return audit({.design = "## Formula\n\n`out = self / other`\n",
                  .kernel = kernelComputing("Div(r, " + operands + ", 64);"),
                  .host = opDefWith(R"(Input("p"); Input("q"); Output("out");)")})
        .claims("pseudocode");
  };
  EXPECT_THAT(with("a, b"), ElementsAre("matched out"));
  EXPECT_THAT(with("b, a"), ElementsAre("contradicted out"));
}

TEST(Equations, MayHaveCasesAndParts) {
  const std::string formula = R"($$out = p \cdot g$$

$$g = \begin{cases} 1, \quad q > 0 \\ 0.25, \quad q \le 0 \end{cases}$$)";
  const auto with = [](const std::string& test) {
    return "CompareScalar(bits, b, 0.0f, CMPMODE::" + test +
           ", 64); Muls(r, a, 0.25f, 64);"
           "Select(r, bits, a, r, SELMODE::VSEL_TENSOR_TENSOR_MODE, 64);";
  };
  EXPECT_THAT(standingOf(formula, with("GT")), ElementsAre("matched out"));
  EXPECT_THAT(standingOf(formula, with("LT")), ElementsAre("contradicted out"));
}

TEST(Equations, EachMayBeOfOneMode) {
  const std::string modes = "- `out = p + q`\n- `out = p * q`";
  const auto with = [](const std::string& api) {
    return "if (n == 0) { Add(r, a, b, 64); } else { " + api + "(r, a, b, 64); }";
  };
  EXPECT_THAT(standingOf(modes, with("Mul")), ElementsAre("matched out", "matched out"));
  EXPECT_THAT(standingOf(modes, with("Div")), ElementsAre("matched out", "contradicted out"));
  EXPECT_THAT(standingOf("`out = p + q`", with("Div")), ElementsAre("matched out"));
}

TEST(Equations, AreNotRefutedByWorkThatIsNotElementByElement) {
  for (const char* body :
       {"ReduceSum(r, a, b, 64);", "Sub(r, a, b, 64); r.SetValue(3, 0.0f);",
        "DataCopy(b, pGm[1], 64); Sub(r, a, b, 64);",
        "for (uint32_t i = 0; i < n; ++i) { Sub(a, a, b, 64); } Abs(r, a, 64);"}) {
    EXPECT_THAT(standingOf("`out = p + q`", body), IsEmpty()) << body;
  }
}

TEST(Equations, AreNotRefutedWhereTheDocumentMayMeanSomethingElse) {
  const std::string body = "Sub(r, a, b, 64);";
  EXPECT_THAT(standingOf("`out = p + scale * q`", body), IsEmpty());
  EXPECT_THAT(standingOf("$$t = p + q$$\n\n$$out = \\sum_j t_j$$", body), IsEmpty());
  EXPECT_THAT(auditEquation("$out = p + q$", body, "Notes").claims("pseudocode"), IsEmpty());
}

TEST(Equations, AreNeitherConfirmedNorRefutedByAnApproximation) {
  EXPECT_THAT(standingOf("$out = \\sin(p)$",
                         "Mul(r, a, a, 64); Muls(r, r, -0.1666f, 64); Adds(r, r, 1.0f, 64);"
                         "Mul(r, r, a, 64);"),
              IsEmpty());
}

TEST(Equations, AnApproximationIsNotRefutedBesideAnotherFormula) {
  const std::string body = "Mul(r, a, b, 64); Exp(r, r, 64);";
  EXPECT_THAT(auditEquation("```\nout ≈ p * q * 3\n```", body).alarms("pseudocode"),
              ElementsAre("contradicted out"));
  EXPECT_THAT(
      auditEquation("```\nout ≈ p * q * 3\n或者：1 * exp(p * q)\n```", body).alarms("pseudocode"),
      IsEmpty());
}

TEST(Equations, OneForEachElementOfTheResultNeedsNoHeading) {
  const auto noting = [](const std::string& formula) {
    return auditEquation(formula, "Sub(r, a, b, 64);", "Notes").claims("pseudocode");
  };
  EXPECT_THAT(noting("Here `out[i] = p[i] + q[i]`."), ElementsAre("contradicted out"));
  EXPECT_THAT(noting("Here `sum[i] = p[i] + q[i]`."), IsEmpty());
}

TEST(Equations, ABoundFarFromZeroCounts) {
  EXPECT_THAT(standingOf("`out = min(p, 7)`", "Mins(r, a, 7.0f, 64);"), ElementsAre("matched out"));
  EXPECT_THAT(standingOf("`out = min(p, 7)`", "Mins(r, a, 1.0f, 64);"),
              ElementsAre("contradicted out"));
}

TEST(Equations, AnInputOfOneKernelMayBeNamedLikeTheOutputOfAnother) {
  const auto with = [](const std::string& sum) {
    const auto kernel = [](const std::string& name, const std::string& arguments,
                           const std::string& target, const std::string& work) {
      return "extern \"C\" __global__ __aicore__ void " + name + "(" + arguments + R"() {
  GlobalTensor<float> pGm, qGm, outGm;
  pGm.SetGlobalBuffer((__gm__ float*)p);
  qGm.SetGlobalBuffer((__gm__ float*)q);
  outGm.SetGlobalBuffer((__gm__ float*))" +
             target + R"();
  LocalTensor<float> a(TPosition::VECIN, 0, 64), b(TPosition::VECIN, 256, 64);
  LocalTensor<float> r(TPosition::VECOUT, 512, 64);
  DataCopy(a, pGm, 64);
  )" + work + "\n  DataCopy(outGm, r, 64);\n}\n";
    };
    return audit({.design = "# Design\n\n## Formula\n\n$$s = p + q$$\n\n$$q = e^{p}$$\n",
                  .kernel = kernel("demo", "GM_ADDR p, GM_ADDR q, GM_ADDR s", "s",
                                   "DataCopy(b, qGm, 64);" + sum) +
                            kernel("grow", "GM_ADDR p, GM_ADDR q", "q", "Exp(r, a, 64);")})
        .claims("pseudocode");
  };
  EXPECT_THAT(with("Add(r, a, b, 64);"), UnorderedElementsAre("matched s", "matched q"));
  EXPECT_THAT(with("Mul(r, a, b, 64);"), ::testing::Not(Contains("matched s")));
}

}  // namespace
}  // namespace ascdrift::diff::test
