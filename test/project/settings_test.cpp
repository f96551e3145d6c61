#include "ascdrift/project/settings.h"

#include <gmock/gmock.h>

#include "ascdrift/project/memory_tree.h"
#include "ascdrift/support/encoding.h"
#include "ascdrift/support/files.h"
#include "harness/scratch.h"

namespace ascdrift::project {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::StartsWith;

Result<Settings> settingsOf(const std::string& text) {
  return loadSettings(MemoryTree(harness::Files{{kSettingsFile, text}}));
}

std::string faultIn(const std::string& text) {
  const auto settings = settingsOf(text);
  return settings ? "" : describe(settings.error(), Language::English);
}

TEST(Settings, VersionOneOpensWhole) {
  const Settings read =
      settingsOf(readFile(harness::projectPath("test/project/fixtures/settings-1.yml")).value())
          .value();
  EXPECT_TRUE(read.excludes("experimental/add"));
  EXPECT_THAT(read.includePaths, ElementsAre("common/inc"));
  EXPECT_EQ(read.definitions.at("USE_FAST_PATH"), "0");
  EXPECT_THAT(read.documents, ElementsAre(FieldsAre("ops/*", ElementsAre("wiki/{name}.md"))));
  EXPECT_EQ(read.severities.at("round-mode"), catalog::Severity::Warning);
  EXPECT_EQ(read.severities.at("stale-reference"), std::nullopt);
  const Waiver& waiver = read.waivers.at(0);
  EXPECT_THAT(std::tie(waiver.rule, waiver.operators, waiver.subject, waiver.fingerprint,
                       waiver.reason, waiver.expires),
              FieldsAre("constant-value", "ops/add", "TILE", "9f2c41d07ab3e655",
                        "Tuned for the next chip", "2027-03-31"));
  EXPECT_THAT(read.policies, ElementsAre("release-ready"));
  EXPECT_THAT(read.vocabularies, ElementsAre("tools/words.yaml"));
  EXPECT_THAT(read.owners, ElementsAre(FieldsAre("ops/**", "kernel-team")));
  EXPECT_EQ(read.staleAfterDays, 30);
  EXPECT_THAT(read.limits, FieldsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST(Settings, AFaultHasItsLineAndASuggestion) {
  EXPECT_EQ(faultIn("version: 1\nexlude: a"),
            ".ascdrift.yml:2: unknown key \"exlude\"; did you mean \"exclude\"?");
  EXPECT_EQ(faultIn("severities:\n  roundmode: off"),
            ".ascdrift.yml:2: unknown rule \"roundmode\"; did you mean \"round-mode\"?");
  EXPECT_THAT(faultIn("include_paths: [../sdk]"),
              StartsWith(".ascdrift.yml:1: \"../sdk\" is outside the root"));
  EXPECT_THAT(faultIn("version: 2"), StartsWith(".ascdrift.yml:1: has version \"2\""));
  EXPECT_THAT(faultIn("exclude: a\nexclude: b"),
              StartsWith(".ascdrift.yml:2: \"exclude\" is given twice"));
  EXPECT_THAT(faultIn("exclude：a"),
              StartsWith(".ascdrift.yml:1: expected `key: value` lines, with an ASCII colon"));
  EXPECT_THAT(faultIn("limits:\n  seconds: soon"),
              StartsWith(".ascdrift.yml:2: \"soon\" is not a positive"));
  EXPECT_EQ(faultIn("# Nothing yet.\n"), "");
}

TEST(Settings, ReadTheSameHoweverTheyAreSaved) {
  const std::string text = "Exclude:\r\n  - 旧算子\\加法\r\n";
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + text, "\xFF\xFE" + encodeText(text, Encoding::Utf16Le).value(),
        encodeText(text, Encoding::Gb18030).value()}) {
    EXPECT_THAT(settingsOf(saved).value().excluded, ElementsAre("旧算子/加法"));
  }
}

}  // namespace
}  // namespace ascdrift::project
