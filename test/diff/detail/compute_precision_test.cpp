#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

Audit auditPrecision(const std::string& owner, std::string_view body) {
  return audit({.kernel = entryWith(body),
                .claims = {{.rule = "compute-precision", .subject = "float32", .owner = owner}}});
}

TEST(ComputePrecision, ArithmeticInHalfContradictsFloat) {
  const Audit done = auditPrecision("", "Exp(h0, h0, 256);");
  EXPECT_THAT(done.alarms("compute-precision"), ElementsAre("contradicted float32"));
  EXPECT_EQ(done.finding("compute-precision").actual, "float16");
}

TEST(ComputePrecision, WhatIsSaidOfAProductsSumsSparesOtherSums) {
  const auto alarmsOf = [](const char* quote) {
    return audit({.kernel = entryWith("for (int i = 0; i < n; ++i) { Add(h1, h1, h0, 16); }"),
                  .claims = {{.rule = "compute-precision",
                              .subject = "float32",
                              .owner = "accumulator",
                              .quote = quote}}})
        .alarms("compute-precision");
  };
  EXPECT_THAT(alarmsOf("Sums are kept in float32"), ElementsAre("contradicted float32"));
  EXPECT_THAT(alarmsOf("The matmul sums in float32"), IsEmpty());
}

TEST(ComputePrecision, ALabelThatNamesAnInputDtypeSparesTheOthers) {
  const auto alarmsOf = [](const std::string& label) {
    return audit({.design = "- " + label + ": the kernel computes in fp32.\n",
                  .kernel = entryWith("Exp(h0, h0, 256);")})
        .alarms("compute-precision");
  };
  EXPECT_THAT(alarmsOf("Numerical care"), ElementsAre("contradicted float32"));
  EXPECT_THAT(alarmsOf("bf16 care"), IsEmpty());
}

TEST(ComputePrecision, CallsThatRoundNothingMayUseAnyDtype) {
  EXPECT_THAT(
      auditPrecision(
          "", "Max(h0, h0, h1, 256); Cast(f0, h0, RoundMode::CAST_NONE, 256); Exp(f0, f0, 256);")
          .claims("compute-precision"),
      ElementsAre("matched float32"));
  EXPECT_THAT(auditPrecision("", "Max(h0, h0, h1, 256);").claims("compute-precision"),
              ElementsAre("unverifiable float32"));
}

TEST(ComputePrecision, AHalfAccumulatorIsFoundBesideFloatWork) {
  const char* halfSum =
      "for (int i = 0; i < n; ++i) { ReduceSum(f1, f0, f1, 256); Add(h1, h1, h0, 16); }";
  const char* floatSum =
      "for (int i = 0; i < n; ++i) { Mul(h0, h0, h1, 256); Add(f1, f1, f0, 16); }";
  EXPECT_THAT(auditPrecision("accumulator", halfSum).alarms("compute-precision"),
              ElementsAre("contradicted float32"));
  EXPECT_THAT(auditPrecision("accumulator", floatSum).claims("compute-precision"),
              ElementsAre("matched float32"));
}

TEST(ComputePrecision, ANamedTensorAnswersForItself) {
  EXPECT_THAT(
      auditPrecision("h1", "Exp(f0, f0, 256); Exp(h1, h1, 256);").alarms("compute-precision"),
      ElementsAre("contradicted float32"));
  EXPECT_THAT(
      auditPrecision("f0", "Exp(f0, f0, 256); Exp(h1, h1, 256);").claims("compute-precision"),
      ElementsAre("matched float32"));
}

