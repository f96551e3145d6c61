layer: detail
aspect: parameters
severity: warning
root_cause: logic
rank: 4
summary:
  en: Documented formulas against what the code computes, by meaning.
  zh: 按语义比较设计文档中的公式与代码中的计算。
messages:
  differs-for:
    en: "The design has `{subject} = {expected}`; the code computes `{code}`. For {witness} the design gives {designed}, the code {coded}."
    zh: "设计文档中 `{subject} = {expected}`，而代码计算的是 `{code}`。当 {witness} 时，设计得 {designed}，代码得 {coded}。"
    advice:
      en: Change the computation, or update the formula.
      zh: 请修改计算，或更新公式。
  fixed:
    en: "The design has `{subject} = {expected}`; the code sets it to {code} whatever the input."
    zh: "设计文档中 `{subject} = {expected}`，而代码对任何输入都将其设为 {code}。"
    advice:
      en: Change the computation, or update the formula.
      zh: 请修改计算，或更新公式。
  differs:
    en: "The design has `{subject} = {expected}`, which gives {designed}; the code gives {coded}."
    zh: "设计文档中 `{subject} = {expected}`，结果为 {designed}；而代码得 {coded}。"
    advice:
      en: Change the computation, or update the formula.
      zh: 请修改计算，或更新公式。
  missing:
    en: "The design computes `{subject}`; the code has no value of that name."
    zh: "设计文档给出了 `{subject}` 的计算方式，而代码中没有这个值。"
    advice:
      en: Compute it, or describe how the code splits the work now.
      zh: 请在代码中计算该值，或按代码现状更新切分说明。
  fixed-cores:
    en: "The design fits the core count to the input; the host always launches {actual}."
    zh: "设计文档称核数随输入调整，而 host 始终启动 {actual} 个核。"
    advice:
      en: "Work the core count out from the input, or update the design."
      zh: "请根据输入计算核数，或更新设计文档。"
  fixed-tile:
    en: "The design works the tile out from the size of UB; the host never uses that size."
    zh: "设计文档称 tile 由 UB 大小算出，而 host 从未使用 UB 大小。"
    advice:
      en: "Work the tile out from it, or update the design."
      zh: "请根据 UB 大小计算 tile，或更新设计文档。"
  several-cores:
    en: "The design runs on one core; the host launches {actual}, and the kernel shares the work among them."
    zh: "设计文档称单核执行，而 host 启动 {actual} 个核，kernel 也在各核间分配任务。"
    advice:
      en: "Launch one core, or describe the split in the design."
      zh: "请只启动一个核，或在设计文档中说明多核切分。"
  contiguous:
    en: "The design deals the work to the cores in turn; the kernel gives each core one contiguous share."
    zh: "设计文档称各核轮流领取任务，而 kernel 给每个核分配一段连续的数据。"
    advice:
      en: "Step through the work by the number of cores, or update the design."
      zh: "请以核数为步长遍历任务，或更新设计文档。"
