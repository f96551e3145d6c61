#pragma once

#include <string>
#include <utility>
#include <vector>

#include "diff/audit.h"

/// An operator with a tiling function, of which a test gives only the parts that matter to it.
namespace ascdrift::diff::test::tiled {

struct Parts {
  std::string constants;  ///< In the header that both sides include.
  std::string fields = "uint32_t total; uint32_t tileLength;";
  /// May use `context`, `tiling`, `total`, `dtype`, `coreNum` and `ubSize`.
  std::string host = "tiling->total = total; tiling->tileLength = 1024;";
  /// May use `data`, `yGm`, `pipe` and `outQueue`.
  std::string kernel = R"(
    pipe.InitBuffer(outQueue, 2, data.tileLength * sizeof(float));
    for (uint32_t at = 0; at < data.total; at += data.tileLength) {
      StoreTile(outQueue, yGm[at], data.tileLength);
    })";
  std::vector<graph::Claim> claims;
};

inline Case caseOf(const Parts& parts) {
  const std::string kernel = R"(
#include "demo_tiling.h"
using OutQueue = TQue<TPosition::VECOUT, 1>;
__aicore__ inline void StoreTile(OutQueue& queue, GlobalTensor<float> target, uint32_t count) {
  LocalTensor<float> values = queue.AllocTensor<float>();
  Duplicate(values, 1.0f, count);
  queue.EnQue(values);
  values = queue.DeQue<float>();
  DataCopy(target, values, count);
  queue.FreeTensor(values);
}
extern "C" __global__ __aicore__ void demo(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(DemoTiling, data, tiling);
  GlobalTensor<float> yGm;
  yGm.SetGlobalBuffer((__gm__ float*)y);
  TPipe pipe;
  OutQueue outQueue;
)";
  const std::string host = R"(#include "../op_kernel/demo_tiling.h"
class Demo : public ops::OpDef {
 public:
  explicit Demo(const char* name) : OpDef(name) {
    this->Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    this->Output("y").DataType({ge::DT_FLOAT, ge::DT_FLOAT});
    this->AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Demo);
static ge::graphStatus Tiling(gert::TilingContext* context) {
  DemoTiling* tiling = context->GetTilingData<DemoTiling>();
  uint32_t total = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  ge::DataType dtype = context->GetInputDesc(0)->GetDataType();
  auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
  uint32_t coreNum = platform.GetCoreNumAiv();
  uint64_t ubSize = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubSize);
  context->SetBlockDim(coreNum);
)";
  return {
      .kernel = kernel + parts.kernel + "\n}\n",
      .host = host + parts.host +
              "\n  return ge::GRAPH_SUCCESS;\n}\nIMPL_OP_OPTILING(Demo).Tiling(Tiling);\n",
      .files = {{"op_kernel/demo_tiling.h", "#pragma once\n" + parts.constants +
                                                "\nstruct DemoTiling {" + parts.fields + "};\n"}},
      .claims = parts.claims};
}

inline Audit run(const Parts& parts) { return audit(caseOf(parts)); }

/// With a Markdown design.
inline Audit run(const std::string& design, const Parts& parts) {
  Case given = caseOf(parts);
  given.design = "# Demo\n\n" + design + "\n";
  return audit(given);
}

inline expr::Term name(std::string_view text) { return expr::symbol(expr::SymbolKind::Name, text); }

inline graph::Claim claim(std::string rule, std::string subject, expr::Term value = {}) {
  return {.rule = std::move(rule),
          .subject = std::move(subject),
          .value = std::move(value),
          .form = graph::Form::Table};
}

}  // namespace ascdrift::diff::test::tiled
