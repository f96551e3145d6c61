#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kStepsRule = "pseudocode";

Audit auditSteps(const std::string& fence, const std::string& body) {
  return audit(
      {.design = "# Design\n\n## Kernel steps\n\n```cpp\n" + fence + "\n```\n", .kernel = R"(
__aicore__ inline void Grow(const LocalTensor<float>& to, const LocalTensor<float>& from) { Exp(to, from, 8); }
__aicore__ inline void Shrink(const LocalTensor<float>& to) { Ln(to, to, 8); }
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y, int n) {
  GlobalTensor<float> xGm, yGm;
  xGm.SetGlobalBuffer((__gm__ float*)x);
  yGm.SetGlobalBuffer((__gm__ float*)y);
  LocalTensor<float> a(TPosition::VECIN, 0, 8), b(TPosition::VECCALC, 32, 8), c(TPosition::VECOUT, 64, 8);
  )" + body + "\n}\n"});
}

std::string between(const std::string& middle) {
  return "DataCopy(a, xGm, 8);\n" + middle + "\nDataCopy(yGm, c, 8);";
}

const std::string kExpThenSub = "Exp(b, a, 8);\nSub(c, b, a, 8);";

std::vector<std::string> stepChanges(const std::string& fence, const std::string& body) {
  std::vector<std::string> changes;
  for (const result::Finding& finding : auditSteps(fence, body).result.findings) {
    if (finding.rule == kStepsRule && finding.severity != result::Severity::Note) {
      changes.push_back(finding.expected + " " + finding.actual);
    }
  }
  return changes;
}

TEST(Pseudocode, ConfirmsEachLineAcrossHelpersAndRenames) {
  const Audit same = auditSteps(
      "DataCopy(in, src, 8);\nExp(e, in, 8);\nSub(out, e, in, 8);\nDataCopy(dst, out, 8);",
      between("Grow(b, a); Sub(c, b, a, 8);"));
  EXPECT_THAT(same.claims(kStepsRule),
              ElementsAre("matched DataCopy", "matched Exp", "matched Sub", "matched DataCopy"));
  EXPECT_THAT(same.alarms(kStepsRule), IsEmpty());
}

TEST(Pseudocode, FindsAMissingAndAReplacedStep) {
  EXPECT_THAT(stepChanges(between(kExpThenSub), between("Sub(c, b, a, 8);")),
              ElementsAre("Exp missing"));
  EXPECT_THAT(stepChanges(between(kExpThenSub), between("Exp(b, a, 8); Div(c, b, a, 8);")),
              ElementsAre("Sub Div"));
}

TEST(Pseudocode, AnAddedStepCountsUnlessTheExcerptLeavesSomeOut) {
  const std::string body = between("Exp(b, a, 8); Abs(b, b, 8); Sub(c, b, a, 8);");
  EXPECT_THAT(stepChanges(between(kExpThenSub), body), ElementsAre("Exp Abs"));
  EXPECT_THAT(stepChanges(between("Exp(b, a, 8);\n...\nSub(c, b, a, 8);"), body), IsEmpty());
}

TEST(Pseudocode, OrderCountsOnlyWhereItChangesTheResult) {
  EXPECT_THAT(stepChanges(between(kExpThenSub), between("Sub(c, b, a, 8); Exp(b, a, 8);")),
              ElementsAre(HasSubstr("reordered")));
  EXPECT_THAT(
      stepChanges(between("Exp(b, a, 8);\nAbs(c, a, 8);"), between("Abs(c, a, 8); Exp(b, a, 8);")),
      IsEmpty());
}

TEST(Pseudocode, FindsSwappedOperandsUnlessTheyCommute) {
  EXPECT_THAT(stepChanges(between("Sub(c, b, a, 8);"), between("Sub(c, a, b, 8);")),
              ElementsAre("Sub operands-swapped"));
  EXPECT_THAT(stepChanges(between("Add(c, b, a, 8);"), between("Add(c, a, b, 8);")), IsEmpty());
}

