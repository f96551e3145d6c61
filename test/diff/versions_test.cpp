#include "diff/audit.h"

namespace ascdrift::diff::test {
namespace {

std::string versionWith(const std::string& name, const std::string& constants) {
  return "#include \"kernel_operator.h\"\n" + constants +
         "\nextern \"C\" __global__ __aicore__ void " + name + R"((GM_ADDR y) {
  AscendC::GlobalTensor<float> out;
  out.SetGlobalBuffer((__gm__ float*)y);
  out.SetValue(0, 1.0f);
})";
}

TEST(Versions, AClaimIsNotRefutedByTheFileOfAnotherVersion) {
  const auto alarmsUnder = [](const std::string& heading) {
    return audit({.design = "# Demo\n\n## " + heading + "\n\n`BAND_ROWS` = 32\n",
                  .files = {{"1_plain.asc", versionWith("plain", "")},
                            {"2_banded.asc",
                             versionWith("banded", "constexpr int BAND_ROWS = 64;")}}})
        .alarms("constant-value");
  };
  EXPECT_THAT(alarmsUnder("Case 1"), IsEmpty());
  EXPECT_THAT(alarmsUnder("Case 2"), ElementsAre("contradicted BAND_ROWS"));
}

}  // namespace
}  // namespace ascdrift::diff::test
