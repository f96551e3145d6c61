#include <algorithm>

#include "../op_kernel/row_sum_tiling_data.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

constexpr uint32_t MAX_TILE_LENGTH = 4096;

static ge::graphStatus RowSumTiling(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  const uint32_t rows = shape.GetDim(0);
  const uint32_t columns = shape.GetDim(1);
  if (rows == 0 || columns == 0) {
    return ge::GRAPH_FAILED;
  }

  const ge::DataType dtype = context->GetInputDesc(0)->GetDataType();
  if (dtype == ge::DT_FLOAT16) {
    context->SetTilingKey(1);
  } else if (dtype == ge::DT_BF16) {
    context->SetTilingKey(2);
  } else if (dtype == ge::DT_FLOAT) {
    context->SetTilingKey(3);
  } else {
    return ge::GRAPH_FAILED;
  }

  auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
  const uint32_t coreNum = platform.GetCoreNumAiv();
  const uint32_t rowsPerCore = (rows + coreNum - 1) / coreNum;

  RowSumTilingData* tiling = context->GetTilingData<RowSumTilingData>();
  tiling->rows = rows;
  tiling->columns = columns;
  tiling->rowsPerCore = rowsPerCore;
  tiling->tileLength = std::min(columns, MAX_TILE_LENGTH);
  context->SetBlockDim((rows + rowsPerCore - 1) / rowsPerCore);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(RowSum).Tiling(RowSumTiling);

}  // namespace optiling
