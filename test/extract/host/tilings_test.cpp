#include <algorithm>

#include "extract/host/hosts.h"

namespace ascdrift::extract::host::test {
namespace {

TEST(Tiling, FieldsAreTermsOfShapesDtypesAndPlatform) {
  const graph::KernelGraph graph = readTiling(R"(
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ub = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    data->length = shape.GetShapeSize();
    data->tile = ub / ge::GetSizeByDataType(dtype);
    context->SetBlockDim(platform.GetCoreNumAiv());
    context->SetTilingKey(dtype == ge::DT_FLOAT ? 1 : 2);
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();)");
  EXPECT_EQ(resultOf(graph, "length"), "x.size");
  EXPECT_EQ(resultOf(graph, "tile"), "ubSize / sizeof(x.dtype)");
  EXPECT_EQ(resultOf(graph, "blockDim"), "aivNum");
  EXPECT_EQ(resultOf(graph, "tilingKey"), "x.dtype == float32 ? 1 : 2");
  EXPECT_EQ(resultOf(graph, "workspace"), "libWorkspace");
}

TEST(Tiling, ReadsAttributesAndOptionalInputs) {
  EXPECT_EQ(
      lengthAfter(R"(data->length = strcmp(context->GetAttrs()->GetStr(0), "mean") == 0 ? 4 : 8;)"),
      "mode == mean ? 4 : 8");
  EXPECT_EQ(lengthAfter("data->length = context->GetAttrs()->GetListInt(1)->GetData()[1];"),
            "at(axes, 1)");
  EXPECT_EQ(lengthAfter("data->length = context->GetOptionalInputShape(1) == nullptr ? 4 : 8;"),
            "bias.present == 0 ? 4 : 8");
}

TEST(Tiling, ALoopOverTheDimensionsIsTheirProduct) {
  const auto product = [](std::string_view head) {
    return lengthAfter("int64_t all = 1; for (" + std::string(head) +
                       ") all *= shape.GetDim(i); data->length = all;");
  };
  EXPECT_EQ(product("size_t i = 0; i < shape.GetDimNum(); ++i"), "x.size");
  EXPECT_EQ(product("size_t i = 1; i < shape.GetDimNum(); ++i"), "product(x.dims, 1, x.rank - 1)");
}

TEST(Tiling, LooksValuesUpInContainers) {
  const std::string_view table =
      "const std::map<ge::DataType, int> kSlices = {{ge::DT_FLOAT, 3}, {ge::DT_FLOAT16, 5}};";
  EXPECT_EQ(lengthAfter("data->length = kSlices.at(dtype);", table), "x.dtype == float32 ? 3 : 5");
  EXPECT_EQ(lengthAfter(R"(auto found = kSlices.find(dtype);
                           if (found == kSlices.end()) return ge::GRAPH_FAILED;
                           data->length = found->second;)",
                        table),
            "x.dtype == float32 ? 3 : 5");
  EXPECT_EQ(
      lengthAfter("std::vector<int64_t> v(2, 7); v[1] = shape[0]; data->length = v[0] * v.back();"),
      "7 * x.dim0");
}

TEST(Tiling, CallsEachFunctionOfATable) {
  EXPECT_EQ(lengthAfter("kFill.at(dtype)(data);", R"(
    const std::map<ge::DataType, std::function<void(DemoTilingData*)>> kFill = {
        {ge::DT_FLOAT, [](DemoTilingData* data) { data->length = 1; }},
        {ge::DT_FLOAT16, [](DemoTilingData* data) { data->length = 2; }}};)"),
            "x.dtype == float32 ? 1 : 2");
}

TEST(Tiling, KnowsWhichOperatorItTiles) {
  EXPECT_EQ(lengthAfter(R"(data->length = std::string(context->GetNodeType()) == "Demo" ? 1 : 2;)"),
            "1");
}

TEST(Tiling, AContainerFilledByALoopIsNotKnown) {
  const graph::KernelGraph graph = readTiling(R"(std::vector<int64_t> dims;
    for (size_t i = 0; i < shape.GetDimNum(); ++i) dims.push_back(shape[i]);
    data->length = dims.size();)");
  EXPECT_TRUE(graph.tilings.at(0).results.at(0).value.hasUnknown());
}

TEST(Tiling, AHelperIsARoundingByWhatItComputesNotByItsName) {
  const std::string_view use = "data->length = CeilDiv(shape.GetDim(0), 8);";
  EXPECT_EQ(
      lengthAfter(use,
                  "int64_t CeilDiv(int64_t a, int64_t b) { return b == 0 ? a : (a + b - 1) / b; }"),
      "ceil(x.dim0 / 8)");
  EXPECT_EQ(lengthAfter(use, "int64_t CeilDiv(int64_t a, int64_t b) { return a / b + 1; }"),
            "x.dim0 / 8 + 1");
}

TEST(Tiling, APathThatFailsIsLeftOutOfTheResults) {
  const graph::KernelGraph graph = readTiling(
      "OP_CHECK_IF(!Measure(shape, data->length), OP_LOGE(context, \"rank\"), return "
      "ge::GRAPH_FAILED);",
      R"(bool Measure(const gert::Shape& shape, int64_t& length) {
           length = 0;
           if (shape.GetDimNum() != 2) return false;
           length = shape[1];
           return true;
         })");
  EXPECT_EQ(resultOf(graph, "length"), "x.dim1");
  const graph::HostBranch& branch = graph.tilings.at(0).branches.at(0);
  EXPECT_TRUE(branch.rejects);
  EXPECT_EQ(toString(branch.condition), "x.rank != 2");
}

