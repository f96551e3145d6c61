// The parameter structs of the API, with their members in the order of their constructors. Members
// are wider than the toolkit's, so that any argument fits.

namespace AscendC {

struct DataCopyParams {
  int64_t blockCount = 1, blockLen = 0, srcStride = 0, dstStride = 0;
  int64_t srcGap, dstGap;
};
struct DataCopyExtParams {
  int64_t blockCount = 1, blockLen = 0, srcStride = 0, dstStride = 0, rsv = 0;
};
struct DataCopyPadParams {
  bool isPad = false;
  int64_t leftPadding = 0, rightPadding = 0, paddingValue = 0;
};
template <class T>
struct DataCopyPadExtParams {
  bool isPad = false;
  int64_t leftPadding = 0, rightPadding = 0;
  T paddingValue = 0;
};
struct Nd2NzParams {
  int64_t ndNum = 0, nValue = 0, dValue = 0, srcNdMatrixStride = 0, srcDValue = 0;
  int64_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};
struct Dn2NzParams {
  int64_t dnNum = 0, nValue = 0, dValue = 0, srcDnMatrixStride = 0, srcDValue = 0;
  int64_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};
struct Nz2NdParamsFull {
  int64_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0;
  int64_t dstDStride = 0, dstNdMatrixStride = 1;
};
struct LoopModeParams {
  int64_t loop1Size = 0, loop2Size = 0, loop1SrcStride = 0, loop1DstStride = 0;
  int64_t loop2SrcStride = 0, loop2DstStride = 0;
};
template <uint8_t rank>
struct NdDmaLoopInfo {
  int64_t loopSrcStride[rank], loopDstStride[rank], loopSize[rank];
  int64_t loopLpSize[rank], loopRpSize[rank];
};
template <class T, uint8_t rank>
struct NdDmaParams {
  NdDmaLoopInfo<rank> loopInfo;
  T constantValue;
};
struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;
  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad;
  bool ascOptimize = false;
};
template <uint8_t rank>
using MultiCopyLoopInfo = NdDmaLoopInfo<rank>;
template <class T, uint8_t rank>
using MultiCopyParams = NdDmaParams<T, rank>;
using MultiCopyConfig = NdDmaConfig;

struct UnaryRepeatParams {
  int64_t dstBlkStride = 1, srcBlkStride = 1, dstRepStride = 8, srcRepStride = 8;
  bool halfBlock = false;
  int64_t blockNumber = 8;
};
struct BinaryRepeatParams {
  int64_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
  int64_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8, blockNumber = 8;
};
struct BrcbRepeatParams {
  int64_t dstBlkStride = 1, dstRepStride = 8;
};
struct CopyRepeatParams {
  int64_t dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;
};
struct GatherMaskParams {
  int64_t src0BlockStride = 1, repeatTimes = 0, src0RepeatStride = 8, src1RepeatStride = 8;
};
struct TransDataTo5HDParams {
  bool dstHighHalf = false, srcHighHalf = false;
  int64_t repeatTimes = 1, dstRepStride = 0, srcRepStride = 0;
};
template <class T>
struct MrgSortSrcList {
  LocalTensor<T> src1, src2, src3, src4;
};

struct LoadData2DParams {
  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0, sid = 0, dstGap = 0;
  bool ifTranspose = false;
  int64_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;
struct LoadData2DParamsV2 {
  int64_t mStartPosition = 0, kStartPosition = 0, mStep = 0, kStep = 0, srcStride = 0;
  int64_t dstStride = 0;
  bool ifTranspose = false;
  int64_t sid = 0;
};
struct LoadData2dTransposeParams {
  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0, dstGap = 0, dstFracGap = 0, addrMode = 0;
};
template <class T>
struct LoadData3DParamsV2 {
  int64_t padList[4] = {};
  int64_t l1H = 0, l1W = 0, channelSize = 0, kExtension = 0, mExtension = 0, kStartPt = 0;
  int64_t mStartPt = 0, strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1;
  int64_t dilationFilterH = 1;
  bool enTranspose = false, enSmallK = false;
  T padValue = 0;
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};
template <class T>
struct InitConstValueParams {
  int64_t repeatTimes = 0, blockNum = 0, dstGap = 0;
  T initValue = 0;
};
struct MmadParams {
  int64_t m = 0, n = 0, k = 0, unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true;
  bool isBias = false, kDirectionAlign = false, disableGemv = false;
};

struct FixpipeConfig {
  CO2Layout format = CO2Layout::ROW_MAJOR;
  bool isToUB = false, enableFixVal = false;
};
constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};
struct FixpipeParamsV220 {
  int64_t nSize = 0, mSize = 0, srcStride = 0, dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  int64_t deqScalar = 0, ndNum = 1, srcNdStride = 0, dstNdStride = 0, unitFlag = 0;
  bool isChannelSplit = false;
};
template <CO2Layout layout = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 {
  int64_t nSize = 0, mSize = 0, srcStride = 0, dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  int64_t deqScalar = 0, unitFlag = 0, dualDstCtl = 0;
  bool reluEn = false, subBlockId = false, isChannelSplit = false;
  struct {
    int64_t ndNum, srcNdStride, dstNdStride;
    int64_t dnNum, srcNzMatrixStride, dstDnMatrixStride, srcNzC0Stride;
  } params = {};
};
template <CO2Layout layout = CO2Layout::ROW_MAJOR>
using FixpipeParamsArch3510 = FixpipeParamsC310<layout>;

}  // namespace AscendC
