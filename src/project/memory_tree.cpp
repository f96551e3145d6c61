#include "ascdrift/project/memory_tree.h"

#include "project/path_map.h"

namespace ascdrift::project {

FileKind MemoryTree::kind(const std::string& path) const { return kindIn(files_, path); }

Result<std::string> MemoryTree::bytes(const std::string& path) const {
  const auto found = files_.find(path);
  return found != files_.end() ? Result<std::string>(found->second) : noSuchFile(path);
}

std::vector<FolderItem> MemoryTree::list(const std::string& folder) const {
  return listIn(files_, folder);
}

}  // namespace ascdrift::project
