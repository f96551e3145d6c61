#include "report/scheduled/wording.h"

#include <array>
#include <map>

namespace ascdrift::report {

Text rootCauseLabel(std::string_view rootCause) {
  static const std::map<std::string_view, Text> labels = {
      {"api-misuse", {"API misuse", "API 误用"}},
      {"assignment", {"Assignment", "赋值"}},
      {"concurrency", {"Concurrency", "并发与同步"}},
      {"configuration", {"Configuration", "配置"}},
      {"exception-handling", {"Exception handling", "异常处理"}},
      {"incompatibility", {"Incompatibility", "不兼容"}},
      {"logic", {"Logic", "逻辑"}},
      {"numerical", {"Numerical", "数值计算"}},
      {"registration", {"Registration", "注册"}},
      {"tensor-shape", {"Tensor shape", "张量形状"}},
      {"type", {"Type", "类型"}},
      {"typo", {"Typo", "笔误"}}};
  const auto found = labels.find(rootCause);
  return found != labels.end() ? found->second : Text{"Other", "其他"};
}

Text movedSideLabel(result::MovedSide side) {
  const std::array<Text, 4> labels = {{{},
                                       {"the document moved", "文档有改动"},
                                       {"the code moved", "代码有改动"},
                                       {"both sides moved", "文档与代码均有改动"}}};
  return labels.at(static_cast<std::size_t>(side));
}

}  // namespace ascdrift::report
