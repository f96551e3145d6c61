#include "ascdrift/support/strings.h"
#include "diff/snippets.h"
#include "diff/tiled_operator.h"

namespace ascdrift::diff::test {
namespace {

std::string dtypeTable(std::string_view dtypes) {
  return fmt::format(
      "| 参数名 | 输入/输出 | 数据类型 |\n|---|---|---|\n| x | 输入 | {0} |\n| y | 输出 | {0} |\n",
      dtypes);
}

/// float16 has key 1, and any other dtype key 2.
std::string hostFor(std::string_view dtypes, std::string_view firstCheck = "") {
  return opDefWith(fmt::format(
             R"(Input("x").DataType({{{0}}}); Output("y").DataType({{{0}}}); AICore().AddConfig("ascend910b");)",
             dtypes)) +
         fmt::format(R"(
static ge::graphStatus DemoTiling(gert::TilingContext* context) {{
  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  {}
  context->SetBlockDim(1);
  context->SetTilingKey(type == ge::DT_FLOAT16 ? 1 : 2);
  return ge::GRAPH_SUCCESS;
}}
IMPL_OP_OPTILING(Demo).Tiling(DemoTiling);
)",
                     firstCheck);
}

std::string kernelWithBranches(std::string_view branches) {
  return fmt::format(R"(
template <class T> __aicore__ inline void Widen(GM_ADDR x) {{
  GlobalTensor<T> in;
  in.SetGlobalBuffer((__gm__ T*)x);
  LocalTensor<T> tile(TPosition::VECIN, 0, 256);
  LocalTensor<float> wide(TPosition::VECCALC, 512, 256);
  DataCopy(tile, in, 256);
  Cast(wide, tile, RoundMode::CAST_NONE, 256);
}}
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {{ {} }}
)",
                     branches);
}

constexpr std::string_view kBothDtypes = "DT_FLOAT16, DT_BF16";
constexpr std::string_view kHalfBranch = "if (TILING_KEY_IS(1)) { Widen<half>(x); }";
constexpr std::string_view kBothBranches =
    "if (TILING_KEY_IS(1)) { Widen<half>(x); } else if (TILING_KEY_IS(2)) { Widen<bfloat16_t>(x); "
    "}";

Audit auditDtypes(std::string design, std::string host, std::string_view branches,
                  std::map<std::string, std::string> files = {}) {
  return audit({.design = std::move(design),
                .kernel = kernelWithBranches(branches),
                .host = std::move(host),
                .files = std::move(files)});
}

TEST(DtypeBranch, ADtypeThatPassesEveryStationIsConfirmed) {
  const Audit done = auditDtypes(dtypeTable("fp16/bf16"), hostFor(kBothDtypes), kBothBranches);
  EXPECT_THAT(done.alarms("dtype-branch"), IsEmpty());
  EXPECT_THAT(done.claims("dtype-branch"), ElementsAre("matched bfloat16", "matched float16",
                                                       "matched bfloat16", "matched float16"));
}

TEST(DtypeBranch, LostAtTheOpDef) {
  const std::string design = dtypeTable("INT8、FLOAT16、BFLOAT16");
  const Audit done = auditDtypes(design, hostFor("DT_FLOAT16"), kHalfBranch);
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("missing int8", "missing bfloat16"));
  EXPECT_EQ(mended(design, done, "dtype-branch"), dtypeTable("FLOAT16"));
}

TEST(DtypeBranch, LostAtTheTiling) {
  const Audit done = auditDtypes(
      dtypeTable("fp16/bf16"),
      hostFor(kBothDtypes, "if (type != ge::DT_FLOAT16) return ge::GRAPH_FAILED;"), kBothBranches);
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("missing bfloat16"));
  EXPECT_THAT(done.finding("dtype-branch").message.en, HasSubstr("the tiling rejects it"));
}

TEST(DtypeBranch, LostAtTheKernelWithOrWithoutADocument) {
  EXPECT_THAT(auditDtypes(dtypeTable("fp16/bf16"), hostFor(kBothDtypes), kHalfBranch)
                  .alarms("dtype-branch"),
              ElementsAre("missing bfloat16"));
  EXPECT_THAT(auditDtypes("", hostFor(kBothDtypes), kHalfBranch).alarms("dtype-branch"),
              ElementsAre("hazard bfloat16"));
}