TEST(ComputePrecision, AClaimForOneInputDtypeLeavesTheOthersAlone) {
  const auto forInput = [](std::string_view dtype) {
    return audit(
               {.yaml = yamlDesign(
                    fmt::format("cases:\n- when: {{dtypes: {}}}\n  precision: float32", dtype)),
                .kernel = entryWith("if constexpr (std::is_same_v<DTYPE_X, half>) Exp(h0, h0, "
                                    "256); else Exp(f0, f0, 256);"),
                .host = opDefWith(
                    R"(Input("x").DataType({DT_FLOAT16, DT_BF16}); Output("y").DataType({DT_FLOAT16, DT_BF16});)")})
        .claims("compute-precision");
  };
  EXPECT_THAT(forInput("bfloat16"), ElementsAre("matched float32"));
  EXPECT_THAT(forInput("float16"), ElementsAre("contradicted float32"));
}

TEST(ComputePrecision, APolicySetsTheLeastPrecisionOfAnApi) {
  const Options strict{.policies = {{"strict-numerics", ""}}};
  EXPECT_THAT(audit({.kernel = entryWith("ReduceSum(h1, h0, h1, 256);"), .options = strict})
                  .alarms("compute-precision"),
              ElementsAre("contradicted float32"));
  EXPECT_THAT(audit({.kernel = entryWith("ReduceSum(f1, f0, f1, 256);"), .options = strict})
                  .alarms("compute-precision"),
              IsEmpty());
}

TEST(ComputePrecision, OneStepOutsideTheCastsIsFound) {
  const auto squaring = [](const std::string& before, const std::string& between) {
    return audit({.design = "float16 inputs are cast to float32 for the computation.\n",
                  .kernel = entryWith(before + "Cast(f0, h0, RoundMode::CAST_NONE, 256);" +
                                      between + "Exp(f0, f0, 256);")})
        .alarms("compute-precision");
  };
  EXPECT_THAT(squaring("Mul(h0, h0, h0, 256);", ""), ElementsAre("contradicted float32"));
  EXPECT_THAT(squaring("", "Mul(f0, f0, f0, 256);"), IsEmpty());
}

TEST(ComputePrecision, ASumMayBeNamedFarFromItsDtype) {
  EXPECT_THAT(audit({.design = "The accumulated partial results sit in one buffer as fp32.\n",
                     .kernel = entryWith("ReduceSum(h1, h0, h1, 256);")})
                  .alarms("compute-precision"),
              ElementsAre("contradicted float32"));
}

TEST(ComputePrecision, ReadsTheUsualWordings) {
  for (const char* sentence : {"累加在 float32 下进行。", "内部以 fp32 精度完成归约。",
                               "FP16 → FP32 → 计算 → FP16", "The running sum is kept in fp32."}) {
    EXPECT_THAT(audit({.design = sentence, .kernel = entryWith("ReduceSum(h1, h0, h1, 256);")})
                    .alarms("compute-precision"),
                ElementsAre("contradicted float32"))
        << sentence;
  }
}

TEST(ComputePrecision, ScalarsComputeInTheDtypeThatTheyAreReadInto) {
  const auto holdingIn = [](const char* type) {
    return audit({.design = "int8 is cast to int32 for the computation.\n",
                  .kernel = fmt::format(R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR x) {{
  GlobalTensor<int8_t> bytes;
  bytes.SetGlobalBuffer((__gm__ int8_t*)x);
  {} wide = bytes.GetValue(0);
  bytes.SetValue(1, wide * wide / 256);
}})",
                                        type)})
        .claims("compute-precision");
  };
  EXPECT_THAT(holdingIn("int32_t"), ElementsAre("matched int32"));
  EXPECT_THAT(holdingIn("int16_t"), ElementsAre("contradicted int32"));
}

TEST(ComputePrecision, ALabelMakesANoteOnAccuracyAStatement) {
  const auto saying = [](const std::string& line) {
    return audit({.design = "# 设计\n\n## 精度说明\n\n" + line,
                  .kernel = entryWith("Exp(h1, h0, 256);")})
        .alarms("compute-precision");
  };
  EXPECT_THAT(saying("计算精度：float32\n"), ElementsAre("contradicted float32"));
  EXPECT_THAT(saying("与 float32 计算的结果比较。\n"), IsEmpty());
}

