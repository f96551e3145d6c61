#pragma once

#include <string>

#include "diff/context.h"

namespace ascdrift::diff::references {

/// Reports a class template that the document writes with more arguments than it takes, or with its
/// own parameters in another order. Returns whether it did.
bool refutesTemplateArguments(Context& context, const graph::Claim& claim, const std::string& name);

}  // namespace ascdrift::diff::references
