layer: flow
aspect: data-flow
severity: error
root_cause: api-misuse
rank: 1
summary:
  en: Each tensor of a queue is allocated, enqueued, dequeued and freed, on every path and on that queue.
  zh: 队列中的每个张量在每条路径上都在同一队列完成申请、入队、出队和释放。
messages:
  wrong-queue:
    en: "`{tensor}` comes from `{expected}`, but goes to `{actual}.{api}`."
    zh: "`{tensor}` 来自 `{expected}`，却交给了 `{actual}.{api}`。"
    advice:
      en: Call `{api}` on `{expected}`.
      zh: 请在 `{expected}` 上调用 `{api}`。
  never-freed:
    en: "A tensor of `{subject}` is never freed{path}."
    zh: "{path}`{subject}` 的张量始终未释放。"
    advice:
      en: Call `FreeTensor` after its last use, or the queue runs out of buffers.
      zh: 请在最后一次使用后调用 `FreeTensor`，否则队列的 buffer 会耗尽。
  never-dequeued:
    en: "A tensor that is put in `{subject}` is never taken out{path}."
    zh: "{path}放入 `{subject}` 的张量始终未出队。"
    advice:
      en: Dequeue and free it on that path too.
      zh: 请在该路径上同样出队并释放。
  never-enqueued:
    en: "`DeQue` finds `{subject}` empty{path}."
    zh: "{path}`DeQue` 时 `{subject}` 为空。"
    advice:
      en: Call `EnQue` once the tensor is filled.
      zh: 请在填充张量后调用 `EnQue`。
  enqueued-unheld:
    en: "`EnQue` on `{subject}` is given a tensor that is already enqueued or freed, or was never allocated{path}."
    zh: "{path}`{subject}` 入队的张量已入队、已释放或从未申请。"
    advice:
      en: Enqueue each allocated tensor once.
      zh: 每个申请到的张量只入队一次。
  freed-unheld:
    en: "`FreeTensor` on `{subject}` is given a tensor that is already freed, or was never allocated{path}."
    zh: "{path}`{subject}` 释放的张量已释放或从未申请。"
    advice:
      en: Free each allocated tensor once.
      zh: 每个申请到的张量只释放一次。
  freed-in-queue:
    en: "A tensor is freed while it still waits in `{subject}`{path}."
    zh: "{path}张量仍在 `{subject}` 中就被释放。"
    advice:
      en: Call `DeQue` before using it; that call is what waits for the data.
      zh: 请先调用 `DeQue` 再使用；等待数据就绪的正是该调用。
  exhausted:
    en: "`AllocTensor` finds every buffer of `{subject}` still in use{path}."
    zh: "{path}`AllocTensor` 时 `{subject}` 的 buffer 已全部被占用。"
    advice:
      en: Free the earlier tensor first, or give the queue more buffers.
      zh: 请先释放之前的张量，或增加队列的 buffer 数量。
  kept:
    severity: note
    en: "A tensor of `{subject}` is still held when the kernel ends."
    zh: "`{subject}` 的张量只申请一次，kernel 结束时仍未释放。"
    advice:
      en: Free it after its last use, or make the queue a `TBuf`.
      zh: 请在最后一次使用后释放，或改用 `TBuf`。
  empty-stage:
    severity: note
    en: "For some dtype or chip a helper that works on `{subject}` is empty, which breaks the queue's protocol."
    zh: "在某些数据类型或芯片下，操作 `{subject}` 的函数为空，导致该队列的使用流程不完整。"
    advice:
      en: Make sure that the host never sends this key with that dtype or chip.
      zh: 请确认 host 不会在该数据类型或芯片下选择此 key。
  missing:
    en: "The design uses `{expected}`; the kernel does not."
    zh: "设计使用了 `{expected}`，kernel 中没有。"
    advice:
      en: Add the call, or update the design.
      zh: 请补上该调用，或更新设计。
