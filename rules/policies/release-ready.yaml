version: 1
name: release-ready
description: What must not be left in a kernel that ships.
forbid:
  - api: [printf, PRINTF, DumpTensor, DumpAccChkPoint, PrintTimeStamp]
    reason:
      en: Debug output costs time, and its arguments are evaluated even when dumping is off.
      zh: 调试输出会消耗时间，即使关闭 dump 也会对其参数求值。
  - api: PIPE_ALL
    in_loops: true
    reason:
      en: A barrier over all pipes in a loop stops copying and computing from overlapping.
      zh: 循环中的全流水屏障会使搬运与计算无法重叠。
