#include "ascdrift/support/strings.h"
#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kParameters = R"(
    Input("x").ParamType(REQUIRED).DataType({DT_FLOAT16}).Format({FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({DT_FLOAT16}).Format({FORMAT_ND});
    Attr("keep_dims").AttrType(OPTIONAL).Bool(false);
    AICore().AddConfig("ascend910b");)";

std::string parameterTable(std::string_view input, std::string_view output,
                           std::string_view moreRows = "| keepDims | 属性 | - | - |\n") {
  return fmt::format(
      "| 参数名 | 输入/输出/属性 | 数据类型 | 数据格式 |\n|---|---|---|---|\n| {} | 输入 | FLOAT16 "
      "| ND |\n{}| {} | 输出 | FLOAT16 | ND |\n",
      input, moreRows, output);
}

Audit auditParameters(std::string design, std::map<std::string, std::string> files = {}) {
  return audit({.design = std::move(design),
                .kernel = entryWith("Relu(h0, h0, 256);"),
                .host = opDefWith(kParameters),
                .files = std::move(files)});
}

constexpr std::string_view kPrototype = R"(
#include "graph/operator_reg.h"
namespace ge {{
REG_OP(Demo)
    .{}({}, TensorType({{DT_FLOAT16}}))
    .OUTPUT(y, TensorType({{DT_FLOAT16}}))
    .ATTR(keep_dims, Bool, false){}
    .OP_END_FACTORY_REG(Demo)
}}
)";

using Files = std::map<std::string, std::string>;

Files prototypeWith(const std::string& input, std::string_view more = "",
                    std::string_view kind = "INPUT") {
  return {{"op_graph/demo_proto.h", fmt::format(kPrototype, kind, input, more)}};
}

Files withApi(const std::string& parameters, Files files = {}) {
  files["op_api/aclnn_demo.h"] = "int aclnnDemoGetWorkspaceSize(" + parameters + ");\n";
  return files;
}

TEST(Registration, NamesMatchAcrossSpellings) {
  const Audit done = auditParameters(parameterTable("x", "yOut"));
  EXPECT_THAT(done.claims("registration"),
              ElementsAre("matched x", "matched keepDims", "matched yOut"));
  EXPECT_THAT(done.alarms("registration"), IsEmpty());
}

TEST(Registration, ARenamedParameterIsOneFindingAndIsMended) {
  const Audit done = auditParameters(parameterTable("features", "y"));
  EXPECT_THAT(done.alarms(), ElementsAre("registration contradicted features"));
  EXPECT_EQ(mended(parameterTable("features", "y"), done, "registration"),
            parameterTable("x", "y"));
}

TEST(Registration, ATableOfTheApiLayersNamesIsUnverifiable) {
  const Audit done =
      auditParameters(parameterTable("self", "result"),
                      {{"op_api/aclnn_demo.cpp", "int aclnnDemo() { return 0; }\n"}});
  EXPECT_THAT(done.claims("registration"),
              ElementsAre("unverifiable self", "matched keepDims", "unverifiable result"));
}

TEST(Registration, AParameterWithNoRowGetsOne) {
  const std::string design = parameterTable("x", "y", "");
  const Audit done = auditParameters(design);
  EXPECT_THAT(done.alarms("registration"), ElementsAre("undocumented keep_dims"));
  EXPECT_EQ(mended(design, done, "registration"),
            parameterTable("x", "y", "| keep_dims | 可选属性 | BOOL | - |\n"));
}

TEST(Registration, AnHtmlTableGetsAnHtmlRow) {
  const auto table = [](std::string_view more) {
    return fmt::format(R"(<table>
<tr><th>Parameter</th><th>Input/Output</th><th>Data type</th></tr>
<tr><td>x</td><td>input</td><td>FLOAT16</td></tr>
{}<tr><td>y</td><td>output</td><td>FLOAT16</td></tr>
</table>
)",
                       more);
  };
  EXPECT_EQ(mended(table(""), auditParameters(table("")), "registration"),
            table("<tr><td>keep_dims</td><td>optional attribute</td><td>BOOL</td></tr>\n"));
}

