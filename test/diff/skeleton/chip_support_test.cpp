#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

std::string productTable(std::string_view a2, std::string_view a3) {
  return fmt::format(
      "| 产品 | 是否支持 |\n|---|---|\n| Atlas A3 训练系列产品 | {} |\n| Atlas A2 训练系列产品 | "
      "{} |\n",
      a3, a2);
}

Audit auditChips(std::string table, std::initializer_list<std::string_view> chips,
                 std::map<std::string, std::string> files = {}) {
  std::string body = R"(Input("x").DataType({DT_FLOAT16}); Output("y").DataType({DT_FLOAT16});)";
  for (const std::string_view chip : chips) {
    body += fmt::format("\nAICore().AddConfig(\"{}\");", chip);
  }
  return audit({.design = std::move(table),
                .kernel = entryWith("Relu(h0, h0, 256);"),
                .host = opDefWith(body),
                .files = std::move(files)});
}

TEST(ChipSupport, ACrossedOutChipThatIsNotRegisteredIsNoClaim) {
  const Audit done = auditChips(productTable("√", "×"), {"ascend910b"});
  EXPECT_THAT(done.claims("chip-support"), ElementsAre("matched ascend910b"));
  EXPECT_THAT(done.alarms("chip-support"), IsEmpty());
}

TEST(ChipSupport, AnInvertedTableIsReportedAndMended) {
  const Audit done = auditChips(productTable("×", "√"), {"ascend910b"});
  EXPECT_THAT(done.alarms("chip-support"),
              UnorderedElementsAre("contradicted ascend910b", "missing ascend910_93"));
  EXPECT_EQ(mended(productTable("×", "√"), done, "chip-support"), productTable("√", "×"));
}

TEST(ChipSupport, AnApiLayerMayServeATickedChip) {
  const Audit done = auditChips(productTable("√", "√"), {"ascend910b"},
                                {{"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"}});
  EXPECT_THAT(done.claims("chip-support"),
              ElementsAre("unverifiable ascend910_93", "matched ascend910b"));
}

TEST(ChipSupport, AnApiLayerHasNoKernelForANewerChip) {
  const Audit done = auditChips(productTable("√", "×") + "| Ascend 950PR | √ |\n", {"ascend910b"},
                                {{"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"}});
  EXPECT_THAT(done.alarms("chip-support"), ElementsAre("missing ascend950"));
}

TEST(ChipSupport, AnApiLayerMayLeaveASmallChipToTheToolkit) {
  const Audit done =
      auditChips(productTable("√", "×") + "| Atlas 200I/500 A2 推理产品 | √ |\n", {"ascend910b"},
                 {{"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"}});
  EXPECT_THAT(done.alarms("chip-support"), IsEmpty());
  EXPECT_THAT(done.claims("chip-support"), testing::Contains("unverifiable ascend310b"));
}

TEST(ChipSupport, AMisspeltConfigIsATypoAndNoReasonToChangeTheDocument) {
  const Audit done = auditChips(productTable("√", "√"), {"ascend910b", "ascend91093"});
  EXPECT_THAT(done.alarms("chip-support"), ElementsAre("contradicted ascend910_93"));
  EXPECT_EQ(done.finding("chip-support").rootCause, "typo");
  EXPECT_THAT(done.finding("chip-support").edits, IsEmpty());
}

TEST(ChipSupport, ARegisteredChipThatTheTableLacksGetsARow) {
  const Audit done = auditChips(productTable("√", "×"), {"ascend910b", "ascend950"});
  EXPECT_THAT(done.alarms("chip-support"), ElementsAre("undocumented ascend950"));
  EXPECT_EQ(mended(productTable("√", "×"), done, "chip-support"),
            productTable("√", "×") + "| Ascend 950PR/Ascend 950DT | √ |\n");
}

TEST(ChipSupport, WithNoOpDefAChipIsUnverifiable) {
  const Audit done =
      audit({.yaml = yamlDesign("chips: [ascend910b]"), .kernel = entryWith("Relu(h0, h0, 256);")});
  EXPECT_THAT(done.claims("chip-support"), ElementsAre("unverifiable ascend910b"));
}

TEST(ChipSupport, WithNoOpDefTheBuildConfirmsTheArchitecturesThatItNames) {
  const auto claimsWith = [](const std::string& build) {
    return audit({.design = productTable("√", "√"),
                  .kernel = entryWith("Relu(h0, h0, 256);"),
                  .files = {{"CMakeLists.txt", build}}})
        .claims("chip-support");
  };
  EXPECT_THAT(claimsWith("set(SUPPORTED dav-3510 dav-2201)"),
              ElementsAre("matched ascend910_93", "matched ascend910b"));
  EXPECT_THAT(claimsWith("require_arch(dav-3510)\nmessage(\"not dav-2201\")"),
              ElementsAre("contradicted ascend910_93", "contradicted ascend910b"));
}

TEST(ChipSupport, ABuildThatNamesOneDocumentedChipRefutesNoOther) {
  const Audit done = audit({.design = productTable("√", "×") + "| Ascend 950PR | √ |\n",
                            .kernel = entryWith("Relu(h0, h0, 256);"),
                            .files = {{"CMakeLists.txt", "set(SUPPORTED dav-3510)"}}});
  EXPECT_THAT(done.claims("chip-support"),
              ElementsAre("unverifiable ascend910b", "matched ascend950"));
}

TEST(ChipSupport, ConfiguredBinariesShowThatNoOtherLayerServesAChip) {
  const Audit done = auditChips(
      productTable("√", "√"), {"ascend910b"},
      {{"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"},
       {"op_host/config/ascend910_93/demo_binary.json", R"({"op_type": "Demo", "op_list": []})"}});
  EXPECT_THAT(done.alarms("chip-support"), ElementsAre("missing ascend910_93"));
}

TEST(ChipSupport, AModelInBracketsReplacesItsSeries) {
  EXPECT_THAT(
      auditChips("| 产品 | 是否支持 |\n|---|---|\n| Atlas 训练系列产品 (Ascend 910B) | √ |\n",
                 {"ascend910b"})
          .claims("chip-support"),
      ElementsAre("matched ascend910b"));
}

TEST(ChipSupport, AnArchitectureStandsForItsChip) {
  EXPECT_THAT(auditChips("## 支持的产品\n\ndav-3510\n", {"ascend950"}).claims("chip-support"),
              ElementsAre("matched ascend950"));
}

TEST(ChipSupport, AnUnlistedChipThatAloneHasNoBinariesIsANote) {
  const auto withBinariesFor = [](const std::string& chip) {
    return auditChips(productTable("√", "×"), {"ascend910b", "ascend950"},
                      {{"op_host/config/" + chip + "/demo_binary.json",
                        R"({"op_type": "Demo", "op_list": []})"}});
  };
  EXPECT_THAT(withBinariesFor("ascend910b").notes("chip-support"),
              ElementsAre("undocumented ascend950"));
  EXPECT_THAT(withBinariesFor("ascend950").alarms("chip-support"),
              ElementsAre("undocumented ascend950"));
}

}  // namespace
}  // namespace ascdrift::diff::test
