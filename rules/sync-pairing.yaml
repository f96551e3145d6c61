layer: flow
aspect: data-flow
severity: error
root_cause: concurrency
rank: 1
summary:
  en: Each flag is set and awaited in pairs, within a core and across cores, and documented barriers exist.
  zh: 核内与跨核的每个同步标志成对地置位和等待，文档写明的同步确实存在。
messages:
  set-without-wait:
    en: "A `{subject}` flag is set and never awaited{path}."
    zh: "{path}`{subject}` 标志置位后没有对应的等待。"
    advice:
      en: Wait for it with the same event and id, or remove the set.
      zh: 请用相同的事件和 id 等待，或删除该置位。
  left-set:
    severity: warning
    en: "A `{subject}` flag is set more often than it is awaited, and is still set when the kernel ends."
    zh: "`{subject}` 标志的置位次数多于等待次数，kernel 结束时仍处于置位状态。"
    advice:
      en: Give each set a wait; after a loop, wait for the sets of its last turns.
      zh: 每次置位都需要一次等待；循环结束后请等待最后几轮的置位。
  wait-without-set:
    en: "A `{subject}` flag is awaited, but nothing has set it{path}."
    zh: "{path}等待的 `{subject}` 标志此前没有置位。"
    advice:
      en: Set it first with the same event and id; before a loop, set it once for each buffer.
      zh: 请先用相同的事件和 id 置位；循环之前需为每个 buffer 预置一次。
  foreign-id:
    severity: warning
    en: "A `{expected}` flag uses an id that was obtained for `{actual}`."
    zh: "`{expected}` 标志使用了为 `{actual}` 获取的 id。"
    advice:
      en: Use one event for the id and the flag; this id may be in use for `{expected}`.
      zh: 获取 id 与使用标志应是同一事件；该 id 在 `{expected}` 上可能已被占用。
  borrowed-id:
    severity: note
    en: "An id that was obtained for `{actual}` also serves a `{expected}` flag."
    zh: "为 `{actual}` 获取的 id 同时用于 `{expected}` 标志。"
    advice:
      en: Obtain an id for each event; a queue may be using this one for `{expected}`.
      zh: 请为每个事件分别获取 id；队列可能正把该 id 用于 `{expected}`。
  unordered:
    severity: warning
    en: "`{reader}` reads `{tensor}` while `{writer}` may still be writing it: they run on different pipes, with no sync between."
    zh: "`{reader}` 读取 `{tensor}` 时 `{writer}` 可能尚未写完：两者在不同流水上，之间没有同步。"
    advice:
      en: Pass the tensor through a queue, or set and await a `{subject}` flag between them.
      zh: 请让该张量经过队列，或在两者之间置位并等待 `{subject}` 标志。
  cross-core-wait:
    en: "Cross-core flag {flag} is awaited more often than it is set{path}."
    zh: "{path}跨核标志 {flag} 的等待次数多于置位次数。"
    advice:
      en: Give each wait a set on the other core, or this core waits for ever.
      zh: 每次等待都需要对端核的一次置位，否则本核将一直等待。
  cross-core-count:
    severity: note
    en: "Cross-core flag {flag} seems to be set and awaited a different number of times{path}."
    zh: "{path}跨核标志 {flag} 的置位次数与等待次数似乎不一致。"
    advice:
      en: Check the loops of both cores; a ring of slots may end with sets to spare.
      zh: 请核对两类核的循环；环形槽位在结束时可能留有多余的置位。
  cross-core-set:
    severity: warning
    en: "Cross-core flag {flag} is set more often than it is awaited{path}."
    zh: "{path}跨核标志 {flag} 的置位次数多于等待次数。"
    advice:
      en: Give each set a wait on the other core, or that core runs ahead of the data.
      zh: 每次置位都需要对端核的一次等待，否则对端核可能在数据就绪前继续执行。
  missing:
    en: "The design synchronises with `{expected}`; the kernel does not."
    zh: "设计使用 `{expected}` 同步，kernel 中没有。"
    advice:
      en: Add the sync, or describe the one that replaced it.
      zh: 请补上该同步，或在设计中写明替代的同步方式。
  excluded:
    en: "The design does without `{actual}`; the kernel uses it."
    zh: "设计不使用 `{actual}`，kernel 却使用了。"
    advice:
      en: Remove the sync, or update the design.
      zh: 请删除该同步，或更新设计。