TEST(Registration, DefaultsAndDirectionsMustAgree) {
  const Audit done =
      audit({.yaml = yamlDesign("parameters:\n- {name: x, role: output}\n- {name: y, role: "
                                "output}\n- {name: keep_dims, role: attribute, default: true}"),
             .kernel = entryWith("Relu(h0, h0, 256);"),
             .host = opDefWith(kParameters)});
  EXPECT_THAT(done.alarms("registration"), ElementsAre("contradicted x", "contradicted keep_dims"));
}

TEST(Registration, TheEntryTakesTheOpDefsTensorsInOrder) {
  const auto withArguments = [](std::string_view arguments) {
    return audit({.kernel = fmt::format("extern \"C\" __global__ __aicore__ void demo({}, GM_ADDR "
                                        "workspace, GM_ADDR tiling) {{}}",
                                        arguments),
                  .host = opDefWith(kParameters)})
        .alarms("registration");
  };
  EXPECT_THAT(withArguments("GM_ADDR source, GM_ADDR result"), IsEmpty());
  EXPECT_THAT(withArguments("GM_ADDR y, GM_ADDR x"), ElementsAre("hazard x"));
  EXPECT_THAT(withArguments("GM_ADDR x"), ElementsAre("hazard demo"));
}

TEST(Registration, ThePrototypeHasTheOpDefsNames) {
  const auto withInput = [](std::string_view name) {
    return auditParameters("", prototypeWith(std::string(name))).notes("registration");
  };
  EXPECT_THAT(withInput("x"), IsEmpty());
  EXPECT_THAT(withInput("features"), ElementsAre("hazard x"));
}

TEST(Registration, AParameterThatOnlyTheTextMentionsIsANote) {
  const Audit done =
      auditParameters(parameterTable("x", "y", "") + "\nThe shape depends on keep_dims.\n");
  EXPECT_THAT(done.alarms("registration"), IsEmpty());
  EXPECT_THAT(done.notes("registration"), ElementsAre("undocumented keep_dims"));
}

TEST(Registration, ALoneOutputMayGoByItsNameInTheApi) {
  EXPECT_THAT(auditParameters(parameterTable("x", "out")).alarms("registration"), IsEmpty());
  EXPECT_THAT(auditParameters(parameterTable("self", "y")).alarms("registration"), IsEmpty());
}

TEST(Registration, AHarmlessAliasIsANoteUnlessThePrototypeSharesIt) {
  const Audit done = auditParameters(parameterTable("input", "y", "| keepDim | 属性 | - | - |\n"));
  EXPECT_THAT(done.alarms("registration"), IsEmpty());
  EXPECT_THAT(done.notes("registration"),
              ElementsAre("contradicted input", "contradicted keepDim"));
  EXPECT_THAT(
      auditParameters(parameterTable("input", "y"), prototypeWith("input")).alarms("registration"),
      ElementsAre("contradicted input"));
}

TEST(Registration, AnotherLetterForTheOutputMattersOnlyAmongOtherNewNames) {
  EXPECT_THAT(auditParameters(parameterTable("x", "z")).alarms("registration"), IsEmpty());
  EXPECT_THAT(auditParameters(parameterTable("a", "c")).alarms("registration"),
              ElementsAre("contradicted a", "contradicted c"));
}

TEST(Registration, ANameOfTheApiLayerNeedsOthersBesideIt) {
  const auto alarmsWith = [](std::string_view attribute) {
    const std::string rows = fmt::format("| {} | 属性 | - | - |\n", attribute);
    return auditParameters(parameterTable("features", "y", rows),
                           withApi("Tensor* features, bool keepDims, Tensor* y"))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("keepDims"), IsEmpty());
  EXPECT_THAT(alarmsWith("keep_dims"), ElementsAre("contradicted features"));
}

