layer: flow
aspect: branches
severity: error
root_cause: logic
rank: 2
summary:
  en: Scenarios and thresholds that the design names, against the code's branches.
  zh: 设计文档中的场景和阈值在代码中是否有对应分支。
messages:
  missing-tail:
    root_cause: tensor-shape
    en: The design handles a tail block; every copy in the kernel has one fixed length.
    zh: 设计文档要求处理尾块，而 kernel 中每次搬运的长度都相同。
    advice:
      en: Add the branch, or take the scenario out of the design.
      zh: 请补上该分支，或从设计文档中删除该场景。
  missing-empty:
    severity: warning
    root_cause: exception-handling
    en: The design supports empty tensors; neither host nor kernel has a branch that accepts one.
    zh: 设计文档声明支持空 tensor，而 host 和 kernel 都没有接受空输入的分支。
    advice:
      en: Add the branch, or take the scenario out of the design.
      zh: 请补上该分支，或从设计文档中删除该场景。
  missing-broadcast:
    severity: warning
    root_cause: tensor-shape
    en: The design supports broadcasting; nothing in the host or the kernel does it.
    zh: 设计文档声明支持广播，而 host 和 kernel 中都没有广播处理。
    advice:
      en: Add the branch, or take the scenario out of the design.
      zh: 请补上该分支，或从设计文档中删除该场景。
  missing-unaligned:
    severity: warning
    root_cause: tensor-shape
    en: The design supports unaligned sizes; nothing in the code pads or aligns them.
    zh: 设计文档声明支持非对齐长度，而代码中没有补齐或对齐处理。
    advice:
      en: Add the branch, or take the scenario out of the design.
      zh: 请补上该分支，或从设计文档中删除该场景。
  missing:
    en: "The design branches on `{subject}`; the code has no such name."
    zh: "设计文档按 `{subject}` 分支，而代码中没有这个名字。"
    advice:
      en: Add the branch, or take the scenario out of the design.
      zh: 请补上该分支，或从设计文档中删除该场景。
  no-test:
    severity: warning
    en: "The design takes another path where `{expected}`; the code has no such test, nor that number."
    zh: "设计文档在 `{expected}` 时走另一条路径，而代码中没有这个判断，也没有这个数值。"
    advice:
      en: Add the branch, or take it out of the design.
      zh: 请补上该分支，或从设计文档中删除它。
  lost-tail:
    en: "The design handles a tail; of an input of {size} elements, the cores together move only {covered}."
    zh: "设计文档要求处理尾块，而输入有 {size} 个元素时，各核合计只搬运了 {covered} 个。"
    advice:
      en: Check how the remainder is handed to the last core and the last tile.
      zh: 请检查余数是如何分给尾核和尾块的。
  idle:
    severity: warning
    en: "The design chooses by `{subject}`; the host stores it, and nothing depends on it."
    zh: "设计文档按 `{subject}` 选择分支；host 只是保存了它，没有任何逻辑依赖它。"
    advice:
      en: Add the branch, or say in the design that the value has no effect.
      zh: 请补上该分支，或在设计文档中说明该值不起作用。
  threshold:
    severity: warning
    root_cause: configuration
    en: "The design's threshold is `{expected}`; the code tests `{test}`."
    zh: "设计文档中的阈值是 `{expected}`，而代码判断的是 `{test}`。"
    advice:
      en: Change the threshold in the code or in the design.
      zh: 请修改代码或设计文档中的阈值。
  undocumented:
    en: "The kernel branches on `{subject}`, which the design never mentions."
    zh: "kernel 按 `{subject}` 分支，而设计文档从未提及。"
    advice:
      en: Describe the branch and when it is taken.
      zh: 请在设计文档中说明该分支及其条件。
