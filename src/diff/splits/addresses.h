#pragma once

#include <vector>

#include "diff/splits/fake.h"

namespace ascdrift::diff::splits {

/// No place in GM that the kernel touches depends on the core, or on anything that was not read.
bool touchesSamePlacesOnEveryCore(Context& context);
/// The tensors that are streamed in shares, but from one address on every core.
std::vector<Fake> tensorsWithoutCoreOffset(Context& context, values::HostFields& host);
/// The tensors whose address stands still in a loop over their tiles.
std::vector<Fake> tensorsWithoutTileOffset(Context& context, values::HostFields& host);

}  // namespace ascdrift::diff::splits
