#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"

/// Folders of a tree that is held as a sorted map of its files' paths.
namespace ascdrift::project {

inline std::string folderPrefix(const std::string& folder) {
  return folder == "." ? "" : folder + "/";
}

template <class Value>
FileKind kindIn(const std::map<std::string, Value>& files, const std::string& path) {
  if (files.contains(path)) {
    return FileKind::File;
  }
  const std::string prefix = folderPrefix(path);
  const auto first = files.lower_bound(prefix);
  const bool isFolder =
      prefix.empty() || (first != files.end() && first->first.starts_with(prefix));
  return isFolder ? FileKind::Folder : FileKind::Missing;
}

inline void sortByName(std::vector<FolderItem>& items) {
  std::sort(items.begin(), items.end(),
            [](const FolderItem& left, const FolderItem& right) { return left.name < right.name; });
}

template <class Value>
std::vector<FolderItem> listIn(const std::map<std::string, Value>& files,
                               const std::string& folder) {
  const std::string prefix = folderPrefix(folder);
  std::vector<FolderItem> items;
  auto next = files.lower_bound(prefix);
  while (next != files.end() && next->first.starts_with(prefix)) {
    const std::string& path = next->first;
    const std::size_t slash = path.find('/', prefix.size());
    if (slash == std::string::npos) {
      items.push_back({path.substr(prefix.size()), FileKind::File});
      ++next;
    } else {
      items.push_back({path.substr(prefix.size(), slash - prefix.size()), FileKind::Folder});
      // '0' follows '/', so this skips the folder's contents.
      next = files.lower_bound(path.substr(0, slash) + "0");
    }
  }
  sortByName(items);
  return items;
}

inline tl::unexpected<Error> noSuchFile(const std::string& path) {
  return fail({"does not exist", "不存在"}, path);
}

}  // namespace ascdrift::project
