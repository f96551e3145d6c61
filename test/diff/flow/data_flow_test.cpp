#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kFlowRule = "data-flow";
const std::string kThroughUb = "GM -> DataCopy -> UB -> Abs -> UB -> DataCopy -> GM";

Audit auditFlow(const std::string& path, const std::string& body) {
  return audit({.design = "# Design\n\n## Data flow\n\n```text\n" + path + "\n```\n", .kernel = R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y) {
  GlobalTensor<half> xGm, yGm;
  xGm.SetGlobalBuffer((__gm__ half*)x);
  yGm.SetGlobalBuffer((__gm__ half*)y);
  LocalTensor<half> a(TPosition::VECIN, 0, 64), b(TPosition::VECOUT, 128, 64);
  LocalTensor<half> l1(TPosition::A1, 0, 256), l0(TPosition::A2, 0, 256);
  LocalTensor<float> acc(TPosition::CO1, 0, 256);
  )" + body + "\n}\n"});
}

const std::string kLoadAndAbs = "DataCopy(a, xGm, 64); Abs(b, a, 64);\n";
const std::string kProduct =
    "DataCopy(l1, xGm, 256); LoadData(l0, l1, {}); Mmad(acc, l0, l0, {}); Fixpipe(yGm, acc, {});\n";

TEST(DataFlow, ConfirmsAPathAndDrawsIt) {
  const Audit same = auditFlow(kThroughUb, kLoadAndAbs + "DataCopy(yGm, b, 64);");
  EXPECT_THAT(same.claims(kFlowRule), ElementsAre("matched DataCopy"));
  EXPECT_THAT(same.alarms(kFlowRule), IsEmpty());
  ASSERT_EQ(same.result.flow.size(), 2U);
  EXPECT_TRUE(same.result.flow[0].designed && same.result.flow[0].coded);
  EXPECT_EQ(same.result.flow[0].tensor, "x");
}

TEST(DataFlow, FindsAMissingHop) {
  const Audit scalar = auditFlow(kThroughUb, kLoadAndAbs + "yGm.SetValue(0, b.GetValue(0));");
  EXPECT_THAT(scalar.alarms(kFlowRule), ElementsAre("missing DataCopy"));
  EXPECT_EQ(scalar.finding(kFlowRule).expected, "UB→GM");
}

TEST(DataFlow, FindsAnotherApiButAcceptsTheFamily) {
  EXPECT_THAT(auditFlow("GM -> DataCopyPad -> UB", kLoadAndAbs).alarms(kFlowRule),
              ElementsAre("contradicted DataCopyPad"));
  EXPECT_THAT(auditFlow("GM -> DataCopy -> UB", "DataCopyPad(a, xGm, {}, {});").alarms(kFlowRule),
              IsEmpty());
}

TEST(DataFlow, FindsATensorOnAnotherTier) {
  const Audit moved =
      auditFlow("x (GM) -> DataCopy -> L1", kLoadAndAbs + "DataCopy(l1, yGm, 256);");
  ASSERT_THAT(moved.alarms(kFlowRule), ElementsAre("contradicted x"));
  EXPECT_EQ(moved.finding(kFlowRule).actual, "GM→UB");
}

TEST(DataFlow, FindsAnExtraCopy) {
  const std::string body = kLoadAndAbs + "DataCopy(a, b, 64); DataCopy(yGm, a, 64);";
  EXPECT_THAT(auditFlow(kThroughUb, body).alarms(kFlowRule), ElementsAre("undocumented DataCopy"));
  EXPECT_THAT(
      auditFlow("GM -> DataCopy -> UB -> DataCopy -> UB -> DataCopy -> GM", body).alarms(kFlowRule),
      IsEmpty());
  EXPECT_THAT(auditFlow("GM -> DataCopy -> UB", body).alarms(kFlowRule), IsEmpty());
}

TEST(DataFlow, FindsARoundTripUnlessOtherCoresTakePart) {
  const auto withBetween = [](const std::string& between) {
    return auditFlow(kThroughUb,
                     kLoadAndAbs + "DataCopy(yGm, b, 64);" + between + "DataCopy(a, yGm, 64);")
        .alarms(kFlowRule);
  };
  EXPECT_THAT(withBetween(""), ElementsAre("undocumented y"));
  EXPECT_THAT(withBetween("SyncAll();"), IsEmpty());
}

