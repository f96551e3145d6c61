# Matrix work: the instructions, and the Matmul API over them.
scope: AscendC
dialect: tensor
unit: none
groups:
  - effect: matmul
    unit: cube
    pipe: M
    arguments: [write, read, read, read]
    names: Mmad MmadMx MmadWithSparse Gemm Conv2D
  - effect: copy
    unit: transfer
    arguments: [write, read]
    names: LoadData LoadDataWithTranspose LoadDataWithStride LoadDataWithSparse LoadDataUnzip
  - {effect: copy, unit: transfer, arguments: [write], names: LoadImageToLocal}
  - {effect: copy, unit: transfer, pipe: FIX, arguments: [write, read], names: Fixpipe}
  - effect: configure
    names: SetFmatrix SetLoadDataPaddingValue SetLoadDataBoundary SetLoadDataRepeat
      SetLoadDataRepeatWithStride LoadUnzipIndex SetHF32Mode SetHF32TransMode SetMMRowMajor
      SetMMColumnMajor SetMMLayoutTransform SetFixPipeConfig SetFixpipeNz2ndFlag
      SetFixpipePreQuantFlag SetFixPipeClipRelu SetFixPipeAddr SetAippFunctions clearWorkspace
  - effect: query
    dialect: matmul-api
    names: GetNormalConfig GetMDLConfig GetSpecialMDLConfig GetBasicConfig GetSpecialBasicConfig
      GetIBShareNormConfig GetMMConfig GetMatmulApiTiling

  - owners: [Matmul, MatmulImpl]
    dialect: matmul-api
    effect: configure
    arguments: [read]
    names: SetTensorA SetTensorB SetBias SetTensorScaleA SetTensorScaleB SetQuantVector
      SetAntiQuantVector SetSparseIndex
  - owners: [Matmul, MatmulImpl]
    dialect: matmul-api
    effect: matmul
    unit: cube
    pipe: M
    arguments: [write]
    names: IterateAll IterateBatch GetTensorC GetBatchTensorC GetBatchC AsyncGetTensorC
  - owners: [Matmul, MatmulImpl]
    dialect: matmul-api
    effect: matmul
    unit: cube
    pipe: M
    names: Iterate IterateNBatch
  - owners: [Matmul, MatmulImpl]
    dialect: matmul-api
    effect: configure
    names: Init End SetOrgShape SetSingleShape SetTail SetSelfDefineData SetUserDefInfo
      SetAntiQuantScalar SetQuantScalar SetBatchNum DisableBias ClearBias SetHF32 SetSubBlockIdx
      SetWorkspace SetLocalWorkspace WaitIterateAll WaitIterateBatch WaitGetTensorC
  - {owners: [Matmul, MatmulImpl], dialect: matmul-api, effect: query, names: GetOffsetC}