TEST(Tiling, AFailureThatTheCallerRecoversFromIsKept) {
  EXPECT_EQ(
      lengthAfter(R"(auto status = TrySmall(shape, data);
                           if (status == ge::GRAPH_SUCCESS) return status;
                           data->length = 2;)",
                  R"(ge::graphStatus TrySmall(const gert::Shape& shape, DemoTilingData* data) {
                             data->length = 1;
                             if (shape.GetShapeSize() < 64) return ge::GRAPH_SUCCESS;
                             return ge::GRAPH_FAILED;
                           })"),
      "x.size < 64 ? 1 : 2");
}

TEST(Tiling, LocalsKeepTheirValueAndTheirSpelling) {
  const graph::KernelGraph graph =
      readTiling("int64_t rows = shape[0]; int64_t half = rows / 2; data->tile = half;");
  const auto& assignments = graph.tilings.at(0).assignments;
  const auto half = std::ranges::find(assignments, "half", &graph::Definition::name);
  ASSERT_NE(half, assignments.end());
  EXPECT_EQ(toString(half->value), "x.dim0 / 2");
  EXPECT_EQ(toString(half->asWritten), "rows / 2");
}

TEST(Tiling, AnUndeclaredNameYieldsNoValue) {
  EXPECT_EQ(lengthAfter("data->length = kElsewhere;"), "?");
}

TEST(Tiling, EachFileKeepsItsOwnConstants) {
  const graph::KernelGraph graph = readTiling(
      "data->length = kBlock; data->tile = OtherBlock();",
      "#include \"other.h\"\nconstexpr int kBlock = 32;",
      {{"op_host/other.h", "#pragma once\nint OtherBlock();"},
       {"op_host/other_tiling.cpp",
        "#include \"other.h\"\nconstexpr int kBlock = 64; int OtherBlock() { return kBlock; }"}});
  EXPECT_EQ(resultOf(graph, "length"), "32");
  EXPECT_EQ(resultOf(graph, "tile"), "64");
}

