#include "ascdrift/report/interchange.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "report/sample_run.h"

namespace ascdrift::report {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::SizeIs;

/// A cause with its effect, a warning with no place, and a gating notice.
result::Run mixedRun() {
  result::Finding cause = sample::finding("f1");
  cause.code = atLine("ops/求和/a b.h", 12);
  result::Finding effect = sample::finding("f2");
  effect.causedBy = "f1";
  effect.message = {"x[0] is {0}."};
  result::Finding nowhere = sample::finding("f1");
  nowhere.severity = result::Severity::Warning;
  nowhere.code = nowhere.design = {};
  result::Run run = sample::runWith({cause, effect, nowhere});
  run.operators[0].analysis.gaps = {{.reason = {"A header is missing."}}};
  run.notices = {{.kind = result::NoticeKind::NewGap,
                  .operatorPath = "ops/sum",
                  .message = {"Unread."},
                  .gates = true}};
  return run;
}

TEST(Sarif, HasWhatCodeScanningRequires) {
  const json log = json::parse(renderSarif(mixedRun(), Language::English, "1.2.3"));
  EXPECT_EQ(log["version"], "2.1.0");
  EXPECT_TRUE(log.contains("$schema"));
  const json& run = log["runs"].at(0);
  ASSERT_THAT(run["results"], SizeIs(3));
  for (const json& entry : run["results"]) {
    const json& rule = run["tool"]["driver"]["rules"].at(entry["ruleIndex"].get<std::size_t>());
    EXPECT_EQ(rule["id"], entry["ruleId"]);
    for (const char* field : {"shortDescription", "fullDescription", "help"}) {
      EXPECT_TRUE(rule.at(field).contains("text"));
    }
    EXPECT_GE(entry["locations"].at(0)["physicalLocation"]["region"]["startLine"], 1);
    EXPECT_TRUE(entry["partialFingerprints"].contains("primaryLocationLineHash"));
  }
  EXPECT_THAT(log.dump(), testing::Not(HasSubstr(":\"\"")));
  const json& first = run["results"][0];
  EXPECT_EQ(first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            "ops/%E6%B1%82%E5%92%8C/a%20b.h");
  EXPECT_THAT(first["message"].value("text", ""), HasSubstr(R"(It follows: x\[0\] is {{0}}.)"));
  EXPECT_THAT(first["relatedLocations"], SizeIs(2));
  EXPECT_THAT(run["invocations"][0]["toolExecutionNotifications"], SizeIs(1));
}

TEST(CodeQuality, EachEntryHasAPlaceAndItsOwnFingerprint) {
  const json entries = json::parse(renderCodeQuality(mixedRun(), Language::Chinese));
  ASSERT_THAT(entries, SizeIs(3));
  EXPECT_THAT(entries[0].value("description", ""), HasSubstr("类型转换"));
  EXPECT_EQ(entries[0]["severity"], "major");
  EXPECT_EQ(entries[1]["severity"], "minor");
  EXPECT_NE(entries[0]["fingerprint"], entries[1]["fingerprint"]);
  EXPECT_EQ(entries[1]["location"],
            json::parse(R"({"path": "ops/sum/DESIGN.md", "lines": {"begin": 1}})"));
  EXPECT_EQ(entries[2]["check_name"], "new-gap");
}

TEST(Rdjson, NamesTheRuleThePlaceAndTheSeverity) {
  const json first = json::parse(renderRdjson(mixedRun(), Language::English))["diagnostics"].at(0);
  EXPECT_EQ(first["code"]["value"], "round-mode");
  EXPECT_EQ(first["severity"], "ERROR");
  EXPECT_EQ(first["location"]["path"], "ops/求和/a b.h");
  EXPECT_EQ(first["location"]["range"]["start"]["line"], 12);
}

TEST(Interchange, ACleanRunGivesEmptyLists) {
  EXPECT_EQ(json::parse(renderSarif({}, Language::English, "1"))["runs"][0]["results"],
            json::array());
  EXPECT_EQ(json::parse(renderCodeQuality({}, Language::English)), json::array());
  EXPECT_EQ(json::parse(renderRdjson({}, Language::English))["diagnostics"], json::array());
}

}  // namespace
}  // namespace ascdrift::report
