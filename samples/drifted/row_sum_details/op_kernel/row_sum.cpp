#include "kernel_operator.h"
#include "row_sum_tiling_data.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;
constexpr uint32_t BLOCK_BYTES = 32;

template <typename T>
class RowSumKernel {
 public:
  __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const RowSumTilingData& tiling) {
    const uint32_t firstRow = GetBlockIdx() * tiling.rowsPerCore;
    const uint32_t rowsLeft = tiling.rows - firstRow;
    rowCount = rowsLeft < tiling.rowsPerCore ? rowsLeft : tiling.rowsPerCore;
    columns = tiling.columns;
    tileLength = tiling.tileLength;
    xGm.SetGlobalBuffer((__gm__ T*)x + firstRow * columns);
    yGm.SetGlobalBuffer((__gm__ T*)y + firstRow);

    pipe.InitBuffer(inQueueX, BUFFER_NUM, tileLength * sizeof(T));
    pipe.InitBuffer(outQueueY, BUFFER_NUM, BLOCK_BYTES);
    pipe.InitBuffer(wideBuf, tileLength * sizeof(float));
    pipe.InitBuffer(partBuf, BLOCK_BYTES);
    pipe.InitBuffer(totalBuf, BLOCK_BYTES);
  }

  __aicore__ inline void Process() {
    LocalTensor<T> total = totalBuf.Get<T>();
    for (uint32_t row = 0; row < rowCount; ++row) {
      Duplicate(total, static_cast<T>(0), 1);
      for (uint32_t start = 0; start < columns; start += tileLength) {
        const uint32_t count = columns - start < tileLength ? columns - start : tileLength;
        CopyIn(row * columns + start, count);
        Accumulate(total, count);
      }
      Finish(total);
      CopyOut(row);
    }
  }

 private:
  __aicore__ inline void CopyIn(uint32_t offset, uint32_t count) {
    LocalTensor<T> xLocal = inQueueX.AllocTensor<T>();
    const DataCopyExtParams copy{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    DataCopyPad(xLocal, xGm[offset], copy, DataCopyPadExtParams<T>{false, 0, 0, 0});
    inQueueX.EnQue(xLocal);
  }

  __aicore__ inline void Accumulate(const LocalTensor<T>& total, uint32_t count) {
    LocalTensor<T> xLocal = inQueueX.DeQue<T>();
    LocalTensor<float> wide = wideBuf.Get<float>();
    LocalTensor<float> part = partBuf.Get<float>();
    if constexpr (IsSameType<T, float>::value) {
      ReduceSum(part, xLocal, wide, count);
      Add(total, total, part, 1);
    } else {
      Cast(wide, xLocal, RoundMode::CAST_NONE, count);
      ReduceSum(part, wide, wide, count);
      Cast(xLocal, part, RoundMode::CAST_FLOOR, 1);
      Add(total, total, xLocal, 1);
    }
    inQueueX.FreeTensor(xLocal);
  }

  __aicore__ inline void Finish(const LocalTensor<T>& total) {
    LocalTensor<T> yLocal = outQueueY.AllocTensor<T>();
    LocalTensor<T> staged = partBuf.Get<T>();
    DataCopy(staged, total, BLOCK_BYTES / sizeof(T));
    yLocal.SetValue(0, staged.GetValue(0));
    outQueueY.EnQue(yLocal);
  }

  __aicore__ inline void CopyOut(uint32_t row) {
    LocalTensor<T> yLocal = outQueueY.DeQue<T>();
    DataCopyPad(yGm[row], yLocal, DataCopyExtParams{1, sizeof(T), 0, 0, 0});
    outQueueY.FreeTensor(yLocal);
  }

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inQueueX;
  TQue<TPosition::VECOUT, 1> outQueueY;
  TBuf<TPosition::VECCALC> wideBuf;
  TBuf<TPosition::VECCALC> partBuf;
  TBuf<TPosition::VECCALC> totalBuf;
  GlobalTensor<T> xGm;
  GlobalTensor<T> yGm;
  uint32_t rowCount;
  uint32_t columns;
  uint32_t tileLength;
};

template <typename T>
__aicore__ inline void Run(GM_ADDR x, GM_ADDR y, const RowSumTilingData& tiling) {
  RowSumKernel<T> kernel;
  kernel.Init(x, y, tiling);
  kernel.Process();
}

extern "C" __global__ __aicore__ void row_sum(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                              GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  REGISTER_TILING_DEFAULT(RowSumTilingData);
  GET_TILING_DATA_WITH_STRUCT(RowSumTilingData, tilingData, tiling);
  if (TILING_KEY_IS(1)) {
    Run<half>(x, y, tilingData);
  } else if (TILING_KEY_IS(2)) {
    Run<int16_t>(x, y, tilingData);
  } else if (TILING_KEY_IS(3)) {
    Run<float>(x, y, tilingData);
  }
}