TEST(Tiling, FindsAHelperBesideItsHeaderAndElseLeavesAGap) {
  const auto read = [](Files files) {
    files["/common/split.h"] = "ge::graphStatus SplitTiling(gert::TilingContext* context);";
    return readTiling("SplitTiling(context);", "#include \"../../../common/split.h\"",
                      std::move(files));
  };
  const graph::KernelGraph found = read({{"/common/split.cpp", R"(#include "split.h"
      ge::graphStatus SplitTiling(gert::TilingContext* context) { return context->SetBlockDim(8); })"}});
  EXPECT_EQ(resultOf(found, "blockDim"), "8");
  EXPECT_THAT(hostGaps(found), IsEmpty());
  EXPECT_THAT(hostGaps(read({})), ElementsAre("undefined-callee"));
}

TEST(Tiling, FindsAHelperInTheSourceFolderBesideItsIncludeFolder) {
  const graph::KernelGraph graph =
      readTiling("SplitTiling(context);", "#include \"../../../common/inc/tiling/split.h\"",
                 {{"/common/inc/tiling/split.h", "void SplitTiling(gert::TilingContext* context);"},
                  {"/common/src/split.cpp",
                   "void SplitTiling(gert::TilingContext* context) { context->SetBlockDim(8); }"}});
  EXPECT_EQ(resultOf(graph, "blockDim"), "8");
}

TEST(Tiling, AStatementThatClangDropsIsAGap) {
  EXPECT_THAT(hostGaps(readTiling("data->length = ;")), ElementsAre("unread-host-code"));
}

TEST(Tiling, AnOperatorWithNoTilingHasAGap) {
  EXPECT_THAT(hostGaps(readDemo(demoFiles())), ElementsAre("no-tiling"));
}

TEST(TilingStruct, TheMacrosGiveTheKernelItsStruct) {
  Files files = demoFiles();
  files["op_host/demo_tiling.cpp"] = R"(
    BEGIN_TILING_DATA_DEF(Split) TILING_DATA_FIELD_DEF(uint32_t, rows); END_TILING_DATA_DEF;
    BEGIN_TILING_DATA_DEF(DemoData)
    TILING_DATA_FIELD_DEF_STRUCT(Split, split);
    TILING_DATA_FIELD_DEF_ARR(int64_t, 4, dims);
    TILING_DATA_FIELD_DEF(float, unused);
    END_TILING_DATA_DEF;
    REGISTER_TILING_DATA_CLASS(Demo, DemoData)
    ge::graphStatus Tile(gert::TilingContext* context) {
      DemoData data;
      data.split.set_rows(context->GetInputShape(0)->GetStorageShape().GetDim(0));
      context->SetBlockDim(data.split.get_rows());
      data.SaveToBuffer(context->GetRawTilingData()->GetData(), 0);
      return ge::GRAPH_SUCCESS;
    }
    IMPL_OP_OPTILING(Demo).Tiling(Tile);)";
  files["op_kernel/demo.cpp"] = R"(__global__ __aicore__ void demo(GM_ADDR x, GM_ADDR tiling) {
    GET_TILING_DATA(data, tiling);
    uint32_t rows = data.split.rows;
  })";
  const graph::KernelGraph graph = readDemo(files);
  EXPECT_EQ(resultOf(graph, "split.rows"), "x.dim0");
  EXPECT_EQ(resultOf(graph, "blockDim"), "x.dim0");
  EXPECT_EQ(resultOf(graph, "unused"), "");
  EXPECT_EQ(graph.tilingStructs.at(1).fields.at(1).arrayLength.asInteger(), 4);
  std::vector<std::string> accesses;
  for (const graph::FieldAccess& access : graph.fieldAccesses) {
    if (access.field != "rows") {
      continue;
    }
    accesses.push_back(std::string(access.side == graph::Side::Host ? "host " : "kernel ") +
                       (access.write ? "writes" : "reads"));
  }
  EXPECT_THAT(accesses, ElementsAre("host writes", "host reads", "kernel reads"));
}

