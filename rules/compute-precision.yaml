layer: detail
aspect: apis
severity: error
root_cause: numerical
rank: 1
summary:
  en: "The dtype of intermediates and accumulators."
  zh: "中间结果与累加器的数据类型。"
messages:
  arithmetic:
    en: "The design computes in {expected}; `{api}` computes in {actual}."
    zh: "设计以 {expected} 计算，而 `{api}` 以 {actual} 计算。"
    advice:
      en: "Cast to {expected} before this step, or update the design."
      zh: "请在此步骤前转为 {expected}，或更新设计。"
  accumulator:
    en: "The design accumulates in {expected}; `{api}` accumulates in {actual}."
    zh: "设计以 {expected} 累加，而 `{api}` 以 {actual} 累加。"
    advice:
      en: "Cast to {expected} before this step, or update the design."
      zh: "请在此步骤前转为 {expected}，或更新设计。"
  tensor:
    en: "The design holds `{tensor}` in {expected}; the kernel holds it in {actual}."
    zh: "设计中 `{tensor}` 为 {expected}，而核函数中为 {actual}。"
    advice:
      en: "Change the tensor's type, or update the design."
      zh: "请修改该张量的类型，或更新设计。"
  policy:
    en: "The policy {pack} wants `{api}` in at least {expected}; it computes in {actual}. {reason}"
    zh: "策略 {pack} 要求 `{api}` 至少以 {expected} 计算，而此处为 {actual}。{reason}"
    advice:
      en: "Cast to {expected} before this step, or narrow the policy."
      zh: "请在此步骤前转为 {expected}，或缩小策略的适用范围。"
  unwidened:
    severity: warning
    en: "The design computes in {expected}; other steps do, but `{api}` computes in {actual}."
    zh: "设计使用 {expected} 计算；其他步骤如此，但 `{api}` 以 {actual} 计算。"
    advice:
      en: "Move this step between the casts, or update the design."
      zh: "请将该步骤移到两次类型转换之间，或更新设计。"
  widened:
    severity: warning
    en: "The design computes {source} as it is; the kernel casts it to {actual}, and computes nothing in {source}."
    zh: "设计称 {source} 直接参与计算，而核函数先将其转为 {actual}，且没有任何 {source} 运算。"
    advice:
      en: "Drop the cast, or update the design."
      zh: "请去掉该转换，或更新设计。"
  other-step:
    severity: warning
    en: "The design casts {source} to {expected} first; the kernel casts it to {actual}."
    zh: "设计先将 {source} 转为 {expected}，而核函数将其转为 {actual}。"
    advice:
      en: "Change the cast, or update the design."
      zh: "请修改该转换，或更新设计。"
  unconverted:
    severity: warning
    en: "The design converts {source} to {expected}; the kernel for {source} has no conversion."
    zh: "设计将 {source} 转为 {expected}，而处理 {source} 的核函数中没有任何类型转换。"
    advice:
      en: "Add the cast, or update the design. `ReinterpretCast` keeps the bits, and converts nothing."
      zh: "请补上该转换，或更新设计。`ReinterpretCast` 只改变解释方式，不做转换。"
