#include "ascdrift/support/strings.h"
#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

std::string branchesFor(const std::vector<std::string>& keys) {
  std::string chain;
  for (const std::string& key : keys) {
    chain += fmt::format("if (TILING_KEY_IS({})) {{ yGm.SetValue(0, 1.0f); }}\n else ", key);
  }
  return chain + "{}";
}

Parts keyedByDtype(const std::vector<std::string>& handled) {
  return {.host = "context->SetTilingKey(dtype == ge::DT_FLOAT16 ? 1 : 2);",
          .kernel = branchesFor(handled)};
}

std::string keyTable(const std::string& rows) {
  return "## TilingKey\n\n| TilingKey | dtype |\n|---|---|\n" + rows;
}

TEST(TilingKey, KeysThatAllThreeSidesHave) {
  const Audit done = run(keyTable("| 1 | float16 |\n| 2 | float32 |"), keyedByDtype({"1", "2"}));
  EXPECT_THAT(done.claims("tiling-key"), ElementsAre("matched 1", "matched 2"));
  EXPECT_THAT(done.alarms("tiling-key"), IsEmpty());
}

TEST(TilingKey, SwappedDtypesAndKeysThatOneSideLacks) {
  EXPECT_THAT(run(keyTable("| 1 | float32 |\n| 2 | float16 |"), keyedByDtype({"1", "2"}))
                  .alarms("tiling-key"),
              ElementsAre("contradicted 1", "contradicted 2"));
  EXPECT_THAT(run(keyTable("| 1 | float16 |\n| 3 | float32 |"), keyedByDtype({"1", "2"}))
                  .alarms("tiling-key"),
              UnorderedElementsAre("missing 3", "undocumented 2"));
}

TEST(TilingKey, AnUnhandledKeyComesWithItsInput) {
  const Audit done = run(keyedByDtype({"1", "4"}));
  EXPECT_THAT(done.alarms("tiling-key"), ElementsAre("hazard 2"));
  EXPECT_THAT(done.finding("tiling-key").message.en, HasSubstr("x.dtype = float32"));
  EXPECT_THAT(done.notes("tiling-key"), ElementsAre("hazard 4"));
}

TEST(TilingKey, ADocumentedKeyThatIsUnhandledIsOneFinding) {
  const Audit done = run(keyTable("| 1 | float16 |\n| 2 | float32 |"), keyedByDtype({"1"}));
  EXPECT_THAT(done.alarms("tiling-key"), ElementsAre("missing 2"));
}

TEST(TilingKey, AKeyForADtypeThatIsNotRegisteredIsNeverSet) {
  const Audit done = run({.host = "context->SetTilingKey(dtype == ge::DT_INT8 ? 9 : 1);",
                          .kernel = branchesFor({"1"})});
  EXPECT_THAT(done.alarms("tiling-key"), IsEmpty());
  EXPECT_THAT(done.notes("tiling-key"), IsEmpty());
}

TEST(TilingKey, AnEmptyBranchHandlesItsKey) {
  Parts parts = keyedByDtype({});
  parts.kernel = "if (TILING_KEY_IS(1)) { return; } " + branchesFor({"2"});
  EXPECT_THAT(run(parts).alarms("tiling-key"), IsEmpty());
}

TEST(TilingKey, UndefinedAndDuplicatedKeys) {
  Parts parts = keyedByDtype({"HALF_KEY", "FLOAT_KEY", "WIDE_KEY"});
  parts.kernel += "\n#if TILING_KEY_VAR == INT_KEY\n yGm.SetValue(1, 1.0f);\n#endif\n";
  parts.constants = "#define HALF_KEY 1\n#define FLOAT_KEY 2\n#define WIDE_KEY 2";
  EXPECT_THAT(run(parts).alarms("tiling-key"),
              UnorderedElementsAre("hazard WIDE_KEY", "hazard INT_KEY"));
}

TEST(TilingKey, BuildsForDifferentDtypesMayShareAKey) {
  const Audit done =
      run({.constants = "#define HALF_KEY 1\n#define FLOAT_KEY 1",
           .host = "context->SetTilingKey(1);",
           .kernel = "\n#if ORIG_DTYPE_X == DT_FLOAT16\n" + branchesFor({"HALF_KEY"}) +
                     "\n#else\n" + branchesFor({"FLOAT_KEY"}) + "\n#endif\n"});
  EXPECT_THAT(done.alarms("tiling-key"), IsEmpty());
}

TEST(TilingKey, OnlyARegisteredTensorLeadsToAKey) {
  const auto alarmsFor = [](const std::string& position) {
    Case given = caseOf({.host = "context->SetTilingKey(context->GetInputDesc(" + position +
                                 ")->GetDataType() == ge::DT_FLOAT16 ? 1 : 2);",
                         .kernel = branchesFor({"1"})});
    given.host = replaceAll(given.host, "Input(\"x\")", "Input(\"input1\")");
    return audit(given).alarms("tiling-key");
  };
  EXPECT_THAT(alarmsFor("0"), ElementsAre("hazard 2"));
  EXPECT_THAT(alarmsFor("2"), IsEmpty());
}

