#pragma once

#include "diff/mending/words.h"

namespace ascdrift::diff::mending {

/// A row for the parameter, after the table row of `sibling` and shaped like it.
Edits addParameterRow(const Context& context, const graph::Claim& sibling,
                      const graph::Parameter& parameter);

/// A ticked row for the chip, after the table row of `sibling` and shaped like it.
Edits addChipRow(const Context& context, const graph::Claim& sibling, const std::string& chip);

}  // namespace ascdrift::diff::mending
