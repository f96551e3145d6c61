#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

Audit auditKernelType(std::string_view type, std::string_view attribute,
                      std::string_view body = "Relu(h0, h0, 256);") {
  return audit(
      {.yaml = yamlDesign(fmt::format("kernel: {}", type)), .kernel = entryWith(body, attribute)});
}

TEST(KernelType, AVectorDesignDeclaredMixedIsContradictedAtBothPlaces) {
  const Audit done = auditKernelType("vector", "__mix__(1, 2)");
  EXPECT_THAT(done.alarms("kernel-type"), ElementsAre("contradicted vector"));
  EXPECT_EQ(done.finding("kernel-type").design.line, 2U);
  EXPECT_THAT(done.finding("kernel-type").codeLine, HasSubstr("__mix__"));
  EXPECT_EQ(done.result.verdict, result::Verdict::Inconsistent);
}

TEST(KernelType, AnEntryWithNoTypeHasTheTypeOfItsWork) {
  EXPECT_THAT(auditKernelType("vector", "__aicore__").claims("kernel-type"),
              ElementsAre("matched vector"));
  EXPECT_THAT(auditKernelType("cube", "__aicore__").alarms("kernel-type"),
              ElementsAre("contradicted cube"));
}

TEST(KernelType, AMixedTypeWithOneUnitIsThatUnit) {
  const Audit done =
      auditKernelType("vector", "__aicore__",
                      "KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0); Relu(h0, h0, 256);");
  EXPECT_THAT(done.claims("kernel-type"), ElementsAre("matched vector"));
}

TEST(KernelType, TheRatioMustAgree) {
  const char* design = R"({type: mix, ratio: "1:2"})";
  EXPECT_EQ(auditKernelType(design, "__mix__(1, 1)").finding("kernel-type").actual, "mix 1:1");
  EXPECT_THAT(auditKernelType(design, "__mix__(1, 2)").claims("kernel-type"),
              ElementsAre("matched mix"));
}

TEST(KernelType, AnAttributeThatTheDesignWritesMustBeOnTheEntry) {
  const Audit done = audit(
      {.design = "- Kernel type: `__vector__`\n", .kernel = entryWith("Relu(h0, h0, 256);", "")});
  EXPECT_THAT(done.alarms("kernel-type"), ElementsAre("contradicted vector"));
  EXPECT_EQ(done.finding("kernel-type").actual, "undeclared");
}

TEST(KernelType, SimtThatIsAskedForAndNotWrittenIsMissing) {
  EXPECT_THAT(auditKernelType("{type: vector, style: simt}", "__vector__").alarms("kernel-type"),
              ElementsAre("missing simt"));
}

TEST(KernelType, ACubeEntryWithOnlyVectorWorkIsAHazardWithoutADesign) {
  EXPECT_THAT(audit({.kernel = entryWith("Relu(h0, h0, 256);", "__cube__")}).alarms("kernel-type"),
              ElementsAre("hazard cube"));
  const Audit shared =
      audit({.kernel = entryWith("if ASCEND_IS_AIV { Relu(h0, h0, 256); }", "__cube__")});
  EXPECT_THAT(shared.alarms("kernel-type"), IsEmpty());
}

TEST(KernelType, CountedCoresGiveTheRatioOfAMixedKernelOnly) {
  const auto declared = [](const char* design, const char* attribute) {
    return audit({.design = design, .kernel = entryWith("Relu(h0, h0, 256);", attribute)})
        .claims("kernel-type");
  };
  for (const char* design :
       {"Each task has one AIC and two AIVs.\n", "每个任务由 1 个 AIC 和两个 AIV 完成。\n"}) {
    EXPECT_THAT(declared(design, "__mix__(1, 2)"), ElementsAre("matched mix"));
    EXPECT_THAT(declared(design, "__mix__(1, 1)"), ElementsAre("contradicted mix"));
    EXPECT_THAT(declared(design, "__vector__"), IsEmpty());
  }
}

TEST(KernelType, ADeclarationInPassingCountsWhereTheWholeDesignAgrees) {
  const auto saying = [](const std::string& design) {
    const graph::KernelType spelled{.kind = graph::CoreKind::Vector, .spelling = "__vector__"};
    return audit({.design = design,
                  .kernel = entryWith("Relu(h0, h0, 256);", "__mix__(1, 2)"),
                  .claims = {{.rule = "kernel-type",
                              .subject = "vector",
                              .detail = spelled,
                              .tentative = true}}})
        .alarms("kernel-type");
  };
  const std::string onVector = "The sum is computed on the vector unit.\n";
  EXPECT_THAT(saying(onVector), ElementsAre("contradicted vector"));
  EXPECT_THAT(saying(onVector + "\nThe product is computed on the cube unit.\n"), IsEmpty());
}

TEST(KernelType, SimtCodeOfAnotherBuildIsNotMissing) {
  const auto beside = [](const std::string& other) {
    return audit({.design = "The kernel uses SIMT.\n",
                  .kernel = other + entryWith("Relu(h0, h0, 256);")})
        .alarms("kernel-type");
  };
  EXPECT_THAT(beside("__simt_vf__ inline void Scatter() {}\n"), IsEmpty());
  EXPECT_THAT(beside(""), ElementsAre("missing simt"));
}

TEST(KernelType, OnlyOneKindOfCoreIsATypeWhenSaidOfTheWholeKernel) {
  const auto saying = [](const char* design) {
    return audit({.design = design, .kernel = entryWith("Relu(h0, h0, 256);", "__mix__(1, 2)")})
        .alarms("kernel-type");
  };
  EXPECT_THAT(saying("The kernel runs on AIV cores only.\n"), ElementsAre("contradicted vector"));
  EXPECT_THAT(saying("The epilogue runs on AIV cores only.\n"), IsEmpty());
}

TEST(KernelType, TheCubeOnlyModeOfTheMatmulApiIsNoKernelType) {
  const auto after = [](const std::string& prefix) {
    return audit({.design = "The Matmul API runs in pure cube mode.\n",
                  .kernel = prefix + entryWith("Relu(h0, h0, 256);", "__mix__(1, 2)")})
        .alarms("kernel-type");
  };
  EXPECT_THAT(after("#define ASCENDC_CUBE_ONLY\n"), IsEmpty());
  EXPECT_THAT(after(""), ElementsAre("contradicted cube"));
}

TEST(KernelType, AVectorDesignHasNoUseForCubeCores) {
  const auto declared = [](const char* attribute, const char* design) {
    return audit({.design = design, .kernel = entryWith("Relu(h0, h0, 256);", attribute)})
        .alarms("kernel-type");
  };
  const char* vectorOnly = "# Demo\n\nThe clamp runs on the vector unit.\n";
  EXPECT_THAT(declared("__mix__(1, 2)", vectorOnly), ElementsAre("contradicted vector"));
  EXPECT_THAT(declared("__mix__(0, 1)", vectorOnly), IsEmpty());
  EXPECT_THAT(declared("__mix__(1, 2)", "# Demo\n\nIt clamps with `Relu`.\n"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
