# What the rules need to know of a kernel's work, beyond the API catalogue.

# Vector APIs that move, choose or convert values, so their dtype is no compute precision.
exact_apis: [Abs, And, Brcb, Broadcast, BroadCast, Compare, CompareScalar, Compares, Copy,
             CreateVecIndex, DeInterleave, Duplicate, Fill, Gather, GatherMask, Gatherb,
             Interleave, Max, Maxs, Min, Mins, Neg, Not, Or, Pack, ReduceMax, ReduceMin, Relu,
             Scatter, Select, ShiftLeft, ShiftRight, TransDataTo5HD, Transpose, UnPack,
             WholeReduceMax, WholeReduceMin, BlockReduceMax, BlockReduceMin, Xor, Sort, Sort32,
             MrgSort, Concat, Extract, TopK, Pad, UnPad, Arange, ArithProgression,
             AscendQuant, AscendDequant, AscendAntiQuant, Quantize, Dequantize, AntiQuantize]

# APIs whose result is a sum of many terms.
summing_apis: [ReduceSum, WholeReduceSum, BlockReduceSum, RepeatReduceSum, PairReduceSum, Sum,
               Mean, ReduceMean, CumSum]
# APIs that build up a sum when a loop feeds their result back to them.
adding_apis: [Add, Axpy, MulAddDst, FusedMulAdd]

# APIs whose two inputs may change places.
commuting_apis: [Add, Mul, Max, Min, And, Or, Xor, MulAddDst, AddRelu, Mula]

# The values of one mode argument, of which a call that takes another does something else.
enumerations:
  - [LT, GT, EQ, LE, GE, NE]
  - [VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE]
  - [PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX]
  - [CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_PERSISTENT]
  - [ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX]

# Names that stand for a whole family where a document mentions them in passing.
api_families:
  - [DataCopy, DataCopyPad]
  - [ReduceSum, WholeReduceSum, BlockReduceSum, RepeatReduceSum, Reduce]
  - [ReduceMax, WholeReduceMax, BlockReduceMax, Reduce]
  - [ReduceMin, WholeReduceMin, BlockReduceMin, Reduce]
  - [LoadData, LoadDataWithTranspose]
  - [Mmad, MmadMx, MmadWithSparse]
  - [AtomicAdd, SetAtomicAdd]
  - [Compare, Compares, CompareScalar]

# Two names of one API.
api_aliases:
  - [CompareScalar, Compares]
  - [Broadcast, BroadCast]
  - [ArithProgression, Arange]

# What a product on the Cube unit brings with it, and what the Matmul API does out of sight.
cube_apis: [Mmad, LoadData, LoadDataWithTranspose, Fixpipe, Matmul, SetTensorA, SetTensorB, SetBias,
            Iterate, IterateAll, GetTensorC]

# APIs that order the cores through GM, and those with which a kernel can do so itself.
core_ordering_apis: [IBSet, IBWait, WaitPreBlock, NotifyNextBlock]
polling_apis: [ReadGmByPassDCache, DataCacheCleanAndInvalid, AtomicCas, AtomicExch]

# Words after which an API's name is that of a stage or a mode.
stage_words: [stage, phase, mode, step, pattern, path, is supported,
              阶段, 模式, 过程, 场景, 路径, 语义, 维, 轴]

# Words that say in which direction a sentence means a copy, or that it is for unaligned lengths.
loading_words: [load, copyin, copy-in, copy in, 搬入, 读入, 加载, 载入, 搬运和写回]
storing_words: [store, copyout, copy-out, copy out, write, 搬出, 写回, 写出]
unaligned_words: [unaligned, non-aligned, misaligned, tail, 非对齐, 不对齐, 未对齐, 尾块]

# Words that tie a rounding mode to results that are whole numbers.
integer_words: [integer, integers, int, ints, integral, quantized, quantised, quantization, quantisation,
                index, indices, 整型, 整数, 量化, 索引]

# Words that offer a mode, as against stating it.
option_words: [optionally, whether, can be set, can be enabled, may be set, if set, to turn,
               即可, 可开启, 可设置, 可配置, 是否, 可选]

# Words that say how often data is copied, which is not counted.
repeat_words: [twice, times, 两次, 三次, 多次, 至少]

# APIs of which one in the other's place changes a formula, unless an inverting API makes up for it.
opposed_apis: [[Add, Sub], [Mul, Div], [Add, Mul], [Max, Min], [Sin, Cos], [Exp, Ln], [Sqrt, Rsqrt]]
inverting_apis: [Neg, Reciprocal, Rsqrt]

# What tells a ban on the whole kernel from a remark about one step. Words for a case make any ban
# local, and so do words for a part, unless a function is named. With no word of banning, so do words
# of need and an API that most kernels use, but not an API that is a choice for the whole kernel.
part_words: [stage, phase, step, path, here, this part, 阶段, 路径, 步骤, 该步, 这一步, 此处, 这里]
case_words: [branch, case, between, inside, inner, per tile, 分支, 场景, 之间, 循环内, 循环中, 内层, 情况]
ban_words: [must, never, forbidden, forbids, prohibited, banned, allowed, do not, shall,
            禁, 不得, 不允许, 不可, 不要, 勿, 杜绝, 红线]
need_words: [need, needed, needs, require, requires, required, without, extra, additional, longer,
             无需, 无须, 不需, 不必, 不用, 不再, 额外]
everyday_apis: [Cast, DataCopy, DataCopyPad, Duplicate, PipeBarrier, SetFlag, WaitFlag, EnQue, DeQue,
                AllocTensor, FreeTensor, Add, Adds, Mul, Muls, Sub]
kernel_wide_apis: [SyncAll, Matmul, Mmad, SetAtomicAdd, CrossCoreSetFlag, CrossCoreWaitFlag]

# Words in the name of a constant that counts the buffers of a template library.
stage_count_words: [stages, stage]

# Words in the name of an argument that holds several small elements in each of its own.
packed_words: [word, words, packed]

# Words in the name of a variable that alternates between two buffers.
alternating_words: [ping, pong, pingpong, slot, stage, stages, db]

# Arguments that every kernel or API has, and that no OpDef registers.
plumbing_parameters: [workspace, workspaceSize, tiling, tilingData, executor, stream]

# Formats that a tensor registered as ND accepts, since they do not rearrange it.
plain_formats: [ND, NCHW, NHWC, NCDHW, NDHWC, NCL, NLC, NC, CHW, HWC, HWCN, DHWCN, CDHW, DHWC,
                RowMajor, BNSD, BSND, BSH, SBH, TND]

# Names that only SIMT code has, and only register-based code.
simt_names: [Simt, __simt_vf__, threadIdx]
register_names: [RegTensor, __simd_vf__, __VEC_SCOPE__]
