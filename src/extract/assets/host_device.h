// What host code sees of the kernel's language, through the headers that both sides include.
// A unit that holds both sides has the kernel's own declarations instead.
#ifndef __aicore__

#define ASCDRIFT_HOST_ONLY
#define __aicore__ __attribute__((annotate("aicore")))
#define __global__ __attribute__((annotate("global")))
#define __simt_vf__ __aicore__
#define __simd_vf__ __aicore__
#define __simt_callee__
#define __simd_callee__
#define __host__
#define __gm__
#define __ubuf__
#define __local_mem__
#define __forceinline__ inline
#define GM_ADDR uint8_t*

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

struct half {
  uint16_t bits;
};
struct bfloat16_t {
  uint16_t bits;
};

#define ASCDRIFT_CUBE_FIELD(name) \
  int32_t name;                   \
  int32_t get_##name() const;     \
  void set_##name(int32_t);

struct TCubeTiling {
  ASCDRIFT_CUBE_FIELD(usedCoreNum)
  ASCDRIFT_CUBE_FIELD(M)
  ASCDRIFT_CUBE_FIELD(N)
  ASCDRIFT_CUBE_FIELD(Ka)
  ASCDRIFT_CUBE_FIELD(Kb)
  ASCDRIFT_CUBE_FIELD(singleCoreM)
  ASCDRIFT_CUBE_FIELD(singleCoreN)
  ASCDRIFT_CUBE_FIELD(singleCoreK)
  ASCDRIFT_CUBE_FIELD(baseM)
  ASCDRIFT_CUBE_FIELD(baseN)
  ASCDRIFT_CUBE_FIELD(baseK)
  ASCDRIFT_CUBE_FIELD(depthA1)
  ASCDRIFT_CUBE_FIELD(depthB1)
  ASCDRIFT_CUBE_FIELD(stepM)
  ASCDRIFT_CUBE_FIELD(stepN)
  ASCDRIFT_CUBE_FIELD(stepKa)
  ASCDRIFT_CUBE_FIELD(stepKb)
  ASCDRIFT_CUBE_FIELD(isBias)
  ASCDRIFT_CUBE_FIELD(transLength)
  ASCDRIFT_CUBE_FIELD(iterateOrder)
  ASCDRIFT_CUBE_FIELD(shareMode)
  ASCDRIFT_CUBE_FIELD(shareL1Size)
  ASCDRIFT_CUBE_FIELD(shareL0CSize)
  ASCDRIFT_CUBE_FIELD(shareUbSize)
  ASCDRIFT_CUBE_FIELD(dbL0A)
  ASCDRIFT_CUBE_FIELD(dbL0B)
  ASCDRIFT_CUBE_FIELD(dbL0C)
  size_t GetDataSize() const;
  void SaveToBuffer(void*, size_t);
};

namespace AscendC {
constexpr uint32_t ONE_BLK_SIZE = 32, BLOCK_CUBE = 16, ONE_REPEAT_BYTE_SIZE = 256;
}

namespace Ops::Base {
struct EleBaseTilingData16B {
  int64_t dim0;
  int32_t coreNum, ubFormer;
};
using EleBaseTilingData24B = EleBaseTilingData16B;
using EleBaseTilingData32B = EleBaseTilingData16B;
struct EleBaseTilingData : EleBaseTilingData16B {
  int64_t blockFormer, blockNum, elemNum;
  uint64_t scheMode;
};
using EleBaseTilingDataV2 = EleBaseTilingData;
struct ReduceOpTilingData {
  uint64_t outSize;
  int32_t coreNum;
};
}  // namespace Ops::Base

namespace AscendC::tiling {
using ::TCubeTiling;
}
namespace optiling {
using ::TCubeTiling;
}

#endif

#undef GET_TPL_TILING_KEY
#undef ASCENDC_TPL_SEL_PARAM
ASCDRIFT_TAKES_ANY(uint64_t, ascdrift_template_key);
#define GET_TPL_TILING_KEY(...) ::ascdrift_template_key(__VA_ARGS__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
