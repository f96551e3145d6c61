layer: skeleton
aspect: data-flow
severity: error
root_cause: configuration
rank: 2
summary:
  en: "The memory tiers in use, and where a named tensor lives."
  zh: "所用的存储层级，以及指定张量所在的层级。"
messages:
  tensor:
    en: "The design keeps `{tensor}` in {expected}; the kernel keeps it in {actual}."
    zh: "设计将 `{tensor}` 放在 {expected}，而核函数将其放在 {actual}。"
    advice:
      en: "Change the buffer's TPosition, or update the design."
      zh: "请修改缓冲区的 TPosition，或更新设计。"
  tensor-excluded:
    en: "The design keeps `{tensor}` out of {expected}; the kernel puts it there."
    zh: "设计要求 `{tensor}` 不进入 {expected}，而核函数将其放入了该层级。"
    advice:
      en: "Remove the copy or move the buffer, or update the design."
      zh: "请去掉该搬运或调整缓冲区，或更新设计。"
  unused:
    en: "The design keeps data in {subject}; the kernel does not use that tier."
    zh: "设计将数据放在 {subject}，而核函数未使用该层级。"
    advice:
      en: "Change the buffer's TPosition, or update the design."
      zh: "请修改缓冲区的 TPosition，或更新设计。"
  unused-in-passing:
    severity: note
    en: "The design mentions {subject}; the kernel does not use that tier."
    zh: "设计提到了 {subject}，而核函数未使用该层级。"
    advice:
      en: "Check whether the sentence speaks of this kernel."
      zh: "请确认这句话是否在描述该核函数。"
  excluded:
    en: "The design rules out {subject}; the kernel uses it."
    zh: "设计排除了 {subject}，而核函数使用了它。"
    advice:
      en: "Change the buffer's TPosition, or update the design."
      zh: "请修改缓冲区的 TPosition，或更新设计。"
  undocumented:
    en: "The kernel uses {subject}, which the design does not list."
    zh: "核函数使用了 {subject}，而设计未列出。"
    advice:
      en: "Add the tier to the design."
      zh: "请在设计中补充该层级。"
