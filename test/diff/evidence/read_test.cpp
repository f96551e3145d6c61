#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "diff/evidence/measurements.h"

namespace ascdrift::diff::evidence {
namespace {

using ::testing::HasSubstr;

Measurements read(const std::string& text) { return readMeasurements({{"a.csv", text}}).value(); }

std::string refusalOf(const std::string& text) {
  Options options;
  options.evidence = {{"a.csv", text}};
  const Result<> valid = validate(options);
  return valid ? "" : describe(valid.error(), Language::English);
}

TEST(ReadEvidence, TakesTheMedianOfAKernelsRows) {
  const Measurements found = read(
      "Op Name,Task Type,Task Start Time(us),Task Duration(us),Block Num,aic_mac_ratio\r\n"
      "fill,N/A,17.5\t,90.0,0,0.5\r\nfill,N/A,18.5\t,10.0,0,0.7\r\nfill,N/A,19.5\t,11.0,0,0.6\r\n"
      "N/A,N/A,1\t,0.0,0,0\r\n");
  ASSERT_EQ(found.profiles.size(), 1U);
  EXPECT_EQ(found.profiles[0].microseconds, 11.0);
  EXPECT_EQ(found.profiles[0].busy.at("aic_cube"), 0.6);
  EXPECT_FALSE(found.profiles[0].cores);
}

TEST(ReadEvidence, TaskTimeGivesTheKindOfCore) {
  const Measurements found = read("kernel_name,kernel_type,task_time(us)\nfill,KERNEL_AIVEC,3.5\n");
  ASSERT_EQ(found.profiles.size(), 1U);
  EXPECT_EQ(wasUsed(found.profiles[0], "cube"), false);
}

TEST(ReadEvidence, AsSpreadsheetsSaveThem) {
  for (const char* text :
       {"\xEF\xBB\xBF\"Op Name\",\"Task "
        "Duration(us)\",aiv_vec_ratio\n\"fill\",\"1,234.5\",25%\n,,\n",
        "Op Name;Task Duration(us);aiv_vec_ratio\nfill;1.234,5;0,25\n",
        "sep=|\nOp Name|Task Duration(us)|aiv_vec_ratio\nfill|1234.5|0.25",
        "Op Name\tTask Duration(us)\taiv_vec_ratio\nfill\t1.2345E+03\t2.5E-01\n"}) {
    const Measurements found = read(text);
    ASSERT_EQ(found.profiles.size(), 1U) << text;
    EXPECT_EQ(found.profiles[0].microseconds, 1234.5) << text;
    EXPECT_EQ(found.profiles[0].busy.at("aiv_vec"), 0.25) << text;
  }
}

TEST(ReadEvidence, PipeUtilizationIsNamedByTheFileBesideIt) {
  const std::string pipes = "sub_block_id,aiv_vec_ratio\nvector0,0.4\n";
  const auto found = readMeasurements({{"one/Pipe.csv", pipes},
                                       {"two/Pipe.csv", pipes},
                                       {"one/Info.csv", "Op Name,Task Duration(us)\nfill,3\n"}});
  EXPECT_EQ(found->profiles[0].kernel, "fill");
  EXPECT_EQ(found->profiles[1].kernel, "");
}

TEST(ReadEvidence, AccuracyResultsOfVersion1) {
  const Measurements json = read(
      R"({"version": 1, "results": [{"operator": "fill", "dtype": "fp16", "max_rel_error": 0.5}]})");
  ASSERT_EQ(json.accuracies.size(), 1U);
  EXPECT_EQ(json.accuracies[0].dtype, "float16");
  EXPECT_EQ(json.accuracies[0].relativeError, 0.5);
  EXPECT_TRUE(std::isinf(*read("operator,max_abs_error\nfill,nan\n").accuracies[0].absoluteError));
}

TEST(ReadEvidence, BadFilesAreRefusedWithLineAndCause) {
  EXPECT_THAT(refusalOf(""), HasSubstr("a.csv:1: it is neither"));
  EXPECT_THAT(refusalOf("Op Name,Task Duration(us)\nfill,1\nfill,slow\n"),
              HasSubstr("a.csv:3: `slow` under `Task Duration(us)` is not a number"));
  EXPECT_THAT(refusalOf("Op Name,Task Duration(us)\n\"fill,1\n"), HasSubstr("a.csv:2: a quote"));
  EXPECT_THAT(refusalOf("operator,dtype,max_abs_error\nfill,fp17,1\n"),
              HasSubstr("`fp17` is no dtype"));
  EXPECT_THAT(refusalOf("operator,max_abs_error\nfill,\n"), HasSubstr("neither `max_abs_error`"));
  EXPECT_THAT(refusalOf("{"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusalOf(R"({"version": 2, "results": []})"), HasSubstr("\"version\": 1"));
  EXPECT_THAT(refusalOf(R"({"version": 1, "results": [7]})"), HasSubstr("no `operator`"));
}

}  // namespace
}  // namespace ascdrift::diff::evidence
