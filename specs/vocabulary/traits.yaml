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
  # "The kernel runs on a single core."
  one-core: [单核执行, 单核运行, 单核实现, 单核串行, 单核完成, 单核计算, 单核处理, 单核模式, 使用单核, 采用单核,
             只用单核, 固定单核, on a single core, on one core, on a single AI core, on one AI core,
             runs on a single core, runs on one core, runs on a single AI core, runs on one AI core,
             uses a single core, uses one core, uses only one core, is single-core]
  whole-code: [算子, 样例, 本实现, 核函数, kernel, operator, sample, implementation]
  needing: [本, 该, 此, 本算子, 该算子, 需, 要, 需要, 设置, this, the, a, do, does, need, needs, needed, required]
  each: [每, 每个, 各, 各个, each, every, per]
  # "The cores take the rows round-robin."
  in-turn: [grid-stride, grid stride, round-robin, round robin, 轮询分配, 轮转分配, 交错分配, 跨步分配, 轮流处理]
  core-word: [核, 多核, 各核, 每个核, 每核, 核间, core, cores, multi-core, each core]
  # In the remark of a heading: "(same as TBE)".
  likeness: [一致, 完全一致, 保持一致, 相同, 对齐, 对标, same as, identical to, matches, consistent with]
  # "Inputs of up to 1024 elements take the short path."
  element-count: [元素, 元素数, 个元素, 元素个数, 数据量, elements, element count]
  path-word: [路径, 分支, 单核, 多核, 个核, path, branch, one core, single core, single-core, multi-core,
              across cores, all cores]
