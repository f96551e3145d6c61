#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

TEST(HostApis, OneThatTheDesignUsesAndTheHostDoesNot) {
  EXPECT_THAT(run("The host calls `GetLibApiWorkSpaceSize`.", {}).alarms(),
              ElementsAre("api-mapping missing GetLibApiWorkSpaceSize"));
  EXPECT_THAT(run("The host calls `GetCoreMemSize`.", {}).alarms(), IsEmpty());
}

TEST(HostApis, AShortNameAndAReadmeAreLeftAlone) {
  EXPECT_THAT(run("The host calls `GetCoreNum`.", {}).alarms(), IsEmpty());
  Case given = caseOf({});
  given.files["README.md"] = "# Demo\n\nThe host calls `GetLibApiWorkSpaceSize`.\n";
  EXPECT_THAT(audit(given).alarms(), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
