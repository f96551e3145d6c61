#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"
#include "harness/scratch.h"

namespace ascdrift {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

ProcessOutput runOnSamples(std::vector<std::string> arguments, const std::string& sample = "") {
  arguments.insert(arguments.end(), {harness::projectPath("samples/" + sample), "--root",
                                     harness::projectPath("samples")});
  return harness::Scratch().ascdrift(arguments);
}

const json& sampleAt(const std::string& path) {
  static const json kReport = json::parse(runOnSamples({"check", "--format", "json"}).out);
  for (const json& sample : kReport.at("operators")) {
    if (sample.at("path") == path) {
      return sample;
    }
  }
  throw std::out_of_range("no sample " + path);
}

std::string textOf(const std::string& path) {
  return readFile(harness::projectPath("samples/" + path)).value();
}

std::string lineAt(const json& place) {
  if (place.is_null()) {
    return {};
  }
  const std::string text = textOf(place.at("file"));
  return std::string(splitLines(text).at(place.at("line").get<std::size_t>() - 1));
}

/// The rules of the errors and warnings that follow from no other.
std::vector<std::string> causesIn(const std::string& path) {
  std::vector<std::string> rules;
  for (const json& finding : sampleAt(path).at("findings")) {
    if (finding.at("severity") != "note" && finding.at("caused_by").is_null()) {
      rules.push_back(finding.at("rule"));
    }
  }
  sortUnique(rules);
  return rules;
}

class ConsistentSample : public ::testing::TestWithParam<const char*> {};

TEST_P(ConsistentSample, HasEveryClaimConfirmed) {
  const json& sample = sampleAt(GetParam());
  EXPECT_EQ(sample.at("verdict"), "consistent");
  EXPECT_THAT(sample.at("findings"), IsEmpty());
  EXPECT_GE(sample.at("claims").size(), 15U);
  for (const json& claim : sample.at("claims")) {
    EXPECT_EQ(claim.at("status"), "matched") << claim;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, ConsistentSample,
                         ::testing::Values("row_sum", "tile_matmul", "matmul_relu"));

/// A finding, with words of the two lines that it must point at.
struct Shown {
  std::string copy;
  std::string rule;
  std::string kind;
  std::string designWords;
  std::string codeWords;

  const json* find() const {
    for (const json& finding : sampleAt("drifted/" + copy).at("findings")) {
      if (finding.at("rule") == rule && finding.at("kind") == kind &&
          finding.at("severity") != "note" &&
          hasSubstring(lineAt(finding.at("design")), designWords)) {
        return &finding;
      }
    }
    return nullptr;
  }
};

void PrintTo(const Shown& shown, std::ostream* out) {
  *out << shown.copy << ' ' << shown.rule << ' ' << shown.kind;
}

const Shown kCubeIsGone{"tile_matmul_on_vector", "hardware-unit", "contradicted", "Cube unit",
                        "Mul("};
const Shown kMmadIsGone{"tile_matmul_on_vector", "api-mapping", "missing", "Mmad", "Mul("};

class DriftedSample : public ::testing::TestWithParam<Shown> {};

TEST_P(DriftedSample, IsReportedUnderItsRuleWithBothPlaces) {
  const json* finding = GetParam().find();
  ASSERT_NE(finding, nullptr);
  EXPECT_THAT(lineAt(finding->at("code")), HasSubstr(GetParam().codeWords));
}

INSTANTIATE_TEST_SUITE_P(
    Samples, DriftedSample,
    ::testing::Values(
        Shown{"row_sum_scheme", "kernel-type", "contradicted", "AIV_ONLY", "MIX_AIC_1_2"},
        kCubeIsGone, kMmadIsGone,
        Shown{"row_sum_scheme", "pipeline-mode", "contradicted", "双缓冲", "InitBuffer(inQueueX"},
        Shown{"matmul_relu_bias_in_ub", "storage-tier", "contradicted", "biasLocal",
              "biasLocal(TPosition::VECCALC"},
        Shown{"row_sum_details", "dtype-branch", "missing", "bfloat16", "DataType("},
        Shown{"row_sum_details", "dtype-branch", "undocumented", "bfloat16", "DT_INT16"},
        Shown{"row_sum_details", "data-flow", "undocumented", "GM ──", "DataCopy(staged"},
        Shown{"row_sum_details", "compute-precision", "contradicted", "累加", "Add(total"},
        Shown{"row_sum_details", "round-mode", "contradicted", "CAST_RINT", "CAST_FLOOR"},
        Shown{"row_sum_details", "fake-tiling", "contradicted", "tileLength",
              "tileLength = columns"},
        Shown{"row_sum_details", "forbidden-api", "contradicted", "GetValue", "staged.GetValue"}));

TEST(Samples, TheMissingApiFollowsFromTheMissingUnit) {
  ASSERT_TRUE(kCubeIsGone.find() != nullptr && kMmadIsGone.find() != nullptr);
  EXPECT_EQ(kMmadIsGone.find()->at("caused_by"), kCubeIsGone.find()->at("fingerprint"));
}

TEST(Samples, ShowNoOtherCause) {
  EXPECT_THAT(causesIn("drifted/row_sum_scheme"),
              UnorderedElementsAre("kernel-type", "pipeline-mode"));
  EXPECT_THAT(causesIn("drifted/matmul_relu_bias_in_ub"), UnorderedElementsAre("storage-tier"));
}

TEST(Samples, EachCopyKeepsItsOriginalsDesign) {
  EXPECT_EQ(textOf("drifted/row_sum_scheme/DESIGN.md"), textOf("row_sum/DESIGN.md"));
  EXPECT_EQ(textOf("drifted/row_sum_details/DESIGN.md"), textOf("row_sum/DESIGN.md"));
  EXPECT_EQ(textOf("drifted/tile_matmul_on_vector/DESIGN.md"), textOf("tile_matmul/DESIGN.md"));
  EXPECT_EQ(textOf("drifted/matmul_relu_bias_in_ub/DESIGN.md"), textOf("matmul_relu/DESIGN.md"));
}

TEST(ExtractCommand, ListsTheStepsOfASample) {
  const ProcessOutput listing = runOnSamples({"extract"}, "tile_matmul");
  EXPECT_EQ(listing.exitCode, 0);
  EXPECT_THAT(listing.out, HasSubstr("buffer queueA1 queue L1 A1 depth=1 count=2 bytes=4096"));
  EXPECT_THAT(listing.out, HasSubstr("call TileMatmul::Multiply"));
}

TEST(ExtractCommand, WritesAnEntryForEachKeyAsJson) {
  const json graph = json::parse(runOnSamples({"extract", "--format", "json"}, "row_sum").out);
  EXPECT_EQ(graph.at("schema"), 1);
  EXPECT_EQ(graph.at("analysis").at("status"), "complete");
  std::vector<int> keys;
  for (const json& entry : graph.at("entries")) {
    keys.push_back(entry.at("configurations").at(0).at("tiling_key"));
  }
  EXPECT_THAT(keys, UnorderedElementsAre(1, 2, 3));
}

TEST(ExtractCommand, RefusesAFolderOfSeveralOperators) {
  EXPECT_EQ(runOnSamples({"extract"}, "drifted").exitCode, 2);
}

}  // namespace
}  // namespace ascdrift