TEST(TilingKey, AKeyThatIsDeclaredAndLeftOutOfTheChain) {
  const Audit done = run({.host = "context->SetTilingKey(Elsewhere(total));", .kernel = R"(
    TILING_KEY_IS(1);
    TILING_KEY_IS(2);
#if TILING_KEY_VAR == 1
    yGm.SetValue(0, 1.0f);
#endif
  )"});
  EXPECT_THAT(done.alarms("tiling-key"), ElementsAre("hazard 2"));
}

Audit withTemplateKey(const std::string& selected, const std::string& body,
                      const std::string& key = "GET_TPL_TILING_KEY(total > 64 ? 5 : 6)") {
  Case given = caseOf({.constants = R"(
ASCENDC_TPL_ARGS_DECL(Demo, ASCENDC_TPL_UINT_DECL(MODE, 2, ASCENDC_TPL_UI_LIST, 5, 6));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, )" +
                                    selected + ")));",
                       .host = "context->SetTilingKey(" + key + ");",
                       .kernel = body});
  given.kernel.replace(given.kernel.find("extern \"C\""), 10, "template <int MODE>");
  return audit(given);
}

TEST(TilingKey, TemplateKeysMustBeSelectedAndHandled) {
  const std::string work = "{ yGm.SetValue(0, 1.0f); }";
  EXPECT_THAT(withTemplateKey("5, 6", work).alarms("tiling-key"), IsEmpty());
  EXPECT_THAT(withTemplateKey("5", work).alarms("tiling-key"), ElementsAre("hazard MODE=6"));
  EXPECT_THAT(withTemplateKey("5, 6", "if constexpr (MODE == 5) " + work).alarms("tiling-key"),
              ElementsAre("hazard MODE=6"));
}

TEST(TilingKey, TheAdviceForAKeyThatIsNotSelectedIsToSelectIt) {
  const std::string work = "{ yGm.SetValue(0, 1.0f); }";
  EXPECT_THAT(withTemplateKey("5", work).finding("tiling-key").message.en,
              HasSubstr("no kernel is built"));
  EXPECT_THAT(
      withTemplateKey("5, 6", "if constexpr (MODE == 5) " + work).finding("tiling-key").message.en,
      HasSubstr("no branch"));
}

TEST(TilingKey, ABareNumberForAPackedKeyIsANote) {
  const Audit done = withTemplateKey("5, 6", "{ yGm.SetValue(0, 1.0f); }", "total > 64 ? 5 : 6");
  EXPECT_THAT(done.alarms("tiling-key"), IsEmpty());
  EXPECT_THAT(done.notes("tiling-key"), Contains("hazard 6"));
}

TEST(TilingKey, AValueUnderWhichTheEntryOnlyPrepares) {
  const std::string clear = "if (data.total == 0) { yGm.SetValue(1, 0.0f); }\n";
  const std::string work = "{ yGm.SetValue(0, 1.0f); }\n";
  EXPECT_THAT(withTemplateKey("5, 6", clear + "if (MODE == 5) " + work).alarms("tiling-key"),
              ElementsAre("hazard MODE=6"));
  EXPECT_THAT(withTemplateKey("5, 6", clear + "if (MODE == 5) " + work + "else " + work)
                  .alarms("tiling-key"),
              IsEmpty());
}

TEST(TilingKey, ACalleeThatIsNotFoundHidesNoKey) {
  Parts parts = keyedByDtype({});
  parts.kernel = "if (TILING_KEY_IS(1)) { Elsewhere op; op.Process(yGm); }";
  EXPECT_THAT(run(parts).alarms("tiling-key"), ElementsAre("hazard 2"));
}

TEST(TilingKey, KeysMayTravelInAField) {
  const Audit done = run(keyTable("| 10 | float16 |\n| 30 | float32 |"),
                         {.fields = "uint32_t tilingKey;",
                          .host = "tiling->tilingKey = dtype == ge::DT_FLOAT16 ? 10 : 20;",
                          .kernel = "if (data.tilingKey == 10) { yGm.SetValue(0, 1.0f); }"});
  EXPECT_THAT(done.claims("tiling-key"), ElementsAre("matched 10", "missing 30"));
}

TEST(TilingKey, AnExcerptStatesTheKeysThatItTests) {
  const Audit done =
      run("## Kernel\n\n```cpp\nif (TILING_KEY_IS(1)) {\n}\nif (TILING_KEY_IS(3)) {\n}\n```",
          keyedByDtype({"1", "2"}));
  EXPECT_THAT(done.claims("tiling-key"), ElementsAre("matched 1", "missing 3"));
}

