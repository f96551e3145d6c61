#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

Audit auditBan(std::string_view api, std::string_view body) {
  return audit(
      {.yaml = yamlDesign(fmt::format("forbidden: [{}]", api)), .kernel = entryWith(body)});
}

TEST(ForbiddenApi, ACallIsReportedAtItsLine) {
  const Audit done = auditBan("SyncAll", "Relu(h0, h0, 256);\nSyncAll();");
  EXPECT_THAT(done.alarms("forbidden-api"), ElementsAre("contradicted SyncAll"));
  EXPECT_EQ(done.finding("forbidden-api").codeLine, "SyncAll();");
}

TEST(ForbiddenApi, ACommentAStringOrDisabledCodeIsNoCall) {
  const Audit done = auditBan("SyncAll",
                              "Relu(h0, h0, 256); // SyncAll();\nconst char* note = "
                              "\"SyncAll()\";\n#if 0\nSyncAll();\n#endif\n");
  EXPECT_THAT(done.claims("forbidden-api"), ElementsAre("matched SyncAll"));
}

TEST(ForbiddenApi, ABanForOneStepIsUnverifiable) {
  const Audit done = audit(
      {.kernel = entryWith("Exp(h0, h0, 256);"),
       .claims = {
           {.rule = "forbidden-api", .subject = "Exp", .quote = "No `Exp` (in the first pass)"}}});
  EXPECT_THAT(done.claims("forbidden-api"), ElementsAre("unverifiable Exp"));
}

TEST(ForbiddenApi, APipeOrTheKeyMacroCanBeForbiddenToo) {
  EXPECT_THAT(auditBan("PIPE_ALL", "PipeBarrier<PIPE_ALL>();").alarms("forbidden-api"),
              ElementsAre("contradicted PIPE_ALL"));
  EXPECT_THAT(auditBan("PIPE_ALL", "PipeBarrier<PIPE_V>();").alarms("forbidden-api"), IsEmpty());
  EXPECT_THAT(auditBan("TILING_KEY_IS", "if (TILING_KEY_IS(1)) { Relu(h0, h0, 256); }")
                  .alarms("forbidden-api"),
              ElementsAre("contradicted TILING_KEY_IS"));
}

TEST(ForbiddenApi, APolicyMayForbidOnlyInLoops) {
  const auto underPolicy = [](std::string_view body) {
    return audit({.kernel = entryWith(body), .options = {.policies = {{"release-ready", ""}}}})
        .alarms("forbidden-api");
  };
  EXPECT_THAT(underPolicy("for (int i = 0; i < n; ++i) PipeBarrier<PIPE_ALL>();"),
              ElementsAre("contradicted PIPE_ALL"));
  EXPECT_THAT(underPolicy("PipeBarrier<PIPE_ALL>();"), IsEmpty());
}

TEST(ForbiddenApi, APolicyHoldsOnlyForItsOperators) {
  const auto forOperators = [](std::string_view glob) {
    const std::string pack = fmt::format(
        "version: 1\nname: team\nforbid:\n  - {{api: Exp, operators: '{}', reason: Slow.}}\n",
        glob);
    return audit({.kernel = entryWith("Exp(h0, h0, 256);"),
                  .options = {.policies = {{"team.yaml", pack}}}})
        .alarms("forbidden-api");
  };
  EXPECT_THAT(forOperators("de*"), ElementsAre("contradicted Exp"));
  EXPECT_THAT(forOperators("image/**"), IsEmpty());
}

TEST(ForbiddenApi, ADenialForOnePartIsNotHeldAgainstTheWholeKernel) {
  const auto saying = [](const char* sentence) {
    return audit({.design = sentence,
                  .kernel = entryWith("Cast(f0, h0, RoundMode::CAST_NONE, 8); "
                                      "Transpose(h1, h0); SyncAll();")})
        .alarms("forbidden-api");
  };
  for (const char* local : {"The second stage does not use `Transpose`.", "无需 `Transpose`。",
                            "索引不使用 `Cast`。", "归约阶段禁止使用 `SyncAll`。"}) {
    EXPECT_THAT(saying(local), IsEmpty()) << local;
  }
  for (const char* whole : {"The kernel does not use `Transpose`.", "禁止使用 `Cast`。",
                            "各核相互独立，无需 `SyncAll`。"}) {
    EXPECT_THAT(saying(whole), ::testing::SizeIs(1)) << whole;
  }
}

TEST(ForbiddenApi, ABanOnAFunctionCoversItsHelpersAndNothingElse) {
  const auto calling = [](const char* inHelper, const char* outside) {
    return audit({.design = "The table is filled with `SetValue`.\n\n"
                            "The hot path of Compute must not use `SetValue`.\n",
                  .kernel = fmt::format(R"(
__aicore__ inline void Scale(LocalTensor<float>& f0) {{ Abs(f0, f0, 8); {} }}
__aicore__ inline void Compute(LocalTensor<float>& f0) {{ Scale(f0); }})",
                                        inHelper) +
                            entryWith(std::string(outside) + "Compute(f0);")})
        .alarms("forbidden-api");
  };
  EXPECT_THAT(calling("f0.SetValue(0, 1.0f);", ""), ElementsAre("contradicted SetValue"));
  EXPECT_THAT(calling("", "f0.SetValue(0, 1.0f);"), IsEmpty());
}

TEST(ForbiddenApi, APatternBansTheCompilersOwnFunctions) {
  const auto doing = [](const char* body) {
    return audit({.kernel = entryWith(body),
                  .claims = {{.rule = "forbidden-api",
                              .subject = "__builtin_*",
                              .form = graph::Form::Yaml}}})
        .alarms("forbidden-api");
  };
  EXPECT_THAT(doing("Relu(h0, h0, __builtin_clz(n));"), ElementsAre("contradicted __builtin_*"));
  EXPECT_THAT(doing("Relu(h0, h0, __builtin_expect(n, 1));"), IsEmpty());
}

TEST(ForbiddenApi, AnApiThatIsSaidToBeLackingIsNotCalled) {
  const auto alarms = [](const char* sentence, const char* call) {
    const std::string standIn =
        "namespace own { __aicore__ inline void Tanh(LocalTensor<half> t) { Exp(t, t, 256); } }";
    return audit({.design = fmt::format("# Demo\n\n## The second step\n\n{}\n", sentence),
                  .kernel = standIn + entryWith(call)})
        .alarms("forbidden-api");
  };
  for (const char* sentence : {"The toolkit has no native `Tanh`.", "没有内置的 `Tanh`。"}) {
    EXPECT_THAT(alarms(sentence, "Tanh(h0, h1, 256);"), ElementsAre("contradicted Tanh"))
        << sentence;
    EXPECT_THAT(alarms(sentence, "own::Tanh(h0);"), IsEmpty()) << sentence;
  }
  EXPECT_THAT(alarms("```\ngate = tanh(x)\ny = gate * x\n```\n\nThere is no native `Tanh`.",
                     "Tanh(h0, h1, 256);"),
              ElementsAre("contradicted Tanh"));
  EXPECT_THAT(
      alarms("There is no native `Tanh`/`Sigmoid`.", "own::Tanh(h0); Sigmoid(h0, h1, 256);"),
      ElementsAre("contradicted Sigmoid"));
  EXPECT_THAT(alarms("bfloat16 has no native `Tanh`.", "Tanh(h0, h1, 256);"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
