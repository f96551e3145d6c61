#include "extract/host/hosts.h"

#include <fmt/core.h>

#include "ascdrift/project/discovery.h"
#include "ascdrift/project/memory_tree.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::host::test {

graph::KernelGraph readDemo(const Files& files) {
  Files tree;
  project::Operator op{.name = "demo", .path = "ops/demo"};
  for (const auto& [name, text] : files) {
    const std::string path = name.starts_with('/') ? name.substr(1) : "ops/demo/" + name;
    tree[path] = text;
    if (!name.starts_with('/') && project::isSourceFile(name)) {
      op.sources.push_back(path);
    }
  }
  return extractOperator(op, project::MemoryTree(tree));
}

std::string opDefWith(std::string_view body, std::string_view declarations) {
  return fmt::format(
      "namespace ops {{ {}\nclass Demo : public OpDef {{ public:\n"
      "explicit Demo(const char* name) : OpDef(name) {{\n{}\n}} }};\nOP_ADD(Demo); }}\n",
      declarations, body);
}

Files demoFiles() {
  return {{"op_host/demo_def.cpp", opDefWith(R"(
              Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
              Input("bias").ParamType(OPTIONAL).Follow("x");
              Output("y").Follow("x");
              Attr("mode").String("sum");
              Attr("axes").ListInt();
              AICore().AddConfig("ascend910b");
              AICore().AddConfig("ascend950");)")},
          {"op_kernel/demo.cpp", "__global__ __aicore__ void demo(GM_ADDR x) {}\n"}};
}

graph::KernelGraph readTiling(std::string_view body, std::string_view declarations,
                              Files otherFiles) {
  otherFiles.merge(demoFiles());
  otherFiles["op_host/demo_tiling.cpp"] = fmt::format(
      R"(struct DemoTilingData {{ int64_t length; int64_t tile; }};
      {}
      static ge::graphStatus Tile(gert::TilingContext* context) {{
        auto* data = context->GetTilingData<DemoTilingData>();
        const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
        const ge::DataType dtype = context->GetInputDesc(0)->GetDataType();
        context->SetBlockDim(1);
        {}
        return ge::GRAPH_SUCCESS;
      }}
      IMPL_OP_OPTILING(Demo).Tiling(Tile);)",
      declarations, body);
  return readDemo(otherFiles);
}

std::string resultOf(const graph::KernelGraph& graph, std::string_view name) {
  std::vector<std::string> values;
  for (const graph::Tiling& tiling : graph.tilings) {
    for (const graph::Definition& result : tiling.results) {
      if (result.name == name) {
        values.push_back(toString(result.value));
      }
    }
  }
  return join(values, "; ");
}

std::string lengthAfter(std::string_view body, std::string_view declarations) {
  const graph::KernelGraph graph = readTiling(body, declarations);
  EXPECT_THAT(hostGaps(graph), IsEmpty());
  return resultOf(graph, "length");
}

std::vector<std::string> hostGaps(const graph::KernelGraph& graph) {
  std::vector<std::string> kinds;
  for (const graph::Gap& gap : graph.analysis.gaps) {
    if (gap.area != graph::GapArea::Kernel) {
      kinds.push_back(gap.kind);
    }
  }
  return kinds;
}

}  // namespace ascdrift::extract::host::test
