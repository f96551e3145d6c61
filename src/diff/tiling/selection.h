#pragma once

#include <set>

#include "diff/context.h"

/// Which entries a key selects.
namespace ascdrift::diff::tiling {

/// Takes out the key for empty inputs, which is often the same whatever the dtype.
graph::Term keyForSomeData(const graph::Term& key);

/// Whether a key, with a signature's dtypes put in, can choose the configuration.
bool maySelect(const graph::KernelGraph& code, const graph::Term& key,
               const graph::Configuration& built);
/// Whether one of the key's choices is known, and chooses the configuration.
bool surelySelects(const graph::KernelGraph& code, const graph::Term& key,
                   const graph::Configuration& built);

/// Whether they are one kernel under one key, built for two dtypes or chips.
bool shareAKey(const graph::Entry& entry, const graph::Entry& other);
/// The entries that compute nothing, though their key does for other dtypes.
std::set<const graph::Entry*> hollowEntries(const graph::KernelGraph& code);

}  // namespace ascdrift::diff::tiling
