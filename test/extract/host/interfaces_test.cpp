#include "extract/host/hosts.h"

namespace ascdrift::extract::host::test {
namespace {

graph::Interface opDefOf(std::string_view body, std::string_view declarations = {}) {
  return readDemo({{"op_host/demo_def.cpp", opDefWith(body, declarations)}}).interfaces.at(0);
}

TEST(OpDef, GivesParametersWithTheirColumnsAndLines) {
  const graph::Interface read = opDefOf(R"(this->Input("x").ParamType(DYNAMIC)
      .DataType({ge::DT_BF16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ});
    this->Attr("scale").AttrType(OPTIONAL).Int(3);)");
  ASSERT_EQ(read.parameters.size(), 2U);
  const graph::Parameter& x = read.parameters[0];
  EXPECT_EQ(x.presence, graph::Presence::Dynamic);
  EXPECT_THAT(x.dtypes, ElementsAre("bfloat16", "float32"));
  EXPECT_THAT(x.formats, ElementsAre("ND", "FRACTAL_NZ"));
  EXPECT_EQ(x.dtypesRange.line, x.range.line + 1);
  EXPECT_EQ(read.parameters[1].attributeType, "Int");
  EXPECT_EQ(read.parameters[1].defaultValue.asInteger(), 3);
}

TEST(OpDef, FollowsNamedListsLoopsAndHelpers) {
  const graph::Interface read = opDefOf(
      R"(std::vector<ge::DataType> wide;
         std::for_each(kTypes.begin(), kTypes.end(), [&](ge::DataType one) { wide.push_back(Widen(one)); });
         std::vector<ge::Format> formats(kTypes.size(), ge::FORMAT_ND);
         Input("x").DataType(kTypes).Format(formats);
         Output("y").DataType(wide).Format(formats);
         for (const char* chip : {"ascend910b", "ascend950"}) AICore().AddConfig(chip);)",
      R"(static const std::vector<ge::DataType> kTypes = {ge::DT_FLOAT16, ge::DT_INT8};
         ge::DataType Widen(ge::DataType one) { return one == ge::DT_INT8 ? ge::DT_INT32 : ge::DT_FLOAT; })");
  EXPECT_TRUE(read.complete);
  EXPECT_THAT(read.parameters.at(0).dtypes, ElementsAre("float16", "int8"));
  EXPECT_THAT(read.parameters.at(1).dtypes, ElementsAre("float32", "int32"));
  EXPECT_THAT(read.parameters.at(1).formats, ElementsAre("ND", "ND"));
  EXPECT_EQ(read.chips.size(), 2U);
}

TEST(OpDef, ListsThatCombineBecomeColumns) {
  const graph::Interface read = opDefOf(R"(Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("index").DataTypeList({ge::DT_INT32, ge::DT_INT64});
    Output("y").Follow("x");)");
  EXPECT_THAT(read.parameters.at(1).dtypes, ElementsAre("int32", "int32", "int64", "int64"));
  EXPECT_THAT(read.parameters.at(2).dtypes,
              ElementsAre("float16", "float32", "float16", "float32"));
}

TEST(OpDef, AConfigIsTakenAsItIsWhenAdded) {
  const graph::Interface read = opDefOf(R"(Input("x").DataType({ge::DT_FLOAT});
    OpAICoreConfig config;
    AICore().AddConfig("ascend910b", config);
    config.Input("x").DataType({ge::DT_BF16});
    config.DynamicFormatFlag(false).ExtendCfgInfo("opFile.value", "demo_apt");
    AICore().AddConfig("ascend950", config);)");
  EXPECT_THAT(read.chips.at(0).overrides, IsEmpty());
  EXPECT_THAT(read.chips.at(1).overrides.at(0).dtypes, ElementsAre("bfloat16"));
  EXPECT_EQ(read.chips.at(1).kernelFile, "demo_apt");
}

TEST(OpDef, AChipWhoseKernelFileIsMissingIsNotBuilt) {
  const auto built = [](const std::string& kernel) {
    const std::string definition = opDefWith(R"(Input("x").DataType({ge::DT_FLOAT});
      OpAICoreConfig config;
      config.ExtendCfgInfo("opFile.value", "demo_apt");
      AICore().AddConfig("ascend950", config);)");
    return readDemo({{"op_host/demo_def.cpp", definition},
                     {kernel, "__global__ __aicore__ void demo() {}"}})
        .interfaces.at(0)
        .chips.at(0)
        .built;
  };
  EXPECT_EQ(built("op_kernel/demo_apt.cpp"), true);
  EXPECT_EQ(built("op_kernel/demo.cpp"), false);
}

TEST(OpDef, AListFromAMissingHeaderIsAGapAndNoGuess) {
  const graph::KernelGraph graph =
      readDemo({{"op_host/demo_def.cpp", opDefWith(R"(Input("x").DataType(kElsewhere);)")}});
  EXPECT_FALSE(graph.interfaces.at(0).parameters.at(0).dtypesRead);
  EXPECT_THAT(hostGaps(graph), ElementsAre("unread-opdef"));
}

TEST(Prototype, GivesParametersAndNamedTypes) {
  const graph::Interface read = readDemo({{"op_graph/demo_proto.h", R"(namespace ge {
    REG_OP(Demo).INPUT(x, "T").OPTIONAL_INPUT(mask, TensorType({DT_BOOL}))
      .OUTPUT(y, TensorType::NumberType()).ATTR(axis, Int, 0)
      .DATATYPE(T, TensorType({DT_FLOAT, DT_INT32})).OP_END_FACTORY_REG(Demo) })"}})
                                    .interfaces.at(0);
  EXPECT_EQ(read.source, graph::InterfaceSource::Proto);
  ASSERT_EQ(read.parameters.size(), 4U);
  EXPECT_THAT(read.parameters[0].dtypes, ElementsAre("float32", "int32"));
  EXPECT_EQ(read.parameters[1].presence, graph::Presence::Optional);
  EXPECT_FALSE(read.parameters[2].dtypesRead);
  EXPECT_EQ(read.parameters[3].attributeType, "Int");
}

TEST(BinaryConfig, HasAColumnForEachBinaryAndSurvivesBadJson) {
  const graph::KernelGraph graph =
      readDemo({{"op_host/config/ascend910b/demo_binary.json", R"({"op_type": "Demo", "op_list": [
          {"inputs": [{"name": "x", "dtype": "float16"}, 7]}, {"inputs": [[{"name": "x", "dtype": "int8"}]]}]})"},
                {"op_host/config/ascend950/demo_binary.json", "{\"op_list\": ["}});
  EXPECT_EQ(graph.interfaces.at(0).chips.at(0).chip, "ascend910b");
  EXPECT_THAT(graph.interfaces.at(0).parameters.at(0).dtypes, ElementsAre("float16", "int8"));
  EXPECT_FALSE(graph.interfaces.at(1).complete);
}

