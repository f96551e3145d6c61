#include "ascdrift/diff/diff.h"

#include <exception>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/evidence/measurements.h"
#include "diff/policy/packs.h"
#include "diff/references/host_apis.h"
#include "diff/references/leftovers.h"
#include "diff/traits/traits.h"

#define ASCDRIFT_RULE(name)        \
  namespace ascdrift::diff::name { \
  void check(Context& context);    \
  }
#include "rule_list.inc"
#undef ASCDRIFT_RULE

namespace ascdrift::diff {
namespace {

struct RuleCheck {
  std::string_view fileName;
  void (*check)(Context&) = nullptr;
};

std::vector<RuleCheck> allChecks() {
  return {
#define ASCDRIFT_RULE(name) {#name, &name::check},
#include "rule_list.inc"
#undef ASCDRIFT_RULE
  };
}

SourceRange placeOfError(const Error& error) {
  return atLine(error.file, std::max<std::uint32_t>(error.line, 1));
}

void reportUnreadable(Context& context) {
  context.beginRule("unreadable");
  for (const Error& error : context.spec().unreadable) {
    context.report({.message = "design",
                    .kind = result::FindingKind::Hazard,
                    .subject = error.file,
                    .design = placeOfError(error),
                    .phrases = {{"cause", error.cause}}});
  }
  const graph::Analysis& analysis = context.code().analysis;
  if (analysis.status != graph::AnalysisStatus::Failed) {
    return;
  }
  const graph::Gap gap = analysis.gaps.empty()
                             ? graph::Gap{.reason = {"nothing was read", "未读到任何内容"}}
                             : analysis.gaps.front();
  const std::string& path = context.inputs().op.path;
  context.report({.message = "code",
                  .kind = result::FindingKind::Hazard,
                  .subject = gap.range.known() ? gap.range.file.str() : path,
                  .anchor = "code",
                  .code = gap.range,
                  .phrases = {{"cause", gap.reason}}});
}

/// A fault in one rule must neither lose the others' findings nor pass for a clean result.
void runRule(Context& context, const RuleCheck& rule) {
  const std::string id = replaceAll(rule.fileName, "_", "-");
  context.beginRule(id);
  try {
    rule.check(context);
  } catch (const std::exception& error) {
    context.addGap(
        {.kind = "rule-failed",
         .reason = bilingual("the rule {} failed: {}", "规则 {} 执行失败：{}", id, error.what()),
         .remedy = {"This is a fault of ascdrift; please report it.",
                    "这是 ascdrift 自身的缺陷，请反馈。"}});
  }
}

}  // namespace

Result<> validate(const Options& options) {
  if (const auto packs = policy::readPacks(options.policies); !packs) {
    return fail(packs.error());
  }
  if (const auto measured = evidence::readMeasurements(options.evidence); !measured) {
    return fail(measured.error());
  }
  return {};
}

result::OperatorResult compare(const Inputs& inputs) {
  Context context(inputs);
  reportUnreadable(context);
  if (inputs.code.analysis.status != graph::AnalysisStatus::Failed) {
    for (const RuleCheck& rule : allChecks()) {
      runRule(context, rule);
    }
    runRule(context, {"traits", &traits::check});
    runRule(context, {"api_mapping", &references::reportUnusedHostApis});
    runRule(context, {"stale_reference", &references::reportLeftovers});
  }
  result::OperatorResult result = context.finish();
  evidence::attachMeasurements(inputs, result.findings);
  return result;
}

}  // namespace ascdrift::diff
