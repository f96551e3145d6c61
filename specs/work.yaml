# What the rules need to know of a kernel's work, beyond the API catalogue.

# Vector APIs that move or choose values and round none, so their dtype is no compute precision.
exact_apis: [Abs, And, Brcb, Broadcast, BroadCast, Compare, CompareScalar, Compares, Copy,
             CreateVecIndex, DeInterleave, Duplicate, Fill, Gather, GatherMask, Gatherb,
             Interleave, Max, Maxs, Min, Mins, Neg, Not, Or, Pack, ReduceMax, ReduceMin, Relu,
             Scatter, Select, ShiftLeft, ShiftRight, TransDataTo5HD, Transpose, UnPack,
             WholeReduceMax, WholeReduceMin, BlockReduceMax, BlockReduceMin, Xor, Sort, Sort32,
             MrgSort, Concat, Extract, TopK, Pad, UnPad, Arange, ArithProgression]

# APIs whose result is a sum of many terms.
summing_apis: [ReduceSum, WholeReduceSum, BlockReduceSum, RepeatReduceSum, PairReduceSum, Sum,
               Mean, ReduceMean, CumSum]
# APIs that build up a sum when a loop feeds their result back to them.
adding_apis: [Add, Axpy, MulAddDst, FusedMulAdd]

# Names that stand for a whole family where a document mentions them in passing.
api_families:
  - [DataCopy, DataCopyPad]
  - [ReduceSum, WholeReduceSum, BlockReduceSum, RepeatReduceSum]
  - [ReduceMax, WholeReduceMax, BlockReduceMax]
  - [ReduceMin, WholeReduceMin, BlockReduceMin]
  - [LoadData, LoadDataWithTranspose]
  - [Mmad, MmadMx, MmadWithSparse]
  - [AtomicAdd, SetAtomicAdd]

# Two names of one API.
api_aliases:
  - [CompareScalar, Compares]
  - [Broadcast, BroadCast]
  - [ArithProgression, Arange]

# What a product on the Cube unit brings with it, and what the Matmul API does out of sight.
cube_apis: [Mmad, LoadData, LoadDataWithTranspose, Fixpipe, Matmul, SetTensorA, SetTensorB, SetBias,
            Iterate, IterateAll, GetTensorC]

# Words that show a sentence to mean the API, where its name is also an ordinary word.
calling_words: [api, call, instruction, "::", 接口, 指令, 调用, 函数]

# Words that say in which direction a sentence means a copy.
loading_words: [load, copyin, 搬入, 读入, 加载]
storing_words: [store, copyout, write, 搬出, 写回, 写出]

# Words in the name of a variable that alternates between two buffers.
alternating_words: [ping, pong, pingpong, slot, stage, stages, db]

# Arguments that every kernel or API has, and that no OpDef registers.
plumbing_parameters: [workspace, workspaceSize, tiling, tilingData, executor, stream]

# Formats that a tensor registered as ND accepts, since they do not rearrange it.
plain_formats: [ND, NCHW, NHWC, NCDHW, NDHWC, NCL, NLC, NC, CHW, HWC, HWCN, DHWCN, CDHW, DHWC,
                RowMajor, BNSD, BSND, BSH, SBH, TND]
