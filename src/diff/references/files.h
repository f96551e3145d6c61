#pragma once

#include <string>

#include "diff/context.h"

namespace ascdrift::diff::references {

/// Answers a claim that a file or a folder exists.
void checkFileReference(Context& context, const graph::Claim& claim, const std::string& written);

}  // namespace ascdrift::diff::references
