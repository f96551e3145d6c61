#include "ascdrift/support/strings.h"
#include "diff/tiled_operator.h"

namespace ascdrift::diff::test::tiled {
namespace {

Parts withWork(const std::string& work) {
  return {.kernel = R"(
    TBuf<> scratch;
    pipe.InitBuffer(scratch, 4096);
    GlobalTensor<half> xGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    LocalTensor<half> narrow = scratch.Get<half>();
    LocalTensor<float> wide = scratch.Get<float>();
    LocalTensor<int32_t> whole = scratch.Get<int32_t>();
    DataCopy(narrow, xGm, 256);
)" + work};
}

constexpr const char* kWidens =
    "Cast(wide, narrow, RoundMode::CAST_NONE, 256); Exp(wide, wide, 256);";

TEST(Traits, ADtypeThatIsComputedAsItIs) {
  for (const char* design : {"float16 is computed directly.", "float16 和 float32 直接计算。",
                             "直接使用 float16 计算。"}) {
    EXPECT_THAT(run(design, withWork(kWidens)).alarms("compute-precision"),
                ElementsAre("contradicted float16"))
        << design;
    EXPECT_THAT(run(design, withWork("Exp(narrow, narrow, 256);")).claims("compute-precision"),
                Contains("matched float16"))
        << design;
  }
  EXPECT_THAT(run("int8 转为 float16 直接计算。", withWork(kWidens)).alarms("compute-precision"),
              IsEmpty());
}

TEST(Traits, ACastInTwoSteps) {
  const std::string design = "The input goes float16 → int32 → float32.";
  EXPECT_THAT(run(design, withWork(kWidens)).alarms("compute-precision"),
              ElementsAre("contradicted int32"));
  EXPECT_THAT(run(design, withWork("Cast(whole, narrow, RoundMode::CAST_RINT, 256);"))
                  .claims("compute-precision"),
              ElementsAre("matched int32"));
}

TEST(Traits, ACountOfKeys) {
  const Parts keyed = {.host = "context->SetTilingKey(total > 64 ? (total > 128 ? 1 : 2) : 3);"};
  EXPECT_THAT(run("The operator has 3 tiling keys.", keyed).claims("tiling-key"),
              ElementsAre("matched keys"));
  EXPECT_THAT(run("The operator has 2 tiling keys.", keyed).alarms("tiling-key"),
              ElementsAre("contradicted keys"));
  EXPECT_THAT(run("Large inputs take 2 tiling keys.", keyed).alarms("tiling-key"), IsEmpty());
  EXPECT_THAT(run("划分为 5 个 TilingKey。", keyed).alarms("tiling-key"),
              ElementsAre("contradicted keys"));
}

TEST(Traits, NoKeys) {
  const Parts keyed = {.host = "context->SetTilingKey(total > 64 ? 1 : 2);"};
  for (const char* design :
       {"本算子不使用 TilingKey。", "The operator does not use a tiling key."}) {
    EXPECT_THAT(run(design, keyed).alarms("tiling-key"), ElementsAre("contradicted no-keys"))
        << design;
    EXPECT_THAT(run(design, {.host = "context->SetTilingKey(0);"}).claims("tiling-key"),
                ElementsAre("matched no-keys"))
        << design;
  }
  EXPECT_THAT(run("不使用 TilingKey 区分数据类型。", keyed).alarms("tiling-key"), IsEmpty());
}

TEST(Traits, ACountOfQueuesOrDtypes) {
  EXPECT_THAT(run("共 3 个 TQue。", {}).alarms(), ElementsAre("buffer-plan contradicted TQue"));
  EXPECT_THAT(run("支持 5 种数据类型。", {}).alarms(),
              ElementsAre("dtype-branch contradicted dtypes"));
  EXPECT_THAT(run("支持 2 种数据类型。", {}).claims("dtype-branch"), ElementsAre("matched dtypes"));
}

TEST(Traits, CoresThatFitTheInput) {
  const Parts fitted = {.host = "context->SetBlockDim(total < coreNum ? total : coreNum);"};
  for (const char* design : {"The core count depends on the input size.", "根据数据量调整核数。"}) {
    EXPECT_THAT(run(design, {}).alarms("tiling-formula"), ElementsAre("contradicted blockDim"))
        << design;
    EXPECT_THAT(run(design, fitted).claims("tiling-formula"), ElementsAre("matched blockDim"))
        << design;
  }
  EXPECT_THAT(run("根据数据量和核数计算每份的长度。", {}).alarms("tiling-formula"), IsEmpty());
}

TEST(Traits, ATileThatFitsUb) {
  const std::string design = "The tile is computed from the UB size.";
  EXPECT_THAT(run(design, {.host = "tiling->total = total; tiling->tileLength = ubSize / 16;"})
                  .claims("tiling-formula"),
              ElementsAre("matched tile"));
  Case fixed = caseOf({});
  fixed.design = "# Demo\n\n" + design + "\n";
  fixed.host = replaceAll(fixed.host, "uint64_t ubSize = 0;", "");
  fixed.host = replaceAll(
      fixed.host, "platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubSize);", "");
  EXPECT_THAT(audit(fixed).alarms("tiling-formula"), ElementsAre("contradicted tile"));
}

TEST(Traits, AtomicSums) {
  const std::string design = "The kernel uses atomic add for the result.";
  EXPECT_THAT(run(design, {}).alarms("api-mapping"), ElementsAre("missing AtomicAdd"));
  EXPECT_THAT(
      run(design, {.kernel = "SetAtomicAdd<float>();" + Parts{}.kernel}).claims("api-mapping"),
      ElementsAre("matched AtomicAdd"));
  EXPECT_THAT(run("The kernel uses atomic add or a second pass.", {}).alarms("api-mapping"),
              IsEmpty());
}

Parts withLoop(const std::string& head, const std::string& offset) {
  return {.kernel =
              "pipe.InitBuffer(outQueue, 2, 4096); uint32_t share = data.total / GetBlockNum();"
              "for (" +
              head + ") { StoreTile(outQueue, yGm[" + offset + "], 8); }"};
}

constexpr const char* kOverShare = "uint32_t i = 0; i < share; ++i";

TEST(Traits, OneCore) {
  const Parts shared = withLoop(kOverShare, "(GetBlockIdx() * share + i) * 8");
  for (const char* design : {"The kernel runs on a single core.", "本算子采用单核实现。"}) {
    EXPECT_THAT(run(design, shared).alarms("tiling-formula"), ElementsAre("contradicted one-core"))
        << design;
    EXPECT_THAT(run(design, {.host = "context->SetBlockDim(1);"}).claims("tiling-formula"),
                Contains("matched one-core"))
        << design;
  }
  for (const char* design :
       {"The kernel sums each row on a single core.", "The last merge runs on one core.",
        "When the input is small, the kernel runs on a single core.",
        "The kernel runs on a single core. Large inputs are split across cores."}) {
    EXPECT_THAT(run(design, shared).alarms("tiling-formula"), IsEmpty()) << design;
  }
}

TEST(Traits, WorkThatIsDealtInTurn) {
  const std::string design = "The cores take the rows round-robin.";
  EXPECT_THAT(
      run(design, withLoop(kOverShare, "(GetBlockIdx() * share + i) * 8")).alarms("tiling-formula"),
      ElementsAre("contradicted round-robin"));
  EXPECT_THAT(run(design, withLoop("uint32_t i = GetBlockIdx(); i < data.total; i += GetBlockNum()",
                                   "i * 8"))
                  .claims("tiling-formula"),
              ElementsAre("matched round-robin"));
  for (const char* offset :
       {"(i * GetBlockNum() + GetBlockIdx()) * 8", "GetBlockIdx() * 8 + i * 64"}) {
    EXPECT_THAT(run(design, withLoop(kOverShare, offset)).alarms("tiling-formula"), IsEmpty())
        << offset;
  }
}

}  // namespace
}  // namespace ascdrift::diff::test::tiled
