layer: detail
aspect: parameters
severity: note
root_cause: other
rank: 9
summary:
  en: A document whose body stood still while its revision log or its kernel moved on.
  zh: 修订记录或 kernel 已经变化，而正文长期未更新的文档。
messages:
  log:
    en: "The revision log of `{document}` gained entries, but its body has not changed since {date}."
    zh: "`{document}` 的修订记录增加了条目，但正文自 {date} 起没有变化。"
    advice:
      en: Write the logged changes into the body.
      zh: 请把修订记录中的变更写入正文。
  kernel:
    en: "For over {days} days the kernel has differed from what it was when the body of `{document}` last changed, on {date}."
    zh: "`{document}` 的正文最后一次更新于 {date}；kernel 与当时不同已超过 {days} 天。"
    advice:
      en: Read the document against the kernel, and bring it up to date.
      zh: 请对照 kernel 检查并更新文档。
