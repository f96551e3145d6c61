# Phrases around numbers and formulas, in both languages. README.md gives the form; unlike the other
# lists of `names`, these may hold several words.
vocabulary: 1

words:
  split.blockDim?: [多核, 每个核, 各个核, 各核, multi-core, multiple cores, each core, each AI core, per core,
                    分核, 每核, 核间, each vector core, every core, AI cores in parallel]
  split.blockDim: [满核原则, 多核均分, 多核调度, 多核分配, 核间均分, 进行分核, 按核切分, 分给多核, 切分给多核, 分配给各核,
                   across all cores, across all AI, across AI cores, across vector cores,
                   multi-core scheduling, multi-core tiling]
  split.tile: [单次循环处理量, 单次循环可处理, UB 分块, 分块搬运, 分块循环, 逐 tile, chunk by chunk, in tiles of,
               UB-sized]
  scenario.tail?: [尾部数据, 尾部元素, 尾部余量, 余出的数据, tail elements, remaining elements]

columns:
  formula: [=计算, 计算方法, 计算逻辑, =推导, 推导方式, 取值方式, computation, computed as, derivation]

names:
  # A comparison in words, and what may stand between it and the name.
  relation.<: [小于, 低于, 少于, 不足, less than, fewer than, smaller than, below]
  relation.<=: [小于等于, 小于或等于, 不超过, 不大于, 不能超过, 不得超过, 不可超过, 最多, 至多, at most,
                no more than, not exceed, does not exceed, up to]
  relation.>: [大于, 超过, 超出, 高于, 多于, greater than, more than, larger than, exceeds, exceed, above]
  relation.>=: [大于等于, 大于或等于, 不小于, 不低于, 不少于, 至少, at least, no less than]
  relation.==: [等于, 为, 是, 取, 设为, 设置为, is, equals, is set to, set to]
  relation.!=: [不等于, 不为, is not]
  modal: [必须, 需, 需要, 应, 应当, 须, 要, 要求, 属性, 参数, 的, 值, 取值, 大小, 长度, must, must be, should,
          should be, has to be, is, are]

  # Between a name and its value.
  defining: [定义为, 定为, 固定为, 取值为, 配置为, defined as, fixed at, fixed to, is fixed at, kept at]
  # Between a number and the word that gives its role.
  number-glue: [为, 是, 取, 值, 固定, 默认, 设为, 到, 至, 在, 处理, 个, 元素, 字节, 常量, 因子, 的, 可用, "=", ":",
                "±", "-", "[", is, of, to, at, the, a, constant, factor, processes, handles, holds,
                element, elements, byte, bytes, available]
  role-before.alignment: [对齐到, 对齐至, 对齐粒度, 对齐单位, aligned to, align to, aligned on, aligned at,
                          alignment, multiple of, multiples of]
  role-after.alignment: [对齐, 倍数, 整数倍, 向上对齐, 向下对齐, 整除, aligned, alignment, boundary]
  role-before.threshold: [阈值, 门限, threshold]
  role-after.threshold: [阈值, threshold]
  role-before.limit: [上限, 下限, 最大, 最小, 最多, 至多, 至少, 不超过, 不能超过, 不大于, 小于等于, 不小于, 不少于,
                      at most, at least, up to, capped, limited, maximum, minimum, no more than]
  role-before.clamp: [截断, 钳位, 裁剪, 截断阈值, clamp, clamped, clamps, clip, clipped, clips]
  role-before.tile: [tile 大小, tile 长度, 每个 tile, 每 tile, 单个 tile, 分块大小, 分块长度, 单次处理, 每次处理,
                     单次搬运, 每次搬运, 切分粒度, tile size, tile length, each tile, tiles of, chunk size,
                     chunks of]
  role-after.tile: [per tile, per chunk]
  role-before.cores: [核数, core count, number of cores]
  role-after.cores: [核, ai core, ai cores, cores, vector cores, cube cores, aiv cores, aic cores]
  role-before.factor: [缩放, 系数, 斜率, 容差, scale, scaled by, slope, eps, epsilon, tolerance]

  # After a formula.
  remark.round-up: [向上取整, 上取整, rounded up, round up, rounding up]
  remark.align-up: [向上对齐, aligned up]
  remark.align-down: [向下对齐, aligned down]
  remark.adjusted: [对齐, 再, 上限, 不超过, 至少, aligned, align, capped, clamped, then,
                    at least, at most]

  # Before a function that has its usual meaning.
  module: [math, np, numpy]

  # Between a buffer and its size, before its depth, and after the number of its copies.
  size-lead: [大小, 长度, 容量, 占用, 占, 各, 各占, 每块, 每个, 每份, 单块, size, sized, len, length, holds, takes,
              occupies, each]
  depth-word: [深度, 队列深度, depth, queue depth]
  copy-word: [块, 份, 槽, 缓冲, buffer, buffers, slot, slots, copies]
  # A name that ends so says where a buffer is, or which one is meant.
  place-part: [addr, address, start, end, base, flag, chosen, ext]

  # After the name of a case, and beside the name of what chooses between cases.
  mode-word: [模式, 分支, 路径, 场景, 模板, mode, branch, path, template, variant]
  choosing: [选择, 判断, 决定, 区分, 控制, 切换, 是否, 跳过, selects, select, decides, chooses, controls,
             determines, switches, picks, whether]
  handling: [处理, 负责, 承担, handle, handles, handled, handling, takes, processes]
