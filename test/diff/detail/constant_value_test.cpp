#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

TEST(ConstantValue, ComparesAfterFolding) {
  const Audit done =
      run("## Tiling\n\n`TILE_SIZE = 4096`",
          {.constants = "constexpr int KILO = 1 << 10;\n#define TILE_SIZE (4 * KILO)"});
  EXPECT_THAT(done.claims("constant-value"), ElementsAre("matched TILE_SIZE"));
}

TEST(ConstantValue, AnotherValueComesWithAnEdit) {
  const Audit done =
      run("## Tiling\n\n`TILE_SIZE = 4096`", {.constants = "constexpr int TILE_SIZE = 2048;"});
  EXPECT_THAT(done.alarms("constant-value"), ElementsAre("contradicted TILE_SIZE"));
  ASSERT_EQ(done.finding("constant-value").edits.size(), 1U);
  EXPECT_EQ(done.finding("constant-value").edits[0].replacement, "2048");
}

TEST(ConstantValue, LettersAreMeantWhereOneBesideThemIsRight) {
  const auto alarms = [](const std::string& shape) {
    return run("[M, N] are " + shape + ".",
               {.constants = "constexpr int M = 64; constexpr int N = 32;"})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarms("[64, 128]"), ElementsAre("contradicted N"));
  EXPECT_THAT(alarms("[64, 32]"), IsEmpty());
}

TEST(ConstantValue, AFractionIsRightToItsDigits) {
  const auto against = [](double stated) {
    return run({.constants = "constexpr float LN2 = 0.693147f;",
                .claims = {claim("constant-value", "LN2", expr::real(stated))}})
        .claims("constant-value");
  };
  EXPECT_THAT(against(0.693), ElementsAre("matched LN2"));
  EXPECT_THAT(against(0.698), ElementsAre("contradicted LN2"));
}

TEST(ConstantValue, AFieldLoweredForSmallInputsKeepsItsValue) {
  const Audit done =
      run({.host = "tiling->total = total; tiling->tileLength = std::min(total, 512u);",
           .claims = {claim("constant-value", "tileLength", expr::integer(512))}});
  EXPECT_THAT(done.claims("constant-value"), ElementsAre("matched tileLength"));
}

TEST(ConstantValue, AnExampleOfARunTimeValueIsNoDrift) {
  const Audit done = run({.claims = {claim("constant-value", "total", expr::integer(8192))}});
  EXPECT_THAT(done.claims("constant-value"), ElementsAre("unverifiable total"));
}

TEST(ConstantValue, AnotherSettingOfASwitchIsNoDrift) {
  const Audit done = run({.constants = "#ifndef VARIANT\n#define VARIANT 2\n#endif",
                          .claims = {claim("constant-value", "VARIANT", expr::integer(2)),
                                     claim("constant-value", "VARIANT", expr::integer(3))}});
  EXPECT_THAT(done.claims("constant-value"),
              ElementsAre("matched VARIANT", "unverifiable VARIANT"));
}

TEST(ConstantValue, WaysOfGivingAValue) {
  for (const char* words :
       {"ROW_STEP 定义为常量 48。", "Rows go in steps of 48 (`ROW_STEP`).",
        "Modes: 48 = `ROW_STEP`.", "`ROW_STEP` is defined as 48.", "`ROW_STEP/COL_STEP = 48/8`",
        "| Parameter | Value |\n|---|---|\n| Step (`ROW_STEP`) | 48 |"}) {
    const auto against = [&](const std::string& value) {
      return run(words, {.constants = "constexpr int ROW_STEP = " + value + ";"})
          .claims("constant-value");
    };
    EXPECT_THAT(against("48"), Contains("matched ROW_STEP")) << words;
    EXPECT_THAT(against("24"), Contains("contradicted ROW_STEP")) << words;
  }
}

TEST(ConstantValue, ANumberThatOnlyStandsNearANameRefutesNothing) {
  const auto against = [](const std::string& value) {
    return run("`ROW_STEP` keeps each burst to 48 rows.",
               {.constants = "constexpr int ROW_STEP = " + value + ";"})
        .claims("constant-value");
  };
  EXPECT_THAT(against("48"), ElementsAre("matched ROW_STEP"));
  EXPECT_THAT(against("24"), IsEmpty());
}

TEST(ConstantValue, TheOneConstantWithALongerNameStandsIn) {
  const auto alarms = [](const std::string& constants) {
    return run("## Tiling\n\n`rowStep = 48`", {.constants = constants}).alarms("constant-value");
  };
  EXPECT_THAT(alarms("constexpr int DEMO_ROW_STEP = 24;"), ElementsAre("contradicted rowStep"));
  EXPECT_THAT(alarms("constexpr int MAX_ROW_STEP = 24;"), IsEmpty());
  EXPECT_THAT(alarms("constexpr int A_ROW_STEP = 24; constexpr int B_ROW_STEP = 12;"), IsEmpty());
}

