layer: detail
aspect: kernel-type
severity: error
root_cause: other
rank: 1
summary:
  en: An operator whose analysis failed, or a design that cannot be read.
  zh: 算子分析失败，或设计文档无法读取。
messages:
  design:
    en: "The design cannot be read: {cause}"
    zh: "无法读取设计文档：{cause}"
    advice:
      en: Mend the document; none of its claims were checked.
      zh: 请修正文档；其中的声明均未核对。
  code:
    en: "The operator cannot be read: {cause}"
    zh: "无法读取算子：{cause}"
    advice:
      en: Run `ascdrift extract` on it to see what was read.
      zh: 可运行 `ascdrift extract` 查看已读取的内容。
