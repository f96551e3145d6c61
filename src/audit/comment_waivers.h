#pragma once

#include <string>
#include <vector>

#include "ascdrift/design/read.h"
#include "ascdrift/project/operator.h"
#include "ascdrift/project/settings.h"

namespace ascdrift::audit {

/// Comments of the form `ascdrift-waive RULE [subject=NAME] [expires=DATE]: REASON`, in an
/// operator's files, the headers that it read, and designs given apart.
std::vector<project::Waiver> findCommentWaivers(const project::Operator& op,
                                                const std::vector<std::string>& headers,
                                                const project::FileSource& files,
                                                const std::vector<design::DocumentFile>& designs);

}  // namespace ascdrift::audit
