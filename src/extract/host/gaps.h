#pragma once

#include <string>
#include <vector>

#include "ascdrift/graph/analysis.h"
#include "ascdrift/graph/host.h"
#include "extract/host/program.h"

/// What the host reader says when it could not read something.
namespace ascdrift::extract::host {

/// Where a parse error made Clang drop a statement of the function; not `known()` if none did.
SourceRange firstLostStatement(const Program& program, const clang::FunctionDecl& function);

graph::Gap unreadOpDef(const graph::Interface& interface);
graph::Gap missingTiling(const graph::Interface& interface);
graph::Gap unfinishedTiling(const std::string& function, const SourceRange& range);
graph::Gap missedLaunch(const SourceRange& range);
graph::Gap unreadHostCode(const std::string& function, const SourceRange& range);
graph::Gap undefinedCallee(const std::string& callee, const SourceRange& range);

}  // namespace ascdrift::extract::host
