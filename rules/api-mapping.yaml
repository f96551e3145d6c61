layer: detail
aspect: apis
severity: error
root_cause: api-misuse
rank: 4
summary:
  en: "The APIs that the design names, or a policy pack requires, are called."
  zh: "设计指定或策略包要求的 API 是否被调用。"
messages:
  uncalled:
    en: "The design uses `{subject}`; no kernel calls it."
    zh: "设计使用了 `{subject}`，而核函数未调用它。"
    advice:
      en: "Call the API, or update the design."
      zh: "请调用该接口，或更新设计。"
  replaced:
    en: "The design uses `{subject}`; no kernel calls it, and `{substitutes}` may stand in for it."
    zh: "设计使用了 `{subject}`，而核函数未调用它，可能以 `{substitutes}` 代替。"
    advice:
      en: "Call the API, or update the design."
      zh: "请调用该接口，或更新设计。"
  unused:
    severity: warning
    en: "The design uses `{subject}`; neither the host nor a kernel does."
    zh: "设计使用了 `{subject}`，而 Host 侧和核函数都未使用它。"
    advice:
      en: "Use it, or update the design."
      zh: "请使用该接口，或更新设计。"
  other-copy:
    en: "The design makes this copy with `{subject}`; the kernel makes it with `{actual}`."
    zh: "设计以 `{subject}` 完成此搬运，而核函数使用 `{actual}`。"
    advice:
      en: "Use `{subject}`, which copies any length, or update the design."
      zh: "请改用支持任意长度的 `{subject}`，或更新设计。"
  undocumented:
    en: "The kernel calls `{subject}`, which the design does not list."
    zh: "核函数调用了 `{subject}`，而设计未列出。"
    advice:
      en: "Add the API to the design."
      zh: "请在设计中补充该接口。"
  policy:
    en: "The policy {pack} requires `{expected}`, which the operator does not use. {reason}"
    zh: "策略 {pack} 要求使用 `{expected}`，而算子未使用。{reason}"
    advice:
      en: "Call the API, or narrow the policy."
      zh: "请调用该接口，或缩小策略的适用范围。"
  other-argument:
    severity: warning
    en: "The design calls `{subject}` with `{expected}`; no call in the kernel has that, and this one has `{actual}`."
    zh: "设计以 `{expected}` 调用 `{subject}`；核函数中没有这样的调用，此处传入的是 `{actual}`。"
    advice:
      en: "Change the argument, or update the design."
      zh: "请修改该参数，或更新设计。"
  no-atomic:
    severity: warning
    en: "The design adds atomically; no kernel makes an atomic access."
    zh: "设计使用了原子加，而核函数中没有任何原子操作。"
    advice:
      en: "Add atomically, or update the design."
      zh: "请使用原子加，或更新设计。"
  no-load:
    severity: warning
    en: "The design loads with `{subject}`; the kernel only stores with it, and copies nothing from GM."
    zh: "设计以 `{subject}` 搬入数据，而核函数只用它搬出，没有任何从 GM 的搬入。"
    advice: &direction
      en: "Make the copy, or update the design."
      zh: "请补上该搬运，或更新设计。"
  no-store:
    severity: warning
    en: "The design stores with `{subject}`; the kernel only loads with it, and copies nothing to GM."
    zh: "设计以 `{subject}` 搬出数据，而核函数只用它搬入，没有任何到 GM 的搬出。"
    advice: *direction