TEST(Pseudocode, FindsAStepThatCrossedALoop) {
  const std::string loop = "for (int i = 0; i < n; ++i) {\n";
  const std::string rest = between("Add(c, c, a, 8);") + "\n}";
  const std::string outside = "Duplicate(c, 0.0f, 8);\n" + loop + rest;
  const std::string inside = loop + "Duplicate(c, 0.0f, 8);\n" + rest;
  EXPECT_THAT(stepChanges(outside, inside), ElementsAre("Duplicate entered-loop"));
  EXPECT_THAT(stepChanges(inside, outside), ElementsAre("Duplicate left-loop"));
  EXPECT_THAT(stepChanges("Duplicate(c, 0.0f, 8);\n" + between("Add(c, c, a, 8);"), inside),
              IsEmpty());
}

TEST(Pseudocode, FindsAMissingSyncThatTheCompilerDoesNotInsert) {
  const std::string body = between(kExpThenSub) + "PipeBarrier<PIPE_ALL>();";
  EXPECT_THAT(
      stepChanges(
          between("PipeBarrier<PIPE_ALL>();\n" + kExpThenSub) + "\nPipeBarrier<PIPE_ALL>();", body),
      ElementsAre("PipeBarrier<PIPE_ALL> missing"));
  EXPECT_THAT(stepChanges(between("Exp(b, a, 8);\nPipeBarrier<PIPE_V>();\nSub(c, b, a, 8);"),
                          between(kExpThenSub)),
              IsEmpty());
}

TEST(Pseudocode, MayWriteOutTheTurnsOfALoop) {
  EXPECT_THAT(stepChanges(between("Max(c, c, a, 8);\nMax(c, c, b, 8);"),
                          between("for (int i = 0; i < n; ++i) { Max(c, c, a, 8); }")),
              IsEmpty());
}

TEST(Pseudocode, EitherArmMayComeFirst) {
  EXPECT_THAT(stepChanges(between("if (n > 1) {\nExp(c, a, 8);\n} else {\nAbs(c, a, 8);\n}"),
                          between("if (n <= 1) { Abs(c, a, 8); } else { Exp(c, a, 8); }")),
              IsEmpty());
}

TEST(Pseudocode, AHelperMustBeReachedButAnInformalStepClaimsNothing) {
  const std::string body = between("Grow(c, a);");
  EXPECT_THAT(auditSteps(between("Shrink(c);"), body).alarms(kStepsRule),
              ElementsAre("missing Shrink"));
  EXPECT_THAT(auditSteps(between("do_the_work(c);"), body).claims(kStepsRule),
              ElementsAre("matched DataCopy", "matched DataCopy"));
}

TEST(Pseudocode, ACopyOfAHostFunctionMustUseItsNames) {
  const auto launcher = [](const std::string& cores) {
    return "int PlanLaunch(int totalLength) {\n  int tileLength = PickTile(totalLength);\n  int " +
           cores + " = CountCores(totalLength, tileLength);\n  return " + cores + ";\n}\n";
  };
  const auto withCopy = [&](const std::string& cores) {
    return audit({.design = "# Design\n\n```cpp\n" + launcher(cores) + "```\n",
                  .kernel = "extern \"C\" __global__ __aicore__ void demo(GM_ADDR x) {}\n",
                  .host = "int PickTile(int n) { return n; }\nint CountCores(int n, int t) { "
                          "return n / t; }\n" +
                          launcher("usedCores")})
        .alarms(kStepsRule);
  };
  EXPECT_THAT(withCopy("usedCores"), IsEmpty());
  EXPECT_THAT(withCopy("coreCount"), ElementsAre("missing coreCount"));
}

