layer: detail
aspect: apis
severity: error
root_cause: numerical
rank: 1
summary:
  en: "The RoundMode of each Cast, against the design, the chip and the policy packs."
  zh: "按设计、芯片和策略包核对每处 Cast 的舍入模式。"
messages:
  differs:
    en: "The kernel casts {from} to {to} with {actual}; the design says {expected}."
    zh: "核函数以 {actual} 将 {from} 转为 {to}，而设计为 {expected}。"
    advice:
      en: "Change the Cast's mode, or update the design."
      zh: "请修改 Cast 的舍入模式，或更新设计。"
  excluded:
    en: "The kernel casts {from} to {to} with {actual}, which the design rules out."
    zh: "核函数以 {actual} 将 {from} 转为 {to}，而设计排除了该模式。"
    advice:
      en: "Change the Cast's mode, or update the design."
      zh: "请修改 Cast 的舍入模式，或更新设计。"
  no-cast:
    en: "The design has a Cast with {expected}; the kernel has no such Cast."
    zh: "设计中有使用 {expected} 的 Cast，而核函数中没有。"
    advice:
      en: "Add the Cast, or update the design."
      zh: "请补上该 Cast，或更新设计。"
  illegal:
    root_cause: api-misuse
    en: "Cast from {from} to {to} does not take {actual} on {chips}."
    zh: "在 {chips} 上，从 {from} 到 {to} 的 Cast 不支持 {actual}。"
    advice:
      en: "Use one of: {expected}. With another mode a release build may write nothing."
      zh: "请改用以下模式之一：{expected}。使用其他模式时，Release 构建可能不写出任何结果。"
  illegal-if-run:
    severity: note
    root_cause: api-misuse
    en: "Cast from {from} to {to} does not take {actual} on {chips}; a run-time test decides whether this one runs."
    zh: "在 {chips} 上，从 {from} 到 {to} 的 Cast 不支持 {actual}；此处是否执行取决于运行时条件。"
    advice:
      en: "Use one of: {expected}. With another mode a release build may write nothing."
      zh: "请改用以下模式之一：{expected}。使用其他模式时，Release 构建可能不写出任何结果。"
  policy:
    en: "The policy {pack} does not allow casting {from} to {to} with {actual}. {reason}"
    zh: "策略 {pack} 不允许以 {actual} 将 {from} 转为 {to}。{reason}"
    advice:
      en: "Change the Cast's mode, or narrow the policy."
      zh: "请修改 Cast 的舍入模式，或缩小策略的适用范围。"
