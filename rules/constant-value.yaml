layer: detail
aspect: parameters
severity: warning
root_cause: configuration
rank: 4
summary:
  en: Named constants, thresholds, alignments and tile shapes.
  zh: 具名常量、阈值、对齐值和 tile 形状。
messages:
  differs:
    en: "The design says `{subject}` is {expected}; the code has {actual}."
    zh: "设计文档中 `{subject}` 为 {expected}，而代码中为 {actual}。"
    advice:
      en: Change the constant, or update the design.
      zh: 请修改常量，或更新设计文档。
  missing:
    en: "The design says `{subject}` is {expected}; the code has no such name."
    zh: "设计文档中 `{subject}` 为 {expected}，而代码中没有这个名字。"
    advice:
      en: Define the constant, or update the design.
      zh: 请定义该常量，或更新设计文档。
