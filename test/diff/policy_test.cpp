#include "diff/audit.h"
#include "diff/policy/packs.h"

namespace ascdrift::diff::test {
namespace {

std::string faultOfPack(const std::string& text) {
  const Result<> valid = validate({.policies = {{"team.yaml", text}}});
  return valid ? "" : describe(valid.error(), Language::English);
}

TEST(PolicyPacks, TheBuiltInOnesAreFoundByName) {
  const auto packs = policy::readPacks({{"release-ready", ""}, {"strict-numerics", ""}});
  ASSERT_TRUE(packs);
  EXPECT_EQ(packs->apis.front().clause.pack, "release-ready");
  EXPECT_EQ(packs->precisions.front().dtype, "float32");
  EXPECT_THAT(faultOfPack(""), HasSubstr("release-ready, strict-numerics"));
}

TEST(PolicyPacks, AFaultNamesItsLineAndCause) {
  const std::string head = "version: 1\nname: team\n";
  EXPECT_EQ(faultOfPack(head + "forbid:\n  - {api: Exp, reason: slow}\n"), "");
  EXPECT_EQ(faultOfPack(head + "forbid:\n  - {api: Exp}\n"), "team.yaml:4: `reason` is missing");
  EXPECT_THAT(faultOfPack(head + "forbids: []\n"), HasSubstr("team.yaml:3: unknown key `forbids`"));
  EXPECT_THAT(faultOfPack(head + "forbid: Exp\n"), HasSubstr("must be a list"));
  EXPECT_THAT(faultOfPack(head + "forbid: [Exp]\n"), HasSubstr("a mapping is expected"));
  EXPECT_THAT(faultOfPack(head + "round_modes:\n  - {require: CAST_UP, reason: r}\n"),
              HasSubstr("not a RoundMode"));
  EXPECT_THAT(faultOfPack(head + "precision:\n  - {api: Sum, at_least: float31, reason: r}\n"),
              HasSubstr("`float31`"));
  EXPECT_THAT(faultOfPack("version: 2\nname: team\n"), HasSubstr("needs `version: 1`"));
  EXPECT_THAT(faultOfPack("just words"), HasSubstr("a mapping is expected"));
}

}  // namespace
}  // namespace ascdrift::diff::test
