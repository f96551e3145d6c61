#include "extract/frontend/extraction.h"

#include <fmt/core.h>

#include "ascdrift/graph/queries.h"
#include "ascdrift/project/discovery.h"
#include "ascdrift/project/memory_tree.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::test {

graph::KernelGraph extractFiles(const Files& files, const Options& options) {
  const project::MemoryTree tree(files);
  return extractOperator(project::singleOperator(tree, "ops/scale", {}), tree, options);
}

std::string entryWith(std::string_view body, std::string_view declarations) {
  return fmt::format(R"(#include "kernel_operator.h"
using namespace AscendC;
{}
extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {{
  LocalTensor<float> a(TPosition::VECCALC, 0, 64), b(TPosition::VECCALC, 256, 64);
{}
}}
)",
                     declarations, body);
}

graph::KernelGraph extractBody(std::string_view body, std::string_view declarations,
                               const Options& options) {
  return extractFiles({{"ops/scale/op_kernel/scale.cpp", entryWith(body, declarations)}}, options);
}

std::string opDefWith(std::string_view dtypes, const std::vector<std::string>& chips) {
  std::string configs;
  for (const std::string& chip : chips) {
    configs += fmt::format("    this->AICore().AddConfig(\"{}\");\n", chip);
  }
  return fmt::format(R"(#include "register/op_def_registry.h"
namespace ops {{
class Scale : public OpDef {{
 public:
  explicit Scale(const char* name) : OpDef(name) {{
    this->Input("x").ParamType(REQUIRED).DataType({{{0}}});
    this->Output("y").ParamType(REQUIRED).DataType({{{0}}});
{1}  }}
}};
OP_ADD(Scale);
}}
)",
                     dtypes, configs);
}

std::string workOf(const graph::Entry& entry) {
  using catalog::Effect;
  std::vector<std::string> apis;
  graph::forEachOperation(entry.body, [&](const graph::Step&, const graph::Operation& operation,
                                          const graph::Surroundings&) {
    if (operation.effect == Effect::Compute || operation.effect == Effect::Copy ||
        operation.effect == Effect::Unknown) {
      apis.push_back(operation.api);
    }
  });
  return join(apis, " ");
}

std::vector<std::string> workByConfiguration(const graph::KernelGraph& graph) {
  std::vector<std::string> lines;
  for (const graph::Entry& entry : graph.entries) {
    for (const graph::Configuration& configuration : entry.configurations) {
      std::vector<std::string> words = configuration.chips;
      for (const auto& [parameter, dtype] : configuration.dtypes) {
        words.push_back(fmt::format("{}={}", parameter, dtype));
      }
      if (configuration.tilingKey) {
        words.push_back(fmt::format("#{}", *configuration.tilingKey));
      }
      lines.push_back(join(words, " ") + ": " + workOf(entry));
    }
  }
  sortUnique(lines);
  return lines;
}

std::vector<std::string> gapKinds(const graph::KernelGraph& graph) {
  std::vector<std::string> kinds;
  for (const graph::Gap& gap : graph.analysis.gaps) {
    if (gap.area == graph::GapArea::Kernel || gap.area == graph::GapArea::Everything) {
      kinds.push_back(gap.kind);
    }
  }
  sortUnique(kinds);
  return kinds;
}

}  // namespace ascdrift::extract::test
