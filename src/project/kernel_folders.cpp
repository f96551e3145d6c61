#include "ascdrift/project/kernel_folders.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "project/layout.h"

namespace ascdrift::project {

std::vector<std::string> kernelFoldersOf(std::string_view operatorFolder) {
  std::vector<std::string> folders;
  for (const std::string& name : layout().kernelFolders) {
    folders.push_back(paths::join(operatorFolder, name));
  }
  return folders;
}

bool isInKernelFolder(std::string_view path) {
  return std::ranges::any_of(layout().kernelFolders,
                             [&](const std::string& name) { return paths::hasPart(path, name); });
}

}  // namespace ascdrift::project
