// How an operator registers its parameters, its tiling structs and its tiling functions.

#define ASCDRIFT_PASTE(left, right) left##right
#define ASCDRIFT_NUMBERED(name, number) ASCDRIFT_PASTE(name, number)
#define ASCDRIFT_REGISTRATION \
  static const auto& ASCDRIFT_NUMBERED(ascdrift_registration, __COUNTER__)

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope { ALL, TILING };

struct OpParamDef {
  OpParamDef& ParamType(Option);
  OpParamDef& DataType(std::vector<ge::DataType>);
  OpParamDef& DataTypeList(std::vector<ge::DataType>);
  OpParamDef& DataTypeForBinQuery(std::vector<ge::DataType>);
  OpParamDef& Format(std::vector<ge::Format>);
  OpParamDef& FormatList(std::vector<ge::Format>);
  OpParamDef& FormatForBinQuery(std::vector<ge::Format>);
  OpParamDef& UnknownShapeFormat(std::vector<ge::Format>);
  OpParamDef& Follow(const char*, FollowType = FollowType::ALL);
  OpParamDef& AutoContiguous();
  OpParamDef& IgnoreContiguous();
  OpParamDef& Scalar();
  OpParamDef& ScalarList();
  OpParamDef& OutputShapeDependOnCompute();
  ASCDRIFT_TAKES_ANY(OpParamDef&, ValueDepend);
  ASCDRIFT_TAKES_ANY(OpParamDef&, InitValue);
  ASCDRIFT_TAKES_ANY(OpParamDef&, To);
  ASCDRIFT_TAKES_ANY(OpParamDef&, Version);
  ASCDRIFT_TAKES_ANY(OpParamDef&, Comment);
};

struct OpAttrDef {
  OpAttrDef& AttrType(Option);
  OpAttrDef& Bool(bool = false);
  OpAttrDef& Int(int64_t = 0);
  OpAttrDef& Float(float = 0);
  OpAttrDef& String(const char* = "");
  OpAttrDef& ListBool(std::vector<bool> = {});
  OpAttrDef& ListInt(std::vector<int64_t> = {});
  OpAttrDef& ListFloat(std::vector<float> = {});
  OpAttrDef& ListListInt(std::vector<std::vector<int64_t>> = {});
  ASCDRIFT_TAKES_ANY(OpAttrDef&, Version);
  ASCDRIFT_TAKES_ANY(OpAttrDef&, Comment);
};

struct OpAICoreConfig {
  OpAICoreConfig(const char* = nullptr);
  OpParamDef& Input(const char*);
  OpParamDef& Output(const char*);
  OpAICoreConfig& DynamicCompileStaticFlag(bool);
  OpAICoreConfig& DynamicFormatFlag(bool);
  OpAICoreConfig& DynamicRankSupportFlag(bool);
  OpAICoreConfig& DynamicShapeSupportFlag(bool);
  OpAICoreConfig& NeedCheckSupportFlag(bool);
  OpAICoreConfig& PrecisionReduceFlag(bool);
  OpAICoreConfig& ExtendCfgInfo(const char*, const char*);
};

struct OpAICoreDef {
  ASCDRIFT_TAKES_ANY(OpAICoreDef&, SetTiling);
  ASCDRIFT_TAKES_ANY(OpAICoreDef&, SetCheckSupport);
  ASCDRIFT_TAKES_ANY(OpAICoreDef&, AddConfig);
};

struct OpMC2Def {
  OpMC2Def& HcclGroup(const char*);
  OpMC2Def& HcclGroup(std::vector<const char*>);
};

struct OpDef {
  explicit OpDef(const char*);
  OpParamDef& Input(const char*);
  OpParamDef& Output(const char*);
  OpAttrDef& Attr(const char*);
  OpAICoreDef& AICore();
  OpMC2Def& MC2();
  ASCDRIFT_TAKES_ANY(OpDef&, SetInferShape);
  ASCDRIFT_TAKES_ANY(OpDef&, SetInferDataType);
};

}  // namespace ops

#define OP_ADD(...)

// A graph prototype: a chain of calls that the host reader follows like an OpDef.
namespace ge {

struct TensorType {
  TensorType(const char* typeName);
  TensorType(std::initializer_list<DataType>);
  TensorType(DataType);
};

struct ProtoDef {
  ProtoDef& ProtoInput(const char*, ops::Option, TensorType);
  ProtoDef& ProtoOutput(const char*, ops::Option, TensorType);
  ProtoDef& ProtoAttr(const char*, ops::Option, const char* type);
  ProtoDef& ProtoTypes(const char*, TensorType);
  ProtoDef& ProtoNote();
};
using ListTensorType = TensorType;

}  // namespace ge