TEST(Pseudocode, FollowsResultsWhateverTheyAreCalled) {
  const std::string steps = "e = Exp(v)\nm = Abs(v)\nr = Div(e, m)";
  const std::string both = "Exp(b, a, 8); Abs(c, a, 8); ";
  EXPECT_THAT(stepChanges(steps, between(both + "Div(c, b, c, 8);")), IsEmpty());
  EXPECT_THAT(stepChanges(steps, between(both + "Div(c, c, b, 8);")),
              ElementsAre("Div operands-swapped"));
  EXPECT_THAT(stepChanges(steps, between(both + "Div(c, a, c, 8);")),
              ElementsAre("Div other-source"));
}

TEST(Pseudocode, ComparesNumbersAndModes) {
  const std::string half = between("Muls(c, a, 0.5f, 8);");
  EXPECT_THAT(stepChanges(half, between("Muls(c, a, 0.25f, 8);")),
              ElementsAre("Muls other-argument"));
  EXPECT_THAT(stepChanges(half, "constexpr float kHalf = 0.5f;" + between("Muls(c, a, kHalf, 8);")),
              IsEmpty());
  EXPECT_THAT(stepChanges(between("Muls(c, a, 0.693, 8);"), between("Muls(c, a, 0.693147f, 8);")),
              IsEmpty());
  EXPECT_THAT(stepChanges(between("Compare(c, a, b, CMPMODE::LT, 8);"),
                          between("Compare(c, a, b, CMPMODE::LE, 8);")),
              ElementsAre("Compare other-argument"));
}

TEST(Pseudocode, ComparesWhatIsAssignedToAParameterStruct) {
  const auto storing = [](const std::string& blocks) {
    return "DataCopyParams params;\nparams.blockCount = " + blocks +
           ";\nAbs(c, a, 8);\nDataCopy(yGm, c, params);";
  };
  EXPECT_THAT(stepChanges(storing("2"), storing("2")), IsEmpty());
  EXPECT_THAT(stepChanges(storing("2"), storing("1")), ElementsAre("DataCopy other-argument"));
}

TEST(Pseudocode, ComparesConditionsByMeaning) {
  const auto guarded = [](const std::string& test) {
    return between("if (" + test + ") {\nExp(c, a, 8);\n}");
  };
  EXPECT_THAT(stepChanges(guarded("n > 4"), guarded("!(n < 5)")), IsEmpty());
  EXPECT_THAT(stepChanges(guarded("n > 4"), guarded("n >= 4")), ElementsAre("Exp other-condition"));
  EXPECT_THAT(stepChanges(guarded("rows > 4"), guarded("n > 8")), IsEmpty());
}

TEST(Pseudocode, ComparesLoopBounds) {
  const auto looping = [](const std::string& clauses) {
    return between("for (int i = " + clauses + "; ++i) {\nAdd(c, c, a, 8);\n}");
  };
  EXPECT_THAT(stepChanges(looping("0; i < n"), looping("1; i <= n")), IsEmpty());
  EXPECT_THAT(stepChanges(looping("0; i < n"), looping("1; i < n")),
              ElementsAre("Add other-bound"));
  const std::string interval = "DataCopy(a, xGm)\nfor i in 0..15:\n    Add(c, c, a)";
  EXPECT_THAT(stepChanges(interval, looping("0; i < 16")), IsEmpty());
  EXPECT_THAT(stepChanges(interval, looping("0; i < 12")), ElementsAre("Add other-bound"));
}

TEST(Pseudocode, AnOutlineOfHelpersIsCheckedToo) {
  const std::string outline = "Grow(c)\nShrink(c)";
  EXPECT_THAT(stepChanges(outline, between("Grow(c, a); Shrink(c);")), IsEmpty());
  EXPECT_THAT(stepChanges(outline, between("Shrink(c); Grow(c, c);")),
              ElementsAre(HasSubstr("reordered")));
}

std::vector<std::string> alarmsOfSentence(const char* sentence, const std::string& body) {
  return audit({.design = std::string(sentence) + "\n", .kernel = entryWith(body)})
      .alarms(kStepsRule);
}

