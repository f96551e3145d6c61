#pragma once

#include <vector>

#include "ascdrift/audit/workspace.h"
#include "ascdrift/result/run.h"

/// What a change did to an operator: the comparison behind `--since`.
namespace ascdrift::audit {

/// The operator of the base that one of the change stems from: the same folder, or one that is
/// gone and had the same name or the same kernel. Null for a new operator.
const Audited* predecessorOf(const result::OperatorResult& now, const std::vector<Audited>& base,
                             const project::FileSource& filesNow);

/// Takes out the comment waivers that did not already accept such a finding in the base, and
/// gives a notice for each.
std::vector<result::Notice> withholdNewWaivers(Audited& now, const Audited* before,
                                               const result::OperatorResult* judgedBefore);

/// A notice for each waiver that the change adds to the settings.
std::vector<result::Notice> waiversAsked(const project::Settings& now,
                                         const project::Settings& before);

/// Silences the findings that `before` had, and adds to `run` what was fixed, the claims that are
/// gone and the new gaps. `before` is null for a new operator.
void compareWithBase(result::OperatorResult& now, const result::OperatorResult* before,
                     result::Run& run);

}  // namespace ascdrift::audit
