layer: detail
aspect: parameters
severity: error
root_cause: logic
rank: 2
summary:
  en: A tiling parameter that splits nothing.
  zh: 名为切分参数，实际不起切分作用。
messages:
  whole:
    en: "`{subject}` has no upper bound: it grows with the input, so a tile is never split to fit on the chip."
    zh: "`{subject}` 没有上限，随输入一起增长，因此并没有把数据切成片上放得下的 tile。"
    advice:
      en: Derive it from the UB size, or cap it at a constant.
      zh: 请根据 UB 大小计算它，或用常量限制其上限。
  unused:
    root_cause: assignment
    en: "The host computes `{subject}`, but it reaches no loop bound, offset or length in the kernel."
    zh: "host 计算了 `{subject}`，但 kernel 的循环边界、偏移和长度都没有用到它。"
    advice:
      en: Make the kernel tile by it, and look for a local value that overrides it.
      zh: 请让 kernel 按它切分，并检查是否被局部值覆盖。
  one-tile:
    en: The work is meant to go tile by tile; however large the input, the kernel moves its data in one piece.
    zh: 本应按 tile 分块处理，而无论输入多大，kernel 都只搬运一次。
    advice:
      en: Loop over tiles of a bounded length, or update the design.
      zh: 请按有上限的 tile 长度循环处理，或更新设计文档。
  whole-share:
    en: "The design shares the work among cores; each core's share `{subject}` is the whole input."
    zh: "设计文档要求多核切分，而每个核的份额 `{subject}` 就是整个输入。"
    advice:
      en: Divide it by the number of cores, or update the design.
      zh: 请按核数切分，或更新设计文档。
  one-core:
    en: The design shares the work among cores; the host always launches one.
    zh: 设计文档要求多核切分，而 host 始终只启动一个核。
    advice:
      en: Compute the core count from the input and the platform, or update the design.
      zh: 请根据输入和平台计算核数，或更新设计文档。
  same-work:
    en: The design shares the work among cores; every core reads and writes the same addresses.
    zh: 设计文档要求多核切分，而每个核读写的地址都相同。
    advice:
      en: "Offset each core's data by `GetBlockIdx()`, or update the design."
      zh: "请用 `GetBlockIdx()` 偏移各核的数据，或更新设计文档。"
  unlaunched:
    en: "The host cuts `{subject}` for every core of the platform, but always launches one."
    zh: "host 按平台的核数切分出 `{subject}`，却始终只启动一个核。"
    advice:
      en: Launch as many cores as there are shares.
      zh: 请按切分的份数启动核。
  same-share:
    en: "Each core is to move its own share of `{subject}`, but they all use the same addresses."
    zh: "各核本应搬运 `{subject}` 中属于自己的一份，而它们使用的地址都相同。"
    advice:
      en: "Offset the tensor by `GetBlockIdx()`."
      zh: "请用 `GetBlockIdx()` 偏移该张量。"
  same-tile:
    en: "The loop over tiles moves `{subject}` at the same address in every turn."
    zh: "按 tile 循环时，每一轮搬运 `{subject}` 的地址都相同。"
    advice:
      en: Add the tile's offset to the address.
      zh: 请在地址上加上该 tile 的偏移。
  unfitted:
    severity: warning
    root_cause: assignment
    en: "The design works the tile out from the size of UB; the host sets `{subject}` to a fixed number."
    zh: "设计文档根据 UB 大小计算 tile，而 host 把 `{subject}` 设为固定值。"
    advice:
      en: Derive it from the UB size, or update the design.
      zh: 请根据 UB 大小计算它，或更新设计文档。
  few-cores:
    severity: warning
    root_cause: configuration
    en: The design uses every core; the host launches a few at most, whatever the platform has.
    zh: 设计文档要求用满所有核，而无论平台有多少核，host 最多只启动少数几个。
    advice:
      en: Take the number of cores from the platform, or update the design.
      zh: 请从平台获取核数，或更新设计文档。
  uncovered:
    en: "The shares and tiles do not add up to the input: of {size} elements, the cores together move only {covered} of `{tensor}`."
    zh: "各核的份额与 tile 合起来没有覆盖输入：共 {size} 个元素，各核合计只搬运了 `{tensor}` 的 {covered} 个。"
    advice:
      en: Check the number of cores, the number of tiles and their offsets against the size.
      zh: 请对照输入大小检查核数、tile 个数及其偏移。