TEST(TilingClass, EachRegisteredClassIsATilingForItsChips) {
  Files files = demoFiles();
  files["op_host/demo_tiling.cpp"] = R"(
    struct Info { int64_t cores; };
    ge::graphStatus Prepare(gert::TilingParseContext* context) {
      context->GetCompiledInfo<Info>()->cores = Ops::Base::GetAivCoreNum(context);
      return ge::GRAPH_SUCCESS;
    }
    struct Wide : Ops::Base::TilingBaseClass {
      using TilingBaseClass::TilingBaseClass;
      bool IsCapable() override { return Ops::Base::IsRegbaseSocVersion(context_); }
      ge::graphStatus PostTiling() override { return context_->SetBlockDim(context_->GetCompileInfo<Info>()->cores); }
      uint64_t GetTilingKey() const override { return 100; }
    };
    struct General : Wide {
      using Wide::Wide;
      bool IsCapable() override { return true; }
      uint64_t GetTilingKey() const override { return 200; }
    };
    struct Forgotten : General { uint64_t GetTilingKey() const override { return 300; } };
    REGISTER_OPS_TILING_TEMPLATE(Demo, Wide, 1);
    REGISTER_OPS_TILING_TEMPLATE(Demo, General, 2);
    ge::graphStatus Tile(gert::TilingContext* context) { return TilingRegistry::GetInstance().DoTilingImpl(context); }
    IMPL_OP_OPTILING(Demo).Tiling(Tile).TilingParse<Info>(Prepare);)";
  const graph::KernelGraph graph = readDemo(files);
  EXPECT_THAT(hostGaps(graph), IsEmpty());
  EXPECT_EQ(resultOf(graph, "tilingKey"), "100; 200");
  EXPECT_EQ(resultOf(graph, "blockDim"), "aivNum; aivNum");
  EXPECT_THAT(graph.tilings.at(0).chips, ElementsAre("ascend950"));
  EXPECT_THAT(graph.tilings.at(1).chips, IsEmpty());
}

graph::KernelGraph readClasses(const std::string& classes, const std::string& tiling = R"(
    return TilingRegistry::GetInstance().DoTilingImpl(context);)") {
  Files files = demoFiles();
  files["op_host/demo_tiling.cpp"] = R"(
    struct Common : Ops::Base::TilingBaseClass {
      using TilingBaseClass::TilingBaseClass;
      bool IsCapable() override { return false; }
      ge::graphStatus PostTiling() override { return context_->SetBlockDim(4); }
      uint64_t GetTilingKey() const override { return 1; }
    };)" + classes + "ge::graphStatus Tile(gert::TilingContext* context) {" +
                                     tiling + "} IMPL_OP_OPTILING(Demo).Tiling(Tile);";
  return readDemo(files);
}

TEST(TilingClass, TheOverriderOfASharedBaseRuns) {
  const graph::KernelGraph graph = readClasses(R"(
    struct Checks : virtual Common { Checks(gert::TilingContext* c) : Common(c) {} };
    struct Rows : virtual Common {
      Rows(gert::TilingContext* c) : Common(c) {}
      bool IsCapable() override { return true; }
      uint64_t GetTilingKey() const override { return 7; }
    };
    struct Both : Checks, Rows { Both(gert::TilingContext* c) : Common(c), Checks(c), Rows(c) {} };
    REGISTER_OPS_TILING_TEMPLATE(Demo, Both, 1);)");
  EXPECT_THAT(hostGaps(graph), IsEmpty());
  EXPECT_EQ(resultOf(graph, "tilingKey"), "7");
}

