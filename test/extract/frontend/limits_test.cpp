#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "extract/frontend/extraction.h"

namespace ascdrift::extract::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

constexpr int kDoublings = 60;

Options fewTokens() { return {.limits = {.macroTokens = 50'000}}; }

std::string doublingMacros() {
  std::string text = "#define M0 +1\n";
  for (int level = 1; level <= kDoublings; ++level) {
    text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  }
  return text;
}

TEST(Limits, StopAMacroBomb) {
  EXPECT_THAT(gapKinds(extractBody("int n = M60;", doublingMacros(), fewTokens())),
              Contains("limit"));
  EXPECT_THAT(gapKinds(extractBody("int n = M4;", doublingMacros(), fewTokens())), IsEmpty());
}

TEST(Limits, StopAMacroBombOnTheHost) {
  const auto gapsWith = [](const std::string& macro) {
    return gapKinds(extractFiles(
        {{"ops/scale/op_kernel/scale.cpp", entryWith("", "")},
         {"ops/scale/op_host/scale_tiling.cpp", doublingMacros() + "int n = " + macro + ";"}},
        fewTokens()));
  };
  EXPECT_THAT(gapsWith("M60"), Contains("limit"));
  EXPECT_THAT(gapsWith("M4"), IsEmpty());
}

TEST(Limits, StopAMacroBombInACondition) {
  EXPECT_THAT(gapKinds(extractBody("#if M60\n#endif", doublingMacros(), fewTokens())),
              Contains("limit"));
}

TEST(Limits, StopAMacroBombInAnArgument) {
  std::string nested;
  for (int level = 0; level < kDoublings; ++level) {
    nested += "TWICE(";
  }
  nested += "+1" + std::string(kDoublings, ')');
  const char* twice = "#define TWICE(x) x x";
  EXPECT_THAT(gapKinds(extractBody("int n = " + nested + ";", twice, fewTokens())),
              Contains("limit"));
  EXPECT_THAT(gapKinds(extractBody("#if " + nested + "\n#endif", twice, fewTokens())),
              Contains("limit"));
}

TEST(Limits, StopEndlessIncludes) {
  const graph::KernelGraph graph = extractFiles(
      {{"ops/scale/op_kernel/scale.cpp", entryWith("", "#include \"again.h\"")},
       {"ops/scale/op_kernel/again.h", "#include \"again.h\"\n#include \"again.h\"\n"}});
  EXPECT_THAT(gapKinds(graph), Contains("limit"));
}

TEST(Limits, StopIncludesThatDouble) {
  Files files = {{"ops/scale/op_kernel/scale.cpp", entryWith("", "#include \"h0.h\"")}};
  for (int level = 0; level < 40; ++level) {
    const std::string next = "#include \"h" + std::to_string(level + 1) + ".h\"\n";
    files["ops/scale/op_kernel/h" + std::to_string(level) + ".h"] = next + next;
  }
  EXPECT_THAT(gapKinds(extractFiles(files, {.limits = {.macroTokens = 200'000}})),
              Contains("limit"));
}

TEST(Limits, StopDeepBrackets) {
  const auto nested = [](std::size_t depth) {
    return "int n = " + std::string(depth, '(') + "1" + std::string(depth, ')') + ";";
  };
  EXPECT_THAT(gapKinds(extractBody(nested(200'000))), Contains("limit"));
  EXPECT_THAT(gapKinds(extractBody(nested(40))), IsEmpty());
}

TEST(Limits, StopDeepNestingWithoutBrackets) {
  EXPECT_THAT(gapKinds(extractBody("bool n = " + std::string(200'000, '!') + "true;")),
              Contains("limit"));
}

TEST(Limits, RefuseLargeAndBinaryFiles) {
  EXPECT_THAT(gapKinds(extractBody("", "", {.limits = {.fileBytes = 64}})),
              Contains("unreadable-file"));
  EXPECT_THAT(gapKinds(extractBody(std::string("\x7f\0\0\x01", 4))), Contains("unreadable-file"));
}

}  // namespace
}  // namespace ascdrift::extract::test