TEST(DataFlow, APathMayLeaveOutTheCubesOwnStations) {
  EXPECT_THAT(auditFlow("GM -> L0C -> Fixpipe -> GM", kProduct).claims(kFlowRule),
              ElementsAre("matched Fixpipe"));
}

TEST(DataFlow, AnArrowMayStandForAPathThatIsDrawnInFull) {
  EXPECT_THAT(
      auditFlow("L0C -> GM -> UB\nL0C -> UB", kProduct + "DataCopy(a, yGm, 64);").alarms(kFlowRule),
      IsEmpty());
}

TEST(DataFlow, FindsADetourThroughGm) {
  const Audit detour = auditFlow("L0C -> Fixpipe -> UB", kProduct + "DataCopy(a, yGm, 64);");
  ASSERT_THAT(detour.alarms(kFlowRule), ElementsAre("contradicted Fixpipe"));
  EXPECT_EQ(detour.finding(kFlowRule).actual, "L0C→GM→UB");
}

TEST(DataFlow, ALoadAndAStoreThatAreStatedApartMakeAWholePath) {
  const std::string path = "GM -> UB\n\nUB -> GM";
  EXPECT_THAT(
      auditFlow(path, kLoadAndAbs + "DataCopy(a, b, 64); DataCopy(yGm, a, 64);").alarms(kFlowRule),
      ElementsAre("undocumented DataCopy"));
  EXPECT_THAT(auditFlow(path, kLoadAndAbs + "DataCopy(yGm, b, 64);").alarms(kFlowRule), IsEmpty());
}

TEST(DataFlow, ASentenceMayNameOnlyWhereDataArrives) {
  const std::string sentence = "Then the left matrix is read into L1.";
  EXPECT_THAT(auditFlow(sentence, kProduct).claims(kFlowRule), ElementsAre("matched L1"));
  EXPECT_THAT(auditFlow(sentence, kLoadAndAbs).claims(kFlowRule), IsEmpty());
}

TEST(DataFlow, AWorkspaceOnTheWayMustBeInTheDesign) {
  const std::string body = R"(
    GlobalTensor<half> spill;
    spill.SetGlobalBuffer((__gm__ half*)workspace);
    for (int i = 0; i < n; ++i) { DataCopy(h0, in[i * 256], 256); DataCopy(spill[i * 256], h0, 256); }
    for (int i = 0; i < n; ++i) { DataCopy(h1, spill[i * 256], 256); DataCopy(out[i * 256], h1, 256); })";
  const auto saying = [&](const std::string& sentence) {
    return audit({.design = "Intermediates stay in UB. " + sentence, .kernel = entryWith(body)})
        .alarms(kFlowRule);
  };
  EXPECT_THAT(saying(""), ElementsAre("undocumented workspace"));
  EXPECT_THAT(saying("No workspace is needed."), ElementsAre("undocumented workspace"));
  EXPECT_THAT(saying("Long rows use the workspace."), IsEmpty());
}

TEST(DataFlow, AnotherTensorsCopyDoesNotStandForScalarAccess) {
  const std::string load = "DataCopy(b, yGm, 64);";
  EXPECT_THAT(auditFlow("GM(x) -> UB",
                        load + "for (int i = 0; i < 64; ++i) a.SetValue(i, xGm.GetValue(i));")
                  .alarms(kFlowRule),
              ElementsAre("contradicted x"));
  EXPECT_THAT(auditFlow("GM(x) -> UB", load + "DataCopy(a, xGm, 64);").alarms(kFlowRule),
              IsEmpty());
}

TEST(DataFlow, HowOftenDataIsCopiedIsNotConfirmed) {
  EXPECT_THAT(audit({.design = "The input goes from GM to UB three times.\n",
                     .kernel = entryWith("DataCopy(h0, in, 256);")})
                  .claims(kFlowRule),
              ElementsAre(HasSubstr("unverifiable")));
}

