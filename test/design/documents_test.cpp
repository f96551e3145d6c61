#include <nlohmann/json.hpp>

#include "ascdrift/design/print.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/strings.h"
#include "design/claims.h"

namespace ascdrift::design::test {
namespace {

constexpr std::string_view kSaved =
    "# 设计\n\n## Tiling 设计\n\n每块长度 TILE_LENGTH = 4096，支持float16、float32。\n\n| 常量 | "
    "值 |\n|---|---|\n| DEPTH | 2 |\n";

TEST(AsSaved, EncodingsAndLineEndsGiveTheSameClaims) {
  const std::vector<std::string> expected = firmClaims(specOf(kSaved));
  ASSERT_EQ(expected.size(), 4U);
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + std::string(kSaved),
        "\xFF\xFE" + encodeText(kSaved, Encoding::Utf16Le).value(),
        encodeText(kSaved, Encoding::Gb18030).value(), replaceAll(kSaved, "\n", "\r\n"),
        replaceAll(kSaved, "\n", "\r"),
        replaceAll(replaceAll(replaceAll(kSaved, " ", "　"), "=", "＝"), "|", "｜"),
        replaceAll(kSaved, "4096", "４０９６")}) {
    const graph::SpecGraph spec = specOf(saved);
    EXPECT_EQ(firmClaims(spec), expected);
    EXPECT_EQ(findClaim(spec, "constant-value", "DEPTH").range.line, 9U);
  }
}

TEST(AsSaved, RangesAreBytesOfTheSavedFile) {
  for (const Encoding encoding : {Encoding::Utf8, Encoding::Gb18030, Encoding::Utf16Le}) {
    const std::string saved = (encoding == Encoding::Utf16Le ? "\xFF\xFE" : "") +
                              encodeText(replaceAll(kSaved, "\n", "\r\n"), encoding).value();
    EXPECT_EQ(bytesAt(saved, findClaim(specOf(saved), "constant-value", "TILE_LENGTH").valueRange),
              encodeText("4096", encoding).value());
  }
}

TEST(AsSaved, ALinkKeepsItsFullWidthBrackets) {
  EXPECT_THAT(claimsOf("见[说明](docs/设计（一）.md)。", "stale-reference"),
              ElementsAre("设计（一）.md (./docs/设计（一）.md)"));
}

TEST(Documents, OneThatCannotBeReadDoesNotStopTheOthers) {
  const graph::SpecGraph spec =
      readDocuments({{"big.md", std::string(100, 'a')}, {"DESIGN.md", "TILE = 8"}},
                    {.limits = {.fileBytes = 400}});
  EXPECT_THAT(refusalOf(spec), HasSubstr("larger than the limit"));
  EXPECT_THAT(firmClaims(spec), ElementsAre("constant-value TILE = 8"));
}

TEST(Documents, AnApiPageSpeaksOfTheApiLayer) {
  EXPECT_TRUE(
      findClaim(specOf("支持INT8。", "docs/aclnnClip.md"), "dtype-branch", "int8").apiLayer);
  EXPECT_FALSE(findClaim(specOf("支持INT8。", "README.md"), "dtype-branch", "int8").apiLayer);
}

TEST(Documents, ATranslationAddsOnlyWhatDiffers) {
  const graph::SpecGraph spec =
      readDocuments({{"op/README.md", "这里取 TILE = 8，并且 DEPTH = 2。"},
                     {"op/README_en.md", "Here TILE = 8, and DEPTH = 3."}});
  EXPECT_EQ(spec.documents.at(1).translationOf, "op/README.md");
  EXPECT_THAT(claimsOf(spec, "constant-value"), ElementsAre("TILE = 8", "DEPTH = 2", "DEPTH = 3"));
}

TEST(Documents, TwoDocumentsAreNoTranslation) {
  const graph::SpecGraph spec =
      readDocuments({{"README.md", "这里取 TILE = 8。"}, {"DESIGN.md", "Here TILE = 8."}});
  EXPECT_THAT(claimsOf(spec, "constant-value"), ElementsAre("TILE = 8", "TILE = 8"));
}

