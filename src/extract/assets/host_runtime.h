// The runtime that a host program launches kernels with, and PyTorch's tensors.

using aclError = int;
using aclrtStream = void*;
using aclrtContext = void*;
using aclFloat16 = uint16_t;
constexpr aclError ACL_SUCCESS = 0, ACL_ERROR_NONE = 0;

// clang-format off
enum aclrtMemcpyKind {
  ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST,
  ACL_MEMCPY_DEVICE_TO_DEVICE
};
enum aclrtDevAttr {
  ACL_DEV_ATTR_AICORE_CORE_NUM, ACL_DEV_ATTR_CUBE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM
};
// clang-format on
enum aclrtMemMallocPolicy {
  ACL_MEM_MALLOC_HUGE_FIRST,
  ACL_MEM_MALLOC_HUGE_ONLY,
  ACL_MEM_MALLOC_NORMAL_ONLY
};

aclError aclInit(const char*);
aclError aclFinalize();
aclError aclrtSetDevice(int32_t);
aclError aclrtResetDevice(int32_t);
aclError aclrtGetDeviceInfo(uint32_t, aclrtDevAttr, int64_t*);
aclError aclrtCreateStream(aclrtStream*);
aclError aclrtDestroyStream(aclrtStream);
aclError aclrtSynchronizeStream(aclrtStream);
aclError aclrtMalloc(void**, size_t, aclrtMemMallocPolicy);
aclError aclrtMallocHost(void**, size_t);
aclError aclrtFree(void*);
aclError aclrtFreeHost(void*);
aclError aclrtMemcpy(void*, size_t, const void*, size_t, aclrtMemcpyKind);
aclError aclrtMemcpyAsync(void*, size_t, const void*, size_t, aclrtMemcpyKind, aclrtStream);

// Launches the kernel of that name; the number of cores and the stream come first.
#define ACLRT_LAUNCH_KERNEL(kernel) ::ascdrift_launcher(#kernel).ascdrift_launch
#define EXEC_KERNEL_CMD(kernel, cores, ...) ACLRT_LAUNCH_KERNEL(kernel)(cores, nullptr, __VA_ARGS__)

struct ascdrift_launcher {
  explicit ascdrift_launcher(const char* kernel);
  ASCDRIFT_TAKES_ANY(aclError, ascdrift_launch);
};

namespace at {

// clang-format off
enum ScalarType {
  Byte, Char, Short, Int, Long, Half, Float, Double, Bool, BFloat16,
  kByte, kChar, kShort, kInt, kLong, kHalf, kFloat, kDouble, kBool, kBFloat16,
  kUInt8, kInt8, kInt16, kInt32, kInt64, kFloat16, kFloat32, kFloat64
};
// clang-format on

using IntArrayRef = std::vector<int64_t>;

struct Tensor : ascdrift_open {
  int64_t numel() const;
  int64_t dim() const;
  int64_t size(int64_t) const;
  int64_t element_size() const;
  IntArrayRef sizes() const;
  ScalarType scalar_type() const;
  ScalarType dtype() const;
  Tensor contiguous() const;
  template <class T = void>
  T* data_ptr() const;
};

}  // namespace at

namespace torch {
using namespace at;
}
namespace c10 {
using at::IntArrayRef, at::ScalarType;
}

#define TORCH_CHECK(condition, ...) \
  do {                              \
    if (!(condition))               \
      ::abort();                    \
  } while (0)
#define AT_DISPATCH_SWITCH(type, name, ...) \
  [&] {                                     \
    switch (type) { __VA_ARGS__ }           \
  }()
#define AT_DISPATCH_CASE(type, ...) \
  case type:                        \
    return __VA_ARGS__();
#define ASCDRIFT_MODULE(module) \
  template <class Module>       \
  void ASCDRIFT_NUMBERED(ascdrift_module, __COUNTER__)(Module & module)
#define TORCH_LIBRARY(name, module) ASCDRIFT_MODULE(module)
#define TORCH_LIBRARY_FRAGMENT(name, module) ASCDRIFT_MODULE(module)
#define TORCH_LIBRARY_IMPL(name, backend, module) ASCDRIFT_MODULE(module)
#define PYBIND11_MODULE(name, module) ASCDRIFT_MODULE(module)

namespace op {
using fp16_t = _Float16;
using bfloat16 = __bf16;
}  // namespace op
namespace Ops::Base {
using fp16_t = _Float16;
}  // namespace Ops::Base
