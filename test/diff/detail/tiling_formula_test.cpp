#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit withFormula(const std::string& formula, const std::string& host) {
  return run("## Tiling\n\n" + formula,
             {.host = host + "tiling->total = total; tiling->tileLength = 64;"});
}

TEST(TilingFormula, AnotherSpellingAgrees) {
  for (const char* code :
       {"uint32_t coreShare = (total + coreNum - 1) / coreNum;",
        "uint32_t coreShare = total / coreNum; if (total % coreNum != 0) coreShare++;",
        "uint32_t rest = total - 1; uint32_t coreShare = rest / coreNum + 1;"}) {
    EXPECT_THAT(withFormula("`coreShare = ceil(total / coreNum)`", code).claims("tiling-formula"),
                ElementsAre("matched coreShare"))
        << code;
  }
}

TEST(TilingFormula, ADifferenceHasAWitness) {
  const Audit done =
      withFormula("`tileCount = ceil(total / 4096)`", "uint32_t tileCount = total / 4096;");
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted tileCount"));
  EXPECT_THAT(done.finding("tiling-formula").message.en,
              HasSubstr("For total = 1 the design gives 1, the code 0"));
}

TEST(TilingFormula, SeesThroughAHelperAndALowerBound) {
  const Audit done = run("## Tiling\n\n`blockDim = min(coreNum, total)`",
                         {.constants = "inline uint32_t Pick(uint32_t a, uint32_t b) {"
                                       "  uint32_t n = a < b ? a : b; return n == 0 ? 1 : n; }",
                          .host = "context->SetBlockDim(Pick(total, coreNum));"});
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("matched blockDim"));
}

TEST(TilingFormula, TheDocumentsOwnStepsAreSpeltOut) {
  const std::string formulas =
      "- `rawShare = ceil(total / coreNum)`\n- `coreShare = AlignUp(rawShare, 16)`";
  const std::string raw = "uint32_t coreShare = (total + coreNum - 1) / coreNum;";
  EXPECT_THAT(
      withFormula(formulas, raw + "coreShare = (coreShare + 15) & ~15u;").claims("tiling-formula"),
      Contains("matched coreShare"));
  EXPECT_THAT(withFormula(formulas, raw).alarms("tiling-formula"),
              ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, ANameThatNothingDefinesLeavesItOpen) {
  const Audit done = withFormula("`coreShare = total / coreNum * spare + extra`",
                                 "uint32_t coreShare = total / coreNum;");
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("unverifiable coreShare"));
}

TEST(TilingFormula, AStepThatTheCodeLeavesOutIsADifference) {
  const Audit done = withFormula("`coreShare = AlignUp(total / coreNum, alignUnit)`",
                                 "uint32_t coreShare = total / coreNum;");
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, AValueThatWasNotReadLeavesItOpen) {
  const Audit done =
      withFormula("`coreShare = total / coreNum`", "uint32_t coreShare = Elsewhere(total);");
  EXPECT_THAT(done.claims("tiling-formula"), ElementsAre("unverifiable coreShare"));
}

TEST(TilingFormula, AValueThatIsRespeltKeepsItsFingerprint) {
  const auto fingerprint = [](const std::string& code) {
    return withFormula("`tileCount = ceil(total / 8)`", code).finding("tiling-formula").fingerprint;
  };
  EXPECT_EQ(fingerprint("uint32_t tileCount = total / 8;"),
            fingerprint("uint32_t n = total; uint32_t tileCount = n >> 3;"));
}

