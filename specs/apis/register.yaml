# Vector work on registers. MicroAPI is another name for the namespace.
scope: AscendC::Reg
dialect: register
effect: compute
unit: vector
pipe: V
groups:
  - arguments: [write, read]
    names: Abs Exp Ln Log Log2 Log10 Neg Not Relu Sqrt Rsqrt Truncate Duplicate Arange Move Copy Pack
      UnPack MaskPack MaskUnPack Squeeze Unsqueeze GatherMask PrefixSum Reduce ReduceSum ReduceMax
      ReduceMin ReduceDataBlock ReduceSumWithDataBlock ReduceMaxWithDataBlock ReduceMinWithDataBlock
      PairReduceElem PairReduceSum MaskGenWithRegTensor MaskNot MaskMov
  - arguments: [write, read, read]
    names: Add Sub Mul Div Max Min And Or Xor ShiftLeft ShiftRight Prelu AbsSub FusedAbsSub ExpSub
      FusedExpSub Adds Muls Maxs Mins ShiftLefts ShiftRights LeakyRelu MulsCast FusedMulsCast Compare
      Compares CompareScalar Select Gather MaskAnd MaskOr MaskXor MaskSel
  - arguments: [read-write, read, read]
    names: MulAddDst MulDstAdd FusedMulDstAdd Mula Axpy Histograms
  - arguments: [write, write, read, read]
    names: Mull AddC SubC AddCarryOut SubCarryOut AddCarryOuts SubCarryOuts Interleave DeInterleave
      MaskInterleave MaskDeInterleave
  - {effect: cast, arguments: [write, read], names: Cast}
  - effect: copy
    arguments: [write, read]
    names: DataCopy LoadAlign StoreAlign Load Store LoadUnAlignPre DataCopyUnAlignPre
      StoreUnAlignPost DataCopyUnAlignPost
  - effect: copy
    arguments: [write, read, read]
    names: LoadUnAlign StoreUnAlign DataCopyUnAlign DataCopyGather DataCopyGatherB GatherB
      DataCopyScatter Scatter
  - {effect: query, unit: none, names: CreateMask MoveMask CreateAddrReg}
  - {effect: query, unit: none, varies: true, names: GetSpr}
  - {effect: query, unit: none, arguments: [read-write], names: UpdateMask}
  - {effect: configure, unit: none, names: LocalMemBar ClearSpr}
