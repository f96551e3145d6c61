#include "ascdrift/support/strings.h"
#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

Audit auditApis(std::string_view apis, std::string kernel) {
  return audit({.yaml = yamlDesign(fmt::format("apis: {}", apis)), .kernel = std::move(kernel)});
}

TEST(ApiMapping, OnlyACallThatAnEntryReachesConfirms) {
  const std::string helper =
      "__aicore__ inline void Raise(LocalTensor<half> tile) { Exp(tile, tile, 256); }";
  EXPECT_THAT(auditApis("{raise: Exp}", helper + entryWith("Raise(h0);")).claims("api-mapping"),
              ElementsAre("matched Exp"));
  EXPECT_THAT(
      auditApis("{raise: Exp}", helper + entryWith("Relu(h0, h0, 256);")).alarms("api-mapping"),
      ElementsAre("missing Exp"));
}

TEST(ApiMapping, AnAlignedCopyDoesNotStandForAPaddedOne) {
  const Audit done = auditApis("{load: DataCopyPad}", entryWith("DataCopy(h0, in, 256);"));
  EXPECT_THAT(done.alarms("api-mapping"), ElementsAre("missing DataCopyPad"));
  EXPECT_THAT(done.finding("api-mapping").codeLine, HasSubstr("DataCopy("));
}

TEST(ApiMapping, APaddedStoreDoesNotConfirmAPaddedLoad) {
  const auto saying = [](const char* quote) {
    return audit({.kernel = entryWith("DataCopy(h0, in, 256); DataCopyPad(out, h0, "
                                      "DataCopyExtParams{1, 6, 0, 0, 0});"),
                  .claims = {{.rule = "api-mapping", .subject = "DataCopyPad", .quote = quote}}})
        .claims("api-mapping");
  };
  EXPECT_THAT(saying("Rows are loaded with DataCopyPad"), ElementsAre("contradicted DataCopyPad"));
  EXPECT_THAT(saying("Rows are stored with DataCopyPad"), ElementsAre("matched DataCopyPad"));
}

TEST(ApiMapping, APlainWordIsNoMissingCall) {
  const auto saying = [](const char* quote) {
    return audit({.kernel = entryWith("Relu(h0, h0, 256);"),
                  .claims = {{.rule = "api-mapping", .subject = "Gather", .quote = quote}}})
        .claims("api-mapping");
  };
  EXPECT_THAT(saying("The Gather stage waits for its input"), ElementsAre("unverifiable Gather"));
  EXPECT_THAT(saying("Gather the rows first"), ElementsAre("unverifiable Gather"));
  EXPECT_THAT(saying("Rows are picked with Gather"), ElementsAre("missing Gather"));
}

TEST(ApiMapping, ASentenceMayNameAFamilyByItsPlainMember) {
  const Audit done =
      audit({.kernel = entryWith("DataCopyPad(out, h0, DataCopyExtParams{1, 6, 0, 0, 0});"),
             .claims = {{.rule = "api-mapping", .subject = "DataCopy"}}});
  EXPECT_THAT(done.claims("api-mapping"), ElementsAre("unverifiable DataCopy"));
}

TEST(ApiMapping, OneOfSeveralAlternativesIsEnough) {
  const auto either = [](const char* api) {
    return graph::Claim{.rule = "api-mapping", .subject = api, .group = 1, .alternative = true};
  };
  const Audit done = audit(
      {.kernel = entryWith("Rsqrt(h0, h0, 256);"), .claims = {either("Sqrt"), either("Rsqrt")}});
  EXPECT_THAT(done.claims("api-mapping"), ElementsAre("matched Rsqrt"));
}

TEST(ApiMapping, CodeThatWasNotReadMayHoldTheCall) {
  const Audit done =
      auditApis("{raise: Exp}",
                "#include \"elsewhere.h\"" + entryWith("Relu(h0, h0, 256); FromElsewhere(h0);"));
  EXPECT_THAT(done.claims("api-mapping"), ElementsAre("unverifiable Exp"));
}

