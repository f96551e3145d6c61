// Tensors, queues and registers. Their methods come from `ascdrift_open`, and the API's functions
// are declared from `specs/apis/` when a unit first names them.

namespace AscendC {

template <class T>
struct LocalTensor : ascdrift_open {
  using PrimType = T;
  LocalTensor() = default;
  LocalTensor(TPosition position, uint32_t address, uint32_t length);
  LocalTensor(uint32_t address);
  LocalTensor operator[](uint64_t offset) const;
  T& operator()(uint64_t offset) const;
  struct {
    uint8_t logicPos;
    uint32_t dataLen, bufferAddr;
    uint8_t* bufferHandle;
  } address_;
};

template <class T>
struct GlobalTensor : ascdrift_open {
  using PrimType = T;
  GlobalTensor operator[](uint64_t offset) const;
  T& operator()(uint64_t offset) const;
  T* address_;
};

template <TPosition source, TPosition destination, int32_t depth, auto mask = 0>
struct TQueBind : ascdrift_open {};
template <TPosition position, int32_t depth, auto mask = 0>
struct TQue : ascdrift_open {};
template <TPosition position, int32_t depth = 1, auto mask = 0>
struct TSCM : ascdrift_open {};
template <TPosition position = TPosition::VECCALC>
struct TBuf : ascdrift_open {};
template <TPosition position, uint32_t buffers = 4>
struct TBufPool : ascdrift_open {};
struct TPipe : ascdrift_open {};
template <pipe_t source, pipe_t destination>
struct TQueSync : ascdrift_open {};
template <Hardware memory = Hardware::UB>
struct LocalMemAllocator : ascdrift_open {};

template <class T>
struct TensorDesc : ascdrift_open {};
struct ListTensorDesc : ascdrift_open {
  ListTensorDesc() = default;
  ListTensorDesc(const void* data, uint32_t length = 0, uint32_t shapeSize = 0);
};

enum HcclServerType { HCCL_SERVER_TYPE_AICPU, HCCL_SERVER_TYPE_CCU = 5 };
using HcclHandle = int8_t;
template <auto... options>
struct Hccl : ascdrift_open {};

namespace Reg {

struct RegTrait {
  int REG_NUM = 1;
};
constexpr RegTrait RegTraitNumOne = {1};
constexpr RegTrait RegTraitNumTwo = {2};

template <class T, const RegTrait& registers = RegTraitNumOne>
struct RegTensor : ascdrift_open {
  using ActualT = T;
  using RegType = ascdrift_unknown;
  static constexpr RegTrait trait = registers;
  T reg[2];
};
struct MaskReg {};
struct AddrReg {};
struct UnalignReg {};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;
};

}  // namespace Reg

namespace Simt {
using Dim3 = ::dim3;
}

}  // namespace AscendC

namespace cce {
using ::dim3;
}
