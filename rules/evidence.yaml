layer: detail
aspect: kernel-type
severity: error
root_cause: other
rank: 3
summary:
  en: The design against profiler and accuracy results.
  zh: 用性能分析和精度结果核对设计。
messages:
  cube-idle:
    root_cause: api-misuse
    en: The design does its work on the cube unit; in the profile the cube pipe is idle.
    zh: 设计文档要求由 Cube 计算，而性能数据中 Cube 流水是空闲的。
    advice:
      en: Check that the profile is of this build, then look for a product done on the vector unit.
      zh: 请确认性能数据来自当前版本，再检查矩阵乘是否改由 Vector 完成。
  no-overlap:
    severity: warning
    root_cause: concurrency
    en: "The design overlaps copies with computation; in the profile the pipes' shares add up to only {measured}."
    zh: "设计文档要求搬运与计算重叠，而性能数据中各流水占比之和只有 {measured}。"
    advice:
      en: Look for single buffers and for barriers between the stages.
      zh: 请检查是否为单缓冲，以及各阶段之间是否有屏障。
  cores:
    root_cause: configuration
    en: "The design runs on {expected} cores; the profile shows {measured}."
    zh: "设计文档使用 {expected} 个核，而性能数据显示为 {measured} 个。"
    advice:
      en: Check the block count that the host sets for the profiled shape.
      zh: 请检查 host 对所测 shape 设置的核数。
  time:
    en: "The design's target is {expected} µs; the fastest measured kernel takes {measured} µs."
    zh: "设计目标为 {expected} µs，而实测最快为 {measured} µs。"
    advice:
      en: Check that the profile is of the target's shape, then tune the kernel or the target.
      zh: 请确认所测 shape 与目标一致，再优化 kernel 或调整目标。
  tolerance:
    root_cause: numerical
    en: "The design's {subject} is {expected}; the measured error is {measured}."
    zh: "设计文档中 {subject} 为 {expected}，而实测误差为 {measured}。"
    advice:
      en: Check the precision of intermediates and the rounding modes.
      zh: 请检查中间结果的精度和舍入模式。
