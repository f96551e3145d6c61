layer: detail
aspect: apis
severity: error
root_cause: exception-handling
rank: 1
summary:
  en: "Needed work inside `assert` or another facility that a switch turns off."
  zh: "必需的操作写在 `assert` 或其他可被开关关闭的设施里。"
messages:
  effect:
    en: "`{subject}` changes state inside `{actual}`, whose arguments are not evaluated {when}."
    zh: "`{subject}` 在 `{actual}` 内改变状态，而{when}其参数不会求值。"
    advice:
      en: "Do the work in a statement of its own first, and handle its failure in every build."
      zh: "请先用独立语句完成该操作，并在所有构建中处理其失败。"
  state:
    en: "`{subject}` is set only under `{actual}` and read outside it; it gets no value {when}."
    zh: "`{subject}` 只在 `{actual}` 下赋值，却在其外被读取；{when}它得不到值。"
    advice:
      en: "Set it before the debug branch, and leave only the reporting inside."
      zh: "请在调试分支之前赋值，分支内只保留输出。"
  only-check:
    severity: warning
    en: "Only `{actual}` checks whether `{subject}` failed. The check is gone {when}, and the program goes on."
    zh: "只有 `{actual}` 检查 `{subject}` 是否失败；{when}该检查消失，程序会继续执行。"
    advice:
      en: "Test the result with `if`, and return an error in every build."
      zh: "请用 `if` 检查结果，并在所有构建中返回错误。"
  invariant:
    severity: note
    en: "Only `{actual}` checks the result of `{subject}`. The check is gone {when}."
    zh: "只有 `{actual}` 检查 `{subject}` 的结果；{when}该检查消失。"
    advice:
      en: "If the call can fail on real input, test its result with `if`."
      zh: "若该调用在真实输入下可能失败，请用 `if` 检查其结果。"