TEST(Pseudocode, WordsMayGiveTheOrder) {
  for (const char* sentence : {"The kernel calls `Abs`, then `Sqrt`.", "先调用 Abs，再调用 Sqrt。",
                               "`Sqrt` runs after `Abs`.", "依次执行 Abs、Sqrt。"}) {
    EXPECT_THAT(alarmsOfSentence(sentence, "Abs(f0, f0, 8); Sqrt(f0, f0, 8);"), IsEmpty());
    EXPECT_THAT(alarmsOfSentence(sentence, "Sqrt(f0, f0, 8); Abs(f0, f0, 8);"),
                ::testing::SizeIs(1))
        << sentence;
  }
  EXPECT_THAT(
      alarmsOfSentence("The kernel calls `Abs` and `Sqrt`.", "Sqrt(f0, f0, 8); Abs(f0, f0, 8);"),
      IsEmpty());
}

TEST(Pseudocode, ABarrierInProseMustStandWhereItIsSaidTo) {
  const char* sentence = "A `PipeBarrier<PIPE_ALL>` comes after the `Relu`.";
  const std::string barrier = "PipeBarrier<PIPE_ALL>();";
  const std::string store = "DataCopy(out, h0, 256);";
  EXPECT_THAT(alarmsOfSentence(sentence, "Relu(h0, h1, 256);" + barrier + store), IsEmpty());
  EXPECT_THAT(alarmsOfSentence(sentence, "Relu(h0, h1, 256);" + store + barrier),
              ElementsAre("missing PipeBarrier"));
}

TEST(Pseudocode, ArithmeticIsConfirmedByItsStepsInOrder) {
  const std::string formulas = "d = x - m\ny = exp(d) * s";
  EXPECT_THAT(auditSteps(formulas, between("Sub(b, a, c, 8); Exp(b, b, 8); Muls(c, b, 2.0f, 8);"))
                  .claims(kStepsRule),
              ElementsAre("matched Sub", "matched Exp", "matched Mul"));
  EXPECT_THAT(auditSteps(formulas, between("Mul(c, a, a, 8);")).claims(kStepsRule), IsEmpty());
  EXPECT_THAT(auditSteps("offset = row * width + col", between("Mul(b, a, a, 8); Add(c, b, a, 8);"))
                  .claims(kStepsRule),
              IsEmpty());
}

TEST(Pseudocode, AFormulaIsRefutedOnlyByTheOppositeOfOneStep) {
  const std::string formula = "y = exp(x - m) * s";
  EXPECT_THAT(stepChanges(formula, between("Add(b, a, c, 8); Exp(b, b, 8); Mul(c, b, a, 8);")),
              ElementsAre("Sub Add"));
  EXPECT_THAT(stepChanges(formula, between("Adds(b, a, -1.0f, 8); Exp(b, b, 8); Mul(c, b, a, 8);")),
              IsEmpty());
}

TEST(Pseudocode, SumsAndProductsInARowProveNothing) {
  EXPECT_THAT(
      stepChanges("d = w * (k + 1) - v",
                  between("Exp(b, a, 8); Add(b, b, a, 8); Mul(b, b, a, 8); Add(c, b, a, 8);")),
      IsEmpty());
}

TEST(Pseudocode, FindsAStepThatLeftALoopWithinACallersLoop) {
  const std::string loop = "for (int i = 0; i < n; ++i) {\n";
  const std::string rest = "Exp(b, a, 8);\nAdd(c, c, b, 8);\n}\nDataCopy(yGm, c, 8);\n";
  const std::string inside = loop + "DataCopy(a, xGm, 8);\n" + rest;
  const auto inOuterLoop = [](const std::string& body) {
    return "for (int row = 0; row < n; ++row) {\n" + body + "}";
  };
  EXPECT_THAT(stepChanges(inside, inOuterLoop("DataCopy(a, xGm, 8);\n" + loop + rest)),
              ElementsAre("DataCopy left-loop"));
  EXPECT_THAT(stepChanges(inside, inOuterLoop(inside)), IsEmpty());
}