TEST(ConstantValue, AHelpersLetterIsItsOwn) {
  const Audit done =
      run("`N=256`, `Q=17`",
          {.constants = "constexpr int Q = 17;"
                        "__aicore__ inline int Rounds() { constexpr int N = 224; return N; }"});
  EXPECT_THAT(done.alarms("constant-value"), IsEmpty());
}

TEST(ConstantValue, ACappedFieldHasTheValueOfItsCap) {
  const Audit done =
      run({.host = "tiling->total = total; tiling->tileLength = std::min(total, 256u);",
           .claims = {claim("constant-value", "tileLength", expr::integer(512))}});
  EXPECT_THAT(done.alarms("constant-value"), ElementsAre("contradicted tileLength"));
}

TEST(ConstantValue, ShapesAndArraysGoByTheirNumbers) {
  const auto against = [](const std::string& last) {
    return run("```cpp\nconstexpr int LANE_IDS[2] = {3, 5};\n```",
               {.constants = "constexpr int LANE_IDS[2] = {3, " + last + "};",
                .host = "tiling->total = LANE_IDS[0];"})
        .claims("constant-value");
  };
  EXPECT_THAT(against("5"), ElementsAre("matched LANE_IDS"));
  EXPECT_THAT(against("6"), ElementsAre("contradicted LANE_IDS"));
}

TEST(ConstantValue, ANumberWithNoNameGoesByItsRole) {
  const auto against = [](const std::string& words, const std::string& constants) {
    return run("## Tiling\n\n" + words, {.constants = constants}).claims("constant-value");
  };
  const std::string aligned = "各核起始地址按 512 字节对齐。";
  EXPECT_THAT(against(aligned, "constexpr int CORE_ALIGN = 512;"), ElementsAre("matched 512"));
  EXPECT_THAT(against(aligned, "constexpr int CORE_ALIGN = 64;"), ElementsAre("contradicted 512"));
  EXPECT_THAT(against(aligned, "constexpr int ALIGN_ELEMS = 128;"), ElementsAre("matched 512"));
  EXPECT_THAT(against("Copies are aligned to 32 bytes.", "constexpr int CORE_ALIGN = 512;"),
              IsEmpty());
  const std::string tiled = "Each tile holds 3000 elements.";
  EXPECT_THAT(against(tiled, "constexpr int TILE_LEN = 3000;"), ElementsAre("matched 3000"));
  EXPECT_THAT(against(tiled, "constexpr int TILE_LEN = 1500;"), ElementsAre("contradicted 3000"));
}

TEST(ConstantValue, ADeclarationThatTheCodeLacks) {
  const std::string fence =
      "```cpp\nconstexpr int ROW_STEP = 48;\nconstexpr int RING_SLOTS = 3;\n```";
  EXPECT_THAT(run(fence, {.constants = "constexpr int ROW_STEP = 48;"}).alarms("constant-value"),
              ElementsAre("missing RING_SLOTS"));
  EXPECT_THAT(run(fence, {}).alarms("constant-value"), IsEmpty());
}

const Parts kFitted{.host =
                        "tiling->total = total;"
                        "tiling->tileLength = ubSize / (dtype == ge::DT_FLOAT ? 24 : 12);"};

TEST(ConstantValue, ALengthThatIsFittedToTheChip) {
  const auto status = [](const std::string& length) {
    return run("## Tiling\n\n`tileLength = " + length + "`", kFitted).claims("constant-value");
  };
  EXPECT_THAT(status("8192"), ElementsAre("matched tileLength"));
  EXPECT_THAT(status("7850"), ElementsAre("unverifiable tileLength"));
  EXPECT_THAT(status("2048"), ElementsAre("contradicted tileLength"));
}

TEST(ConstantValue, ANumberForEachDtype) {
  for (const char* words : {"`tileLength = {} (float32) / 16384 (float16)`",
                            "| Constant | float32 | float16 |\n|---|---|---|\n"
                            "| tileLength | {} | 16384 |",
                            "| dtype | tileLength |\n|---|---|\n| float32 | {} |"}) {
    const auto with = [&](int length) {
      return run("## Tiling\n\n" + fmt::format(fmt::runtime(words), length), kFitted);
    };
    EXPECT_THAT(with(8192).claims("constant-value"), ElementsAre("matched tileLength")) << words;
    EXPECT_THAT(with(16384).alarms("constant-value"), ElementsAre("contradicted tileLength"))
        << words;
  }
}

