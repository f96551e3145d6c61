#pragma once

#include "diff/context.h"

/// What a design keeps out of the loop. It does not say which loop, so only the innermost counts.
namespace ascdrift::diff::routes {

/// A tensor that is loaded once is not loaded, from one place, on every turn.
void checkLoadedOnce(Context& context, const graph::Claim& claim);

/// Some call of the API stands outside every loop, or beside an inner one.
void checkCalledOutsideLoop(Context& context, const graph::Claim& claim);

}  // namespace ascdrift::diff::routes
