#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Audit measuredWith(std::vector<graph::Claim> claims, std::vector<NamedText> files) {
  Case given = caseOf({.claims = std::move(claims)});
  given.options.evidence = std::move(files);
  return audit(given);
}

NamedText basicInfo(const std::string& kernel, const std::string& time) {
  return {"run/OpBasicInfo.csv",
          "Op Name,Op Type,Task Duration(us),Block Dim,\n" + kernel + ",vector," + time + ",8,\n"};
}

NamedText pipeShares(const std::string& shares) {
  return {"run/PipeUtilization.csv",
          "block_id,sub_block_id,aic_cube_ratio,aiv_vec_ratio,aiv_mte2_ratio,aiv_mte3_ratio,\n"
          "0,vector0,NA," +
              shares + ",\n"};
}

TEST(Evidence, TimeAndCores) {
  const std::vector targets{claim("evidence", "time", expr::integer(10)),
                            claim("evidence", "cores", expr::integer(8))};
  EXPECT_THAT(measuredWith(targets, {basicInfo("Demo_9f2c_1", "9.5")}).claims("evidence"),
              ElementsAre("matched time", "matched cores"));
  EXPECT_THAT(measuredWith(targets, {basicInfo("_Z4demoPh", "12")}).alarms("evidence"),
              ElementsAre("contradicted time"));
  EXPECT_THAT(
      measuredWith({claim("evidence", "cores", expr::integer(40))}, {basicInfo("demo", "1")})
          .alarms("evidence"),
      ElementsAre("contradicted cores"));
}

TEST(Evidence, AnotherKernelsRowsSayNothing) {
  const Audit done =
      measuredWith({claim("evidence", "time", expr::integer(10))}, {basicInfo("demo_grad", "99")});
  EXPECT_THAT(done.claims("evidence"), ElementsAre("unverifiable time"));
}

TEST(Evidence, AnIdleCubeIsShownBesideTheStaticFinding) {
  const Audit done = measuredWith({claim("hardware-unit", "cube")},
                                  {basicInfo("demo", "30"), pipeShares("0.5,0.4,0.3")});
  EXPECT_THAT(done.alarms("evidence"), ElementsAre("contradicted cube-utilization"));
  ASSERT_EQ(done.finding("hardware-unit").measurements.size(), 1U);
  EXPECT_THAT(done.finding("hardware-unit").measurements[0].en, HasSubstr("busy 0.0%"));
}

TEST(Evidence, OverlapIsJudgedOnlyWhereItWouldShow) {
  const auto status = [](const std::string& time, const std::string& shares) {
    return measuredWith({claim("pipeline-mode", "double-buffer")},
                        {basicInfo("demo", time), pipeShares(shares)})
        .claims("evidence");
  };
  EXPECT_THAT(status("80", "0.7,0.6,0.3"), ElementsAre("matched pipe-overlap"));
  EXPECT_THAT(status("80", "0.4,0.35,0.2"), ElementsAre("contradicted pipe-overlap"));
  EXPECT_THAT(status("4", "0.4,0.35,0.2"), IsEmpty());
  EXPECT_THAT(status("80", "0.02,0.9,0.03"), IsEmpty());
}

TEST(Evidence, AResultPassesWithinEitherTolerance) {
  const graph::Claim relative = claim("evidence", "rtol", expr::real(1e-3));
  const graph::Claim absolute = claim("evidence", "atol", expr::real(1e-3));
  const NamedText results{"a.csv", "operator,max_abs_error,max_rel_error\ndemo,1e-5,0.2\n"};
  EXPECT_THAT(measuredWith({relative}, {results}).alarms("evidence"),
              ElementsAre("contradicted rtol"));
  EXPECT_THAT(measuredWith({relative, absolute}, {results}).alarms("evidence"), IsEmpty());
}

TEST(Evidence, AnotherMeasurementKeepsTheFingerprint) {
  const auto fingerprint = [](const std::string& time) {
    return measuredWith({claim("evidence", "time", expr::integer(10))}, {basicInfo("demo", time)})
        .finding("evidence")
        .fingerprint;
  };
  EXPECT_EQ(fingerprint("12"), fingerprint("13"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
