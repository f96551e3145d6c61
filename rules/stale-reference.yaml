layer: detail
aspect: apis
severity: warning
root_cause: typo
rank: 9
summary:
  en: Files, functions and classes that the document names.
  zh: 文档提到的文件、函数和类是否存在。
messages:
  missing-name:
    en: "The document names `{subject}`; the code has no such name."
    zh: "文档提到了 `{subject}`，而代码中没有这个名字。"
    advice:
      en: Update the document, or restore what it names.
      zh: 请更新文档，或恢复它所指的内容。
  missing-member:
    en: "The document names `{subject}`; `{class}` has no such member."
    zh: "文档提到了 `{subject}`，而 `{class}` 没有这个成员。"
    advice:
      en: Update the document, or restore what it names.
      zh: 请更新文档，或恢复它所指的内容。
  lacks-parameter:
    en: "The document declares `{subject}` without the parameter `{actual}`, which the code has."
    zh: "文档中 `{subject}` 的声明缺少代码里的参数 `{actual}`。"
    advice: &signature
      en: Copy the declaration from the code, or change the function.
      zh: 请按代码更新该声明，或修改函数。
  extra-parameter:
    en: "The document gives `{subject}` the parameter `{expected}`, which the code lacks."
    zh: "文档中 `{subject}` 带有参数 `{expected}`，而代码中没有。"
    advice: *signature
  parameter-order:
    en: "The document's `{subject}` takes `{expected}` before `{actual}`; the code's takes it after."
    zh: "文档中 `{subject}` 的参数 `{expected}` 在 `{actual}` 之前，而代码中在其后。"
    advice: *signature
  parameter-type:
    en: "The document's `{subject}` takes `{expected}`; the code's takes `{actual}`."
    zh: "文档中 `{subject}` 的参数为 `{expected}`，而代码中为 `{actual}`。"
    advice: *signature
  missing-file:
    en: "The document names `{expected}`, which does not exist."
    zh: "文档提到了 `{expected}`，但它不存在。"
    advice:
      en: Update the document, or restore what it names.
      zh: 请更新文档，或恢复它所指的内容。
  moved:
    en: "The document names `{expected}`; the file is at `{actual}`."
    zh: "文档提到了 `{expected}`，而该文件位于 `{actual}`。"
    advice:
      en: Update the path.
      zh: 请更新路径。
  template-arguments:
    en: "The document gives `{subject}` {expected} template arguments; it takes {count}: `<{actual}>`."
    zh: "文档中 `{subject}` 带有 {expected} 个模板实参，而它只有 {count} 个模板参数：`<{actual}>`。"
    advice: *signature
  template-order:
    en: "The document gives the template parameters of `{subject}` in another order than the code's `<{actual}>`."
    zh: "文档中 `{subject}` 的模板参数顺序与代码中的 `<{actual}>` 不同。"
    advice: *signature
  misplaced:
    en: "The document puts `{subject}` in `{expected}`; it is in `{actual}`."
    zh: "文档称 `{subject}` 位于 `{expected}`，而它位于 `{actual}`。"
    advice:
      en: Update the file's name in the document.
      zh: 请更新文档中的文件名。
  broken-link:
    en: "The link to `{expected}` leads nowhere."
    zh: "指向 `{expected}` 的链接已失效。"
    advice:
      en: Mend the link, or remove it.
      zh: 请修正或删除该链接。