TEST(DtypeBranch, TheKeyForEmptyInputsServesNoDtype) {
  const std::string host =
      hostFor(kBothDtypes,
              "if (context->GetInputShape(0)->GetStorageShape().GetShapeSize() == 0) { "
              "context->SetBlockDim(1); context->SetTilingKey(1); return ge::GRAPH_SUCCESS; }");
  EXPECT_THAT(auditDtypes("", host, kHalfBranch).alarms("dtype-branch"),
              ElementsAre("hazard bfloat16"));
}

TEST(DtypeBranch, AKeyThatSelectsAnotherDtypesKernel) {
  const Audit done = auditDtypes(
      "", hostFor(kBothDtypes),
      "if (TILING_KEY_IS(1)) { Widen<half>(x); } else if (TILING_KEY_IS(2)) { Widen<half>(x); }");
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("hazard bfloat16"));
  EXPECT_EQ(done.finding("dtype-branch").actual, "float16");
}

TEST(DtypeBranch, AComputationThatIsCompiledOutIsNoBranch) {
  const std::string kernel = entryWith(R"(
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, 512);
    auto result = queue.AllocTensor<DTYPE_Y>();
    if constexpr (std::is_same_v<DTYPE_X, half>) Duplicate(result, half(1), 256);
    queue.EnQue(result);
    result = queue.DeQue<DTYPE_Y>();
    DataCopy(out, result, 256);
    queue.FreeTensor(result);)");
  EXPECT_THAT(audit({.kernel = kernel, .host = hostFor(kBothDtypes)}).alarms("dtype-branch"),
              ElementsAre("hazard bfloat16"));
}

TEST(DtypeBranch, AnUndocumentedDtypeIsAddedInTheListsOwnStyle) {
  const std::string design = dtypeTable("fp16");
  const Audit done = auditDtypes(design, hostFor(kBothDtypes), kBothBranches);
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("undocumented bfloat16"));
  EXPECT_EQ(mended(design, done, "dtype-branch"), dtypeTable("fp16、bf16"));
}

TEST(DtypeBranch, AnApiLayerMayServeADtypeUnlessTheTilingExpectsIt) {
  const std::map<std::string, std::string> api = {
      {"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"}};
  const Audit served =
      auditDtypes(dtypeTable("fp16/fp64"), hostFor("DT_FLOAT16"), kHalfBranch, api);
  EXPECT_THAT(served.claims("dtype-branch"), Contains("unverifiable float64"));
  EXPECT_THAT(served.alarms("dtype-branch"), IsEmpty());
  const std::string expectsIt =
      hostFor("DT_FLOAT16", "if (type == ge::DT_BF16) context->SetBlockDim(2);");
  EXPECT_THAT(
      auditDtypes(dtypeTable("fp16/bf16"), expectsIt, kHalfBranch, api).alarms("dtype-branch"),
      ElementsAre("missing bfloat16"));
}

TEST(DtypeBranch, WithNoOpDefTheKernelsTypesAnswer) {
  const std::string kernel =
      entryWith("DataCopy(h0, in, 256); Exp(h0, h0, 256); DataCopy(out, h0, 256);");
  EXPECT_THAT(audit({.design = dtypeTable("half"), .kernel = kernel}).claims("dtype-branch"),
              ElementsAre("matched float16", "matched float16"));
  const Audit done = audit({.design = dtypeTable("float32"), .kernel = kernel});
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("contradicted float32"));
  EXPECT_EQ(mended(dtypeTable("float32"), done, "dtype-branch"), dtypeTable("float16"));
}

TEST(DtypeBranch, AnExampleMayPickOneOfItsDtypesByAnAlias) {
  const auto alarmsAfter = [](const std::string& declarations) {
    return audit({.design = dtypeTable("half/bf16"),
                  .kernel =
                      declarations + entryWith("DataCopy(h0, in, 256); DataCopy(out, h0, 256);")})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsAfter(""), ElementsAre("contradicted bfloat16"));
  EXPECT_THAT(alarmsAfter("using ElementX = half;\n"), IsEmpty());
}

