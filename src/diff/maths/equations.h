#pragma once

#include "diff/context.h"

namespace ascdrift::diff::maths {

/// Whether the claim is an equation, whose subject is its left side and whose value its right.
bool isEquation(const graph::Claim& claim);

/// Answers the documents' equations by what the kernels store.
void answerEquations(Context& context);

}  // namespace ascdrift::diff::maths
