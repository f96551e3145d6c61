#include <fmt/core.h>

#include "ascdrift/catalog/switches.h"
#include "diff/context.h"

namespace ascdrift::diff::debug_only_effect {
namespace {

const char* messageFor(const graph::SwitchedWork& work) {
  if (work.kind == graph::SwitchedKind::Effect) {
    return "effect";
  }
  if (work.kind == graph::SwitchedKind::State) {
    return "state";
  }
  return catalog::hostEffectOf(work.subject) == catalog::HostEffect::Fallible ? "only-check"
                                                                              : "invariant";
}

Text whenRemoved(const std::string& switchName) {
  return switchName == "NDEBUG"
             ? Text{"when `NDEBUG` is defined", "定义了 `NDEBUG` 时"}
             : bilingual("unless `{}` turns it on", "未通过 `{}` 开启时", switchName);
}

}  // namespace

void check(Context& context) {
  for (const graph::SwitchedWork& work : context.code().switchedWork) {
    Drift drift{.message = messageFor(work),
                .kind = result::FindingKind::Hazard,
                .subject = work.subject,
                .anchor = fmt::format("{} in {}", work.subject, work.function),
                .actual = work.facility,
                .code = work.range};
    drift.phrases["when"] = whenRemoved(work.switchName);
    drift.cause = fmt::format("{} {} in {}", drift.message, work.facility, work.function);
    if (work.use.known()) {
      drift.related.push_back(work.use);
    }
    context.report(std::move(drift));
  }
}

}  // namespace ascdrift::diff::debug_only_effect
