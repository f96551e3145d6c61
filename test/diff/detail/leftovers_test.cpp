#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

constexpr const char* kLostFields = R"(
## Tiling data

| Field | Meaning |
|---|---|
| rowsPerLane | Rows of one core |
| spareRows | Rows that are left over |
)";

constexpr const char* kOldScheme = R"(
## Tiling

```cpp
constexpr uint32_t HEAD_ROOM = 777;
uint32_t laneBudget = ubSize / 3;
```

## Buffer plan

- `carryBuf` (VECCALC): 64 bytes
)";

TEST(Leftovers, ADesignOfAnotherVersionLosesItsOtherNamesToo) {
  EXPECT_THAT(
      run(std::string(kLostFields) + kOldScheme, {}).alarms(),
      UnorderedElementsAre("tiling-field missing rowsPerLane", "tiling-field missing spareRows",
                           "constant-value missing HEAD_ROOM", "tiling-formula missing laneBudget",
                           "buffer-plan missing carryBuf"));
}

TEST(Leftovers, WithoutOtherLossesTheNamesMayBeTheDesignsOwn) {
  EXPECT_THAT(run(kOldScheme, {}).alarms(), IsEmpty());
}

TEST(Leftovers, AReadmeIsJudgedSectionBySection) {
  Case given = caseOf({});
  given.files["README.md"] = std::string("# Demo\n") + kLostFields + kOldScheme;
  EXPECT_THAT(audit(given).alarms(), UnorderedElementsAre("tiling-field missing rowsPerLane",
                                                          "tiling-field missing spareRows"));
}

TEST(Leftovers, ABufferUnderAnotherSpellingIsNotLost) {
  const Audit done =
      run(std::string(kLostFields) + "\n## Buffer plan\n\n- `queOutput` (VECOUT): width * 4\n", {});
  EXPECT_THAT(done.alarms("buffer-plan"), IsEmpty());
}

TEST(Leftovers, AnExcerptOfAVersionThatTheCodeHas) {
  const auto showing = [](const std::string& function) {
    return run("## Case 1\n\n`" + function + "()` writes a tile.\n\n" +
                   "```cpp\nAscendC::Brcb(wide, narrow, 1, {1, 8});\n```",
               {})
        .alarms("api-mapping");
  };
  EXPECT_THAT(showing("StoreTile"), ElementsAre("missing Brcb"));
  EXPECT_THAT(showing("SpillTile"), IsEmpty());
}

TEST(Leftovers, ASwitchOfTheOperatorsOwnFamily) {
  const auto setting = [](const std::string& name) {
    return run("## Debugging\n\nOne may set `" + name + "=1`.",
               {.constants = "#define DEMO_OP_TRACE 0"})
        .alarms("stale-reference");
  };
  EXPECT_THAT(setting("DEMO_OP_DUMP_ROWS"), ElementsAre("missing DEMO_OP_DUMP_ROWS"));
  EXPECT_THAT(setting("OTHER_TOOL_DUMP"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
