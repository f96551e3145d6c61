#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

std::string fieldListing(const std::string& fields) {
  return "## TilingData\n\n```cpp\nstruct DemoTiling {\n" + fields + "};\n```";
}

TEST(TilingField, ADocumentedStructMatches) {
  const Audit done = run(fieldListing("  uint32_t total;\n  uint32_t tileLength;\n"), {});
  EXPECT_THAT(done.claims("tiling-field"), ElementsAre("matched total", "matched tileLength"));
  EXPECT_THAT(done.notes("tiling-field"), IsEmpty());
}

TEST(TilingField, ARenamedFieldIsOneFindingWithAnEdit) {
  const Audit done = run(fieldListing("  uint32_t total;\n  uint32_t step;\n"), {});
  EXPECT_THAT(done.alarms("tiling-field"), ElementsAre("missing step"));
  EXPECT_THAT(done.notes("tiling-field"), IsEmpty());
  ASSERT_EQ(done.finding("tiling-field").edits.size(), 1U);
  EXPECT_EQ(done.finding("tiling-field").edits[0].replacement, "tileLength");
}

TEST(TilingField, AnotherTypeAndAnUnlistedField) {
  const Audit done = run(fieldListing("  uint64_t total;\n"), {});
  EXPECT_THAT(done.alarms("tiling-field"), ElementsAre("contradicted total"));
  EXPECT_THAT(done.notes("tiling-field"), ElementsAre("undocumented tileLength"));
}

TEST(TilingField, ReadAndNeverWritten) {
  EXPECT_THAT(run({.host = "tiling->total = total;"}).alarms("tiling-field"),
              ElementsAre("hazard tileLength"));
}

TEST(TilingField, NeverWrittenIsANoteWhereTheValueIsNotUsed) {
  const auto alarmsWith = [](const std::string& kernel) {
    return run({.fields = "uint32_t total; uint32_t tileLength; uint32_t spare;", .kernel = kernel})
        .alarms("tiling-field");
  };
  EXPECT_THAT(alarmsWith("uint32_t kept = data.spare;"), IsEmpty());
  EXPECT_THAT(alarmsWith("yGm.SetValue(data.spare, 1.0f);"), ElementsAre("hazard spare"));
}

TEST(TilingField, AWriteThroughAHelperCounts) {
  const Audit done = run({.constants = "inline void Choose(uint32_t& length) { length = 256; }",
                          .host = "tiling->total = total; Choose(tiling->tileLength);"});
  EXPECT_THAT(done.alarms("tiling-field"), IsEmpty());
}

TEST(TilingField, WrittenAndNeverReadIsANote) {
  const Audit done =
      run({.fields = "uint32_t total; uint32_t tileLength; uint32_t spare;",
           .host = "tiling->total = total; tiling->tileLength = 8; tiling->spare = 1;"});
  EXPECT_THAT(done.alarms("tiling-field"), IsEmpty());
  EXPECT_THAT(done.notes("tiling-field"), ElementsAre("hazard spare"));
}

Audit withHostStruct(const std::string& fields) {
  Case given = caseOf({});
  given.host.replace(0, given.host.find('\n'), "struct DemoTiling {" + fields + "};");
  return audit(given);
}

TEST(TilingField, StructsThatDiffer) {
  EXPECT_THAT(withHostStruct("uint32_t tileLength; uint32_t total;").alarms("tiling-field"),
              ElementsAre("hazard total"));
  EXPECT_THAT(withHostStruct("uint32_t total; uint32_t tileLength;").alarms("tiling-field"),
              IsEmpty());
}

TEST(TilingField, AFieldOfAnotherTypeOrAtAnotherOffset) {
  EXPECT_THAT(
      withHostStruct("uint64_t total; uint32_t tileLength;").finding("tiling-field").message.en,
      HasSubstr("writes `total` as uint64_t"));
  EXPECT_THAT(withHostStruct("uint32_t total; float scale; uint32_t tileLength;")
                  .finding("tiling-field")
                  .message.en,
              HasSubstr("`tileLength` is at byte 8 for the host"));
  EXPECT_THAT(
      withHostStruct("int32_t total; uint32_t tileLength; float scale;").alarms("tiling-field"),
      IsEmpty());
}

TEST(TilingField, AnExcerptStatesTheFieldsThatItUses) {
  const Audit done =
      run("## Host\n\n```cpp\ntiling->total = "
          "n;\ntiling.set_rowsPerCore(8);\ntiling.SaveToBuffer(raw);\n"
          "cubeTiling.baseM = 1;\n```",
          {});
  EXPECT_THAT(done.claims("tiling-field"), ElementsAre("matched total", "missing rowsPerCore"));
}

TEST(TilingField, ALeftoverNamesakeIsNotComparedWithAStructOfASharedHeader) {
  Case given = caseOf({.constants = "struct Spare { uint32_t rows; uint32_t columns; };"});
  given.host += R"(namespace optiling {
BEGIN_TILING_DATA_DEF(Spare)
TILING_DATA_FIELD_DEF(uint32_t, columns);
TILING_DATA_FIELD_DEF(uint32_t, rows);
END_TILING_DATA_DEF;
})";
  EXPECT_THAT(audit(given).alarms("tiling-field"), IsEmpty());
  given.kernel.insert(0, "struct Spare { uint32_t rows; uint32_t columns; };\n");
  given.files = caseOf({}).files;
  EXPECT_THAT(audit(given).alarms("tiling-field"), ElementsAre("hazard rows"));
}

TEST(TilingField, FieldsThatTheHostItselfReadsWereHandedToIt) {
  const auto alarmsWith = [](const std::string& length) {
    return run({.fields = "uint32_t total; uint32_t tileLength; uint32_t rows; uint32_t columns;",
                .host = "tiling->total = total; tiling->tileLength = " + length + ";",
                .kernel = "yGm.SetValue(data.rows, 1.0f);"})
        .alarms("tiling-field");
  };
  EXPECT_THAT(alarmsWith("tiling->rows * tiling->columns"), IsEmpty());
  EXPECT_THAT(alarmsWith("tiling->rows"), ElementsAre("hazard rows"));
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