ge::ProtoDef& ascdrift_proto(const char*);

#define REG_OP(name) ASCDRIFT_REGISTRATION = ::ascdrift_proto(#name)
#define INPUT(name, ...) ProtoInput(#name, ::ops::REQUIRED, __VA_ARGS__)
#define OPTIONAL_INPUT(name, ...) ProtoInput(#name, ::ops::OPTIONAL, __VA_ARGS__)
#define DYNAMIC_INPUT(name, ...) ProtoInput(#name, ::ops::DYNAMIC, __VA_ARGS__)
#define OUTPUT(name, ...) ProtoOutput(#name, ::ops::REQUIRED, __VA_ARGS__)
#define DYNAMIC_OUTPUT(name, ...) ProtoOutput(#name, ::ops::DYNAMIC, __VA_ARGS__)
#define ATTR(name, type, ...) ProtoAttr(#name, ::ops::OPTIONAL, #type)
#define REQUIRED_ATTR(name, type) ProtoAttr(#name, ::ops::REQUIRED, #type)
#define DATATYPE(name, ...) ProtoTypes(#name, __VA_ARGS__)
#define OP_END_FACTORY_REG(name) ProtoNote();

namespace optiling {

struct TilingDef {
  size_t GetDataSize() const;
  void SaveToBuffer(void*, size_t);
  void SetDataPtr(void*);
};

}  // namespace optiling

#define BEGIN_TILING_DATA_DEF(name) struct name : ::optiling::TilingDef {
#define TILING_DATA_FIELD_DEF(type, name) \
  type name = 0;                          \
  type get_##name() const;                \
  void set_##name(type);
#define TILING_DATA_FIELD_DEF_ARR(type, length, name) \
  type name[length];                                  \
  type* get_##name() const;                           \
  void set_##name(const type*);
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name;
#define END_TILING_DATA_DEF \
  }                         \
  ;

#define BEGIN_TUNING_TILING_DEF(name) struct name {
#define TUNING_TILING_DATA_FIELD_DEF(type, name) type name;
#define END_TUNING_TILING_DEF END_TILING_DATA_DEF

struct ascdrift_registrar {
  explicit ascdrift_registrar(const char* name);
  template <class Struct>
  ascdrift_registrar& TilingStruct();
  template <class Class, class... Priority>
  ascdrift_registrar& tiling(Priority...);
  template <class Function, class... Capacity>
  ascdrift_registrar& Tiling(Function, Capacity...);
  template <class CompileInfo, class Function>
  ascdrift_registrar& TilingParse(Function);
  ascdrift_registrar& TilingInputsDataDependency(std::vector<int>, std::vector<int> = {});
  ascdrift_registrar& InputsDataDependency(std::vector<int>);
  ASCDRIFT_TAKES_ANY(ascdrift_registrar&, InferShape);
  ASCDRIFT_TAKES_ANY(ascdrift_registrar&, InferDataType);
  ASCDRIFT_TAKES_ANY(ascdrift_registrar&, GenSimplifiedKey);
  ASCDRIFT_TAKES_ANY(ascdrift_registrar&, OpExecuteFunc);
};

#define IMPL_OP(name) ASCDRIFT_REGISTRATION = ::ascdrift_registrar(#name)
#define IMPL_OP_OPTILING(name) IMPL_OP(name)
#define IMPL_OP_INFERSHAPE(name) IMPL_OP(name)
#define REGISTER_TILING_DATA_CLASS(name, type) IMPL_OP(name).TilingStruct<type>();
#define REGISTER_TILING_TEMPLATE(name, type, priority) IMPL_OP(name).tiling<type>(priority)
#define REGISTER_OPS_TILING_TEMPLATE(name, type, priority) IMPL_OP(name).tiling<type>(priority)
#define REGISTER_TILING_TEMPLATE_WITH_ARCH(name, type, chips, priority) \
  IMPL_OP(name).tiling<type>(priority, chips)
#define REGISTER_TILING_TEMPLATE_WITH_SOCVERSION REGISTER_TILING_TEMPLATE_WITH_ARCH
