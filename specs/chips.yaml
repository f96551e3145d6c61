# The chips. `name` is the SoC name that AddConfig takes; capacities are in KiB.
# `positions` gives the tiers of the three TPositions that differ from chip to chip.
- name: ascend910
  product: {en: Atlas training series, zh: Atlas 训练系列产品}
  aliases: [ascend910a, 910a, Atlas 训练系列, Atlas training]
  npu_arch: 1001
  cce_aicore: 100
  macros: [__DAV_C100__]
  capacity: {UB: 256, L1: 1024, L0A: 64, L0B: 64, L0C: 256}
  positions: {C1: UB, C2: L0C, CO2: UB}
- name: ascend310p
  product: {en: Atlas inference series, zh: Atlas 推理系列产品}
  aliases: [310p, ascend310p1, ascend310p3, 310p3, Atlas 推理系列, Atlas inference, Atlas 300I Duo]
  folders: [arch20, arch31]
  npu_arch: 2002
  cce_aicore: 200
  macros: [__DAV_M200__]
  capacity: {UB: 256, L1: 1024, L0A: 64, L0B: 64, L0C: 256}
  positions: {C1: UB, C2: L0C, CO2: UB}
- name: ascend310b
  product: {en: Atlas 200I/500 A2 inference products, zh: Atlas 200I/500 A2 推理产品}
  aliases: [310b, ascend310b1, ascend310b4, Atlas 200I/500 A2, Atlas 200I A2, Atlas 500 A2]
  npu_arch: 3002
  cce_aicore: 300
  macros: [__DAV_M300__]
  capacity: {UB: 248, L1: 1024, L0A: 64, L0B: 64, L0C: 128}
  positions: {C1: L1, C2: BiasTable, CO2: UB}
- name: ascend910b
  product:
    en: Atlas A2 training series/Atlas A2 inference series
    zh: Atlas A2 训练系列产品/Atlas A2 推理系列产品
  aliases: [910b, ascend910b1, ascend910b2, ascend910b3, ascend910b4, 910b1, 910b2, 910b3, 910b4,
            Atlas A2, Atlas 800I A2, Atlas 800T A2]
  folders: [arch22, arch32]
  npu_arch: 2201
  cce_aicore: 220
  macros: [__DAV_C220__]
  separate_cores: true
  capacity: {UB: 192, L1: 512, L0A: 64, L0B: 64, L0C: 128}
  positions: {C1: L1, C2: BiasTable, CO2: GM}
- name: ascend910_93
  product:
    en: Atlas A3 training series/Atlas A3 inference series
    zh: Atlas A3 训练系列产品/Atlas A3 推理系列产品
  aliases: [910_93, ascend910c, 910c, ascend910_9391, Atlas A3]
  folders: [arch22, arch32]
  npu_arch: 2201
  cce_aicore: 220
  macros: [__DAV_C220__]
  separate_cores: true
  capacity: {UB: 192, L1: 512, L0A: 64, L0B: 64, L0C: 128}
  positions: {C1: L1, C2: BiasTable, CO2: GM}
- name: ascend950
  product: {en: Ascend 950PR/Ascend 950DT, zh: Ascend 950PR/Ascend 950DT}
  aliases: [ascend910_95, 910_95, ascend950pr, ascend950dt, 950pr, 950dt, Ascend 950, Ascend 950PR,
            Ascend 950DT, Atlas A5]
  folders: [arch35]
  npu_arch: 3510
  cce_aicore: 310
  macros: [__DAV_C310__]
  separate_cores: true
  capacity: {UB: 248, L1: 512, L0A: 64, L0B: 64, L0C: 256}
  positions: {C1: L1, C2: BiasTable, CO2: GM}
- name: ascend350
  product: {en: Ascend 350, zh: Ascend 350}
  folders: [arch35]
  npu_arch: 3510
  cce_aicore: 310
  macros: [__DAV_C310__]
  separate_cores: true
  positions: {C1: L1, C2: BiasTable, CO2: GM}
- name: mc62
  product: {en: MC62, zh: MC62}
  aliases: [mc62cm12a]
  npu_arch: 5102
- name: kirinx90
  product: {en: Kirin X90 processor series, zh: Kirin X90 处理器系列产品}
  aliases: [Kirin X90]
  npu_arch: 3003
  capacity: {UB: 128, L1: 1024, L0A: 64, L0B: 64, L0C: 128}
- name: kirin9030
  product: {en: Kirin 9030 processor series, zh: Kirin 9030 处理器系列产品}
  aliases: [Kirin 9030]
  npu_arch: 3113
  capacity: {UB: 128, L1: 512, L0A: 32, L0B: 32, L0C: 64}