TEST(TilingClass, OneThatNeverSucceedsIsAGapUnlessThatIsPlain) {
  const auto gapsWith = [](const std::string& test) {
    return hostGaps(readClasses(R"(
      struct Any : Common { using Common::Common; bool IsCapable() override { return true; } };
      struct Picky : Common { using Common::Common; int ready = 0; bool IsCapable() override {
        auto soc = platform_ascendc::PlatformAscendC(context_->GetPlatformInfo()).GetSocVersion();
        return )" + test + R"(; } };
      REGISTER_OPS_TILING_TEMPLATE(Demo, Picky, 1);
      REGISTER_OPS_TILING_TEMPLATE(Demo, Any, 2);)"));
  };
  EXPECT_THAT(gapsWith("ready == 1"), ElementsAre("unfinished-tiling"));
  EXPECT_THAT(gapsWith("false"), IsEmpty());
  EXPECT_THAT(gapsWith("soc == platform_ascendc::SocVersion::ASCEND310P"), IsEmpty());
}

TEST(TilingClass, IsGivenWhatTheFunctionHandsToTheRegistry) {
  const graph::KernelGraph graph = readClasses(R"(
    struct Sizes { int64_t rows; };
    struct ByRows {
      ByRows(gert::TilingContext* context, Sizes& sizes) : context_(context), rows_(sizes.rows) {}
      ge::graphStatus DoTiling() { context_->SetBlockDim(rows_); return ge::GRAPH_SUCCESS; }
      gert::TilingContext* context_;
      int64_t rows_;
    };
    REGISTER_OPS_TILING_TEMPLATE(Demo, ByRows, 1);)",
                                               R"(
    Sizes sizes{context->GetInputShape(0)->GetStorageShape().GetDim(0)};
    return Registry::GetInstance().DoTilingImpl(context, sizes);)");
  EXPECT_THAT(hostGaps(graph), IsEmpty());
  EXPECT_EQ(resultOf(graph, "blockDim"), "x.dim0");
}

TEST(Tiling, AGuardAgainstOverflowRefusesNoOrdinaryInput) {
  EXPECT_EQ(lengthAfter("if (size_t(8) > SIZE_MAX / 4) return ge::GRAPH_FAILED; data->length = 8;"),
            "8");
}

TEST(Tiling, MacrosOfTheHostAreDefinitions) {
  const graph::KernelGraph graph = readTiling("", "\n#define ROWS 4\n#define CELLS (ROWS * 8)\n");
  const auto cells = std::ranges::find(graph.definitions, "CELLS", &graph::Definition::name);
  ASSERT_NE(cells, graph.definitions.end());
  EXPECT_EQ(cells->value.asInteger(), 32);
  EXPECT_EQ(cells->side, graph::Side::Host);
}

