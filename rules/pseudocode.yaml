layer: detail
aspect: apis
severity: warning
root_cause: logic
rank: 4
summary:
  en: The kernel takes the steps of the pseudocode, in its order, in its loops and with its syncs.
  zh: kernel 按伪代码的步骤、顺序、循环和同步执行。
messages:
  missing:
    en: "The pseudocode has `{expected}` here; the kernel does not."
    zh: "伪代码在此处有 `{expected}`，kernel 中没有。"
    advice:
      en: Add the step, or remove it from the pseudocode.
      zh: 请补上该步骤，或从伪代码中删除。
  missing-sync:
    severity: error
    root_cause: concurrency
    en: "The pseudocode synchronises with `{expected}` here; the kernel does not, and the compiler does not insert it."
    zh: "伪代码在此处用 `{expected}` 同步，kernel 中没有，编译器也不会自动插入。"
    advice:
      en: Add the sync, or show in the pseudocode what orders the pipes instead.
      zh: 请补上该同步，或在伪代码中写明替代的同步方式。
  not-called:
    en: "The pseudocode calls `{expected}`; no kernel entry reaches that function."
    zh: "伪代码调用了 `{expected}`，但没有任何 kernel 入口会执行该函数。"
    advice:
      en: Call it, or show what the kernel runs instead.
      zh: 请调用该函数，或写明 kernel 实际执行的步骤。
  replaced:
    root_cause: api-misuse
    en: "The pseudocode has `{expected}` here; the kernel has `{actual}`."
    zh: "伪代码在此处是 `{expected}`，kernel 中是 `{actual}`。"
    advice:
      en: Use the designed call, or update the pseudocode.
      zh: 请改用设计中的调用，或更新伪代码。
  reordered:
    en: "`{expected}` and `{other}` run in the other order than in the pseudocode, and the order matters."
    zh: "`{expected}` 与 `{other}` 的执行顺序与伪代码相反，且顺序会影响结果。"
    advice:
      en: Restore the order, or update the pseudocode.
      zh: 请恢复顺序，或更新伪代码。
  left-loop:
    en: "The pseudocode has `{expected}` inside the loop; the kernel has it outside."
    zh: "伪代码中 `{expected}` 在循环内，kernel 中在循环外。"
    advice:
      en: Move the call into the loop, or update the pseudocode.
      zh: 请将该调用移入循环，或更新伪代码。
  entered-loop:
    en: "The pseudocode has `{expected}` outside the loop; the kernel runs it on every turn."
    zh: "伪代码中 `{expected}` 在循环外，kernel 每轮循环都会执行。"
    advice:
      en: Move the call out of the loop, or update the pseudocode.
      zh: 请将该调用移出循环，或更新伪代码。
  operands-swapped:
    en: "The kernel gives `{expected}` its operands in another order than the pseudocode."
    zh: "kernel 传给 `{expected}` 的操作数顺序与伪代码不同。"
    advice:
      en: Restore the order, or update the pseudocode.
      zh: 请恢复顺序，或更新伪代码。
  added:
    severity: warning
    en: "The kernel has `{actual}` after `{expected}`; the excerpt does not."
    zh: "kernel 在 `{expected}` 之后有 `{actual}`，代码摘录中没有。"
    advice:
      en: Remove the step, or add it to the excerpt; `...` marks steps that are left out.
      zh: 请删除该步骤，或补入摘录；省略的步骤可用 `...` 标出。
  also:
    en: "The kernel also has `{actual}` after `{expected}`."
    zh: "kernel 在 `{expected}` 之后还有 `{actual}`。"
    advice:
      en: Add the step to the pseudocode if readers need it.
      zh: 如有必要，请将该步骤写入伪代码。
  stale-copy:
    root_cause: typo
    en: "The document's copy of `{expected}` uses `{subject}`, which the code no longer has."
    zh: "文档中 `{expected}` 的代码副本使用了 `{subject}`，代码中已没有该名称。"
    advice:
      en: Copy the function into the document again.
      zh: 请重新将该函数复制到文档中。
  other-source:
    en: "In the pseudocode `{expected}` takes the result of `{other}`; in the kernel that result does not reach it."
    zh: "伪代码中 `{expected}` 使用 `{other}` 的结果，kernel 中该结果并未传到此处。"
    advice:
      en: "Pass the designed operand, or update the pseudocode."
      zh: "请传入设计的操作数，或更新伪代码。"
  other-argument:
    en: "The pseudocode gives `{expected}` `{documented}`; the kernel gives it `{coded}`."
    zh: "伪代码给 `{expected}` 传入 `{documented}`，kernel 传入的是 `{coded}`。"
    advice:
      en: "Change the argument, or update the pseudocode."
      zh: "请修改该参数，或更新伪代码。"
  other-condition:
    en: "The pseudocode runs `{expected}` if `{documented}`; the kernel runs it if `{coded}`."
    zh: "伪代码在 `{documented}` 时执行 `{expected}`，kernel 则在 `{coded}` 时执行。"
    advice:
      en: "Change the condition, or update the pseudocode."
      zh: "请修改条件，或更新伪代码。"
  other-bound:
    en: "The pseudocode's loop around `{expected}` runs `{documented}` times; the kernel's runs `{coded}` times."
    zh: "伪代码中包含 `{expected}` 的循环执行 `{documented}` 次，kernel 中执行 `{coded}` 次。"
    advice:
      en: "Change the bound of the loop, or update the pseudocode."
      zh: "请修改循环边界，或更新伪代码。"
  other-statement:
    en: "The excerpt has `{expected}`; the code has `{coded}`."
    zh: "代码摘录中是 `{expected}`，代码中是 `{coded}`。"
    advice:
      en: "Change the statement, or copy the code into the document again."
      zh: "请修改该语句，或重新将代码复制到文档中。"
  statement-gone:
    en: "The excerpt has `{expected}`; the code that it is taken from does not."
    zh: "代码摘录中有 `{expected}`，其所摘录的代码中没有。"
    advice:
      en: "Restore the statement, or copy the code into the document again."
      zh: "请恢复该语句，或重新将代码复制到文档中。"
  other-result:
    en: "The design has `{expected}`; the kernel stores `{coded}` in `{output}`, which gives other values."
    zh: "设计中是 `{expected}`，kernel 写入 `{output}` 的是 `{coded}`，两者的值不同。"
    advice:
      en: "Change the computation, or update the formula."
      zh: "请修改计算，或更新公式。"
