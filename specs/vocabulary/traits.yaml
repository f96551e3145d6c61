# Phrases of what a design says of the code as a whole, in both languages. They may hold several
# words.
vocabulary: 1

names:
  # "float16 is computed directly"
  directly: [直接, directly, natively]
  # Between a number and what it counts.
  count-word: [个, 种, 路, 组, different, distinct]
  counted-dtypes: [数据类型, dtype, dtypes, data types]
  # "The core count is adjusted according to the input size."
  core-count: [核数, 核心数, 核心数量, coreNum, blockDim, usedCoreNum, core count, number of cores]
  depending: [根据, 按, 按照, 依据, 基于, 随, according to, based on, depends on, depending on, from the,
              adapts to, follows]
  input-size: [输入长度, 输入大小, 输入规模, 数据量, 数据规模, 元素数, 元素个数, shape, input size,
               input length, data size, element count, workload]
  adjusting: [调整, 确定, 决定, 计算, 推导, adjusted, chosen, computed, derived, determined]
  # "The tile is computed from the UB size."
  capacity: [大小, 内存大小, 容量, 空间, 可用空间, 剩余空间, size, capacity]
  tile-word: [tile, tileLength, tileSize, tileLen, ubFactor, 分块, 切分, 每个 tile, tile 块, UB 切分,
              单次, chunk]
  atomic-add: [原子加, 原子累加, atomic add, atomic adds, atomic addition]
