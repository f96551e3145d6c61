#pragma once

#include <string>
#include <vector>

#include "diff/context.h"

/// Edits that bring a stale document up to the code, in the document's own style. Each gives no
/// edit where it cannot tell exactly what to rewrite.
namespace ascdrift::diff::mending {

using Edits = std::vector<result::DocumentEdit>;
/// The claims of one list or cell, in order.
using ClaimList = std::vector<const graph::Claim*>;

Edits replaceSubject(const graph::Claim& claim, const std::string& replacement);
/// Turns a tick into a cross, or a cross or a blank into a tick.
Edits flipTick(const graph::Claim& claim);

/// The claims that share the claim's list.
ClaimList listOf(const Context& context, const graph::Claim& claim);
Edits appendDtype(const ClaimList& list, const std::string& dtype);
/// Takes out `stale`, with its separator. `kept` are the members that stay; if there are none,
/// the first member becomes `instead`.
Edits removeDtype(const ClaimList& list, const graph::Claim& stale, const ClaimList& kept,
                  const std::vector<std::string>& instead);

/// The dtypes as the list would spell and separate them.
std::string spellDtypes(const ClaimList& list, const std::vector<std::string>& dtypes);

}  // namespace ascdrift::diff::mending
