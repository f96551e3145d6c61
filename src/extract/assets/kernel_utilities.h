// Scalar helpers and type traits, which have bodies because constants are made with them.

namespace AscendC {

namespace Std {
using namespace ::std;
template <size_t value>
using Int = integral_constant<size_t, value>;
}  // namespace Std

template <class A, class B>
using IsSameType = std::is_same<A, B>;
template <bool condition, class A, class B>
using Conditional = std::conditional<condition, A, B>;
template <class T, T value>
using IntegralConstant = std::integral_constant<T, value>;
using TrueType = std::true_type;
using FalseType = std::false_type;
template <class T>
using PrimT = T;
template <class T>
struct SizeOfBits : std::integral_constant<size_t, 8 * sizeof(T)> {};
template <>
struct SizeOfBits<int4b_t> : std::integral_constant<size_t, 4> {};
template <class T>
struct NumericLimits : ascdrift_open {};

template <class T, class... Allowed>
constexpr bool SupportType() {
  return (std::is_same<T, Allowed>::value || ...);
}

constexpr uint32_t Ceil(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }
// The vector API of the same name, which takes template arguments.
template <class...>
void Ceil(const ascdrift_open& result, const ascdrift_open& source, uint32_t count, ...);
constexpr uint32_t DivCeil(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }
constexpr int32_t CeilDivision(int32_t value, int32_t unit) { return (value + unit - 1) / unit; }
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) {
  return (value + unit - 1) / unit * unit;
}
constexpr uint32_t GetDataBlockSizeInBytes() { return 32; }
constexpr uint32_t GetVecLen() { return 256; }

}  // namespace AscendC

namespace Ops::Base {

template <class T, class U>
constexpr T CeilDiv(T value, U unit) {
  return (value + unit - 1) / unit;
}
template <class T, class U>
constexpr T FloorDiv(T value, U unit) {
  return value / unit;
}
template <class T, class U>
constexpr T CeilAlign(T value, U unit) {
  return (value + unit - 1) / unit * unit;
}
template <class T, class U>
constexpr T FloorAlign(T value, U unit) {
  return value / unit * unit;
}
constexpr uint32_t GetUbBlockSize() { return 32; }
constexpr uint32_t GetVRegSize() { return 256; }

}  // namespace Ops::Base