TEST(Documents, TheRevisionLogIsNotPartOfTheBody) {
  const std::string body =
      "# A\n\nTILE = 8\n\n## 修订记录\n\n| 日期 | 内容 |\n|-|-|\n| 2025-01-02 | TILE = 4 |\n";
  const graph::SpecGraph before = specOf(body);
  const graph::Document after = specOf(body + "| 2025-02-03 | 调整 |\n").documents.at(0);
  EXPECT_THAT(firmClaims(before), ElementsAre("constant-value TILE = 8"));
  EXPECT_EQ(after.revisions.entries.size(), 2U);
  EXPECT_EQ(after.bodyHash, before.documents.at(0).bodyHash);
  EXPECT_NE(after.bodyHash, specOf(replaceAll(body, "= 8", "= 9")).documents.at(0).bodyHash);
}

TEST(Faults, StatementsThatContradictEachOther) {
  EXPECT_THAT(remarksOf(specOf("TILE = 8\n\nTILE = 16\n").faults), ElementsAre("3 contradiction"));
  EXPECT_THAT(remarksOf(specOf("使用双缓冲。\n\n不使用双缓冲。\n").faults),
              ElementsAre("3 contradiction"));
  EXPECT_THAT(specOf("float16：TILE = 8\n\nfloat32：TILE = 16\n").faults, IsEmpty());
}

TEST(Faults, TheValueStatedMostOftenStands) {
  EXPECT_THAT(claimsOf("TILE = 8\n\nTILE = 16\n\nTILE = 8\n", "constant-value"),
              ElementsAre("TILE = 8", "TILE = 16 ?", "TILE = 8"));
}

TEST(Faults, BuffersBeyondTheChip) {
  const std::string plan =
      "\n\nTILE = 25600\n\n| Buffer | Count | Size (bytes) |\n|-|-|-|\n| inQueue | 2 | TILE * 4 "
      "|\n";
  EXPECT_THAT(remarksOf(specOf("Target chip: Ascend 910B" + plan).faults),
              ElementsAre("7 capacity"));
  EXPECT_THAT(specOf("Target chip: Ascend 950" + plan).faults, IsEmpty());
}

TEST(Faults, AnIllegalRoundMode) {
  EXPECT_THAT(remarksOf(specOf("fp32 转 bf16 使用 CAST_NONE。").faults),
              ElementsAre("1 round-mode"));
  EXPECT_THAT(remarksOf(specOf("```\nCast(y, x, RoundMode::CAST_NEAREST, n);\n```").faults),
              ElementsAre("2 round-mode"));
  EXPECT_THAT(specOf("fp32 转 bf16 使用 CAST_RINT。").faults, IsEmpty());
}

TEST(Faults, PlaceholdersButNotShapes) {
  EXPECT_THAT(remarksOf(specOf("{描述双缓冲策略}\n\nUB 总量：___ KB\n").faults),
              ElementsAre("1 placeholder", "3 placeholder"));
  EXPECT_THAT(specOf("x has the shape [M, N], with a in {1, 2}.").faults, IsEmpty());
}

TEST(Printing, TextListsClaimsAsidesAndFaults) {
  const graph::SpecGraph spec = specOf("# A\nTILE = 8\n\n[待填]\n");
  EXPECT_EQ(toText(spec, Language::English), R"(DESIGN.md

Claims
        2  constant-value TILE = 8

Set aside
        4  template: is unfilled template text

Faults
        4  placeholder: the placeholder [待填] is not filled in

claims: 1; passages set aside: 1; faults: 1
)");
  EXPECT_THAT(toText(spec, Language::Chinese), HasSubstr("尚未填写"));
}

TEST(Printing, Json) {
  const auto json = nlohmann::json::parse(toJson(specOf("对于fp16，TILE = 8"), Language::English));
  EXPECT_EQ(json["schema"], 1);
  EXPECT_EQ(json["claims"][0]["value"], "8");
  EXPECT_EQ(json["claims"][0]["scope"]["dtypes"][0], "float16");
  EXPECT_EQ(json["claims"][0]["design"]["line"], 1);
}

}  // namespace
}  // namespace ascdrift::design::test
