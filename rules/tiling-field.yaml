layer: detail
aspect: parameters
severity: warning
root_cause: assignment
rank: 4
summary:
  en: TilingData fields documented, declared, written and read.
  zh: TilingData 字段的文档、声明、写入与读取是否一致。
messages:
  missing:
    en: "The design has the tiling field `{subject}`; no tiling struct does."
    zh: "设计文档中有 tiling 字段 `{subject}`，而 tiling 结构体中没有。"
    advice:
      en: Change the struct, or update the design.
      zh: 请修改结构体，或更新设计文档。
  other-type:
    root_cause: type
    en: "The design gives `{subject}` the type {expected}; the struct has {actual}."
    zh: "设计文档中 `{subject}` 的类型是 {expected}，而结构体中是 {actual}。"
    advice:
      en: Change the struct, or update the design.
      zh: 请修改结构体，或更新设计文档。
  other-length:
    en: "The design gives `{subject}` {expected} elements; the struct has {actual}."
    zh: "设计文档中 `{subject}` 有 {expected} 个元素，而结构体中有 {actual} 个。"
    advice:
      en: Change the struct, or update the design.
      zh: 请修改结构体，或更新设计文档。
  undocumented:
    en: "`{struct}` has the field `{subject}`, which the design's list lacks."
    zh: "`{struct}` 有字段 `{subject}`，而设计文档的列表中没有。"
    advice:
      en: Add it to the list.
      zh: 请将它补入列表。
  never-written-idle:
    severity: note
    en: "The kernel reads `{struct}::{subject}`, which the host never writes, and makes no use of it."
    zh: "kernel 读取了 `{struct}::{subject}`，host 从未写入它，但该值并未被使用。"
    advice:
      en: Remove the field, or set it in the tiling function.
      zh: 请删除该字段，或在 tiling 函数中为它赋值。
  never-written:
    severity: warning
    en: "The kernel reads `{struct}::{subject}`, which the host never writes."
    zh: "kernel 读取了 `{struct}::{subject}`，但 host 从未写入它。"
    advice:
      en: Set it in the tiling function; until then the kernel sees its default.
      zh: 请在 tiling 函数中为它赋值；否则 kernel 只能读到默认值。
  never-read:
    severity: note
    en: "The host writes the tiling field `{subject}`, which the kernel never reads."
    zh: "host 写入了 tiling 字段 `{subject}`，但 kernel 从未读取。"
    advice:
      en: Use it, or remove it.
      zh: 请使用该字段，或将其删除。
  types-differ:
    severity: error
    root_cause: type
    en: "The two definitions of `{struct}` differ: the host writes `{subject}` as {expected}, and the kernel reads it as {actual}."
    zh: "`{struct}` 的两份定义不同：host 按 {expected} 写入 `{subject}`，而 kernel 按 {actual} 读取。"
    advice:
      en: Keep one definition of the struct, and include it on both sides.
      zh: 请只保留一份结构体定义，由两侧共同包含。
  layouts-differ:
    severity: error
    root_cause: type
    en: "The two definitions of `{struct}` differ: `{subject}` is at byte {expected} for the host, and at byte {actual} for the kernel."
    zh: "`{struct}` 的两份定义不同：`{subject}` 在 host 侧位于第 {expected} 字节，在 kernel 侧位于第 {actual} 字节。"
    advice:
      en: Keep one definition of the struct, and include it on both sides.
      zh: 请只保留一份结构体定义，由两侧共同包含。