TEST(Registration, TheOpDefMayLackWhatServesAnotherLayer) {
  const auto alarmsWith = [](const std::string& format, Files files) {
    const std::string rows =
        "| keep_dims | 属性 | - | - |\n| locking | 属性 | - | " + format + " |\n";
    return auditParameters(parameterTable("x", "y", rows), std::move(files)).alarms("registration");
  };
  EXPECT_THAT(alarmsWith("-", withApi("Tensor* x")), ElementsAre("missing locking"));
  EXPECT_THAT(alarmsWith("-", withApi("Tensor* x, bool locking")), IsEmpty());
  EXPECT_THAT(alarmsWith("-", prototypeWith("x", ".ATTR(locking, Bool, false)")), IsEmpty());
  EXPECT_THAT(alarmsWith("预留参数", {}), IsEmpty());
}

TEST(Registration, AnAttributeThatOnlyTheApiLayerSetsNeedsNoRow) {
  const auto alarmsWith = [](Files files) {
    return auditParameters(parameterTable("x", "y", ""), std::move(files)).alarms("registration");
  };
  EXPECT_THAT(alarmsWith(withApi("Tensor* x")), IsEmpty());
  EXPECT_THAT(alarmsWith(withApi("bool keepDims")), ElementsAre("undocumented keep_dims"));
  EXPECT_THAT(alarmsWith(withApi("Tensor* x", prototypeWith("x"))),
              ElementsAre("undocumented keep_dims"));
}

TEST(Registration, ARequiredInputNeedsARowWhateverTheTextSays) {
  const std::string parameters =
      std::string(kParameters) + R"(Input("counts").ParamType(REQUIRED);)";
  EXPECT_THAT(audit({.design = parameterTable("x", "y") + "\nRows are grouped by counts.\n",
                     .host = opDefWith(parameters)})
                  .alarms("registration"),
              ElementsAre("undocumented counts"));
}

TEST(Registration, AnAttributesTypeMustAgreeUnlessTheApiLayerConvertsIt) {
  const auto alarmsWith = [](const std::string& type, Files files) {
    return auditParameters(parameterTable("x", "y", "| keep_dims | 属性 | " + type + " | - |\n"),
                           std::move(files))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("BOOL", {}), IsEmpty());
  EXPECT_THAT(alarmsWith("FLOAT", {}), ElementsAre("contradicted keep_dims"));
  EXPECT_THAT(alarmsWith("FLOAT", withApi("float keepDims")), IsEmpty());
}

TEST(Registration, AnOptionalInputMustNotBeRequired) {
  const auto alarmsWith = [](Files files) {
    return auditParameters(replaceAll(parameterTable("x", "y"), "| 输入 |", "| 可选输入 |"),
                           std::move(files))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith({}), ElementsAre("contradicted x"));
  EXPECT_THAT(alarmsWith(withApi("Tensor* x")), IsEmpty());
  EXPECT_THAT(alarmsWith(withApi("Tensor* x", prototypeWith("x", "", "OPTIONAL_INPUT"))),
              ElementsAre("contradicted x"));
}

TEST(Registration, ASentenceGivesADefaultAndOnlyAPlainDirection) {
  EXPECT_THAT(auditParameters("## 参数说明\n\n- keep_dims（属性）：默认值为 true。\n")
                  .alarms("registration"),
              ElementsAre("contradicted keep_dims"));
  EXPECT_THAT(auditParameters("- y（输入）：结果。\n").alarms("registration"),
              ElementsAre("contradicted y"));
  EXPECT_THAT(auditParameters("- y（输入梯度）：结果。\n").alarms("registration"), IsEmpty());
}

