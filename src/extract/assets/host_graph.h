// The graph engine's types, and the context that a tiling function is given.

namespace ge {

using graphStatus = uint32_t;
using Status = graphStatus;
using char_t = char;
using float32_t = float;
constexpr graphStatus GRAPH_SUCCESS = 0, SUCCESS = 0;
constexpr graphStatus GRAPH_FAILED = 0xFFFFFFFF, FAILED = GRAPH_FAILED;
constexpr graphStatus GRAPH_PARAM_INVALID = 50331649, PARAM_INVALID = GRAPH_PARAM_INVALID;

// clang-format off
enum DataType {
  DT_FLOAT = 0, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32,
  DT_INT64, DT_UINT64, DT_DOUBLE, DT_BOOL, DT_STRING, DT_DUAL_SUB_INT8, DT_DUAL_SUB_UINT8,
  DT_COMPLEX64, DT_COMPLEX128, DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16, DT_RESOURCE,
  DT_STRING_REF, DT_DUAL, DT_VARIANT, DT_BF16, DT_UNDEFINED, DT_INT4, DT_UINT1, DT_INT2, DT_UINT2,
  DT_COMPLEX32, DT_HIFLOAT8, DT_FLOAT8_E5M2, DT_FLOAT8_E4M3FN, DT_FLOAT8_E8M0, DT_FLOAT6_E3M2,
  DT_FLOAT6_E2M3, DT_FLOAT4_E2M1, DT_FLOAT4_E1M2, DT_HIFLOAT4, DT_MAX
};
// Other spellings, which prototypes use.
constexpr DataType DT_FLOAT32 = DT_FLOAT, DT_BFLOAT16 = DT_BF16;
constexpr DataType DT_FP8_E4M3FN = DT_FLOAT8_E4M3FN, DT_FP8_E5M2 = DT_FLOAT8_E5M2;
constexpr DataType DT_FP4X2_E2M1 = DT_FLOAT4_E2M1, DT_FP4X2_E1M2 = DT_FLOAT4_E1M2;
enum Format {
  FORMAT_NCHW = 0, FORMAT_NHWC, FORMAT_ND, FORMAT_NC1HWC0, FORMAT_FRACTAL_Z,
  FORMAT_NC1HWC0_C04 = 12, FORMAT_FRACTAL_Z_C04, FORMAT_CHWN, FORMAT_HWCN = 16,
  FORMAT_NDHWC = 27, FORMAT_FRACTAL_ZZ, FORMAT_FRACTAL_NZ, FORMAT_NCDHW, FORMAT_DHWCN,
  FORMAT_NDC1HWC0, FORMAT_FRACTAL_Z_3D, FORMAT_CN, FORMAT_NC, FORMAT_DHWNC, FORMAT_RESERVED = 40,
  FORMAT_ALL, FORMAT_NULL, FORMAT_NCL = 47, FORMAT_FRACTAL_NZ_C0_16 = 50, FORMAT_FRACTAL_NZ_C0_32,
  FORMAT_FRACTAL_NZ_C0_2, FORMAT_FRACTAL_NZ_C0_4, FORMAT_FRACTAL_NZ_C0_8, FORMAT_END,
  FORMAT_MAX = 0xff
};
// clang-format on

struct AscendString {
  AscendString(const char* = "");
  const char* GetString() const;
};

int GetSizeByDataType(DataType);
int32_t GetPrimaryFormat(int32_t);

struct TypeUtils : ascdrift_open {
  static bool GetDataTypeLength(DataType, uint32_t&);
  static std::string DataTypeToSerialString(DataType);
  static std::string FormatToSerialString(Format);
  static AscendString DataTypeToAscendString(DataType);
  static AscendString FormatToAscendString(Format);
};

}  // namespace ge

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM };

struct PlatFormInfos : ascdrift_open {
  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumByType(const std::string&) const;
  void GetLocalMemSize(LocalMemType, uint64_t&) const;
  bool GetPlatformRes(const std::string&, const std::string&, std::string&) const;
};

}  // namespace fe

namespace gert {

struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  Shape();
  Shape(std::initializer_list<int64_t>);
  size_t GetDimNum() const;
  int64_t GetDim(size_t) const;
  int64_t GetShapeSize() const;
  bool IsScalar() const;
  int64_t& operator[](size_t) const;
  bool operator==(const Shape&) const;
  bool operator!=(const Shape&) const;
  void SetDim(size_t, int64_t);
  void SetDimNum(size_t);
  void SetScalar();
  Shape& AppendDim(int64_t);
};

using Stride = Shape;

struct StorageShape : ascdrift_open {
  Shape& GetStorageShape() const;
  Shape& GetOriginShape() const;
  Shape& GetShape() const;
  Shape& MutableStorageShape();
};

struct StorageFormat : ascdrift_open {
  ge::Format GetStorageFormat() const;
  ge::Format GetOriginFormat() const;
};

struct CompileTimeTensorDesc : StorageFormat {
  ge::DataType GetDataType() const;
  const StorageFormat& GetFormat() const;
};

struct Tensor : CompileTimeTensorDesc {
  Shape& GetStorageShape() const;
  Shape& GetOriginShape() const;
  StorageShape& GetShape() const;
  int64_t GetShapeSize() const;
  size_t GetSize() const;
  template <class T>
  T* GetData() const;
};

