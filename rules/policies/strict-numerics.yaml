version: 1
name: strict-numerics
description: Results that agree with a framework's float32 reference.
round_modes:
  - from: float32
    to: float16
    require: CAST_RINT
    reason: &ties
      en: Frameworks round to nearest, ties to even; another mode biases the result.
      zh: 框架采用就近舍入、中间值取偶；其他模式会使结果产生偏差。
  - from: float32
    to: bfloat16
    require: CAST_RINT
    reason: *ties
precision:
  - api: [ReduceSum, WholeReduceSum, BlockReduceSum, RepeatReduceSum, Sum, Mean, CumSum, Mmad]
    at_least: float32
    reason:
      en: A long sum in 16 bits loses its small terms, and float16 overflows past 65504.
      zh: 16 位长求和会丢失较小的项，且 float16 超过 65504 即溢出。
