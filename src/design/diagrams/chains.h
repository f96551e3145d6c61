#pragma once

#include "design/scope/reading.h"

namespace ascdrift::design {

/// A data-flow claim for each run of tiers that arrows or "from ... to" join.
void claimDataPaths(Reading& reading, const Frame& frame, Tokens tokens);

/// A pseudocode claim if arrows, or words such as "then" and "after", put APIs in order.
void claimStepChain(Reading& reading, const Frame& frame, Tokens tokens);

/// A pseudocode claim for each drawing whose arrows lead down the page, from one step to the next.
void claimDrawnSteps(Reading& reading, const Frame& frame, Tokens tokens);

/// "Copy the tile" and "Add one" are English, and name no API.
bool isEnglishVerb(const Reading& reading, Tokens tokens, std::size_t at);

/// The tier that a token names, by itself or as a TPosition.
catalog::Tier tierOf(const Token& token);

}  // namespace ascdrift::design
