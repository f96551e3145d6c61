layer: detail
aspect: apis
severity: error
root_cause: api-misuse
rank: 2
summary:
  en: "APIs that the design or a policy pack forbids."
  zh: "设计或策略包禁止使用的 API。"
messages:
  design:
    en: "The design forbids `{subject}`; the kernel uses it."
    zh: "设计禁止使用 `{subject}`，而核函数使用了它。"
    advice:
      en: "Remove the use, or have the design's owner lift the ban."
      zh: "请去掉该用法，或由设计负责人解除禁令。"
  policy:
    en: "The policy {pack} forbids `{subject}`. {reason}"
    zh: "策略 {pack} 禁止使用 `{subject}`。{reason}"
    advice:
      en: "Remove the use, or narrow the policy."
      zh: "请去掉该用法，或缩小策略的适用范围。"
  policy-in-loop:
    en: "The policy {pack} forbids `{subject}` in a loop. {reason}"
    zh: "策略 {pack} 禁止在循环中使用 `{subject}`。{reason}"
    advice:
      en: "Remove the use, or narrow the policy."
      zh: "请去掉该用法，或缩小策略的适用范围。"
