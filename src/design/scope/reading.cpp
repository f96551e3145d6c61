#include "design/scope/reading.h"

#include <array>
#include <map>
#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kMostClaims = 50'000;
constexpr std::size_t kMostRemarks = 10'000;

/// What tests, results and background say of the implementation in passing.
constexpr std::array<std::string_view, 8> kMarginRules = {
    "stale-reference",   "evidence",    "constant-value", "pipeline-mode",
    "compute-precision", "data-layout", "kernel-type",    "tiling-key"};

Text reasonToSetAside(std::string_view kind) {
  static const std::map<std::string_view, Text> kReasons = {
      {"baseline",
       {"describes an older or a reference implementation", "描述的是旧实现或参考实现"}},
      {"future", {"describes future work", "描述的是后续工作"}},
      {"rejected", {"describes an option that was not chosen", "描述的是未被选用的方案"}},
      {"example", {"is an example or a calling sample", "是示例或调用样例"}},
      {"usage",
       {"is about building, running or debugging; only names, files and build options are taken",
        "是构建、运行或调试说明；只读取名字、文件名和编译选项"}},
      {"elsewhere", {"describes the AI CPU implementation", "描述的是 AI CPU 实现"}},
      {"related", {"names APIs that could be used instead", "列出的是可替换使用的其他接口"}},
      {"internal", {"describes what a library does by itself", "描述的是库的内部行为"}},
      {"template", {"is unfilled template text", "是未填写的模板文字"}},
      {"unticked", {"is not ticked", "未勾选"}},
      {"unsupported", {"lists what is not supported", "列出的是不支持的内容"}},
      {"generated", {"lists files that a build makes", "列出的是构建生成的文件"}},
      {"log", {"is a review or a log", "是评审意见或日志"}},
      {"revisions", {"is the revision log", "是修订记录"}},
      {"picture", {"is a picture, which cannot be read", "是图片，无法读取"}},
      {"oversize", {"is one block of over 256 KiB", "是超过 256 KiB 的单个块"}},
      {"ignored", {"is marked to be ignored", "已标记为忽略"}},
      {"margin",
       {"is about tests, results or background; only files, targets and facts that the code bears "
        "out are taken",
        "是测试、结果或背景内容；只读取文件名、指标以及代码能够印证的陈述"}}};
  const auto found = kReasons.find(kind);
  return found != kReasons.end() ? found->second
                                 : bilingual("is set aside as '{}'", "按“{}”搁置", kind);
}

}  // namespace

graph::Claim& Reading::claim(const Frame& frame, std::string_view rule, std::string_view subject,
                             Span where) {
  if (claims.size() >= kMostClaims) {
    refuse(bilingual("makes more than {} claims", "包含的声明超过 {} 条", kMostClaims), where);
  }
  if (claims.size() >= kMostClaims || !frame.aside.empty() ||
      (frame.margin && !contains(kMarginRules, rule)) ||
      (frame.usage && rule != "stale-reference")) {
    discarded_ = {};
    return discarded_;
  }
  graph::Claim& claim = claims.emplace_back();
  claim.rule = rule;
  claim.subject = subject;
  claim.scope = frame.scope;
  claim.apiLayer = frame.apiLayer;
  claim.tentative = frame.tentative || (frame.margin && rule != "evidence");
  claim.form = frame.form;
  claim.range = claim.valueRange = range(where);
  claim.quote = source_.quote(frame.statement.empty() ? where : frame.statement);
  if (frame.headings) {
    claim.headings = *frame.headings;
  }
  return claim;
}

void Reading::setAside(std::string_view kind, Span passage) {
  if (!passage.empty() && passagesSetAside.size() < kMostRemarks) {
    passagesSetAside.push_back({std::string(kind), range(passage), reasonToSetAside(kind)});
  }
}

void Reading::fault(std::string_view kind, Span where, Text reason) {
  if (faults.size() < kMostRemarks) {
    faults.push_back({std::string(kind), range(where), std::move(reason)});
  }
}

void Reading::refuse(Error error) {
  if (errors.empty()) {
    errors.push_back(std::move(error));
  }
}

void Reading::refuse(Text cause, Span where) {
  refuse({std::move(cause), source_.path(), source_.lineOf(where.begin)});
}

}  // namespace ascdrift::design
