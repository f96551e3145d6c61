layer: flow
aspect: branches
severity: error
root_cause: logic
rank: 1
summary:
  en: Keys documented, set by the host and handled by the kernel.
  zh: 设计文档列出的、host 设置的与 kernel 处理的 TilingKey 是否一致。
messages:
  absent:
    en: "The design has key {subject}; the host never sets it and the kernel has no branch for it."
    zh: "设计文档中有 key {subject}，但 host 从不设置它，kernel 也没有对应分支。"
    advice:
      en: Implement the key, or take it out of the design.
      zh: 请实现该 key，或从设计文档中删除。
  not-set:
    en: "The design has key {subject} and the kernel handles it, but the host never sets it."
    zh: "设计文档中有 key {subject}，kernel 也能处理，但 host 从不设置它。"
    advice:
      en: Set the key in the tiling function, or take it out of the design.
      zh: 请在 tiling 函数中设置该 key，或从设计文档中删除。
  fewer-keys:
    severity: warning
    en: "The design lists more keys for {expected} than the host can set for it."
    zh: "设计文档为 {expected} 列出的 key 多于 host 能为它设置的 key。"
    advice:
      en: Look for a template argument that the host no longer varies, or update the table.
      zh: 请检查是否有模板参数已不再随输入变化，或更新该表。
  only-label:
    severity: note
    en: "The design has key {subject}; the code has no keys, and is built for each dtype through the `DTYPE_` macros."
    zh: "设计文档中有 key {subject}；代码不使用 key，而是通过 `DTYPE_` 宏按数据类型编译。"
    advice:
      en: If the numbers only label the dtypes, do not call them keys.
      zh: 如果这些编号只用于标记数据类型，请不要称其为 key。
  not-in-field:
    en: "The design has key {subject}; the host never puts it in the tiling data."
    zh: "设计文档中有 key {subject}，但 host 从不将它写入 tiling 数据。"
    advice:
      en: Set the key in the tiling function, or take it out of the design.
      zh: 请在 tiling 函数中设置该 key，或从设计文档中删除。
  not-handled:
    en: "The design has key {subject}, but no branch of the kernel handles it."
    zh: "设计文档中有 key {subject}，但 kernel 没有处理它的分支。"
    advice:
      en: Add the branch to the kernel entry, or take the key out of the design.
      zh: 请在 kernel 入口补上该分支，或从设计文档中删除该 key。
  not-built:
    en: "The design has a template key with {expected}; no selected combination has it."
    zh: "设计文档中有 {expected} 的模板 key，但没有任何可选组合与之对应。"
    advice:
      en: "Add the combination to `ASCENDC_TPL_SEL`, or take it out of the design."
      zh: "请在 `ASCENDC_TPL_SEL` 中加入该组合，或从设计文档中删除。"
  other-dtype:
    root_cause: type
    en: "The design gives key {subject} to {expected}; for {expected} the host sets {actual}."
    zh: "设计文档中 key {subject} 对应 {expected}，而 host 对 {expected} 设置的是 {actual}。"
    advice:
      en: Check that host and kernel agree on each key's dtype, then mend the host or the table.
      zh: 请先确认 host 与 kernel 对各 key 的数据类型理解一致，再修改 host 或表格。
  other-condition:
    severity: warning
    en: "The design chooses key {subject} by `{expected}`; the code tests `{actual}`."
    zh: "设计文档按 `{expected}` 选择 key {subject}，而代码判断的是 `{actual}`。"
    advice:
      en: Change the threshold in the code or in the design.
      zh: 请修改代码或设计文档中的阈值。
  undocumented:
    severity: warning
    en: "The host sets key {subject}, which the design's list of keys lacks."
    zh: "host 会设置 key {subject}，而设计文档列出的 key 中没有它。"
    advice:
      en: Add the key and its condition to the design.
      zh: 请在设计文档中补充该 key 及其条件。
  unhandled:
    en: "The host sets key {subject}{where}, and no branch of the kernel handles it."
    zh: "host 会设置 key {subject}{where}，但 kernel 没有处理它的分支。"
    advice:
      en: Add the branch to the kernel entry, or have the host refuse that input.
      zh: 请在 kernel 入口补上该分支，或让 host 拒绝这种输入。
  unbuilt:
    en: "The host sets key {subject}{where}, and no kernel is built for it."
    zh: "host 会设置 key {subject}{where}，但没有为它编译 kernel。"
    advice:
      en: "Add the value to `ASCENDC_TPL_ARGS_DECL` and `ASCENDC_TPL_SEL`, and see that the entry has a branch for it; or have the host refuse that input."
      zh: "请在 `ASCENDC_TPL_ARGS_DECL` 与 `ASCENDC_TPL_SEL` 中加入该取值，并确认入口有对应分支；或让 host 拒绝这种输入。"
  perhaps-unhandled:
    severity: note
    en: "The host seems able to set key {subject}{where}, and no branch of the kernel handles it."
    zh: "host 似乎可能设置 key {subject}{where}，但 kernel 没有处理它的分支。"
    advice:
      en: No input that leads there was found. If there is one, add the branch.
      zh: 未找到会触发它的输入；若确有此类输入，请补上该分支。
  idle:
    en: "The kernel is built for key {subject} (`{expected}`), but does nothing under it."
    zh: "kernel 声明了 key {subject}（`{expected}`），但在该 key 下不做任何事。"
    advice:
      en: "Add its branch to the `#if` chain, and check that the chain tests `TILING_KEY_VAR`."
      zh: "请在 `#if` 链中补上该分支，并确认它判断的是 `TILING_KEY_VAR`。"
  only-prepares:
    en: "The kernel is built for {subject}, but the entry runs its computation only under other keys."
    zh: "kernel 会为 {subject} 编译，但入口只在其他 key 下执行计算。"
    advice:
      en: "Add the branch to the kernel entry, or take the value out of `ASCENDC_TPL_SEL`."
      zh: "请在 kernel 入口补上该分支，或从 `ASCENDC_TPL_SEL` 中删除该取值。"
  undefined:
    root_cause: typo
    en: "The kernel tests the key against `{subject}`, which nothing defines."
    zh: "kernel 用 `{subject}` 判断 key，但它没有定义。"
    advice:
      en: Define it, or mend its spelling.
      zh: 请定义它，或改正拼写。
  duplicate:
    root_cause: typo
    en: "`{subject}` and `{other}` are both key {actual}, so only one of their branches can run."
    zh: "`{subject}` 与 `{other}` 都是 key {actual}，两个分支只有一个会执行。"
    advice:
      en: Give each branch its own key.
      zh: 请为每个分支使用不同的 key。
  never-set:
    severity: note
    en: "The kernel handles key {subject}, which the host never sets."
    zh: "kernel 处理 key {subject}，但 host 从不设置它。"
    advice:
      en: Remove the branch, or set the key where it is meant to run.
      zh: 请删除该分支，或在需要的地方设置该 key。
  keyed:
    severity: warning
    en: "The design does without tiling keys; the host sets {actual} different ones."
    zh: "设计文档称不使用 TilingKey，而 host 设置了 {actual} 个不同的 key。"
    advice:
      en: "Describe the keys in the design, or remove them."
      zh: "请在设计文档中说明这些 key，或将其删除。"
  number:
    severity: warning
    en: "The design counts {expected} keys; the host sets {actual}."
    zh: "设计文档称有 {expected} 个 key，而 host 设置了 {actual} 个。"
    advice:
      en: "Add or drop keys, or update the number."
      zh: "请增删 key，或更新该数量。"
