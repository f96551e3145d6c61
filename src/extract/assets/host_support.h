// The helpers that operator repositories take from the toolkit: checks, arithmetic, and the base
// classes of tilings. A function that has a body here is run like the project's own.

#define ASCENDC_EXTERN_C
#define likely(condition) (condition)
#define unlikely(condition) (condition)

#define OP_LOGE(...) void()
#define OP_LOGW(...) void()
#define OPS_LOG_E(...) void()
#define OPS_LOG_W(...) void()
#define OP_CHECK_IF(condition, log, ...) \
  do {                                   \
    if (condition) {                     \
      __VA_ARGS__;                       \
    }                                    \
  } while (0)
#define OP_TILING_CHECK(condition, log, ...) OP_CHECK_IF(condition, , __VA_ARGS__)
#define OPS_ERR_IF(condition, log, ...) OP_CHECK_IF(condition, , __VA_ARGS__)
#define OP_LOGE_IF(condition, status, ...) OP_CHECK_IF(condition, , return status)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
  OP_CHECK_IF((pointer) == nullptr, , return ::ge::GRAPH_FAILED)
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT
#define OPS_LOG_E_IF_NULL(context, pointer, ...) OP_CHECK_IF((pointer) == nullptr, , __VA_ARGS__)

struct aclOpExecutor;

namespace Ops::Base {

using ::half, ::bfloat16_t;

template <class T>
T CeilDiv(T, T);
template <class T>
T CeilAlign(T, T);
template <class T>
T FloorDiv(T, T);
template <class T>
T FloorAlign(T, T);
ASCDRIFT_TAKES_ANY(std::string, ToString);

template <class Context>
uint32_t GetAivCoreNum(const Context*);
template <class Context>
uint32_t GetAicCoreNum(const Context*);
template <class Context>
uint32_t GetUbSize(const Context*);
template <class Context>
uint32_t GetWorkspaceSize(const Context*);
template <class Context>
uint32_t GetUbBlockSize(const Context*) {
  return 32;
}
template <class Context>
uint32_t GetVRegSize(const Context*) {
  return 256;
}
template <class Context>
uint32_t GetCacheLineSize(const Context*) {
  return 256;
}
template <class Context>
uint32_t GetSectorCacheLineSize(const Context*) {
  return 128;
}
template <class Context>
uint32_t GetSimtMaxThreadNum(const Context*) {
  return 2048;
}
template <class Context>
uint32_t GetSimtMaxDCacheSize(const Context*) {
  return 128 * 1024;
}
template <class Context>
uint32_t GetNddmaDcacheSize(const Context*) {
  return 8 * 1024;
}
bool IsRegbaseSocVersion(const void*);
const gert::Shape& EnsureNotScalar(const gert::Shape&);
template <class T>
bool GetConstInt(const gert::TilingContext*, int64_t, T&);
bool GetConstIntToShape(const gert::TilingContext*, int64_t, gert::Shape&);

// `Program` makes these visible in `Ops::Base`.
namespace ascdrift_tiling_base {

struct AiCoreParams {
  uint64_t ubSize = 0, blockDim = 0, numBlocks = 0, aicNum = 0;
  uint64_t l1Size = 0, l0aSize = 0, l0bSize = 0, l0cSize = 0;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass();
  virtual void Reset(gert::TilingContext* context) { context_ = context; }

  ge::graphStatus DoTiling() {
    if (GetShapeAttrsInfo() != 0) {
      return ge::GRAPH_FAILED;
    }
    if (GetPlatformInfo() != 0) {
      return ge::GRAPH_FAILED;
    }
    if (!IsCapable()) {
      return ge::GRAPH_PARAM_INVALID;
    }
    if (DoOpTiling() != 0) {
      return ge::GRAPH_FAILED;
    }
    if (DoLibApiTiling() != 0) {
      return ge::GRAPH_FAILED;
    }
    if (GetWorkspaceSize() != 0) {
      return ge::GRAPH_FAILED;
    }
    if (PostTiling() != 0) {
      return ge::GRAPH_FAILED;
    }
    context_->SetTilingKey(GetTilingKey());
    return ge::GRAPH_SUCCESS;
  }

 protected:
  virtual bool IsCapable();
  virtual ge::graphStatus GetShapeAttrsInfo() { return ge::GRAPH_SUCCESS; }
  virtual ge::graphStatus GetPlatformInfo() { return ge::GRAPH_SUCCESS; }
  virtual ge::graphStatus DoOpTiling() { return ge::GRAPH_SUCCESS; }
  virtual ge::graphStatus DoLibApiTiling() { return ge::GRAPH_SUCCESS; }
  virtual ge::graphStatus GetWorkspaceSize() { return ge::GRAPH_SUCCESS; }
  virtual ge::graphStatus PostTiling() { return ge::GRAPH_SUCCESS; }
  virtual uint64_t GetTilingKey() const;
  virtual void DumpTilingInfo();
  static uint32_t CalcTschBlockDim(uint32_t, uint32_t, uint32_t);

  gert::TilingContext* context_ = nullptr;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;
};

}  // namespace ascdrift_tiling_base

// The tilings of the DAG templates. What they compute is the library's, and is not known.
struct ElewiseCompileInfo {
  uint64_t coreNum, ubSize;
};
using BroadcastCompileInfo = ElewiseCompileInfo;

struct ReduceOpCompileInfo {
  uint64_t vectorCoreNum, ubSize, cacheLineSize, ubBlockSize, vRegSize;
};

struct ElewiseBaseTiling : ascdrift_open {
  explicit ElewiseBaseTiling(gert::TilingContext*);
  template <class Dag, bool = true, class... Arguments>
  ge::graphStatus DoTiling(Arguments&&...);
  template <class Dag, bool = true>
  ge::graphStatus DoTiling24B(int64_t = 0, int64_t = 0);
  template <class Dag, bool = true>
  ge::graphStatus DoTiling32B(int64_t = 0, int64_t = 0);
  template <class T>
  void SetScalar(T);
  int64_t GetBlockDim() const;
};

template <class Dag>
struct BroadcastBaseTiling : ascdrift_open {
  explicit BroadcastBaseTiling(gert::TilingContext*, uint32_t = 0);
  ge::graphStatus DoTiling(int64_t = 0, int64_t = 0, bool = false);
  template <class T>
  void SetScalar(T);
  uint64_t GetSchMode() const;
};

struct ReduceOpInputParam {
  ge::DataType inputDtype, promoteDtpye;
  uint32_t reservedSize, reservedNode;
  std::vector<int64_t> axes, shape, dimStrides;
};

struct ReduceTilingKey {
  uint32_t patternID, loopARCount, loopInnerARCount;
  bool isContiguous, batchInvariant;
};

template <class Dag = void, class... Arguments>
ge::graphStatus Tiling4ReduceOp(Arguments&&...);

}  // namespace Ops::Base

#define GEN_REDUCE_TILING_KEY(result, key, ...)                                    \
  result = GET_TPL_TILING_KEY(key.isContiguous, key.batchInvariant, key.patternID, \
                              key.loopARCount, key.loopInnerARCount __VA_OPT__(, ) __VA_ARGS__)