TEST(Registration, AListOfTypedItemsIsAsGoodAsATableIfItHasTheCodesNames) {
  const auto alarmsWith = [](std::string_view input, std::string_view output) {
    return auditParameters(
               fmt::format("## Inputs\n\n- `{}`: float16\n\n## Outputs\n\n- `{}`: float16\n", input,
                           output))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("features", "y"), ElementsAre("contradicted features"));
  EXPECT_THAT(alarmsWith("features", "scores"), IsEmpty());
}

TEST(Registration, AnExcerptWithNamesOfItsOwnIsWrongOnlyInTheirNumber) {
  const auto alarmsWith = [](std::string_view more) {
    return auditParameters(
               fmt::format(
                   "## Kernel\n\n```cpp\n__global__ __aicore__ void demo(GM_ADDR xGm, {});\n```\n",
                   more))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("GM_ADDR scores"), IsEmpty());
  EXPECT_THAT(alarmsWith("GM_ADDR yGm, GM_ADDR scores"), ElementsAre("missing scores"));
}

TEST(Registration, AnExcerptMayAbbreviateArguments) {
  EXPECT_THAT(auditParameters("## Kernel\n\n```cpp\n__global__ __aicore__ void demo(GM_ADDR x, "
                              "GM_ADDR y, GM_ADDR wksp);\n```\n")
                  .alarms("registration"),
              IsEmpty());
}

TEST(Registration, AnAttributeIsNoInputInATableThatHasAttributes) {
  const std::string asInput = "| keepDims | 输入 | INT64 | - |\n";
  EXPECT_THAT(auditParameters(parameterTable("x", "y", asInput)).alarms("registration"), IsEmpty());
  EXPECT_THAT(auditParameters(parameterTable("x", "y", asInput + "| keep_dims | 属性 | - | - |\n"))
                  .alarms("registration"),
              ElementsAre("contradicted keepDims"));
}

TEST(Registration, TheHeaderOfAnEntryStatesItsArguments) {
  const Audit done = auditParameters(
      "## Kernel\n\n```cpp\n__global__ __aicore__ void demo(GM_ADDR x, GM_ADDR weights,\n"
      "    GM_ADDR workspace);\n```\n");
  EXPECT_THAT(done.claims("registration"), UnorderedElementsAre("matched x", "missing weights"));
}

TEST(Registration, AnExcerptOfTheOpDefStatesParametersAndChips) {
  const Audit done = auditParameters(
      "## Host\n\n```cpp\nthis->Input(\"x\").ParamType(REQUIRED);\nthis->Attr(\"axis\").Int(0);\n"
      "this->AICore().AddConfig(\"ascend910b\");\n```\n");
  EXPECT_THAT(done.claims("registration"), ElementsAre("matched x", "missing axis"));
  EXPECT_THAT(done.claims("chip-support"), ElementsAre("matched ascend910b"));
}

TEST(Registration, APrototypeOfAnotherLayerConfirmsAndNeverRefutes) {
  for (const std::string prototype :
       {"aclnnStatus aclnnDemoGetWorkspaceSize(const aclTensor *x, bool keepDims,\n"
        "    int64_t level, uint64_t *workspaceSize);",
        "def demo(x: torch.Tensor, keep_dims: bool = False, level=3):",
        "torch.ops.custom.demo(x, keep_dims=False, level=3) -> Tensor"}) {
    const Audit done = auditParameters("## Usage\n\n```\n" + prototype + "\n```\n");
    EXPECT_EQ(done.claims("registration").size(), 2U) << prototype;
    EXPECT_THAT(done.alarms("registration"), IsEmpty());
  }
}

TEST(Registration, TheVariablesOfACallAreNoParameters) {
  EXPECT_THAT(auditParameters("## Usage\n\n```python\ny = torch.ops.custom.demo(x)\n```\n")
                  .claims("registration"),
              IsEmpty());
}

TEST(Registration, AnInputIsNotPairedWithARenamedOutputOfItsName) {
  const Audit done = auditParameters(parameterTable("y", "z"));
  EXPECT_THAT(done.alarms("registration"), ElementsAre("contradicted y", "contradicted z"));
  EXPECT_THAT(done.finding("registration").message.en, HasSubstr("calls it `x`"));
}

