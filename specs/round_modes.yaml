# The RoundModes that Cast accepts for each pair of dtypes. A pair or a chip that is not listed
# here is not judged. `exact` pairs lose nothing, so their mode cannot change a result.
modes: [CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD, CAST_HYBRID]

pairs:
  - chips: &recent [ascend910b, ascend910_93, ascend950]
    casts: [[float16, float32], [bfloat16, float32], [int8, float16], [uint8, float16],
            [int32, int64]]
    legal: [CAST_NONE]
    exact: true
  - chips: *recent
    casts: [[int64, int32]]
    legal: [CAST_NONE]
  - chips: *recent
    casts: [[float32, float16]]
    legal: [CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD]
  - chips: *recent
    casts: [[float32, bfloat16], [float32, int32], [float16, int32], [bfloat16, int32],
            [float32, int16], [float16, int16], [float32, int64], [int64, float32],
            [float32, float32]]
    legal: &rounding [CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC]
  - chips: *recent
    casts: [[float16, int8], [float16, uint8], [float16, int4], [int16, float16], [int32, float32]]
    legal: [CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC]
  - chips: [ascend950]
    casts: [[float16, bfloat16], [bfloat16, float16]]
    legal: *rounding
  - chips: [ascend910, ascend310p]
    casts: [[float32, float16]]
    legal: [CAST_NONE, CAST_ODD]
