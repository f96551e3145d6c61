// The Matmul API.

struct TCubeTiling {
  int32_t usedCoreNum, M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK, baseM, baseN, baseK;
  int32_t depthA1, depthB1, stepM, stepN, isBias, transLength, iterateOrder, shareMode;
  int32_t shareL1Size, shareL0CSize, shareUbSize, batchM, batchN, singleBatchM, singleBatchN;
  int32_t stepKa, stepKb, depthAL1CacheUB, depthBL1CacheUB, dbL0A, dbL0B, dbL0C, BatchNum;
  int32_t mxTypePara;
};

enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
using MatmulConfig = ascdrift_unknown;
extern const MatmulConfig CFG_NORM, CFG_MDL, MM_CFG_BB, CFG_IBSHARE_NORM;

namespace AscendC {

namespace tiling {
using ::TCubeTiling;
}
using ::BatchMode, ::IterateOrder, ::LayoutMode, ::MatmulConfig, ::TCubeTiling;
using ::CFG_IBSHARE_NORM, ::CFG_MDL, ::CFG_NORM;

template <TPosition position, CubeFormat layout, class Element, bool transposed = false,
          auto... options>
struct MatmulType {
  using T = Element;
  static constexpr TPosition pos = position;
  static constexpr CubeFormat format = layout;
  static constexpr bool isTrans = transposed;
};
template <TPosition position, TPosition scale, CubeFormat layout, class Element,
          bool transposed = false, auto... options>
struct MatmulTypeWithScale : MatmulType<position, layout, Element, transposed> {
  static constexpr TPosition scalePosition = scale;
};
template <auto... callbacks>
struct MatmulCallBackFunc {};

namespace Impl::Detail {
#define ASCDRIFT_POLICY(name)             \
  template <const auto& config, class...> \
  struct name {};
ASCDRIFT_POLICY(MatmulPolicy)
ASCDRIFT_POLICY(MatmulWithScalePolicy)
ASCDRIFT_POLICY(NBuffer33MatmulPolicy)
ASCDRIFT_POLICY(SplitMMatmulPolicy)
ASCDRIFT_POLICY(SplitNMatmulPolicy)
ASCDRIFT_POLICY(TrianLowerMatmulPolicy)
ASCDRIFT_POLICY(TrianUpperMatmulPolicy)
}  // namespace Impl::Detail

#define ASCDRIFT_MATMUL(name)                                                         \
  template <class A, class B, class C, class Bias = C, const auto& config = CFG_NORM, \
            class Callbacks = void, template <const auto&, class...> class... Policy> \
  struct name : ascdrift_open {};
ASCDRIFT_MATMUL(Matmul)
ASCDRIFT_MATMUL(MatmulImpl)

}  // namespace AscendC

namespace matmul {
using namespace AscendC;
}

// With these, a project replaces parts of the API's implementation.
#define MATMUL_USE_MODULE(name)
#define MATMUL_USE_MODULE_ON(name, condition)
