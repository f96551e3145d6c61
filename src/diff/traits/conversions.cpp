#include <algorithm>
#include <string>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/traits/traits.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::traits {
namespace {

using work::Use;

std::string dtypeOfFirst(const std::vector<const graph::Operand*>& operands) {
  return operands.empty() ? std::string() : operands.front()->dtype;
}

std::string dtypeWritten(const Use& use) { return dtypeOfFirst(graph::writes(*use.operation)); }

}  // namespace

/// A conversion of a dtype to itself says that the kernel computes in it.
void checkConversion(Context& context, const graph::Claim& claim) {
  const auto* stated = std::get_if<graph::Conversion>(&claim.detail);
  if (stated == nullptr) {
    return;
  }
  const bool isDirect = stated->from == stated->to;
  const work::Entries entries = context.entries(claim.scope);
  const auto castsIt = [&](const Use& use) {
    return use.operation->effect == catalog::Effect::Cast &&
           dtypeOfFirst(graph::reads(*use.operation)) == stated->from &&
           catalog::findDtype(dtypeWritten(use)) != nullptr;
  };
  const auto computes = [](const Use& use) {
    return use.operation->effect == catalog::Effect::Compute &&
           !contains(work::vocabulary().exactApis, use.api());
  };
  const auto isAsStated = [&](const Use& use) {
    return (isDirect ? computes(use) : castsIt(use)) && dtypeWritten(use) == stated->to;
  };
  if (const Use* same = work::firstUse(context, entries, isAsStated)) {
    return context.confirm(claim, same->place());
  }
  // The cube unit takes a narrow dtype as it is, and a call whose dtypes are not known may.
  const auto mayBeAsStated = [&](const Use& use) {
    const bool isCast = use.operation->effect == catalog::Effect::Cast;
    return work::isCubeWork(use) || ((isCast || computes(use)) && dtypeWritten(use).empty());
  };
  const Use* cast = work::firstUse(context, entries, castsIt);
  if (cast == nullptr || work::firstUse(context, entries, mayBeAsStated) != nullptr) {
    context.cannotVerify(claim, {"no cast or arithmetic of the kernel settles it",
                                 "核函数中的类型转换和运算不足以判断"});
  } else if (work::provesAbsence(context, claim, entries)) {
    context.report({.message = isDirect ? "widened" : "other-step",
                    .claim = &claim,
                    .anchor = stated->from + " to " + stated->to,
                    .expected = stated->to,
                    .actual = dtypeWritten(*cast),
                    .code = cast->place(),
                    .arguments = {{"source", stated->from}}});
  }
}

}  // namespace ascdrift::diff::traits
