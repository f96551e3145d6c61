#pragma once

#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/project/operator.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract::host {

/// Which files of an operator are worth parsing for its host side.
struct HostSources {
  /// The OpDef, the prototype and the tiling functions of an operator that a framework calls.
  std::vector<std::string> registering;
  /// The files of a program or an extension that launches its kernels itself.
  std::vector<std::string> launching;
  /// The files that hold device code.
  std::vector<std::string> device;
  /// A file that holds a launch; empty if none does.
  std::string firstLaunch;
};

HostSources chooseSources(const project::Operator& op, frontend::Workspace& workspace);

/// The host source files under a folder that mention a name, and so may define it.
std::vector<std::string> sourcesMentioning(const std::string& name, const std::string& folder,
                                           const project::FileSource& files);

}  // namespace ascdrift::extract::host
