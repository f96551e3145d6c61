#include <nlohmann/json.hpp>

#include "ascdrift/support/resources.h"
#include "ascdrift/support/strings.h"
#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

graph::SpecGraph yamlSpec(const std::string& body) {
  return specOf("design: 1\n" + body, "design.yaml");
}

TEST(YamlDesign, VersionOneIsReadInFull) {
  const graph::SpecGraph spec = specOf(fixture("design-v1.yaml"), "design.yaml");
  EXPECT_EQ(refusalOf(spec), "");
  EXPECT_THAT(
      firmClaims(spec),
      ElementsAre("kernel-type mix (1:2)", "kernel-type regbase", "hardware-unit cube of product",
                  "pipeline-mode double-buffer of inQueue", "storage-tier L0C of sum",
                  "chip-support ascend950", "registration x (dynamic input)",
                  "dtype-branch float16 of x", "data-layout NZ of x",
                  "registration mode (optional attribute default fast)", "dtype-branch bfloat16",
                  "tiling-key 7 of small = rows < 64 [float16]", "scenario-branch tail",
                  "scenario-branch rows = rows == 0", "data-flow x (GM -> DataCopy -> L1)",
                  "buffer-plan inQueue (A1, count 2, depth 1, bytes 8192)",
                  "memory-budget L1 of total = 16384", "api-mapping Mmad of product",
                  "forbidden-api SetValue", "sync-pairing SyncAll",
                  "round-mode CAST_RINT (float32 -> float16)",
                  "compute-precision float32 of accumulator", "constant-value TILE = 64",
                  "tiling-field rows of T (uint32_t)", "tiling-formula tiles = ceil(rows / TILE)",
                  "fake-tiling blockDim", "pseudocode LoadData (loop {LoadData; Mmad})",
                  "stale-reference a.h (op_kernel/a.h)", "evidence time = 12.5",
                  "api-mapping Cast [float16]"));
}

TEST(YamlDesign, TheTemplateIsValid) {
  const graph::SpecGraph spec = specOf(resource("specs/templates/design.yaml"), "design.yaml");
  EXPECT_EQ(refusalOf(spec), "");
  EXPECT_THAT(spec.faults, IsEmpty());
}

TEST(YamlDesign, AsFrontMatterOrInAFence) {
  EXPECT_THAT(claimsOf("---\ndesign: 1\nkernel: cube\n---\n# A\n", "kernel-type"),
              ElementsAre("cube"));
  EXPECT_EQ(
      findClaim(specOf("# A\n\n```yaml\ndesign: 1\nkernel: cube\n```\n"), "kernel-type", "cube")
          .range.line,
      5U);
}

TEST(YamlDesign, OtherYamlIsLeftAlone) {
  EXPECT_THAT(
      claimsOf("---\ntitle: A\nkernel: cube\n---\n```yaml\nkernel: cube\n```\n", "kernel-type"),
      IsEmpty());
}

TEST(YamlDesign, ItOverridesProse) {
  const graph::SpecGraph spec =
      readDocuments({{"DESIGN.md", "It is a vector kernel.\n\nTILE = 8, DEPTH = 2"},
                     {"design.yaml", "design: 1\nkernel: cube\nconstants: {TILE: 16}"}});
  EXPECT_THAT(firmClaims(spec), ElementsAre("constant-value DEPTH = 2", "kernel-type cube",
                                            "constant-value TILE = 16"));
  EXPECT_THAT(remarksOf(spec.setAside), ElementsAre("1 overridden", "3 overridden"));
}

TEST(YamlDesign, FullWidthPunctuationAndAnyCase) {
  EXPECT_THAT(
      firmClaims(specOf("design：1\nkernel：Vector\ndtypes：[FP16，Bf16]\n", "design.yaml")),
      ElementsAre("kernel-type vector", "dtype-branch float16", "dtype-branch bfloat16"));
}

TEST(YamlDesign, ABanIsNotLostToItsSpelling) {
  EXPECT_THAT(firmClaims(yamlSpec("forbidden: setvalue")), ElementsAre("forbidden-api SetValue"));
  EXPECT_EQ(refusalOf(yamlSpec("forbidden: SetValue.")), "2: 'SetValue.' is not a name");
}

TEST(YamlDesign, AFileMayStillHaveItsFence) {
  EXPECT_THAT(firmClaims(specOf("```yaml\ndesign: 1\nkernel: cube\n```\n", "design.yaml")),
              ElementsAre("kernel-type cube"));
}

TEST(YamlDesign, TheSchemaAndTheReaderKnowTheSameKeys) {
  const auto schema = nlohmann::json::parse(resource("specs/design.schema.json"));
  std::vector<std::string> keys;
  for (const auto& properties :
       {schema["properties"], schema["$defs"]["statements"]["properties"]}) {
    for (const auto& entry : properties.items()) {
      keys.push_back(entry.key());
    }
  }
  const std::string refusal = refusalOf(yamlSpec("zzzzzzzz: 1"));
  const std::string known = replaceAll(refusal.substr(refusal.rfind(':') + 1), " ", "");
  EXPECT_THAT(split(known, ','), testing::UnorderedElementsAreArray(keys));
}

TEST(YamlDesign, FaultsNameTheirLine) {
  EXPECT_EQ(refusalOf(yamlSpec("kernal: cube")),
            "2: 'kernal' is not known here; did you mean 'kernel'?");
  EXPECT_EQ(refusalOf(yamlSpec("\ndtypes: [float17]")), "3: 'float17' is not a known dtype");
  EXPECT_EQ(refusalOf(yamlSpec("constants: {A: 1 +}")), "2: '1 +' is not a number or a formula");
  EXPECT_EQ(refusalOf(yamlSpec("constants: [A]")), "2: a map of 'name: value' is expected here");
  EXPECT_EQ(refusalOf(yamlSpec("buffers:\n  - {count: 2}")), "3: this entry needs 'name'");
  EXPECT_EQ(refusalOf(yamlSpec("kernel: cube\nkernel: mix")), "3: 'kernel' is given twice");
  EXPECT_THAT(refusalOf(yamlSpec("flows: {x: UB}")), HasSubstr("two or more tiers"));
  EXPECT_THAT(refusalOf(yamlSpec("chips: [a")), HasSubstr("is not valid YAML"));
}

TEST(YamlDesign, TheVersionIsNeeded) {
  EXPECT_THAT(refusalOf(specOf("kernel: cube", "design.yaml")),
              HasSubstr("starts with 'design: 1'"));
  EXPECT_THAT(refusalOf(specOf("design: 2", "design.yaml")), HasSubstr("version 2"));
}

TEST(YamlDesign, ARefusedDesignGivesNoClaims) {
  EXPECT_THAT(yamlSpec("kernel: cube\nchips: [z80]").claims, IsEmpty());
}

}  // namespace
}  // namespace ascdrift::design::test