TEST(DtypeBranch, AnApiLayerServesOnlyTheDtypesThatItNames) {
  const auto accepting = [](const std::string& list) {
    return auditDtypes(dtypeTable("fp16/int16"), hostFor("DT_FLOAT16"), kHalfBranch,
                       {{"op_api/aclnn_demo.cpp", "const auto kTypes = {" + list + "};\n"}})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(accepting("DT_FLOAT16"), ElementsAre("missing int16"));
  EXPECT_THAT(accepting("DT_FLOAT16, DT_INT16"), IsEmpty());
}

TEST(DtypeBranch, AKernelThatIsWrittenForADtypeShowsThatTheOpDefLostIt) {
  EXPECT_THAT(auditDtypes(dtypeTable("fp16/bf16"), hostFor("DT_FLOAT16"), kBothBranches,
                          {{"op_api/aclnn_demo.cpp", "const auto kTypes = {DT_BF16};\n"}})
                  .alarms("dtype-branch"),
              ElementsAre("missing bfloat16"));
}

TEST(DtypeBranch, ANoteMayTakeBackWhatTheTableLists) {
  EXPECT_THAT(auditDtypes(dtypeTable("fp16/int8") + "\nAtlas A2 训练系列产品：不支持INT8。\n",
                          hostFor("DT_FLOAT16"), kHalfBranch)
                  .alarms("dtype-branch"),
              IsEmpty());
}

TEST(DtypeBranch, ARejectionThatNoDocumentContradictsIsANote) {
  const Audit done =
      auditDtypes("", hostFor(kBothDtypes, "if (type != ge::DT_FLOAT16) return ge::GRAPH_FAILED;"),
                  kBothBranches);
  EXPECT_THAT(done.alarms("dtype-branch"), IsEmpty());
  EXPECT_THAT(done.notes("dtype-branch"), ElementsAre("hazard bfloat16"));
}

TEST(DtypeBranch, ADtypeThatTheTilingRefusesIsNotAskedOfTheDocument) {
  const Audit done = auditDtypes(
      dtypeTable("fp16"),
      hostFor(kBothDtypes, "if (type != ge::DT_FLOAT16) return ge::GRAPH_FAILED;"), kBothBranches);
  EXPECT_THAT(done.alarms("dtype-branch"), ElementsAre("hazard bfloat16"));
}

TEST(DtypeBranch, ADenialExcusesTheListOnlyOnItsOwnChips) {
  const auto alarmsDenying = [](const std::string& product) {
    return auditDtypes(dtypeTable("fp16") + "\n" + product + "：不支持BFLOAT16。\n",
                       hostFor(kBothDtypes), kBothBranches)
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsDenying("Atlas 推理系列产品"), ElementsAre("undocumented bfloat16"));
  EXPECT_THAT(alarmsDenying("Atlas A2 训练系列产品"), IsEmpty());
}

TEST(DtypeBranch, AnOptionalTensorsDtypeMayOnlyFillASignature) {
  const auto alarmsWith = [](std::string_view check) {
    const std::string host =
        replaceAll(hostFor(kBothDtypes, check), "Output(",
                   R"(Input("bias").ParamType(OPTIONAL).DataType({DT_FLOAT16, DT_BF16}); Output()");
    return auditDtypes(dtypeTable("fp16/bf16") + "| bias | 输入 | fp16 |\n", host, kBothBranches)
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWith(""), ElementsAre("undocumented bfloat16"));
  EXPECT_THAT(alarmsWith("auto bias = context->GetOptionalInputDesc(1); if (bias != nullptr && "
                         "bias->GetDataType() != ge::DT_FLOAT16) return ge::GRAPH_FAILED;"),
              IsEmpty());
}

TEST(DtypeBranch, OnlyThePromisedChipsDtypesAreAskedOfTheDocument) {
  const auto alarmsOn = [](const std::string& product) {
    const std::string host = opDefWith(R"(
        Input("x").DataType({DT_FLOAT16}); Output("y").DataType({DT_FLOAT16});
        AICore().AddConfig("ascend910b");
        OpAICoreConfig wider;
        wider.Input("x").DataType({DT_FLOAT16, DT_FLOAT}); wider.Output("y").DataType({DT_FLOAT16, DT_FLOAT16});
        AICore().AddConfig("ascend950", wider);)");
    return audit({.design = "| 产品 | 是否支持 |\n|---|---|\n| " + product + " | √ |\n\n" +
                            dtypeTable("fp16"),
                  .kernel = entryWith("Relu(h0, h0, 256);"),
                  .host = host})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsOn("Ascend 950PR"), ElementsAre("undocumented float32"));
  EXPECT_THAT(alarmsOn("Atlas A2 训练系列产品"), IsEmpty());
}

TEST(DtypeBranch, TheToolkitMayServeWhatThePrototypeAllowsAndNoAiCoreComputes) {
  const auto alarmsWith = [](const std::string& allowed) {
    const std::string prototype = fmt::format(
        "namespace ge {{ REG_OP(Demo).INPUT(x, TensorType({{{0}}})).OUTPUT(y, "
        "TensorType({{{0}}})).OP_END_FACTORY_REG(Demo) }}\n",
        allowed);
    return auditDtypes(
               dtypeTable("fp16/fp64"), hostFor("DT_FLOAT16"), kHalfBranch,
               {{"op_graph/demo_proto.h", "#include \"graph/operator_reg.h\"\n" + prototype}})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWith("DT_FLOAT16"), ElementsAre("missing float64"));
  EXPECT_THAT(alarmsWith("DT_FLOAT16, DT_DOUBLE"), IsEmpty());
}

TEST(DtypeBranch, AReadmeMayShowThatTheApiLayerIsInAnotherFolder) {
  const auto alarmsCalling = [](const std::string& function) {
    return auditDtypes("", hostFor("DT_FLOAT16"), kHalfBranch,
                       {{"README.md", dtypeTable("fp16/int16") + "\nCall " + function + ".\n"}})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsCalling("aclnnDemo"), ElementsAre("missing int16"));
  EXPECT_THAT(alarmsCalling("aclnnWiden"), IsEmpty());
}

TEST(DtypeBranch, ATableOfCombinationsConfirmsAndNeverRefutes) {
  const Audit done = auditDtypes(dtypeTable("fp16") + "\n| x | y |\n|---|---|\n| bf16 | int8 |\n",
                                 hostFor(kBothDtypes), kBothBranches);
  EXPECT_THAT(done.claims("dtype-branch"),
              ElementsAre("matched float16", "matched float16", "matched bfloat16"));
}

TEST(DtypeBranch, ACommentInASignatureConfirmsItsParametersDtypes) {
  const Audit done = auditDtypes(
      "## Usage\n\n```python\ndef demo(\n    x: Tensor,  # bf16 or int8, [n]\n    y: Tensor,  # "
      "never fp16\n)\n```\n",
      hostFor(kBothDtypes), kBothBranches);
  EXPECT_THAT(done.claims("dtype-branch"), ElementsAre("matched bfloat16"));
  EXPECT_THAT(done.alarms("dtype-branch"), IsEmpty());
}

TEST(DtypeBranch, FollowsADtypeThatATilingFieldCarries) {
  const auto handling = [](const std::string& kind) {
    const std::string branch = "if (data.kind == " + kind + ") { StoreTile(outQueue, yGm, 8); }";
    return audit(tiled::caseOf({.fields = "uint32_t kind;",
                                .host = "tiling->kind = dtype == ge::DT_FLOAT16 ? 1 : 2;",
                                .kernel = "pipe.InitBuffer(outQueue, 1, 32); if (data.kind == 2) { "
                                          "StoreTile(outQueue, yGm, 8); }" +
                                          branch}))
        .alarms("dtype-branch");
  };
  EXPECT_THAT(handling("1"), IsEmpty());
  EXPECT_THAT(handling("3"), ElementsAre("hazard float16"));
}

TEST(DtypeBranch, AnIllegalCastUnderAKeyThatTheHostNeverSetsIsANote) {
  const auto under = [](const char* key) {
    const std::string branch = fmt::format(
        "if (TILING_KEY_IS({})) {{ LocalTensor<bfloat16_t> low(TPosition::VECOUT, 0, 8);"
        "LocalTensor<float> wide(TPosition::VECCALC, 32, 8);"
        "Cast(low, wide, RoundMode::CAST_NONE, 8); }}",
        key);
    return auditDtypes("", hostFor(kBothDtypes), std::string(kHalfBranch) + " else " + branch);
  };
  EXPECT_THAT(under("2").alarms("round-mode"), ElementsAre("hazard CAST_NONE"));
  EXPECT_THAT(under("7").alarms("round-mode"), IsEmpty());
}

TEST(DtypeBranch, AnApiLayerThatCastsServesADtypeUnlessGraphsAreOffered) {
  const auto alarmsWith = [](const std::string& calls, const std::string& target) {
    return auditDtypes(dtypeTable("fp16/bf16") + "\n" + calls + "\n", hostFor("DT_FLOAT16"),
                       kBothBranches,
                       {{"op_api/aclnn_demo.cpp",
                         "const auto kTypes = {DT_BF16};\nauto narrow = l0op::Cast(x, " + target +
                             ", executor);\n"}})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWith("Call aclnnDemo.", "op::DT_FLOAT16"), IsEmpty());
  EXPECT_THAT(alarmsWith("Call aclnnDemo.", "wanted"), ElementsAre("missing bfloat16"));
  EXPECT_THAT(alarmsWith("Call aclnnDemo, or use graph mode.", "op::DT_FLOAT16"),
              ElementsAre("missing bfloat16"));
}

TEST(DtypeBranch, ADtypeTestThatOperatorsShareIsNotThisOnesOwn) {
  const auto alarmsWithHelperIn = [](const std::string& folder) {
    return auditDtypes(dtypeTable("fp16/int64"),
                       "#include \"../" + folder + "/sizes.h\"\n" +
                           hostFor("DT_FLOAT16", "context->SetBlockDim(BytesOf(type));"),
                       kHalfBranch,
                       {{"op_api/aclnn_demo.cpp", "const auto kTypes = {DT_INT64};\n"},
                        {folder + "/sizes.h",
                         "inline int BytesOf(ge::DataType type) { if (type == ge::DT_INT64) { "
                         "return 8; } return 2; }\n"}})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWithHelperIn("op_host"), ElementsAre("missing int64"));
  EXPECT_THAT(alarmsWithHelperIn("../common"), IsEmpty());
}

TEST(DtypeBranch, AnExampleMayLaunchOneInstanceOfATemplate) {
  const auto alarmsOf = [](const std::string& subject) {
    return audit({.design = subject + " supports fp16 and bf16.",
                  .kernel = entryWith("DataCopy(h0, in, 256); DataCopy(out, h0, 256);")})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsOf("The kernel"), ElementsAre("missing bfloat16"));
  EXPECT_THAT(alarmsOf("The kernel template"), IsEmpty());
}

TEST(DtypeBranch, AScalarArgumentMayHaveAFormatInItsRow) {
  const auto alarmsWith = [](const std::string& argument) {
    return audit(
               {.design = "| Name | Direction | Dtype | Format |\n|---|---|---|---|\n| steps | "
                          "input | int32 | ND |\n",
                .kernel = "extern \"C\" __global__ __aicore__ void demo(__gm__ half* x, int32_t " +
                          argument +
                          ") {"
                          "GlobalTensor<half> in; in.SetGlobalBuffer(x); in.SetValue(0, 1); }"})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(alarmsWith("step"), IsEmpty());
  EXPECT_THAT(alarmsWith("rows"), ElementsAre("missing int32"));
}

TEST(DtypeBranch, ATableOfTensorsSpeaksOfTheArgumentsThatItNames) {
  const auto with = [](const std::string& row) {
    return audit({.design = "# Demo\n\n| Tensor | Shape | dtype |\n|---|---|---|\n" + row + "\n",
                  .kernel = R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR carry) {
  GlobalTensor<half> carryGm;
  carryGm.SetGlobalBuffer((__gm__ half*)carry);
  carryGm.SetValue(0, half(1));
})"})
        .alarms("dtype-branch");
  };
  EXPECT_THAT(with("| carry | [8, 8] | float32 |"), ElementsAre("contradicted float32"));
  EXPECT_THAT(with("| carry | [8, 8] | float16 |"), IsEmpty());
  EXPECT_THAT(with("| partial | [8, 8] | float32 |"), IsEmpty());
}

TEST(DtypeBranch, BytesMayBeReadAsWordsAndARowMayBeTheHostsAlone) {
  const auto with = [](const std::string& argument, const std::string& rows,
                       const std::string& host = "") {
    return audit({.design = "# Demo\n\n| name | input/output | data type | format |\n"
                            "|---|---|---|---|\n" +
                            rows,
                  .kernel = fmt::format(R"({1}
extern "C" __global__ __aicore__ void demo(__gm__ uint32_t* {0}) {{
  GlobalTensor<uint32_t> all;
  all.SetGlobalBuffer({0});
  all.SetValue(0, 1U);
}})",
                                        argument, host)})
        .alarms("dtype-branch");
  };
  const std::string bytes = "| pixels | input | int8 | ND |\n";
  EXPECT_THAT(with("pixels", bytes), ElementsAre("contradicted int8"));
  EXPECT_THAT(with("pixels_packed", bytes), IsEmpty());
  const std::string two = "| pixels | input | uint32 | ND |\n| axes | input | int64 | ND |\n";
  EXPECT_THAT(with("pixels", two), ElementsAre("missing int64"));
  EXPECT_THAT(with("pixels", two, "int FirstOf(const long* axes) { return axes[0]; }"), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