TEST(Registration, WhatTheApiLayerHidesNeedsARowOnlyIfGraphsAreOffered) {
  const auto alarmsWith = [](const std::string& calls) {
    return auditParameters(parameterTable("x", "y", "") + "\n" + calls + "\n",
                           withApi("Tensor* x", prototypeWith("x")))
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("Call aclnnDemo."), IsEmpty());
  EXPECT_THAT(alarmsWith("Call aclnnDemo, or use graph mode."),
              ElementsAre("undocumented keep_dims"));
}

TEST(Registration, AParameterThatThePrototypeCallsReservedNeedsNoRow) {
  const auto alarmsWith = [](const std::string& items) {
    Files files = prototypeWith("x");
    files.begin()->second.insert(0, "/**\n" + items + "*/");
    return auditParameters(parameterTable("x", "y", ""), files).alarms("registration");
  };
  EXPECT_THAT(alarmsWith("* @li keep_dims: A flag,\n* reserved for later.\n"), IsEmpty());
  EXPECT_THAT(alarmsWith("* @li keep_dims: A flag.\n* @li level: Reserved.\n"),
              ElementsAre("undocumented keep_dims"));
}

TEST(Registration, ADesignWhoseNamesAreNeitherTheOpDefsNorTheApiLayers) {
  const std::string design = parameterTable("features", "scores");
  EXPECT_THAT(auditParameters(design, withApi("int self, int out")).alarms("registration"),
              UnorderedElementsAre("contradicted features", "contradicted scores"));
  EXPECT_THAT(auditParameters(design, withApi("int features, int scores")).alarms("registration"),
              IsEmpty());
}

TEST(Registration, ATableWithRowsThatOnlyTheApiLayerTakesIsThatLayers) {
  const std::string rows =
      "| axis | 属性 | - | - |\n| spare_a | 输入 | - | 预留 |\n| spare_b | 输入 | - | 预留 |\n";
  const auto alarmsWith = [&](const std::string& api) {
    Files files = withApi(api, prototypeWith("x"));
    files["op_api/aclnn_demo_util.h"] = "bool keepDims;";
    return audit({.design = parameterTable("x", "y", rows) + "\nUse graph mode.\n",
                  .kernel = entryWith("Relu(h0, h0, 256);"),
                  .host = opDefWith(std::string(kParameters) + R"(Attr("axis").Int(0);)"),
                  .files = files})
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith("Tensor* x, Tensor* spareA, Tensor* spareB"), IsEmpty());
  EXPECT_THAT(alarmsWith("Tensor* x"), ElementsAre("undocumented keep_dims"));
}

TEST(Registration, ATableOfOptionsThatNoKernelTakesHasItsOwnNames) {
  const auto alarmsWith = [](int options) {
    std::string design =
        "## Parameters\n\n| Name | Direction | Dtype | Format |\n|---|---|---|---|\n";
    for (const char* tensor : {"rows", "columns", "row_gain_factor", "result"}) {
      design += fmt::format("| {} | input | float16 | ND |\n", tensor);
    }
    for (int option = 0; option < options; ++option) {
      design += fmt::format("| option{} | input | int64 | - |\n", option);
    }
    return audit({.design = design, .kernel = R"(
extern "C" __global__ __aicore__ void demo(GM_ADDR rows, GM_ADDR columns, GM_ADDR rowScaleFactor, GM_ADDR result) {
  GlobalTensor<half> out;
  out.SetGlobalBuffer((__gm__ half*)result);
  out.SetValue(0, 1);
})"})
        .alarms("registration");
  };
  EXPECT_THAT(alarmsWith(1), ElementsAre("missing row_gain_factor"));
  EXPECT_THAT(alarmsWith(6), IsEmpty());
}

}  // namespace
}  // namespace ascdrift::diff::test