TEST(ApiMapping, APolicyRequiresOneOfItsApis) {
  const Options options{
      .policies = {{"team.yaml",
                    "version: 1\nname: team\nrequire:\n  - {api: [Exp, Ln], reason: Because.}\n"}}};
  const Audit done = audit({.kernel = entryWith("Relu(h0, h0, 256);"), .options = options});
  EXPECT_THAT(done.alarms("api-mapping"), ElementsAre("missing Exp"));
  EXPECT_THAT(done.finding("api-mapping").message.en, HasSubstr("Because."));
  EXPECT_THAT(
      audit({.kernel = entryWith("Ln(h0, h0, 256);"), .options = options}).alarms("api-mapping"),
      IsEmpty());
}

TEST(ApiMapping, AnUnalignedTailNeedsAPaddedStore) {
  const auto storingWith = [](const std::string& store) {
    return audit({.design = "Unaligned lengths are handled with `DataCopyPad`.\n",
                  .kernel = entryWith("DataCopyPad(h0, in, {}, {});" + store)})
        .alarms("api-mapping");
  };
  EXPECT_THAT(storingWith("DataCopy(out, h0, 256);"), ElementsAre("contradicted DataCopyPad"));
  EXPECT_THAT(storingWith("DataCopyPad(out, h0, {});"), IsEmpty());
}

TEST(ApiMapping, ACallThatIsWrittenOutNeedsItsNumber) {
  const auto scaling = [](const char* body) {
    return audit({.design = "The sum is halved with `Muls(sum, sum, 0.5)`.\n",
                  .kernel = entryWith(body)})
        .claims("api-mapping");
  };
  EXPECT_THAT(scaling("Muls(f0, f0, 2.0f, 256);"), ElementsAre("contradicted Muls"));
  EXPECT_THAT(scaling("Muls(f0, f0, 2.0f, 256); Muls(f1, f1, 0.5f, 256);"),
              ElementsAre("matched Muls"));
}

TEST(ApiMapping, WhatNoKernelCallsIsMissingUnderAnyRunTimeCondition) {
  EXPECT_THAT(audit({.design = "When the rows are short, the kernel calls `Brcb`.\n",
                     .kernel = entryWith("Relu(h0, h0, 256);")})
                  .alarms("api-mapping"),
              ElementsAre("missing Brcb"));
}

TEST(ApiMapping, AnOperatorThatIsNamedAfterItsApiMustStillCallIt) {
  EXPECT_THAT(audit({.design = "The kernel calls `AscendC::Tanh`.\n",
                     .kernel = "namespace own { class Tanh {}; }" + entryWith("Exp(h0, h0, 256);")})
                  .alarms("api-mapping"),
              ElementsAre("missing Tanh"));
}

TEST(ApiMapping, AKernelInTheCApiHasTheInstructionsUnderOtherNames) {
  const auto doing = [](const char* body) {
    return audit(
               {.design = "The kernel uses the DataCopy instruction.\n", .kernel = entryWith(body)})
        .claims("api-mapping");
  };
  EXPECT_THAT(doing("asc_copy_gm2ub((__ubuf__ half*)h0.GetPhyAddr(), (__gm__ half*)x, 64);"),
              ElementsAre("unverifiable DataCopy"));
  EXPECT_THAT(doing("Relu(h0, h0, 256);"), ElementsAre("missing DataCopy"));
}

TEST(ApiMapping, ASpareCopyOfTheKernelConfirmsNothing) {
  const std::string copy = "#include \"kernel_operator.h\"\nusing namespace AscendC;\n" +
                           entryWith("Tanh(h0, h1, 256);");
  EXPECT_THAT(audit({.design = "The kernel calls `AscendC::Exp`.\n",
                     .kernel = entryWith("Tanh(h0, h1, 256);"),
                     .files = {{"source/old.cpp", replaceAll(copy, "Tanh", "Exp")}}})
                  .claims("api-mapping"),
              ElementsAre(::testing::Not(HasSubstr("matched"))));
}