TEST(TilingFormula, ASlipShowsInTheDocumentsOwnNames) {
  const std::string formula = "`coreShare = ceil(N / P)`";
  EXPECT_THAT(withFormula(formula, "uint32_t coreShare = (total + coreNum - 1) / coreNum;")
                  .claims("tiling-formula"),
              ElementsAre("matched coreShare"));
  EXPECT_THAT(
      withFormula(formula, "uint32_t coreShare = total / coreNum;").alarms("tiling-formula"),
      ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, ANumberInPlaceOfTheFormula) {
  EXPECT_THAT(withFormula("`rowShare = ceil(rows / lanes)`", "uint32_t rowShare = 8;")
                  .alarms("tiling-formula"),
              ElementsAre("contradicted rowShare"));
}

TEST(TilingFormula, AnAssignmentThatIsOverriddenConfirmsNothing) {
  const std::string formula = "`coreShare = ceil(total / coreNum)`";
  const std::string right = "uint32_t coreShare = (total + coreNum - 1) / coreNum;";
  EXPECT_THAT(withFormula(formula, right + "\ncoreShare = total;").alarms("tiling-formula"),
              ElementsAre("contradicted coreShare"));
  EXPECT_THAT(withFormula(formula, right + "\ncoreShare = (coreShare + 7) / 8 * 8;")
                  .claims("tiling-formula"),
              ElementsAre("matched coreShare"));
}

TEST(TilingFormula, AClampInStatementsIsAMinimum) {
  const std::string formula = "`batchRows = min(total, 12)`";
  const auto status = [&](const std::string& clamps) {
    return withFormula(formula, "uint32_t batchRows = total;\n" + clamps).claims("tiling-formula");
  };
  EXPECT_THAT(status("if (batchRows > 12) batchRows = 12;"), ElementsAre("matched batchRows"));
  EXPECT_THAT(status("if (batchRows > 24) batchRows = 24;"), ElementsAre("contradicted batchRows"));
  EXPECT_THAT(status("if (batchRows > coreNum) batchRows = coreNum;\n"
                     "if (batchRows > 12) batchRows = 12;"),
              ::testing::Not(Contains("contradicted batchRows")));
}

TEST(TilingFormula, AFormulaWithNoNameIsFoundByItsOwn) {
  const std::string words = "每核的行数为 ceil(rowCount / coreNum)。";
  const std::string rows = "uint32_t rowCount = total / 4;";
  EXPECT_THAT(withFormula(words, rows + "uint32_t share = (rowCount + coreNum - 1) / coreNum;")
                  .claims("tiling-formula"),
              ElementsAre("matched share"));
  EXPECT_THAT(
      withFormula(words, rows + "uint32_t share = rowCount / coreNum;").alarms("tiling-formula"),
      ElementsAre("contradicted share"));
  EXPECT_THAT(
      withFormula(words, rows + "uint32_t share = rowCount + coreNum;").claims("tiling-formula"),
      IsEmpty());
}

TEST(TilingFormula, WordsAfterAFormulaMayRoundIt) {
  const std::string code = "uint32_t coreShare = (total + coreNum - 1) / coreNum;";
  for (const char* words : {"`coreShare = total / coreNum`, rounded up",
                            "```\ncoreShare = total / coreNum  // 向上取整\n```"}) {
    EXPECT_THAT(withFormula(words, code).claims("tiling-formula"), ElementsAre("matched coreShare"))
        << words;
  }
  EXPECT_THAT(withFormula("`coreShare = total / coreNum = 4096 / 8 = 512`", code).alarms(),
              IsEmpty());
}

TEST(TilingFormula, AFieldsDescriptionMayBeItsFormula) {
  const Audit done =
      run("## TilingData\n\n| Field | Description |\n|---|---|\n| total | Elements |\n"
          "| tileLength | `ubSize / 16` |",
          {.host = "tiling->total = total; tiling->tileLength = ubSize / 32;"});
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted tileLength"));
}

TEST(TilingFormula, TheZeroOfAnEmptyInputConfirmsNothing) {
  const Audit done = run("## Tiling\n\n`tileLength = ceil(total / coreNum)`",
                         {.host = "if (total == 0) { tiling->total = 0;\ntiling->tileLength = 0;"
                                  "  return ge::GRAPH_SUCCESS; }\n"
                                  "tiling->total = total; tiling->tileLength = total / coreNum;"});
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted tileLength"));
}

TEST(TilingFormula, WaysOfWritingOneInAFence) {
  for (const std::string line :
       {"coreShare = total x coreNum", "tiling.set_coreShare(total * coreNum);",
        "coreShare = total * coreNum   (elements)"}) {
    const auto against = [&](const std::string& code) {
      return withFormula("```\n" + line + "\n```", code).claims("tiling-formula");
    };
    EXPECT_THAT(against("uint32_t coreShare = coreNum * total;"), ElementsAre("matched coreShare"))
        << line;
    EXPECT_THAT(against("uint32_t coreShare = coreNum + total;"),
                ElementsAre("contradicted coreShare"))
        << line;
  }
}

TEST(TilingFormula, WhatADocumentMayLeaveUnsaidIsNoDrift) {
  EXPECT_THAT(withFormula("`coreShare = total / coreNum`",
                          "uint32_t coreShare = (total / coreNum + 15) / 16 * 16;")
                  .alarms("tiling-formula"),
              IsEmpty());
  EXPECT_THAT(withFormula("`roundCount = total / (196608 / 8)`",
                          "uint32_t roundCount = total / (ubSize / 8);")
                  .alarms("tiling-formula"),
              IsEmpty());
}

Audit withFence(const std::string& line, const Parts& parts) {
  return run("## Tiling\n\n```\n" + line + "\n```", parts);
}

TEST(TilingFormula, PythonsDivisionAndMasks) {
  const Parts parts{.host =
                        "uint32_t coreShare = (total + coreNum - 1) / coreNum;"
                        "tiling->total = coreShare; tiling->tileLength = ubSize / 8 / 32 * 32;"};
  for (const char* line :
       {"coreShare = (total + coreNum - 1) // coreNum", "coreShare = math.ceil(total / coreNum)",
        "coreShare := ceil(total / coreNum)", "tileLength = (ubSize / 8) & ~31"}) {
    EXPECT_THAT(withFence(line, parts).claims("tiling-formula"),
                ElementsAre(::testing::StartsWith("matched")))
        << line;
  }
  EXPECT_THAT(withFence("coreShare = total // coreNum", parts).alarms("tiling-formula"),
              ElementsAre("contradicted coreShare"));
  EXPECT_THAT(
      withFence("tileLength = (ubSize - RESERVE) / 8 / 32 * 32", parts).alarms("tiling-formula"),
      ElementsAre("contradicted tileLength"));
}

TEST(TilingFormula, AKernelsLineInTheSameNames) {
  const auto alarms = [](const std::string& value) {
    return withFence("void Process() {\n  uint32_t tileCount = " + value + ";\n}",
                     {.kernel = "uint32_t tileCount = data.total / data.tileLength;"
                                "StoreTile(outQueue, yGm, tileCount);"})
        .alarms("tiling-formula");
  };
  EXPECT_THAT(alarms("total % tileLength"), ElementsAre("contradicted tileCount"));
  EXPECT_THAT(alarms("total / tileLength"), IsEmpty());
}

TEST(TilingFormula, ADivisorThatIsOnlyAtMostTheStatedOne) {
  const Audit done = withFence("groupCount = ceil(total / 4)",
                               {.host = "uint32_t groupSize = std::min(4u, (total + 99) / 100);"
                                        "uint32_t groupCount = (total + groupSize - 1) / groupSize;"
                                        "tiling->total = groupCount;"});
  EXPECT_THAT(done.alarms("tiling-formula"), ElementsAre("contradicted groupCount"));
}

TEST(TilingFormula, ChoicesClampsAndAlignmentsInOtherWords) {
  const Parts parts{.host =
                        "uint32_t totalNum = total; tiling->tileLength = ubSize / 8 / 32 * 32;"
                        "uint32_t coreShare = totalNum > 64 ? totalNum / 2 : totalNum;"
                        "uint32_t rowCount = std::min(std::max(totalNum, 8u), 64u);"
                        "tiling->total = coreShare + rowCount;"};
  for (const char* line :
       {"coreShare = totalNum / 2 if totalNum > 64 else totalNum",
        "rowCount = clamp(totalNum, 8, 64)", "tileLength = ubSize / 8，向下对齐到 32"}) {
    EXPECT_THAT(withFence(line, parts).claims("tiling-formula"),
                ElementsAre(::testing::StartsWith("matched")))
        << line;
  }
  // `totalLength` and `totalNum` are both the size of the input.
  EXPECT_THAT(withFence("rowCount = totalLength * 3 + 1", parts).alarms("tiling-formula"),
              ElementsAre("contradicted rowCount"));
}

TEST(TilingFormula, TheTestOfAChoiceIsComparedToo) {
  const auto status = [](const std::string& bound) {
    return withFence("coreShare = total > " + bound + " ? total / 2 : total",
                     {.host = "uint32_t coreShare = total > 64 ? total / 2 : total;"
                              "tiling->total = coreShare;"})
        .claims("tiling-formula");
  };
  EXPECT_THAT(status("64"), ElementsAre("matched coreShare"));
  EXPECT_THAT(status("512"), ElementsAre("contradicted coreShare"));
}

TEST(TilingFormula, ACorrectionInProseIsNoStepOfALoop) {
  const auto alarmsOf = [](graph::Form form) {
    graph::Claim correction = claim("tiling-formula", "rowOut",
                                    expr::binary(expr::Op::Sub, name("rowOut"), expr::integer(1)));
    correction.form = form;
    return run({.kernel = "uint32_t rowOut = 0;"
                          "for (uint32_t at = 0; at < data.total; at += 3, rowOut += 1)"
                          "  StoreTile(outQueue, yGm[rowOut], 8);",
                .claims = {correction}})
        .alarms("tiling-formula");
  };
  EXPECT_THAT(alarmsOf(graph::Form::Formula), IsEmpty());
  EXPECT_THAT(alarmsOf(graph::Form::Code), ElementsAre("contradicted rowOut"));
}

TEST(TilingFormula, ARunningValueIsNotHeldAgainstANameLikeIt) {
  const std::string update = "```\npeak_load = max(peak_load, total)\n```";
  EXPECT_THAT(withFormula(update, "uint32_t peak_load_gm = total + 1;").alarms("tiling-formula"),
              IsEmpty());
  EXPECT_THAT(withFormula("`peak_load = total + 2`", "uint32_t peak_load_gm = total + 1;")
                  .alarms("tiling-formula"),
              ElementsAre("contradicted peak_load"));
}

TEST(TilingFormula, AGetterOfThePlatform) {
  const std::string formula = "`usedCores = min(total, Platform(info).GetCoreNumAiv())`";
  EXPECT_THAT(withFormula(formula, "uint32_t usedCores = total < coreNum ? total : coreNum;")
                  .claims("tiling-formula"),
              ElementsAre("matched usedCores"));
  EXPECT_THAT(withFormula(formula, "uint32_t usedCores = coreNum;").alarms("tiling-formula"),
              ElementsAre("contradicted usedCores"));
}

TEST(TilingFormula, AColumnThatIsHeadedByTheVariable) {
  const std::string table = "| mode | laneGroups |\n|---|---|\n| wide | ceil(total / coreNum) |";
  EXPECT_THAT(withFormula(table, "uint32_t laneGroups = (total + coreNum - 1) / coreNum;")
                  .alarms("tiling-formula"),
              IsEmpty());
  EXPECT_THAT(withFormula(table, "uint32_t laneGroups = total * coreNum;").alarms("tiling-formula"),
              ElementsAre("contradicted laneGroups"));
}

TEST(TilingFormula, TwoLettersAreNotShortForALongerName) {
  const Parts parts{.constants = "constexpr uint32_t K = 512; constexpr uint32_t SINGLE_K = K;"};
  EXPECT_THAT(run("## Tiling\n\n`sK = ceil(K / 8) * 3`", parts).alarms("tiling-formula"),
              IsEmpty());
  EXPECT_THAT(run("## Tiling\n\n`singleK = ceil(K / 8) * 3`", parts).alarms("tiling-formula"),
              ElementsAre("contradicted singleK"));
}

TEST(TilingFormula, AConstantMayBeThatOfAnotherScenario) {
  const auto under = [](const std::string& heading) {
    return run("## Tiling\n\n### " + heading + "\n\nSet Steps{rowStride=3\\*64\\*2}.",
               {.constants = "constexpr uint32_t ROW_STRIDE = 32;"})
        .alarms("tiling-formula");
  };
  EXPECT_THAT(under("Scenario 2"), IsEmpty());
  EXPECT_THAT(under("Strides"), ElementsAre("contradicted rowStride"));
}

TEST(TilingFormula, ARoundingThatASecondStatementFinishes) {
  const auto alarms = [](const std::string& step) {
    return withFormula("`usedCores = ceil(total / perCore)`",
                       "uint32_t perCore = (total + coreNum - 1) / coreNum;"
                       "uint32_t usedCores = total / perCore;" +
                           step)
        .alarms("tiling-formula");
  };
  EXPECT_THAT(alarms("usedCores += total % perCore > 0 ? 1 : 0;"), IsEmpty());
  EXPECT_THAT(alarms("if (usedCores * perCore < total) usedCores += 1;"), IsEmpty());
  EXPECT_THAT(alarms("if (usedCores == 0) usedCores = 1;"), ElementsAre("contradicted usedCores"));
}

TEST(TilingFormula, AValueThatALoopGoesOnToChange) {
  EXPECT_THAT(
      withFormula("`usedCores = min(coreNum, total)`",
                  "uint32_t usedCores = coreNum; while (usedCores > total) { --usedCores; }")
          .alarms("tiling-formula"),
      IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
