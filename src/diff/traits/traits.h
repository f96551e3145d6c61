#pragma once

#include "diff/context.h"

/// What a document says of the code as a whole, without naming any part of it: how many keys it
/// has, that a dtype is not widened, what the core count follows. Such a claim has the owner
/// "trait", and is answered here and not by its rule.
namespace ascdrift::diff::traits {

inline bool isTrait(const graph::Claim& claim) { return claim.owner == "trait"; }

void check(Context& context);

void checkCount(Context& context, const graph::Claim& claim);
void checkConversion(Context& context, const graph::Claim& claim);
void checkOneCore(Context& context, const graph::Claim& claim);
void checkRoundRobin(Context& context, const graph::Claim& claim);

}  // namespace ascdrift::diff::traits
