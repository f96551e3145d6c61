# Phrases of where and when a step runs, in both languages. Those of `names` may hold several words.
vocabulary: 1

words:
  round-mode.CAST_RINT: [按 RINT, RINT 舍入, RINT 模式, RINT rounding, RINT mode]

names:
  # Said of a tensor that a loop does not load again.
  loaded-once: [只搬运一次, 只搬入一次, 只加载一次, 只读取一次, 仅搬运一次, 仅搬入一次, 仅加载一次, 仅读取一次,
                一次性搬入, 一次性加载, 一次性读入, 一次性读取, 一次性载入, 常驻, 驻留, loaded once,
                loaded only once, read once, read only once, copied once, copied only once, resident]
  before-loop: [循环前, 循环之前, 循环外, 循环开始前, before the loop, outside the loop,
                before the main loop, before the tile loop, outside the tile loop]
  # "Once for each row" is no statement about every loop, and what stays in L2 is loaded again.
  not-hoisted: [L2, L2Cache, 每, 每个, 对每, 各, each, for each, every, per]
  # What a formula calls the result.
  result-name: [y, z, out, output, dst]
  # After a tier, these make it the place that data comes from.
  contents: [的结果, 中的结果, 上的结果, 的数据, 中的数据, 上的数据]
  writing-back: [写回, 搬回, 拷回]
