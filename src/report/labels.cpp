#include "ascdrift/report/labels.h"

#include <algorithm>
#include <array>

#include "report/json/names.h"

namespace ascdrift::report {

Text labelOf(result::Verdict verdict) {
  const std::array<Text, 4> labels = {{{"consistent", "一致"},
                                       {"partly consistent", "部分一致"},
                                       {"inconsistent", "不一致"},
                                       {"unverified", "无法核实"}}};
  return labels.at(static_cast<std::size_t>(verdict));
}

Text labelOf(result::Layer layer) {
  const std::array<Text, 3> labels = {{{"Skeleton", "骨架"}, {"Flow", "流程"}, {"Detail", "细节"}}};
  return labels.at(static_cast<std::size_t>(layer));
}

Text labelOf(result::Severity severity) {
  const std::array<Text, 3> labels = {{{"note", "提示"}, {"warning", "警告"}, {"error", "错误"}}};
  return labels.at(static_cast<std::size_t>(severity));
}

Text labelOf(catalog::Aspect aspect) {
  const std::array<Text, result::kAspectCount> labels = {{{"Kernel type", "Kernel 类型"},
                                                          {"Branches", "分支"},
                                                          {"APIs", "API"},
                                                          {"Data flow", "数据流"},
                                                          {"Parameters", "参数"}}};
  return labels.at(static_cast<std::size_t>(aspect));
}

std::string_view nameOf(result::MovedSide side) {
  return kSideNames.at(static_cast<std::size_t>(side));
}

bool standsAlone(const result::Finding& finding, const std::vector<result::Finding>& others) {
  return finding.causedBy.empty() ||
         std::ranges::none_of(others, [&](const result::Finding& other) {
           return other.fingerprint == finding.causedBy && other.causedBy.empty();
         });
}

bool isFolded(const result::Finding& finding, const result::OperatorResult& result) {
  return finding.layer != result::Layer::Skeleton && finding.kind != result::FindingKind::Hazard &&
         result::skeletonDiffers(result);
}

}  // namespace ascdrift::report
