#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Where the build looks for an operator's kernel, as `specs/layout.yaml` says.
namespace ascdrift::project {

/// Their paths, whether or not they exist.
std::vector<std::string> kernelFoldersOf(std::string_view operatorFolder);
/// Whether any part of the path is such a folder.
bool isInKernelFolder(std::string_view path);

}  // namespace ascdrift::project
