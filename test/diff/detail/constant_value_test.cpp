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

}  // namespace
}  // namespace ascdrift::diff::test::tiled
