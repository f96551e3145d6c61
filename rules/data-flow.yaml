layer: flow
aspect: data-flow
severity: error
root_cause: logic
rank: 3
summary:
  en: Each tensor takes the designed path from GM to GM, with the designed APIs and no extra copy.
  zh: 每个张量按设计的路径和 API 从 GM 流到 GM，且没有多余的搬运。
messages:
  missing-hop:
    en: "The design moves data {expected}; the kernel never does."
    zh: "设计中有 {expected} 的搬运，kernel 中没有。"
    advice:
      en: Add the copy, or redraw the data path.
      zh: 请补上该搬运，或更新数据流。
  missing-copy:
    en: "The design copies {expected} with `{api}`; the kernel makes no such copy."
    zh: "设计用 `{api}` 做 {expected} 的搬运，kernel 中没有。"
    advice:
      en: Add the copy, or redraw the data path.
      zh: 请补上该搬运，或更新数据流。
  other-api:
    root_cause: api-misuse
    en: "The design moves data {route} with `{expected}`; the kernel uses `{actual}`."
    zh: "设计用 `{expected}` 完成 {route} 的搬运，kernel 用的是 `{actual}`。"
    advice:
      en: Use the designed API, or update the data path.
      zh: 请改用设计中的 API，或更新数据流。
  other-tier:
    en: "The design moves `{subject}` {expected}; the kernel moves it {actual}."
    zh: "设计中 `{subject}` 经 {expected} 搬运，kernel 中是 {actual}。"
    advice:
      en: Move the tensor as designed, or update the data path.
      zh: 请按设计搬运该张量，或更新数据流。
  detour:
    en: "The design moves data {expected} directly; the kernel goes {actual}."
    zh: "设计中数据直接经 {expected} 搬运，kernel 中是 {actual}。"
    advice:
      en: Remove the stop on the way, or add it to the data path.
      zh: 请去掉中转，或将其写入数据流。
  extra-copy:
    severity: warning
    en: "The kernel copies {actual} with `{subject}`; the designed path has no such copy."
    zh: "kernel 用 `{subject}` 做了 {actual} 的搬运，设计的数据流中没有这一步。"
    advice:
      en: Use the source tensor directly, or add the copy to the data path.
      zh: 请直接使用源张量，或将该搬运写入数据流。
  other-copy:
    en: "The kernel also copies {actual} with `{subject}`, which the designed path does not show."
    zh: "kernel 还用 `{subject}` 做了 {actual} 的搬运，设计的数据流未体现。"
    advice:
      en: Add the copy to the data path if readers need it.
      zh: 如有必要，请将该搬运写入数据流。
  round-trip:
    severity: warning
    en: "The kernel stores data in `{subject}` and loads it back; the design has no such trip through GM."
    zh: "kernel 把数据写入 `{subject}` 后又立即读回，设计中没有这次经 GM 的往返。"
    advice:
      en: Keep the data on the chip, or add the round trip to the design.
      zh: 请让数据留在片上，或将该往返写入设计。
  uncopied:
    en: "The design moves `{subject}` {route}; the kernel reaches it in GM, one element at a time."
    zh: "设计中 `{subject}` 经 {route} 搬运；核函数直接在 GM 中逐元素访问。"
    advice:
      en: Copy the tensor, or update the design.
      zh: 请搬运该张量，或更新设计。
  never-loaded:
    en: "The design loads its inputs; `{api}` reads `{subject}`, which the kernel never fills."
    zh: "设计中输入需要搬入；`{api}` 读取了 `{subject}`，而 kernel 从未向其写入数据。"
    advice:
      en: Add the load, or remove the operand.
      zh: 请补上搬入，或删除该操作数。
  never-stored:
    en: "The design stores its results; `{api}` writes `{subject}`, which the kernel never reads."
    zh: "设计中结果需要搬出；`{api}` 写入了 `{subject}`，而 kernel 从未读取它。"
    advice:
      en: Add the store, or remove the queue.
      zh: 请补上搬出，或删除该队列。
  into-input:
    en: "The design's result is `{subject}`; the kernel never writes it, and `{api}` stores into the input `{actual}`."
    zh: "设计中的结果是 `{subject}`；kernel 从未写入它，而 `{api}` 写入了输入 `{actual}`。"
    advice:
      en: Store into the output, or say in the design that the operator works in place.
      zh: 请写入输出，或在设计中说明算子为原地计算。
  reloaded:
    severity: warning
    en: "The design loads `{subject}` once and keeps it; the kernel loads the same data on every turn of a loop."
    zh: "设计中 `{subject}` 只搬入一次并常驻，kernel 每轮循环都重新搬入同一份数据。"
    advice:
      en: Move the load out of the loop, or update the design.
      zh: 请将搬入移出循环，或更新设计。
  idle-tensor:
    en: "The design moves `{subject}` {route}; the kernel never reads or writes it."
    zh: "设计中 `{subject}` 经 {route} 搬运，而 kernel 从未读写它。"
    advice:
      en: Add the copy, or redraw the data path.
      zh: 请补上该搬运，或更新数据流。