TEST(DataFlow, FindsAQueueThatIsNeverFilledOrNeverStored) {
  const auto with = [](const std::string& load, const std::string& store) {
    return audit({.design = "The kernel has the stages CopyIn, Compute and CopyOut.",
                  .kernel = entryWith(R"(
      TPipe pipe;
      TQue<TPosition::VECIN, 1> source;
      TQue<TPosition::VECOUT, 1> sink;
      pipe.InitBuffer(source, 1, 128);
      pipe.InitBuffer(sink, 1, 128);
      auto u = source.AllocTensor<half>();)" +
                                      load + R"(
      source.EnQue(u);
      u = source.DeQue<half>();
      auto v = sink.AllocTensor<half>();
      Abs(v, u, 64);
      sink.EnQue(v);
      v = sink.DeQue<half>();)" + store)})
        .alarms(kFlowRule);
  };
  const std::string load = "DataCopy(u, in, 64);";
  const std::string store = "DataCopy(out, v, 64);";
  EXPECT_THAT(with(load, store), IsEmpty());
  EXPECT_THAT(with("", store), ElementsAre("missing source"));
  EXPECT_THAT(with(load, ""), ElementsAre("missing sink"));
  EXPECT_THAT(with("u.SetValue(0, in.GetValue(0));", store), IsEmpty());
}

TEST(DataFlow, FindsOneLoadOfSeveralThatLostItsPadding) {
  const std::string path = "GM -> DataCopyPad -> UB";
  const std::string padded = "DataCopyPad(a, xGm, {}, {});";
  EXPECT_THAT(auditFlow(path, padded + "DataCopy(b, yGm, 64);").alarms(kFlowRule),
              ElementsAre("contradicted DataCopyPad"));
  EXPECT_THAT(auditFlow(path, padded + "DataCopy(b, xGm[64], 64);").alarms(kFlowRule), IsEmpty());
}

TEST(DataFlow, FindsALoadThatSkipsL1) {
  const std::string path = "GM -> L1 -> L0A -> L0C -> GM";
  EXPECT_THAT(auditFlow(path, kProduct).alarms(kFlowRule), IsEmpty());
  EXPECT_THAT(
      auditFlow(path, "LoadData(l0[16], xGm, LoadData2DParams{});" + kProduct).alarms(kFlowRule),
      ElementsAre("undocumented LoadData"));
}

TEST(DataFlow, FindsAProductWhoseOperandIsNeverLoaded) {
  const std::string path = "GM -> L1 -> L0A";
  const std::string right = "LocalTensor<half> right(TPosition::B2, 0, 256);";
  const std::string product = kProduct + "Mmad(acc, l0, right, {});";
  EXPECT_THAT(auditFlow(path, right + product).alarms(kFlowRule), ElementsAre("missing L0B"));
  EXPECT_THAT(auditFlow(path, right + "LoadData(right, l1, {});" + product).alarms(kFlowRule),
              IsEmpty());
}

Audit auditSentence(const std::string& sentence, const std::string& body) {
  return audit({.design = sentence, .kernel = entryWith(body)});
}

TEST(DataFlow, TheVerbCopyNamesNoApi) {
  EXPECT_THAT(
      auditSentence("Copy each tile from GM to UB.", "DataCopy(h0, in, 64);").claims(kFlowRule),
      ElementsAre("matched GM→UB"));
}

TEST(DataFlow, AChineseSentenceMayGoOnToTheStore) {
  const std::string sentence = "数据从 GM 搬入 UB，取绝对值后写回 GM。";
  const std::string work = "DataCopy(h0, in, 64); Abs(h0, h0, 64);";
  EXPECT_THAT(auditSentence(sentence, work + "DataCopy(out, h0, 64);").claims(kFlowRule),
              ElementsAre("matched GM→UB→GM"));
  EXPECT_THAT(auditSentence(sentence, work).alarms(kFlowRule), ElementsAre("missing GM→UB→GM"));
}

TEST(DataFlow, ATierMayOwnTheDataThatLeavesIt) {
  const std::string load = "DataCopy(h0, in, 64);";
  EXPECT_THAT(auditSentence("UB 中的结果直接写入 L1。", load).alarms(kFlowRule),
              ElementsAre("missing UB→L1"));
  EXPECT_THAT(auditSentence("按 UB 的大小分批写入 L1。", load).alarms(kFlowRule), IsEmpty());
}

TEST(DataFlow, FindsATensorThatIsLoadedAgainOnEveryTurn) {
  const std::string once = "`x` is loaded once.";
  const auto turning = [](const std::string& step) {
    return "for (int i = 0; i < n; ++i) { " + step + " Abs(h1, h0, 64); }";
  };
  const std::string load = "DataCopy(h0, in, 64);";
  EXPECT_THAT(auditSentence(once, load + turning("")).claims(kFlowRule), ElementsAre("matched x"));
  EXPECT_THAT(auditSentence(once, turning(load)).alarms(kFlowRule), ElementsAre("contradicted x"));
  EXPECT_THAT(auditSentence(once, turning("if (i == 0) " + load)).alarms(kFlowRule), IsEmpty());
  EXPECT_THAT(auditSentence(once, turning("DataCopy(h0, in[i * 64], 64);")).alarms(kFlowRule),
              IsEmpty());
  EXPECT_THAT(auditSentence("`x` is loaded once per row.", turning(load)).alarms(kFlowRule),
              IsEmpty());
}

TEST(DataFlow, ACopyMaySeedASum) {
  EXPECT_THAT(auditFlow("GM -> UB -> GM",
                        "DataCopy(a, xGm, 64); DataCopy(b, a, 64); Axpy(b, a, (half)2, 64); "
                        "DataCopy(yGm, b, 64);")
                  .alarms(kFlowRule),
              IsEmpty());
}

TEST(DataFlow, APathMayBelongToAnotherSettingOfADocumentedOption) {
  const auto saying = [](const std::string& words) {
    return audit(
               {.design = words + " the data goes from UB to L1.",
                .kernel = entryWith(
                    "DataCopy(h0, in, 64); if constexpr (ROUTE == 1) { Abs(h0, h0, 64); }"),
                .files = {{"CMakeLists.txt",
                           "set(ROUTE 0 CACHE STRING \"\")\nadd_definitions(-DROUTE=${ROUTE})\n"}}})
        .alarms(kFlowRule);
  };
  EXPECT_THAT(saying("`ROUTE` chooses a version. In one,"), IsEmpty());
  EXPECT_THAT(saying("Next"), ElementsAre("missing UB→L1"));
}

TEST(DataFlow, AQueueMayBeStoredOnOneChipOnly) {
  const auto storingIf = [](const std::string& condition) {
    return audit({.design = "The kernel has the stages CopyIn, Compute and CopyOut.",
                  .kernel = entryWith(R"(
      TPipe pipe;
      TQue<TPosition::VECOUT, 1> sink;
      pipe.InitBuffer(sink, 1, 128);
      auto v = sink.AllocTensor<half>();
      Abs(v, h0, 64);
      sink.EnQue(v);
      v = sink.DeQue<half>();
#if )" + condition + "\nDataCopy(out, v, 64);\n#endif\n"),
                  .host = opDefWith(
                      R"(AICore().AddConfig("ascend910b"); AICore().AddConfig("ascend310p");)")})
        .alarms(kFlowRule);
  };
  EXPECT_THAT(storingIf("__CCE_AICORE__ == 220"), IsEmpty());
  EXPECT_THAT(storingIf("0"), ElementsAre("missing sink"));
}

TEST(DataFlow, ANamedTensorIsNotMetByAnothersCopy) {
  const std::string path = "y (GM) -> UB";
  EXPECT_THAT(auditFlow(path, kLoadAndAbs).alarms(kFlowRule), ElementsAre("missing y"));
  EXPECT_THAT(auditFlow(path, kLoadAndAbs + "DataCopy(b, yGm, 64);").alarms(kFlowRule), IsEmpty());
}

TEST(DataFlow, FindsALoadThatSkipsL1WhereTheHopsAreStatedApart) {
  EXPECT_THAT(auditFlow("GM -> L1\n\nL1 -> L0A\n\nL0C -> GM",
                        "LoadData(l0[16], xGm, LoadData2DParams{});" + kProduct)
                  .alarms(kFlowRule),
              ElementsAre("undocumented LoadData"));
}

TEST(DataFlow, FixpipeMayNameTheUnitOfAGeneralCopy) {
  const std::string path = "L0C -> Fixpipe -> GM";
  EXPECT_THAT(auditFlow(path, "Copy(yGm, acc);").claims(kFlowRule), ElementsAre("matched Fixpipe"));
  EXPECT_THAT(auditFlow(path, "DataCopy(yGm, acc, 256);").alarms(kFlowRule),
              ElementsAre("contradicted Fixpipe"));
}

TEST(DataFlow, FixpipeInProseMayBeTheUnit) {
  const auto saying = [](const std::string& mover) {
    return audit({.design = "The kernel uses " + mover + " to move the sums from L0C to GM.\n",
                  .kernel = R"(
extern "C" __global__ __aicore__ void demo(__gm__ float* y) {
  __cc__ float sums[256];
  asc_copy_l0c2gm(y, sums, 16, 16);
})"})
        .alarms("data-flow");
  };
  EXPECT_THAT(saying("Fixpipe"), IsEmpty());
  EXPECT_THAT(saying("`Fixpipe`"), ElementsAre("contradicted Fixpipe"));
}

}  // namespace
}  // namespace ascdrift::diff::test
