#pragma once

#include <string>

#include "diff/context.h"

namespace ascdrift::diff::protocol {

/// Whether the compiler inserts this barrier itself, so that the code need not have it.
bool isInsertedByCompiler(const graph::KernelGraph& code, catalog::Effect effect,
                          const std::string& pipe);

/// Answers a claim that the kernel uses, or does without, a barrier, a flag or an event.
void answerSyncClaim(Context& context, const graph::Claim& claim);

}  // namespace ascdrift::diff::protocol
