#pragma once

#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"

namespace ascdrift::audit {

/// The operators whose result the changed files could alter: through their own files, a document,
/// or a header at any remove. It may keep too many, since only an audit can tell. `before`, if
/// given, lets a shared build file touch just the operators that its changed lines name.
std::vector<project::Operator> touchedOperators(std::vector<project::Operator> operators,
                                                const std::vector<std::string>& changed,
                                                const project::FileSource& files,
                                                const project::FileSource* before);

}  // namespace ascdrift::audit