TEST(ComputePrecision, ASumMayNotStayNarrowBesideWideWork) {
  const auto doing = [](const std::string& step) {
    return audit({.design = "The kernel computes in float32.\n",
                  .kernel = entryWith("Exp(f0, f0, 256);" + step)})
        .alarms("compute-precision");
  };
  EXPECT_THAT(doing("ReduceSum(h1, h0, h1, 256);"), ElementsAre("contradicted float32"));
  EXPECT_THAT(doing("Muls(h1, h0, half(2), 256);"), IsEmpty());
}

TEST(ComputePrecision, OneOfTwoOptionsIsNoPromise) {
  const auto saying = [](const std::string& line) {
    return audit({.design = "# Design\n\n" + line,
                  .kernel = entryWith("ReduceSum(h1, h0, h1, 256);")})
        .alarms("compute-precision");
  };
  EXPECT_THAT(saying("Rows are accumulated in float32.\n"), ElementsAre("contradicted float32"));
  EXPECT_THAT(saying("Rows are accumulated in float32 or pairwise.\n"), IsEmpty());
  EXPECT_THAT(saying("各行用 float32 累加或两两相加。\n"), IsEmpty());
}

TEST(ComputePrecision, ASectionWithoutTheCubeIsNotHeldAgainstIt) {
  const auto status = [](const char* sectionWithoutCube) {
    return audit({.kernel = entryWith(
                      "LocalTensor<half> a(TPosition::A2, 0, 512), b(TPosition::B2, 0, 512);"
                      "LocalTensor<float> c(TPosition::CO1, 0, 256);"
                      "Mmad(c, a, b, {});"),
                  .claims = {{.rule = "compute-precision",
                              .subject = "float64",
                              .owner = "accumulator",
                              .headings = {"Checksum"}},
                             {.rule = "hardware-unit",
                              .subject = "cube",
                              .negated = true,
                              .headings = {sectionWithoutCube}}}})
        .claims("compute-precision");
  };
  EXPECT_THAT(status("Checksum"), ElementsAre("unverifiable float64"));
  EXPECT_THAT(status("Padding"), ElementsAre("contradicted float64"));
}

TEST(ComputePrecision, AViewOfTheBitsIsNoConversion) {
  const auto alarmsOf = [](const std::string& step) {
    return audit(
               {.design = "# Demo\n\nint32 inputs are converted to float32 for the computation.\n",
                .kernel = entryWith(
                    "GlobalTensor<int32_t> keys; keys.SetGlobalBuffer((__gm__ int32_t*)x);"
                    "LocalTensor<int32_t> whole = f0.ReinterpretCast<int32_t>();"
                    "DataCopy(whole, keys, 64);" +
                    step)})
        .alarms("compute-precision");
  };
  EXPECT_THAT(alarmsOf("Adds(whole, whole, 1, 64);"), ElementsAre("missing float32"));
  EXPECT_THAT(alarmsOf("Cast(f1, whole, RoundMode::CAST_RINT, 64);"), IsEmpty());
  EXPECT_THAT(alarmsOf("f1.SetValue(0, static_cast<float>(whole.GetValue(0)));"), IsEmpty());
}

TEST(ComputePrecision, ACallMayConvertAsItComputes) {
  const auto doing = [](const std::string& work) {
    return audit({.design = "将int32_t类型输入数据转换为float类型。\n", .kernel = R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR x) {
  GlobalTensor<int32_t> in;
  in.SetGlobalBuffer((__gm__ int32_t*)x);
  LocalTensor<int32_t> sums(TPosition::VECIN, 0, 64);
  LocalTensor<float> scales(TPosition::VECIN, 256, 64), real(TPosition::VECOUT, 512, 64);
  DataCopy(sums, in, 64);
  )" + work + "\n}\n"})
        .alarms("compute-precision");
  };
  EXPECT_THAT(doing("AscendDequant(real, sums, scales);"), IsEmpty());
  EXPECT_THAT(doing("Adds(sums, sums, 1, 64);"), ElementsAre(HasSubstr("float32")));
}

}  // namespace
}  // namespace ascdrift::diff::test
