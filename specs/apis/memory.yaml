# Copies, buffers, queues and tensors.
scope: AscendC
dialect: tensor
unit: none
groups:
  - {effect: copy, unit: transfer, arguments: [write, read, count], names: DataCopy DataCopyL1ToUB}
  - {effect: copy, unit: transfer, arguments: [write, read], names: DataCopyPad}
  - effect: copy
    unit: transfer
    pipe: MTE3
    arguments: [write, count]
    names: InitOutput InitGlobalMemory
  - {effect: copy, unit: transfer, arguments: [write], names: Fill InitConstValue}
  - effect: copy
    scope: Ops::Base
    unit: transfer
    pipe: MTE2
    arguments: [read, write]
    names: BroadcastNddmaWithLoop BroadcastNddmaWithoutLoop
  - {effect: query, scope: Ops::Base, names: BroadcastGetGmOffset}
  - effect: configure
    scope: Ops::Base
    arguments: [write]
    names: BroadcastGetAxesIndices BroadcastUpdateAxesIndices
  - {effect: view, arguments: [write], names: PopStackBuffer}
  - {effect: scalar-read, unit: scalar, pipe: S, arguments: [read], names: ReadGmByPassDCache}
  - {effect: scalar-write, unit: scalar, pipe: S, arguments: [write], names: WriteGmByPassDCache}
  - effect: scalar-write
    unit: scalar
    pipe: S
    arguments: [read-write]
    names: AtomicAdd AtomicMax AtomicMin AtomicCas AtomicExch

  - {owners: [TPipe, TBufPool], effect: init-buffer, names: InitBuffer InitBufPool}
  - {owners: [TPipe], effect: fetch-event, names: FetchEventID}
  - {owners: [TPipe], effect: alloc-event, names: AllocEventID}
  - {owners: [TPipe], effect: release-event, names: ReleaseEventID}
  - {owners: [TPipe, TBufPool], effect: configure, names: Reset}
  - {owners: [TPipe], effect: configure, names: Init Destroy DestroyWithoutPipeAll InitSpmBuffer}
  - {owners: [TPipe], effect: query, names: GetAbsAddr GetBaseAddr}
  - {owners: [TPipe], effect: copy, unit: transfer, arguments: [read], names: WriteSpmBuffer}
  - {owners: [TPipe], effect: copy, unit: transfer, arguments: [write], names: ReadSpmBuffer}
  - {owners: [TQue, TQueBind, TSCM, TBuf], effect: alloc, names: AllocTensor}
  - {owners: [TQue, TQueBind, TSCM, TBuf], effect: enque, names: EnQue}
  - {owners: [TQue, TQueBind, TSCM, TBuf], effect: deque, names: DeQue}
  - {owners: [TQue, TQueBind, TSCM, TBuf], effect: free, names: FreeTensor}
  - owners: [TQue, TQueBind, TSCM]
    effect: query
    names: VacantInQue HasTensorInQue GetTensorCountInQue HasIdleBuffer
  - {owners: [TQue, TQueBind, TSCM], effect: configure, names: FreeAllEvent}
  - {owners: [TBuf], effect: view, names: Get GetWithOffset}
  - {owners: [LocalMemAllocator], effect: view, names: Alloc}
  - {owners: [LocalMemAllocator], effect: query, names: GetCurAddr}
  - {owners: [LocalTensor, GlobalTensor], effect: scalar-read, unit: scalar, pipe: S, names: GetValue}
  - {owners: [LocalTensor, GlobalTensor], effect: scalar-write, unit: scalar, pipe: S, names: SetValue}
  - {owners: [LocalTensor, GlobalTensor], effect: view, names: ReinterpretCast GetPhyAddr}
  - {owners: [GlobalTensor], effect: view, names: SetGlobalBuffer}
  - {owners: [LocalTensor], effect: view, names: SetAddrWithOffset SetAddr}
  - owners: [LocalTensor, GlobalTensor]
    effect: query
    names: GetSize GetLength GetPosition GetShapeInfo GetUserTag
  - owners: [LocalTensor, GlobalTensor]
    effect: configure
    names: SetSize SetBufferLen SetShapeInfo SetUserTag SetL2CacheHint
  - {owners: [ListTensorDesc, TensorDesc], effect: view, names: GetDataPtr GetDataObj}
  - {owners: [ListTensorDesc], effect: query, names: GetSize}
  - {owners: [ListTensorDesc], effect: configure, names: Init GetDesc}
  - {owners: [TensorDesc], effect: query, names: GetDim GetShape GetIndex}
  - {owners: [TensorDesc], effect: configure, names: SetShapeAddr}

  - owners: [Hccl]
    effect: copy
    unit: transfer
    arguments: [read, write]
    names: AllReduce AllGather ReduceScatter AlltoAll
  - {owners: [Hccl], effect: unknown, unit: transfer, names: AlltoAllV AlltoAllvWrite BatchWrite}
  - owners: [Hccl]
    effect: configure
    names: Init InitV2 SetCcTiling SetCcTilingV2 Commit Wait Iterate Finalize InterHcclGroupSync
      QueueBarrier
  - owners: [Hccl]
    effect: query
    names: Query GetWindowsInAddr GetWindowsOutAddr GetRankId GetRankDim GetQueueNum
