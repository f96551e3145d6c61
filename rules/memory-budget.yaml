layer: detail
aspect: data-flow
severity: error
root_cause: configuration
rank: 3
summary:
  en: Buffer totals against the stated budget and the chip's capacity.
  zh: buffer 总量是否符合设计预算和芯片容量。
messages:
  overflow:
    en: "The buffers take {bytes} of {subject}{where}; {chip} has {expected}."
    zh: "{where}buffer 共占用 {bytes} 的 {subject}，而 {chip} 只有 {expected}。"
    advice:
      en: Make the tiles smaller, or use fewer buffers.
      zh: 请减小 tile，或减少 buffer。
  overflow-for-some:
    severity: note
    root_cause: tensor-shape
    en: "The buffers take {bytes} of {subject}{where}, and the host accepts that input; {chip} has {expected}."
    zh: "{where}buffer 共占用 {bytes} 的 {subject}，host 也接受该输入，而 {chip} 只有 {expected}。"
    advice:
      en: If callers can pass it, split that dimension or have the host refuse it.
      zh: 若调用方可能传入该输入，请切分该维度，或让 host 拒绝。
  total:
    severity: warning
    en: "The design counts {expected} of {subject}; the kernel's buffers take {actual}."
    zh: "设计文档中 {subject} 总量为 {expected}，而 kernel 的 buffer 共占用 {actual}。"
    advice:
      en: Change the buffers, or update the budget.
      zh: 请调整 buffer，或更新预算。
  limit:
    en: "The design allows {expected} of {subject}; the kernel's buffers take {actual}."
    zh: "设计文档限定 {subject} 不超过 {expected}，而 kernel 的 buffer 共占用 {actual}。"
    advice:
      en: Change the buffers, or update the budget.
      zh: 请调整 buffer，或更新预算。
  workspace:
    severity: warning
    en: "The design needs {expected} of workspace; the host asks for {actual}."
    zh: "设计文档中 workspace 为 {expected}，而 host 申请了 {actual}。"
    advice:
      en: Change the workspace size, or update the design.
      zh: 请修改 workspace 大小，或更新设计文档。