TEST(TilingKey, AMistypedKeyNeedsNoInputThatLeadsToIt) {
  const auto alarmsWith = [](const std::vector<std::string>& handled) {
    return run({.host = "context->SetTilingKey(IsWide(total) ? 11 : 12);",
                .kernel = branchesFor(handled)})
        .alarms("tiling-key");
  };
  EXPECT_THAT(alarmsWith({"11", "13"}), ElementsAre("hazard 12"));
  EXPECT_THAT(alarmsWith({"11"}), IsEmpty());
}

TEST(TilingKey, NumbersOnlyLabelDtypesWhereMacrosChooseThem) {
  const auto storing = [](const std::string& type) {
    return run("| TilingKey | 输入类型 (x) |\n|---|---|\n| 1 | half |\n| 2 | float |",
               {.kernel = "yGm.SetValue(sizeof(" + type + "), 1.0f);"});
  };
  EXPECT_THAT(storing("DTYPE_X").notes("tiling-key"), ElementsAre("missing 1", "missing 2"));
  EXPECT_THAT(storing("float").alarms("tiling-key"), ElementsAre("missing 1", "missing 2"));
}

TEST(TilingKey, AKeyMayFollowItsLabel) {
  EXPECT_THAT(
      run(keyTable("| HALF (1) | float16 |\n| WIDE (3) | float32 |"), keyedByDtype({"1", "2"}))
          .alarms("tiling-key"),
      UnorderedElementsAre("missing 3", "undocumented 2"));
}

TEST(TilingKey, AKeyThatIsOneOrZeroByATest) {
  const auto alarms = [](const std::string& test) {
    return run(keyTable("| 0 | float16 |\n| 1 | float32 |"),
               {.host = "context->SetTilingKey(" + test + " ? 1 : 0);",
                .kernel = branchesFor({"0", "1"})})
        .alarms("tiling-key");
  };
  EXPECT_THAT(alarms("dtype == ge::DT_FLOAT"), IsEmpty());
  EXPECT_THAT(alarms("dtype == ge::DT_FLOAT16"), ElementsAre("contradicted 0", "contradicted 1"));
}

TEST(TilingKey, AModeThatIsGivenForADtype) {
  const auto alarms = [](const std::string& dtype) {
    Case given = caseOf(
        {.constants = "ASCENDC_TPL_ARGS_DECL(Demo, ASCENDC_TPL_UINT_DECL(runMode, 1, "
                      "ASCENDC_TPL_UI_LIST, 0, 1));"
                      "ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(runMode, "
                      "ASCENDC_TPL_UI_LIST, 0, 1)));",
         .host = "context->SetTilingKey(GET_TPL_TILING_KEY(dtype == " + dtype + " ? 0 : 1));",
         .kernel = "yGm.SetValue(0, 1.0f);"});
    given.kernel.replace(given.kernel.find("extern \"C\""), 10, "template <int runMode>");
    given.design = "# Demo\n\n## TilingKey\n\n- `runMode = 0` (float32): the plain kernel\n";
    return audit(given).alarms("tiling-key");
  };
  EXPECT_THAT(alarms("ge::DT_FLOAT"), IsEmpty());
  EXPECT_THAT(alarms("ge::DT_FLOAT16"), ElementsAre("contradicted runMode"));
}

Audit withBufferingKeys(const std::string& doubled) {
  Case given = caseOf(
      {.constants =
           "ASCENDC_TPL_ARGS_DECL(Demo, ASCENDC_TPL_UINT_DECL(WIDE, 4, ASCENDC_TPL_UI_LIST, 0, 1),"
           "ASCENDC_TPL_UINT_DECL(TWICE, 4, ASCENDC_TPL_UI_LIST, 0, 1));"
           "ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(WIDE, ASCENDC_TPL_UI_LIST, "
           "0, 1),"
           "ASCENDC_TPL_UINT_SEL(TWICE, ASCENDC_TPL_UI_LIST, 0, 1)));",
       .host = "context->SetTilingKey(GET_TPL_TILING_KEY(dtype == ge::DT_FLOAT, " + doubled + "));",
       .kernel = "yGm.SetValue(0, 1.0f);"});
  given.kernel.replace(given.kernel.find("extern \"C\""), 10, "template <int WIDE, int TWICE>");
  given.design =
      "# Demo\n\n## TilingKey\n\n| TilingKey | dtype | buffers | when |\n|---|---|---|---|\n"
      "| 1 | float16 | single buffer | short (<= 512) |\n| 2 | float16 | double buffer | long (> "
      "512) |\n";
  return audit(given);
}

TEST(TilingKey, RowsThatNumberTheCombinations) {
  EXPECT_THAT(withBufferingKeys("total > 512 ? 1 : 0").alarms("tiling-key"), IsEmpty());
  EXPECT_THAT(withBufferingKeys("0").alarms("tiling-key"), testing::Not(IsEmpty()));
  EXPECT_THAT(withBufferingKeys("total > 512 ? 1 : 0").alarms("scenario-branch"), IsEmpty());
  EXPECT_THAT(withBufferingKeys("total > 8192 ? 1 : 0").alarms("scenario-branch"),
              testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
