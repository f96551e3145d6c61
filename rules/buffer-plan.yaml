layer: flow
aspect: data-flow
severity: warning
root_cause: configuration
rank: 5
summary:
  en: Buffers by name, position, number and size.
  zh: buffer 的名称、位置、数量和大小。
messages:
  count:
    en: "The design gives `{subject}` {expected} buffers; the kernel allocates {actual}."
    zh: "设计文档中 `{subject}` 有 {expected} 块 buffer，而 kernel 分配了 {actual} 块。"
    advice:
      en: "Change the `InitBuffer` call, or update the buffer plan."
      zh: "请修改 `InitBuffer` 调用，或更新 buffer 规划。"
  size:
    en: "The design gives `{subject}` the size {expected}; in the kernel each buffer takes {actual}."
    zh: "设计文档中 `{subject}` 的大小为 {expected}，而 kernel 中每块为 {actual}。"
    advice:
      en: "Change the `InitBuffer` call, or update the buffer plan."
      zh: "请修改 `InitBuffer` 调用，或更新 buffer 规划。"
  length:
    en: "The design gives `{subject}` {expected} elements; in the kernel each buffer takes {actual}."
    zh: "设计文档中 `{subject}` 有 {expected} 个元素，而 kernel 中每块为 {actual}。"
    advice:
      en: "Change the `InitBuffer` call, or update the buffer plan."
      zh: "请修改 `InitBuffer` 调用，或更新 buffer 规划。"
  kind:
    en: "The design makes `{subject}` a {expected}; the kernel declares a {actual}."
    zh: "设计文档中 `{subject}` 是 {expected}，而 kernel 将其声明为 {actual}。"
    advice:
      en: Change the declaration, or update the buffer plan.
      zh: 请修改声明，或更新 buffer 规划。
  position:
    en: "The design puts `{subject}` at {expected}; the kernel declares it at {actual}."
    zh: "设计文档中 `{subject}` 位于 {expected}，而 kernel 将其声明在 {actual}。"
    advice:
      en: Change the declaration, or update the buffer plan.
      zh: 请修改声明，或更新 buffer 规划。
  missing:
    en: "The design plans the buffer `{subject}`; the kernel has none of that name."
    zh: "设计文档规划了 buffer `{subject}`，而 kernel 中没有同名 buffer。"
    advice:
      en: Allocate it, or update the buffer plan.
      zh: 请分配该 buffer，或更新 buffer 规划。
  idle:
    en: "The design plans the queue `{subject}`; the kernel allocates it, but no data goes through it."
    zh: "设计文档规划了队列 `{subject}`，kernel 虽然分配了它，却没有任何数据经过它。"
    advice:
      en: Move the data through it, or drop it from the kernel and the plan.
      zh: 请让数据经过该队列，或从 kernel 和规划中删去它。
  undocumented:
    en: "The kernel allocates `{subject}`, which the buffer plan lacks."
    zh: "kernel 分配了 `{subject}`，而 buffer 规划中没有它。"
    advice:
      en: Add it to the plan, and to the plan's total.
      zh: 请将它补入规划及总量。
  number:
    en: "The design counts {expected} `{subject}` buffers; the kernel allocates {actual}."
    zh: "设计文档称有 {expected} 个 `{subject}`，而 kernel 分配了 {actual} 个。"
    advice:
      en: "Change the buffers, or update the number."
      zh: "请修改 buffer，或更新该数量。"
