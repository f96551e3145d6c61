layer: skeleton
aspect: kernel-type
severity: error
root_cause: configuration
rank: 1
summary:
  en: "Vector, cube or mixed kernel and its core ratio; SIMT or register-based code."
  zh: "核函数是 Vector、Cube 还是混合类型及其核配比；是否为 SIMT 或 RegBase 写法。"
messages:
  declared:
    en: "The design asks for a {expected} kernel; `{entry}` is declared {actual}."
    zh: "设计要求 {expected} 类型的核函数，而 `{entry}` 声明为 {actual}。"
    advice:
      en: "Change the entry's type, or the design's."
      zh: "请修改核函数类型，或更新设计。"
  implied:
    en: "The design asks for a {expected} kernel; `{entry}` declares no type, and its work makes it {actual}."
    zh: "设计要求 {expected} 类型的核函数；`{entry}` 未声明类型，按其计算内容属于 {actual}。"
    advice:
      en: "Move the work to the designed unit, or update the design."
      zh: "请把计算放回设计指定的单元，或更新设计。"
  excluded:
    en: "The design rules out {subject}; `{entry}` is {actual}."
    zh: "设计排除了 {subject}，而 `{entry}` 是 {actual}。"
    advice:
      en: "Change the entry's type, or the design's."
      zh: "请修改核函数类型，或更新设计。"
  undeclared:
    en: "The design declares the kernel with `{expected}`; `{entry}` declares no type."
    zh: "设计以 `{expected}` 声明核函数，而 `{entry}` 未声明类型。"
    advice:
      en: "Add `{expected}` to the entry; not every compiler infers the type."
      zh: "请为核函数加上 `{expected}`；编译器并非总能推导出类型。"
  ratio:
    en: "The design gives the cube and vector cores as {expected}; `{entry}` is declared {actual}."
    zh: "设计的 Cube 与 Vector 核配比为 {expected}，而 `{entry}` 声明为 {actual}。"
    advice:
      en: "Change the ratio or the design, and check how the vector cores share their work."
      zh: "请修改配比或设计，并检查各 Vector 核的任务划分。"
  simt:
    en: "The design asks for SIMT code; the kernel has none."
    zh: "设计要求使用 SIMT，而核函数中没有 SIMT 代码。"
    advice:
      en: "Write the threaded path, or update the design."
      zh: "请实现 SIMT 路径，或更新设计。"
  regbase:
    en: "The design asks for register-based vector code; the kernel has none."
    zh: "设计要求使用 RegBase，而核函数中没有基于寄存器的向量代码。"
    advice:
      en: "Write the register-based path, or update the design."
      zh: "请实现 RegBase 路径，或更新设计。"
  idle-cube:
    severity: warning
    en: "The design works on the vector unit alone; `{entry}` is declared {actual}, and its cube cores have no work."
    zh: "设计仅使用 Vector 单元；`{entry}` 声明为 {actual}，其 Cube 核没有任何计算。"
    advice:
      en: "Declare it a vector kernel, or say in the design why it is mixed."
      zh: "请将其声明为 Vector 类型，或在设计中说明使用混合类型的原因。"
  wrong-unit:
    en: "`{entry}` is declared to run on {subject} cores only, but all its work is for the {expected} unit, such as `{api}`."
    zh: "`{entry}` 声明为仅在 {subject} 核上运行，但其计算（如 `{api}`）全部属于 {expected} 单元。"
    advice:
      en: "Declare it a {expected} kernel; on a {subject} core these calls do not run."
      zh: "请将其声明为 {expected} 类型；这些调用在 {subject} 核上不会执行。"