TEST(BinaryConfig, AnAttributeStandsWhereItIsNamed) {
  const graph::KernelGraph graph =
      readDemo({{"op_host/config/ascend910b/demo_binary.json", R"({"op_type": "Demo", "op_list": [
          {"inputs": [{"name": "x", "dtype": "float16"}],
           "attrs": [{"name": "axis", "dtype": "int"},
                     {"name": "dtype", "dtype": "int"}]}]})"}});
  EXPECT_EQ(graph.interfaces.at(0).parameters.at(2).range.line, 4U);
}

TEST(OpDef, AChipUnderAMacroThatTheBuildChoosesIsInDoubt) {
  const auto readWith =
      [](const std::string& build) {
        return readDemo({{"op_host/CMakeLists.txt", build},
                         {"op_host/demo_def.cpp", opDefWith(R"(Input("x").DataType({ge::DT_FLOAT});
#ifdef TARGET_CHIP
        if (std::string(TARGET_CHIP) == "ascend950") { AICore().AddConfig("ascend950"); }
#endif
    )")}}).interfaces.at(0);
      };
  const graph::Interface open =
      readWith(R"(target_compile_definitions(host PRIVATE TARGET_CHIP="${UNIT}"))");
  EXPECT_FALSE(open.complete);
  EXPECT_EQ(open.chips.size(), 1U);
  EXPECT_TRUE(readWith("").complete);
}

TEST(Prototype, MaySpellADtypeAnotherWay) {
  const graph::KernelGraph graph = readDemo({{"op_graph/demo_proto.h", R"(namespace ge {
    REG_OP(Demo).INPUT(x, TensorType({DT_FLOAT32, DT_BFLOAT16})).OP_END_FACTORY_REG(Demo) })"}});
  EXPECT_THAT(graph.interfaces.at(0).parameters.at(0).dtypes, ElementsAre("float32", "bfloat16"));
}

TEST(OpDef, ListsMayBeComputedInArrays) {
  const graph::KernelGraph graph = readDemo(
      {{"op_host/demo_def.cpp",
        opDefWith(R"(Input("x").DataType(std::vector<ge::DataType>(kAll.begin(), kAll.end()));)",
                  R"(
      constexpr std::array kBase{ge::DT_FLOAT, ge::DT_INT8};
      constexpr std::array<ge::DataType, 2 * kBase.size()> Twice() {
        std::array<ge::DataType, 2 * kBase.size()> all{};
        for (size_t i = 0; i < all.size(); ++i) all[i] = kBase[i / 2];
        return all;
      }
      constexpr auto kAll = Twice();)")}});
  EXPECT_THAT(graph.interfaces.at(0).parameters.at(0).dtypes,
              ElementsAre("float32", "float32", "int8", "int8"));
}

}  // namespace
}  // namespace ascdrift::extract::host::test
