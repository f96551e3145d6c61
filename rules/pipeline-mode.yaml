layer: skeleton
aspect: data-flow
severity: error
root_cause: concurrency
rank: 3
summary:
  en: "Double or single buffering, barriers that serialise the pipes, and cooperation between cores."
  zh: "双缓冲或单缓冲、使流水串行的屏障，以及核间协作。"
messages:
  single:
    root_cause: configuration
    en: "The design asks for double buffering; `{queue}` has one buffer."
    zh: "设计要求双缓冲，而 `{queue}` 只有一块缓冲。"
    advice:
      en: "Change the count in `InitBuffer`, or update the design."
      zh: "请修改 `InitBuffer` 的块数，或更新设计。"
  double:
    root_cause: configuration
    en: "The design says single buffering; `{queue}` has more than one buffer."
    zh: "设计为单缓冲，而 `{queue}` 有多块缓冲。"
    advice:
      en: "Change the count in `InitBuffer`, or update the design."
      zh: "请修改 `InitBuffer` 的块数，或更新设计。"
  no-second-buffer:
    en: "The design asks for double buffering; every copy goes to one fixed buffer."
    zh: "设计要求双缓冲，而每次搬运都写入同一块固定的缓冲。"
    advice:
      en: "Use a queue with two buffers or alternate between two, or update the design."
      zh: "请使用两块缓冲的队列或交替使用两块缓冲，或更新设计。"
  idle-pong:
    en: "The design asks for double buffering; `{tensor}` is declared and never used."
    zh: "设计要求双缓冲，而 `{tensor}` 声明后从未使用。"
    advice:
      en: "Alternate between the two buffers, or update the design."
      zh: "请交替使用两块缓冲，或更新设计。"
  serialised:
    en: "The design overlaps copying with computing; a barrier over all pipes in the tile loop makes them take turns."
    zh: "设计要求搬运与计算重叠，而分块循环中的全流水屏障使二者串行。"
    advice:
      en: "Let the queues or a SetFlag and WaitFlag pair do the waiting, or update the design."
      zh: "请改由队列或 SetFlag/WaitFlag 完成同步，或更新设计。"
  waiting-matmul:
    en: "The design runs the product asynchronously; `{api}` waits for its result."
    zh: "设计要求异步矩阵乘，而 `{api}` 是同步调用。"
    advice:
      en: "Change the call's template argument, or update the design."
      zh: "请修改该调用的模板参数，或更新设计。"
  running-matmul:
    en: "The design runs the product synchronously; `{api}` does not wait for its result."
    zh: "设计要求同步矩阵乘，而 `{api}` 是异步调用。"
    advice:
      en: "Change the call's template argument, or update the design."
      zh: "请修改该调用的模板参数，或更新设计。"
  no-cooperation:
    en: "The design has the cores cooperate; the kernel has no cross-core flag or barrier."
    zh: "设计要求核间协作，而核函数中没有任何核间同步。"
    advice:
      en: "Add the synchronisation, or update the design."
      zh: "请补上核间同步，或更新设计。"
  cooperating:
    en: "The design says that the cores do not synchronise; the kernel calls `{actual}`."
    zh: "设计称核间无需同步，而核函数调用了 `{actual}`。"
    advice:
      en: "Remove the call, or update the design."
      zh: "请删除该调用，或更新设计。"
  single-stage:
    root_cause: configuration
    en: "The design asks for double buffering; `{constant}` is 1."
    zh: "设计要求双缓冲，而 `{constant}` 为 1。"
    advice:
      en: "Change the constant, or update the design."
      zh: "请修改该常量，或更新设计。"
