# A YAML design, filled in for an imagined operator. Keep the keys that you want checked.
design: 1
operator: ScaleShift

kernel: vector                      # or {type: mix, ratio: "1:2"}; style: simt or regbase
units: {scaling: vector}
pipeline: double-buffer
chips: [ascend910b, ascend910_93]

parameters:
  - {name: x, role: input, dtypes: [float16, float32], formats: [ND]}
  - {name: scale, role: attribute, presence: optional, type: Float, default: 1.0}
  - {name: y, role: output, dtypes: [float16, float32], formats: [ND]}

keys:
  - {key: 0, dtypes: float16}
  - {key: 1, dtypes: float32}
scenarios: [tail]

constants:
  BUFFER_NUM: 2
  TILE_LENGTH: 4096
tiling:
  struct: ScaleShiftTilingData
  fields: [totalLength, blockLength, tileLength]
  formulas:
    blockLength: ceil(totalLength / coreNum)
  splits: [blockDim, tileLength]

buffers:
  - {name: inQueue, position: VECIN, count: 2, bytes: tileLength * sizeof(T)}
  - {name: outQueue, position: VECOUT, count: 2, bytes: tileLength * sizeof(T)}
memory:
  UB: {limit: 192 KB}
storage: {x: UB}
flows:
  x: GM -> DataCopyPad -> UB
  y: UB -> DataCopyPad -> GM

apis: {scaling: Muls, shifting: Adds}
forbidden: [SetValue]
pseudocode: |
  for each tile:
    DataCopyPad(xLocal, xGm)
    Muls(yLocal, xLocal, scale)
    Adds(yLocal, yLocal, shift)
    DataCopyPad(yGm, yLocal)

cases:
  - when: {dtypes: float16}
    precision: float32
    casts:
      - {from: float32, to: float16, mode: CAST_RINT}

targets: {time_us: 40, rtol: 1.0e-3}
