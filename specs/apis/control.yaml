# Synchronisation, modes, system values and debugging.
scope: AscendC
dialect: tensor
unit: none
groups:
  - {effect: set-flag, names: SetFlag}
  - {effect: wait-flag, names: WaitFlag}
  - {owners: [TQueSync], effect: set-flag, names: SetFlag}
  - {owners: [TQueSync], effect: wait-flag, names: WaitFlag}
  - {effect: barrier, names: PipeBarrier}
  - {effect: sync-all, names: SyncAll}
  - {effect: cross-core-set, names: CrossCoreSetFlag NotifyEvent}
  - {effect: cross-core-wait, names: CrossCoreWaitFlag WaitEvent}
  - {effect: launch, names: VF_CALL}
  - {effect: launch, scope: "", names: asc_vf_call}
  - effect: configure
    names: DataSyncBarrier IBSet IBWait InitDetermineComputeWorkspace WaitPreBlock NotifyNextBlock
      SetNextTaskStart WaitPreTaskEnd InitSocState SetVectorMask ResetMask SetMaskCount SetMaskNorm
      SetCmpMask SetDeqScale SetPadValue SetLoopModePara ResetLoopModePara NdDmaDci SetAtomicAdd
      SetAtomicMax SetAtomicMin SetAtomicNone SetAtomicType DisableDmaAtomic SetStoreAtomicConfig
      SetCtrlSpr ResetCtrlSpr ClearSpr SetSaturationFlag SetSaturationStrategy SetScalarCacheMode
      SetSysWorkspace SetSysWorkspaceForce SetSysWorkSpacePtr SetHcclContext DataCachePreload
      DataCacheCleanAndInvalid ICachePreLoad AllocMutexID ReleaseMutexID InitShareBufStart
      InitShareBufEnd Nop Trap
  - {effect: configure, scope: AscendC::Mutex, names: Lock Unlock}
  - effect: configure
    arguments: [write, write]
    names: GetUintDivMagicAndShift GetReduceMaxMinCount GetReduceRepeatMaxMinSpr
      GetStoreAtomicConfig GetArchVersion
  - {effect: configure, arguments: [write, write, write, write], names: GetMrgSortResult}
  - effect: query
    names: GetBlockIdx GetBlockNum GetSubBlockIdx GetSubBlockNum GetTaskRation GetTaskRatio
      GetUserWorkspace GetSysWorkSpacePtr GetTPipePtr GetRuntimeUBSize GetUBSizeInBytes
      GetSsbufBaseAddr GetHcclContext GetSortLen GetSortOffset GetBroadcastTilingInfo
      SoftMaxTilingFunc SoftMaxFlashV2TilingFunc SoftMaxGradTilingFunc GetPhyType GetShapeSize
  - effect: query
    varies: true
    names: GetSystemCycle GetProgramCounter GetCtrlSpr GetSpr GetSaturationFlag GetAccVal
      GetReduceRepeatSumSpr GetGatherMaskRemainCount GetICachePreloadStatus
  - effect: query
    unit: scalar
    pipe: S
    names: ToFloat ToBfloat16 ScalarCast GetBitCount ScalarGetCountOfValue CountLeadingZero
      ScalarCountLeadingZero CountBitsCntSameAsSignBit GetSFFValue ScalarGetSFFValue
      GetScalarBitcodeValue
  - effect: debug
    names: PRINTF DumpTensor DumpAccChkPoint InitDump PrintTimeStamp MetricsProfStart MetricsProfStop
      CheckLocalMemoryIA OOMCheckAddrRange OOMInit
  - {effect: debug, scope: "", names: printf asc_dump asc_dump_gm asc_dump_ubuf asc_dump_l1buf asc_dump_cbuf}