TEST(Pseudocode, AStepOfSeveralArmsIsPlacedByItsTest) {
  const std::string second = "if (n > 9) {\nExp(b, a, 8);\n}";
  EXPECT_THAT(stepChanges(between(second), between("if (n == 2) { Exp(b, a, 8); }\n" + second)),
              IsEmpty());
}

TEST(Pseudocode, AnExcerptThatUsesAResultWhichItNeverMakesIsAbridged) {
  const std::string last = "Sqrt(c, b, 8);";
  EXPECT_THAT(stepChanges(between(last), between("Abs(b, a, 8);\n" + last)), IsEmpty());
}

TEST(Pseudocode, ACallThatLeavesNoStepDoesNotHideAnAddedOne) {
  const auto with = [](const std::string& added) {
    return audit({.design = "```cpp\nconst int lanes = LaneCount();\nAbs(h1, h0, 64);\nExp(h1, h1, "
                            "64);\n```\n",
                  .kernel = entryWith("Abs(h1, h0, 64);" + added + "Exp(h1, h1, 64);")})
        .alarms("pseudocode");
  };
  EXPECT_THAT(with(""), IsEmpty());
  EXPECT_THAT(with("Sqrt(h1, h1, 64);"), ElementsAre("undocumented Sqrt"));
}

TEST(Pseudocode, TheThreeStagesRunInTheirOrder) {
  const auto running = [](const std::string& calls) {
    return audit({.design = "Each tile passes through CopyIn, Compute and CopyOut.", .kernel = R"(
      using Tile = LocalTensor<half>;
      __aicore__ void CopyIn(Tile t, GlobalTensor<half> g) { DataCopy(t, g, 64); }
      __aicore__ void Compute(Tile t, Tile u) { Abs(u, t, 64); }
      __aicore__ void CopyOut(Tile u, GlobalTensor<half> g) { DataCopy(g, u, 64); }
      )" + entryWith("CopyIn(h0, in);" + calls)})
        .alarms("pseudocode");
  };
  EXPECT_THAT(running("Compute(h0, h1); CopyOut(h1, out);"), IsEmpty());
  EXPECT_THAT(running("CopyOut(h1, out); Compute(h0, h1);"), ::testing::SizeIs(1));
}

std::vector<std::string> stepAlarms(const std::string& design, const std::string& body,
                                    const std::string& helpers = "") {
  return audit({.design = design, .kernel = helpers + entryWith(body)}).alarms("pseudocode");
}

const std::string kAbsThenSqrt = "Abs(h1, h0, 64); Sqrt(h1, h1, 64);";
const std::string kSqrtThenAbs = "Sqrt(h0, h0, 64); Abs(h1, h0, 64);";

TEST(Pseudocode, AnOrderMayBeDrawnListedOrTold) {
  for (const char* design :
       {"```\nx (GM)\n  ↓ DataCopy\nx (UB)\n  ↓ Abs\nt (UB)\n  ↓ Sqrt\ny (UB)\n```\n", "Abs → Sqrt",
        "`Abs` runs before `Sqrt`.", "Before `Sqrt`, the kernel runs `Abs`.",
        "在 `Sqrt` 之前用 `Abs` 去掉符号。", "- Work:\n  1. Use `Abs`.\n  2. Use `Sqrt`.\n",
        "- Call `Abs(t, x)` on the tile.\n- Call `Sqrt(t, t)` on that.\n"}) {
    EXPECT_THAT(stepAlarms(design, kAbsThenSqrt), IsEmpty()) << design;
    EXPECT_THAT(stepAlarms(design, kSqrtThenAbs), ::testing::SizeIs(1)) << design;
  }
}

TEST(Pseudocode, LanesAndPlainBulletsStateNoOrder) {
  for (const char* design : {"```\n  ↓ Abs    ↓ Exp\nt (UB)\n  ↓ Sqrt   ↓ Ln\ny (UB)\n```\n",
                             "- Use `Abs` for signs.\n- Use `Sqrt` for roots.\n",
                             "`Abs` and `Sqrt` run before the store."}) {
    EXPECT_THAT(stepAlarms(design, kSqrtThenAbs), IsEmpty()) << design;
  }
}

TEST(Pseudocode, AChainMayNameTheKernelsOwnFunctions) {
  const std::string helpers = R"(
    __aicore__ void DropSigns(LocalTensor<half> t) { Abs(t, t, 64); }
    __aicore__ void TakeRoots(LocalTensor<half> t) { Sqrt(t, t, 64); }
    __aicore__ void TakeLogs(LocalTensor<half> t) { Ln(t, t, 64); }
  )";
  const std::string design = "DropSigns → TakeRoots → TakeLogs";
  EXPECT_THAT(stepAlarms(design, "DropSigns(h0); TakeRoots(h0); TakeLogs(h0);", helpers),
              IsEmpty());
  EXPECT_THAT(stepAlarms(design, "DropSigns(h0); TakeLogs(h0);", helpers),
              ElementsAre("missing TakeRoots"));
}

