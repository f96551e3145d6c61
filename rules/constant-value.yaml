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
  differs-as:
    en: "The design says `{subject}` is {expected}; the code's `{name}` is {actual}."
    zh: "设计文档中 `{subject}` 为 {expected}，而代码中的 `{name}` 为 {actual}。"
    advice:
      en: Change the constant, or update the design.
      zh: 请修改常量，或更新设计文档。
  unnamed:
    en: "The design gives {expected}; in that role the code has {actual}, in `{test}`."
    zh: "设计文档给出的是 {expected}，而代码中起同样作用的是 `{test}` 的 {actual}。"
    advice:
      en: Change the number in the code or in the design.
      zh: 请修改代码或设计文档中的数值。
  missing:
    en: "The design says `{subject}` is {expected}; the code has no such name."
    zh: "设计文档中 `{subject}` 为 {expected}，而代码中没有这个名字。"
    advice:
      en: Define the constant, or update the design.
      zh: 请定义该常量，或更新设计文档。
