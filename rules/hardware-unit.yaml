layer: skeleton
aspect: kernel-type
severity: error
root_cause: api-misuse
rank: 1
summary:
  en: "Which unit does the work: Cube, Vector or a scalar loop."
  zh: "计算由哪个单元完成：Cube、Vector 还是标量循环。"
messages:
  moved:
    en: "The design puts the work on the cube unit; the kernel makes no cube call, and uses the {actual} unit (`{api}`)."
    zh: "设计将计算放在 Cube 单元，而核函数没有任何 Cube 调用，用的是 {actual} 单元（`{api}`）。"
    advice:
      en: "Compute the product with Mmad or the Matmul API, or update the design."
      zh: "请用 Mmad 或 Matmul 高阶 API 计算，或更新设计。"
  idle:
    en: "The design puts work on the {expected} unit; the kernel gives it none."
    zh: "设计将部分计算放在 {expected} 单元，而核函数未使用该单元。"
    advice:
      en: "Add the missing stage, or update the design."
      zh: "请补上缺少的阶段，或更新设计。"
  scalar-loop:
    en: "The design puts the work on the vector unit; `{function}` does it one element at a time on the scalar unit."
    zh: "设计将计算放在 Vector 单元，而 `{function}` 在标量单元上逐元素计算。"
    advice:
      en: "Use a vector instruction, or record the scalar loop and its reason in the design."
      zh: "请改用向量指令，或在设计中说明该标量循环及其原因。"
  part-scalar:
    severity: warning
    en: "The design puts the work on the vector unit; a loop in `{function}` computes one element at a time on the scalar unit."
    zh: "设计将计算放在 Vector 单元，而 `{function}` 中有循环在标量单元上逐元素计算。"
    advice:
      en: "Use a vector instruction, or record the scalar loop and its reason in the design."
      zh: "请改用向量指令，或在设计中说明该标量循环及其原因。"
  excluded:
    en: "The design rules out the {subject} unit; the kernel uses it, through `{api}`."
    zh: "设计排除了 {subject} 单元，而核函数通过 `{api}` 使用了它。"
    advice:
      en: "Move the work off that unit, or update the design."
      zh: "请将计算移出该单元，或更新设计。"