TEST(Pseudocode, AChainMayNameAnActivationThatIsComposed) {
  const std::string design = "Abs → Sigmoid → Sqrt";
  EXPECT_THAT(stepAlarms(design, "Abs(h1, h0, 64); Exp(h1, h1, 64); Sqrt(h1, h1, 64);"), IsEmpty());
  EXPECT_THAT(stepAlarms(design, kAbsThenSqrt), ElementsAre("missing Sigmoid"));
}

TEST(Pseudocode, ASentenceMayKeepACallOutOfTheLoop) {
  const std::string design = "`Duplicate` clears the sum before the loop.";
  const std::string clear = "Duplicate(f1, 0.0f, 64);";
  const std::string loop = "for (int i = 0; i < n; ++i) {";
  const std::string add = "Add(f1, f1, f0, 64); }";
  EXPECT_THAT(stepAlarms(design, "for (int r = 0; r < n; ++r) {" + clear + loop + add + "}"),
              IsEmpty());
  EXPECT_THAT(stepAlarms(design, loop + clear + add), ElementsAre("contradicted Duplicate"));
}

TEST(Pseudocode, AMatmulObjectIsSetUpBeforeItsProduct) {
  const std::string design = "- Call `mm.SetTensorB(in, false)`.\n- Call `mm.IterateAll(out)`.\n";
  const std::string object =
      "using Gm = MatmulType<TPosition::GM, CubeFormat::ND, half>; Matmul<Gm, Gm, Gm> mm;";
  EXPECT_THAT(stepAlarms(design, object + "mm.SetTensorB(in, false); mm.IterateAll(out);"),
              IsEmpty());
  EXPECT_THAT(stepAlarms(design, object + "mm.IterateAll(out); mm.SetTensorB(in, false);"),
              ::testing::SizeIs(1));
  EXPECT_THAT(stepAlarms(design, object + "mm.SetTensorB(in, true); mm.IterateAll(out);"),
              ElementsAre("contradicted SetTensorB"));
}

TEST(Pseudocode, StepsThatShareARegisterHaveAnOrder) {
  const std::string design = "Abs → Sqrt";
  const std::string registers =
      "Reg::RegTensor<half> u, v; Reg::MaskReg all = Reg::CreateMask<half>(); Reg::Sqrt(u, u, "
      "all);";
  EXPECT_THAT(stepAlarms(design, registers + "Reg::Abs(u, u, all);"), ::testing::SizeIs(1));
  EXPECT_THAT(stepAlarms(design, registers + "Reg::Abs(v, v, all);"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