TEST(Launch, InATaskThatDispatchesOnTheDtypeIsFollowed) {
  const graph::KernelGraph graph = readDemo({{"scale.asc", R"(
    template <class T> __global__ __aicore__ void scale(GM_ADDR x, int64_t count) {}
    void scale_npu(const at::Tensor& x) {
      int cores = 6;
      RunOpApi("Scale", [=] {
        AT_DISPATCH_SWITCH(x.scalar_type(), "scale", AT_DISPATCH_CASE(at::kHalf, [&] {
          scale<half><<<cores, nullptr, nullptr>>>((GM_ADDR)x.data_ptr(), x.numel());
        }));
      });
    })"}});
  EXPECT_EQ(resultOf(graph, "blockDim"), "6");
  EXPECT_EQ(toString(graph.tilings.at(0).results.at(0).condition), "x.dtype == float16");
}

TEST(Launch, OfALoadedBinaryGivesItsCores) {
  const graph::KernelGraph graph = readDemo({{"runner.cpp", R"(
    static void* loaded = nullptr;
    int start(void* arguments) {
      if (!loaded) return -1;
      return aclrtLaunchKernel(loaded, 6, arguments, 64, nullptr);
    })"}});
  EXPECT_EQ(resultOf(graph, "blockDim"), "6");
  EXPECT_THAT(hostGaps(graph), IsEmpty());
}

TEST(Launch, OneThatNoRunComesToIsAGap) {
  const graph::KernelGraph graph =
      readDemo({{"start.h", "inline void start() { demo<<<8, nullptr, nullptr>>>(nullptr); }"},
                {"main.cpp", "int main() { return generatedTable[0](); }"}});
  EXPECT_THAT(hostGaps(graph), ElementsAre("no-launch"));
}

TEST(Launch, PassesCoresNumbersAndStructs) {
  const graph::KernelGraph graph = readDemo({{"demo.asc", R"(
    struct Plan { uint32_t tile; uint32_t cores; };
    __global__ __aicore__ void demo(GM_ADDR x, uint32_t length, Plan plan) {}
    int main(int argc, char** argv) {
      uint32_t total = 1024;
      if (argc > 1) total = std::stoi(argv[1]);
      Plan plan;
      plan.cores = 8;
      plan.tile = total / plan.cores;
      demo<<<plan.cores, nullptr, nullptr>>>(nullptr, total * 2, plan);
    })"}});
  EXPECT_EQ(resultOf(graph, "blockDim"), "8");
  EXPECT_EQ(resultOf(graph, "length"), "total * 2");
  EXPECT_EQ(resultOf(graph, "tile"), "total / 8");
}

TEST(Launch, AnExtensionTakesItsSizesFromItsTensors) {
  const graph::KernelGraph graph =
      readDemo({{"op_kernel/demo.cpp",
                 "extern \"C\" __global__ __aicore__ void demo(GM_ADDR x, uint32_t columns) {}"},
                {"op_host/demo.cpp", R"(void run(const at::Tensor& input, int64_t cores) {
          TORCH_CHECK(input.dim() == 2, "a matrix");
          uint32_t columns = input.size(1);
          EXEC_KERNEL_CMD(demo, cores, input, columns);
        })"}});
  EXPECT_EQ(resultOf(graph, "blockDim"), "cores");
  EXPECT_EQ(resultOf(graph, "columns"), "input.dim1");
  EXPECT_TRUE(graph.tilings.at(0).branches.at(0).rejects);
}

TEST(Launch, AStructCopiedToTheDeviceIsTilingData) {
  const graph::KernelGraph graph = readDemo({{"main.cpp", R"(
    struct DemoTilingData { uint32_t rows; };
    int main() {
      void* host = nullptr;
      aclrtMallocHost(&host, sizeof(DemoTilingData));
      if (host == nullptr) return 1;
      static_cast<DemoTilingData*>(host)->rows = 48;
      ACLRT_LAUNCH_KERNEL(demo)(4, nullptr, host);
    })"}});
  EXPECT_EQ(resultOf(graph, "rows"), "48");
  EXPECT_EQ(resultOf(graph, "blockDim"), "4");
}

TEST(Tiling, ReadsConstantInputs) {
  EXPECT_EQ(lengthAfter(R"(gert::Shape sizes;
                           Ops::Base::GetConstIntToShape(context, 0, sizes);
                           data->length = sizes.GetDim(1);)"),
            "at(x.values, 1)");
}

TEST(Tiling, WhatAnUnknownGetterMayFillIsNotKnown) {
  const auto isKnownAfter = [](const std::string& call) {
    const graph::KernelGraph graph =
        readTiling("uint32_t most = 0;" + call + "; data->length = most + 1;");
    return resultOf(graph, "length") == "1";
  };
  EXPECT_FALSE(isKnownAfter("AscendC::GetScratchBounds(shape, most)"));
  EXPECT_TRUE(isKnownAfter("Announce(shape, most)"));
}

TEST(Tiling, HeadersOfTwoSourceFilesMayShareAGuard) {
  const auto guarded = [](const std::string& code) {
    return "#ifndef SIZES_H\n#define SIZES_H\n" + code + "\n#endif\n";
  };
  const graph::KernelGraph graph =
      readTiling("data->length = kWide;", "\n#include \"wide.h\"\n",
                 {{"op_host/a_tiling.cpp", "#include \"narrow.h\"\n"},
                  {"op_host/narrow.h", guarded("constexpr int kNarrow = 2;")},
                  {"op_host/wide.h", guarded("constexpr int kWide = 9;")}});
  EXPECT_EQ(resultOf(graph, "length"), "9");
}

TEST(Tiling, AGuardIsFoundHoweverItIsWritten) {
  const graph::KernelGraph graph =
      readTiling("data->length = kWide;", "\n#include \"wide.h\"\n",
                 {{"op_host/a_tiling.cpp", "#include \"narrow.h\"\n"},
                  {"op_host/narrow.h",
                   "#ifndef SIZES_H\n#define SIZES_H\nconstexpr int kNarrow = 2;\n#endif\n"},
                  {"op_host/wide.h",
                   "// #ifndef OTHER_H\n#  if !defined(SIZES_H)\n#define SIZES_H\n"
                   "constexpr int kWide = 9;\n#endif\n"}});
  EXPECT_EQ(resultOf(graph, "length"), "9");
}

TEST(Tiling, AHelperWithNoDefinitionIsAGapUnlessItsCallerSetsTheKeyAndTheCores) {
  const auto gapsWith = [](const std::string& after) {
    return hostGaps(readTiling(
        "Plan plan; PlanTiling(context, plan);" + after, "#include \"../../../common/plan.h\"",
        {{"/common/plan.h",
          "struct Plan { int cores; }; bool PlanTiling(gert::TilingContext*, Plan&);"}}));
  };
  EXPECT_THAT(gapsWith("context->SetBlockDim(plan.cores); context->SetTilingKey(1);"), IsEmpty());
  EXPECT_THAT(gapsWith("context->SetBlockDim(plan.cores);"), ElementsAre("undefined-callee"));
}

TEST(Tiling, AListOfTensorsEndsAtItsCount) {
  const graph::KernelGraph graph =
      readTiling("data->length = context->GetDynamicInputShape(0, 3) != nullptr;", "",
                 {{"op_host/demo_def.cpp",
                   opDefWith(R"(Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});)")}});
  EXPECT_EQ(resultOf(graph, "length"), "x.count > 3");
}

TEST(Tiling, AConstantThatAParameterGivesHasNoFixedValue) {
  const graph::KernelGraph graph = readTiling("", R"(
    struct Plan { int rows = 0; };
    int Least(const Plan& plan) { const int kLeast = plan.rows * 4; const int kFour = 4; return kLeast; })");
  std::vector<std::string> names;
  for (const graph::Definition& definition : graph.definitions) {
    names.push_back(definition.name);
  }
  EXPECT_THAT(names, Contains("kFour"));
  EXPECT_THAT(names, Not(Contains("kLeast")));
}

TEST(TilingStructs, OneThatTwoParsesSeeIsListedOnce) {
  const graph::KernelGraph graph =
      readTiling("", "#include \"shared.h\"",
                 {{"op_host/shared.h", "struct SharedTilingData { int rows; };"},
                  {"op_host/main.asc", R"(#include "shared.h"
          __global__ __aicore__ void run(SharedTilingData data) {}
          int main() { run<<<1, nullptr, nullptr>>>(SharedTilingData{2}); })"}});
  EXPECT_EQ(std::ranges::count(graph.tilingStructs, "SharedTilingData", &graph::TilingStruct::name),
            1);
}

TEST(Tiling, AnotherOperatorsTilingInTheSameFileIsLeftOut) {
  const graph::KernelGraph graph = readTiling("context->SetTilingKey(1);", R"(
    ge::graphStatus Other(gert::TilingContext* context) {
      context->SetTilingKey(2);
      return context->SetBlockDim(1);
    }
    IMPL_OP_OPTILING(Neighbour).Tiling(Other);)");
  EXPECT_EQ(resultOf(graph, "tilingKey"), "1");
}

}  // namespace
}  // namespace ascdrift::extract::host::test