TEST(ApiMapping, AnActivationMayBeNamedForItsMathematics) {
  const auto status = [](const char* quote, const char* body) {
    return audit({.kernel = entryWith(body),
                  .claims = {{.rule = "api-mapping", .subject = "Gelu", .quote = quote}}})
        .claims("api-mapping");
  };
  const char* variant = "FasterGelu(h0, h1, 256);";
  const char* built = "Exp(h0, h1, 256); Div(h0, h1, h0, 256);";
  EXPECT_THAT(status("Each row goes through Gelu", variant), ElementsAre("unverifiable Gelu"));
  EXPECT_THAT(status("Each row goes through `Gelu`", variant), ElementsAre("missing Gelu"));
  EXPECT_THAT(status("`y = Gelu(a) * b`", built), ElementsAre("unverifiable Gelu"));
  EXPECT_THAT(status("Each row goes through Gelu", built), ElementsAre("missing Gelu"));
  EXPECT_THAT(status("`Gelu(y, a)`", built), ElementsAre("missing Gelu"));
  EXPECT_THAT(status("`y = Gelu(a) * b`", "Relu(h0, h1, 256);"), ElementsAre("missing Gelu"));
}

TEST(ApiMapping, AnOperatorsOwnNameIsAnApiWhereItIsCalled) {
  const auto saying = [](const std::string& sentence) {
    return audit({.design = "# Exp\n\n" + sentence, .kernel = entryWith("Abs(h1, h0, 64);")})
        .alarms("api-mapping");
  };
  EXPECT_THAT(saying("Each core calls `Exp` on its tile."), ElementsAre("missing Exp"));
  EXPECT_THAT(saying("A model calls the `Exp` operator."), IsEmpty());
}

TEST(ApiMapping, ARowOfOneDtypeIsNotMetByAnothersKernel) {
  const auto inRow = [](const std::string& dtype) {
    return audit({.design = "| Input type | Work |\n|---|---|\n| " + dtype + " | Uses `Sqrt` |\n",
                  .kernel = R"(
      template <class T> __aicore__ void Root(GM_ADDR x) {
        GlobalTensor<T> g;
        g.SetGlobalBuffer((__gm__ T*)x);
        LocalTensor<T> t(TPosition::VECIN, 0, 64);
        DataCopy(t, g, 64);
        if constexpr (sizeof(T) == 4) { Sqrt(t, t, 64); } else { Abs(t, t, 64); }
      }
      extern "C" __global__ __aicore__ void wide(GM_ADDR x) { Root<float>(x); }
      extern "C" __global__ __aicore__ void narrow(GM_ADDR x) { Root<half>(x); })"})
        .alarms("api-mapping");
  };
  EXPECT_THAT(inRow("float32"), IsEmpty());
  EXPECT_THAT(inRow("float16"), ElementsAre("missing Sqrt"));
}

TEST(ApiMapping, ACopyInOneDirectionDoesNotConfirmTheOther) {
  const auto saying = [](const char* quote, const char* body) {
    return audit({.kernel = entryWith(body),
                  .claims = {{.rule = "api-mapping", .subject = "DataCopy", .quote = quote}}})
        .claims("api-mapping");
  };
  const char* stores = "h0.SetValue(0, in.GetValue(0)); DataCopy(out, h0, 256);";
  const char* loads = "DataCopy(h0, in, 256);";
  EXPECT_THAT(saying("Rows are loaded with DataCopy", stores), ElementsAre("missing DataCopy"));
  EXPECT_THAT(saying("Rows are stored with DataCopy", stores), ElementsAre("matched DataCopy"));
  EXPECT_THAT(saying("Rows are stored with DataCopy", loads), ElementsAre("missing DataCopy"));
  EXPECT_THAT(
      saying("DataCopy writes the spare tile", "DataCopy(h0, in, 256); DataCopy(h1, h0, 256);"),
      ElementsAre("matched DataCopy"));
}

}  // namespace
}  // namespace ascdrift::diff::test
