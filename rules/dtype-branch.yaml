layer: flow
aspect: branches
severity: error
root_cause: type
rank: 2
summary:
  en: "Each dtype through document, OpDef, tiling and kernel, in both directions."
  zh: "逐个数据类型双向核对文档、OpDef、Tiling 与核函数。"
messages:
  unregistered:
    en: "The document supports {subject}; the OpDef registers only {registered}."
    zh: "文档称支持 {subject}，而 OpDef 只注册了 {registered}。"
    advice:
      en: "Add the dtype to the OpDef, the tiling and the kernel, or take it out of the document."
      zh: "请在 OpDef、Tiling 和核函数中支持该类型，或将其从文档中删去。"
  unregistered-for:
    en: "The document allows {subject} for `{parameter}`; the OpDef registers only {registered}."
    zh: "文档允许 `{parameter}` 为 {subject}，而 OpDef 只注册了 {registered}。"
    advice:
      en: "Add the dtype to the OpDef, the tiling and the kernel, or take it out of the document."
      zh: "请在 OpDef、Tiling 和核函数中支持该类型，或将其从文档中删去。"
  perhaps-built-in:
    severity: note
    en: "The document and the prototype allow {subject} for `{parameter}`; the OpDef registers only {registered}."
    zh: "文档和算子原型允许 `{parameter}` 使用 {subject}，而 OpDef 只注册了 {registered}。"
    advice:
      en: "If no kernel of the toolkit's own serves this dtype, take it out of the document."
      zh: "若 CANN 内置算子也不支持该类型，请从文档中删除。"
  perhaps-no-branch:
    severity: note
    en: "The OpDef registers {subject}{where}, but no kernel branch computes it."
    zh: "OpDef {where}注册了 {subject}，但没有核函数分支计算它。"
    advice:
      en: "The tiling was not read in full. If it does not refuse the dtype, add the branch."
      zh: "Tiling 未能完整读取；若它不拒绝该类型，请补充分支。"
  rejected:
    severity: warning
    en: "The OpDef registers {subject}, but the tiling rejects it{where}."
    zh: "OpDef 注册了 {subject}，但 Tiling {where}会拒绝它。"
    advice:
      en: "Accept the dtype in the tiling, or stop offering it."
      zh: "请在 Tiling 中支持该类型，或不再对外提供。"
  no-branch:
    en: "The OpDef registers {subject}{where}, but no kernel branch computes it."
    zh: "OpDef {where}注册了 {subject}，但没有核函数分支计算它。"
    advice:
      en: "Add the kernel branch, or stop offering the dtype; as it is, the output is never computed."
      zh: "请补上该分支，或不再提供该类型；否则输出不会被计算。"
  other-type:
    en: "For {subject} the tiling selects a kernel that converts its data as {actual}{where}."
    zh: "对于 {subject}，Tiling {where}选中的核函数按 {actual} 转换数据。"
    advice:
      en: "Make the host's key for this dtype agree with the kernel's."
      zh: "请使 Host 侧该类型的 TilingKey 与核函数一致。"
  excluded:
    severity: warning
    en: "The document says that {subject} is not supported; the OpDef registers it and the kernel computes it."
    zh: "文档称不支持 {subject}，而 OpDef 注册了它且核函数会计算它。"
    advice:
      en: "Add the dtype to the document, or remove its support."
      zh: "请在文档中补充该类型，或去掉对它的支持。"
  undocumented:
    severity: warning
    en: "The OpDef registers {subject} for `{parameter}`, which the document does not list."
    zh: "OpDef 为 `{parameter}` 注册了 {subject}，而文档未列出。"
    advice:
      en: "Add the dtype to the document, or remove its support."
      zh: "请在文档中补充该类型，或去掉对它的支持。"
  undocumented-in-kernel:
    severity: warning
    en: "The kernel also takes `{parameter}` as {subject}, which the document does not list."
    zh: "核函数还支持 `{parameter}` 为 {subject}，而文档未列出。"
    advice:
      en: "Add the dtype to the document, or remove its support."
      zh: "请在文档中补充该类型，或去掉对它的支持。"
  kernel-type-of:
    en: "The document gives `{parameter}` as {subject}; the kernel takes it as {actual}."
    zh: "文档中 `{parameter}` 为 {subject}，而核函数按 {actual} 处理。"
    advice:
      en: "Change the kernel's types, or update the document."
      zh: "请修改核函数的类型，或更新文档。"
  kernel-types:
    en: "The document supports {subject}; the kernel's tensors are {actual} only."
    zh: "文档称支持 {subject}，而核函数的张量只有 {actual}。"
    advice:
      en: "Change the kernel's types, or update the document."
      zh: "请修改核函数的类型，或更新文档。"
  beyond-prototype:
    severity: note
    root_cause: registration
    en: "The OpDef registers {subject} for `{parameter}`, which the prototype of {operator} does not allow."
    zh: "OpDef 为 `{parameter}` 注册了 {subject}，而 {operator} 的原型不允许该类型。"
    advice:
      en: "Add the dtype to the prototype, so that graphs can use it."
      zh: "请在原型中补充该类型，以便图模式使用。"
  binary-only:
    severity: note
    root_cause: registration
    en: "A binary configuration of {operator} builds `{parameter}` as {subject}, which the OpDef does not register on that chip."
    zh: "{operator} 的二进制配置中 `{parameter}` 为 {subject}，而 OpDef 在该芯片上未注册该类型。"
    advice:
      en: "Register the dtype, or remove its binaries."
      zh: "请注册该类型，或删除对应的二进制配置。"
  rejected-unpromised:
    severity: note
    en: "The OpDef registers {subject}, which the tiling rejects{where} and no document promises."
    zh: "OpDef 注册了 {subject}，但 Tiling {where}拒绝该类型，文档也未声明支持。"
    advice:
      en: "Remove it from the OpDef, unless another chip is to use it."
      zh: "若没有其他芯片需要，请将其从 OpDef 中删除。"
  number:
    severity: warning
    en: "The document counts {expected} dtypes; the OpDef registers {actual}."
    zh: "文档称支持 {expected} 种数据类型，而 OpDef 注册了 {actual} 种。"
    advice:
      en: "Change the OpDef, or update the number."
      zh: "请修改 OpDef，或更新该数量。"
