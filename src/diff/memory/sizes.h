#pragma once

#include <string>

#include "ascdrift/expr/solver.h"
#include "diff/context.h"

namespace ascdrift::diff::memory {

/// Whether a buffer has the size that a claim gives it, in bytes or in elements. The padding of
/// an alignment is no difference. `shown` is set to the code's size for a message.
expr::Answer hasStatedSize(Context& context, const graph::Claim& claim, const graph::Entry& entry,
                           const graph::Buffer& buffer, std::string& shown);

/// Whether a formula of the document's names gives as many bytes as a term of the entry's.
expr::Answer isSizeOf(Context& context, const graph::Entry& entry, const expr::Term& stated,
                      const expr::Term& coded);

}  // namespace ascdrift::diff::memory