TEST(ConstantValue, AMemberInAnExcerptIsNotAConstantOfItsName) {
  const auto alarms = [](const std::string& kernel) {
    return run("```cpp\nsetup.srcStride = 1;\n```",
               {.constants = "constexpr uint32_t srcStride = 256;",
                .kernel = "DataCopyParams setup;" + kernel})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarms("setup.srcStride = 2;"), ElementsAre("contradicted srcStride"));
  EXPECT_THAT(alarms(""), IsEmpty());
  EXPECT_THAT(alarms("setup.srcStride = 2;\n#ifdef OTHER_CHIP\n\n\nsetup.srcStride = 1;\n#endif"),
              IsEmpty());
}

TEST(ConstantValue, BesideADrawnBox) {
  const auto status = [](const std::string& size) {
    return run("## Memory layout\n\n```\n+---------+\n| slot[0] |  SLOT_SIZE = 64 * sizeof(float) "
               "= " +
                   size + "\n+---------+\n```",
               {.constants = "constexpr uint32_t SLOT_SIZE = 256;"})
        .claims("constant-value");
  };
  EXPECT_THAT(status("256B"), ElementsAre("matched SLOT_SIZE"));
  EXPECT_THAT(status("128B"), ElementsAre("contradicted SLOT_SIZE"));
}

TEST(ConstantValue, TheTypeOfAnAlias) {
  const auto status = [](const std::string& row) {
    return run("| Constant | Value |\n|---|---|\n" + row,
               {.kernel =
                    "struct RowMajor {}; using LayoutTagA = RowMajor; using ElementD = half;"})
        .claims("constant-value");
  };
  EXPECT_THAT(status("| ElementD | fp16 |"), ElementsAre("matched ElementD"));
  EXPECT_THAT(status("| ElementD | bfloat16 |"), ElementsAre("contradicted ElementD"));
  EXPECT_THAT(status("| LayoutTagA | `layout::RowMajor` |"), ElementsAre("matched LayoutTagA"));
  EXPECT_THAT(status("| LayoutTagA | ColumnMajor |"), ElementsAre("contradicted LayoutTagA"));
  EXPECT_THAT(run("| 模板参数 | 当前取值 |\n|---|---|\n| `ElementD` | `float` |",
                  {.kernel = "using ElementD = half;"})
                  .alarms("constant-value"),
              ElementsAre("contradicted ElementD"));
}

TEST(ConstantValue, ACallerMayOverrideATemplatesDefault) {
  const auto alarmsUnder = [](const std::string& header) {
    return run("| " + header + " | Default value |\n|---|---|\n| stageCount | 3 |",
               {.constants = "constexpr int stageCount = 4;"})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarmsUnder("Template parameter"), IsEmpty());
  EXPECT_THAT(alarmsUnder("Constant"), ElementsAre("contradicted stageCount"));
}

TEST(ConstantValue, ALetterWithASizeInBytesIsNoConstant) {
  const Parts parts{.constants = "constexpr uint32_t K = 2; constexpr uint32_t N = 64;"};
  EXPECT_THAT(run("Here `N = 64` and `K = 32B`.", parts).alarms("constant-value"), IsEmpty());
  EXPECT_THAT(run("Here `N = 64` and `K = 32`.", parts).alarms("constant-value"),
              ElementsAre("contradicted K"));
}

TEST(ConstantValue, TheNumberOfCoresThatTheDesignUses) {
  const auto alarms = [](const std::string& design, const std::string& cores) {
    return run(design, {.constants = "constexpr uint32_t LANES = 8;",
                        .host = "context->SetBlockDim(" + cores + ");"})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarms("The kernel uses 8 cores.", "4"), ElementsAre("contradicted 8"));
  EXPECT_THAT(alarms("The kernel uses 8 cores.", "8"), IsEmpty());
  EXPECT_THAT(alarms("The chip has 24 cores.", "4"), IsEmpty());
}

TEST(ConstantValue, AValueThatEveryVersionGives) {
  const auto alarms = [](const std::string& second) {
    return run("## Case 0\n\n`SLAB_ROWS = 64`\n\n## Case 1\n\n`SLAB_ROWS = " + second + "`",
               {.constants = "constexpr uint32_t SLAB_ROWS = 32;"})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarms("64"), ElementsAre("contradicted SLAB_ROWS"));
  EXPECT_THAT(alarms("128"), IsEmpty());
}

TEST(ConstantValue, AConstantOfLikeNameAndTheSameValueIsNoContradiction) {
  const auto alarms = [](const std::string& rows) {
    return run("The shape is fixed (RW=1, CL=48).",
               {.constants = "constexpr uint32_t CL_SIZE = 48, RW_SIZE = " + rows + ";"})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarms("1"), IsEmpty());
  EXPECT_THAT(alarms("5"), ElementsAre("contradicted RW"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