struct ContinuousVector {
  size_t GetSize() const;
  const void* GetData() const;
};

template <class T>
struct TypedContinuousVector : ContinuousVector {
  const T* GetData() const;
};

struct RuntimeAttrs : ascdrift_open {
  template <class T>
  const T* GetAttrPointer(size_t) const;
  const int64_t* GetInt(size_t) const;
  const float* GetFloat(size_t) const;
  const bool* GetBool(size_t) const;
  const char* GetStr(size_t) const;
  const TypedContinuousVector<int64_t>* GetListInt(size_t) const;
  const TypedContinuousVector<float>* GetListFloat(size_t) const;
  size_t GetAttrNum() const;
};

struct TilingData {
  void* GetData() const;
  size_t GetCapacity() const;
  size_t GetDataSize() const;
  void SetDataSize(size_t);
  template <class T>
  ge::graphStatus Append(const T&);
};

struct AnchorInstanceInfo {
  size_t GetInstanceNum() const;
};

struct ComputeNodeInfo : ascdrift_open {
  size_t GetInputsNum() const;
  size_t GetOutputsNum() const;
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t) const;
};

struct ExtendedKernelContext : ascdrift_open {
  const char* GetNodeName() const;
  const char* GetNodeType() const;
  const RuntimeAttrs* GetAttrs() const;
  const ComputeNodeInfo* GetComputeNodeInfo() const;
  size_t GetComputeNodeInputNum() const;
  fe::PlatFormInfos* GetPlatformInfo() const;
  const CompileTimeTensorDesc* GetInputDesc(size_t) const;
  const CompileTimeTensorDesc* GetOutputDesc(size_t) const;
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t) const;
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t) const;
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t, size_t) const;
};

struct TilingParseContext : ExtendedKernelContext {
  template <class T>
  T* GetCompiledInfo() const;
};

struct TilingContext : ExtendedKernelContext {
  const StorageShape* GetInputShape(size_t) const;
  const StorageShape* GetOutputShape(size_t) const;
  const StorageShape* GetRequiredInputShape(size_t) const;
  const StorageShape* GetOptionalInputShape(size_t) const;
  const StorageShape* GetDynamicInputShape(size_t, size_t) const;
  const Tensor* GetInputTensor(size_t) const;
  const Tensor* GetRequiredInputTensor(size_t) const;
  const Tensor* GetOptionalInputTensor(size_t) const;
  const Tensor* GetDynamicInputTensor(size_t, size_t) const;
  template <class T = void>
  const T* GetCompileInfo() const;
  template <class T>
  T* GetTilingData() const;
  TilingData* GetRawTilingData() const;
  size_t* GetWorkspaceSizes(size_t) const;
  uint64_t GetTilingKey() const;
  uint32_t GetBlockDim() const;
  int32_t GetDeterministic() const;
  ge::graphStatus SetTilingKey(uint64_t);
  ge::graphStatus SetBlockDim(uint32_t);
  ge::graphStatus SetSimdNumBlocks(uint32_t);
  ge::graphStatus SetScheduleMode(uint32_t);
  ge::graphStatus SetLocalMemorySize(uint32_t);
  ge::graphStatus SetNeedAtomic(bool);
};

struct InferShapeContext;
struct InferShapeRangeContext;
struct InferDataTypeContext;

}  // namespace gert

enum class NpuArch {
  DAV_1001,
  DAV_2002,
  DAV_2201,
  DAV_3002,
  DAV_3003,
  DAV_3113,
  DAV_3510,
  DAV_5102,
  DAV_RESV
};

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT };
// clang-format off
enum class SocVersion {
  ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_93,
  ASCEND910_55, ASCEND350, MC62CM12A, KIRINX90, KIRIN9030, RESERVED_VERSION
};
#define ASCEND910_95 ASCEND950  // Its name in older toolkits.
// clang-format on

struct PlatformAscendC : ascdrift_open {
  explicit PlatformAscendC(const fe::PlatFormInfos*);
  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumAiv() const;
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumVector() const;
  uint32_t GetLibApiWorkSpaceSize() const;
  uint32_t CalcTschBlockDim(uint32_t, uint32_t, uint32_t) const;
  void GetCoreMemSize(CoreMemType, uint64_t&) const;
  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;
};

struct PlatformAscendCManager {
  static PlatformAscendC* GetInstance(const char* = nullptr);
};

}  // namespace platform_ascendc

namespace matmul_tiling {

#ifdef ASCDRIFT_HOST_ONLY
enum class TPosition { GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM, TSCM };
enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
#else
using AscendC::CubeFormat, AscendC::TPosition;
#endif
// clang-format off
enum class DataType {
  DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16, DT_INT64, DT_BF16, DT_BFLOAT16,
  DT_INT4, DT_HIFLOAT8, DT_FLOAT8_E4M3FN, DT_FLOAT8_E5M2, DT_UNDEFINED, DT_MAX
};
// clang-format on

struct MatmulApiTiling : ascdrift_open {
  template <class... Platform>
  MatmulApiTiling(const Platform&...);
  template <class Tiling>
  int64_t GetTiling(Tiling&);
};
using MultiCoreMatmulTiling = MatmulApiTiling;
using BatchMatmulTiling = MatmulApiTiling;
using MatmulApiTilingBase = MatmulApiTiling;
enum class MatrixTraverse { NOSET, FIRSTM, FIRSTN };

}  // namespace matmul_tiling
