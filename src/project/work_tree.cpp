#include "ascdrift/project/work_tree.h"

#include <dirent.h>

#include <filesystem>
#include <memory>

#include "ascdrift/support/files.h"
#include "ascdrift/support/paths.h"
#include "project/path_map.h"

namespace ascdrift::project {

WorkTree::WorkTree(std::string root, std::size_t fileLimit)
    : root_(std::move(root)), fileLimit_(fileLimit) {}

WorkTree::Item WorkTree::inspect(const std::string& path) const {
  std::error_code error;
  const std::string absolute = paths::join(root_, path);
  const std::string target = std::filesystem::canonical(absolute, error);
  if (error == std::errc::too_many_symbolic_link_levels) {
    return {FileKind::File};
  }
  if (error || !paths::isWithin(target, root_) ||
      paths::hasPart(paths::relativeTo(target, root_), ".git")) {
    return {};
  }
  return {std::filesystem::is_directory(target, error) ? FileKind::Folder : FileKind::File,
          std::filesystem::is_symlink(absolute, error)};
}

const WorkTree::Listing& WorkTree::listingOf(const std::string& folder) const {
  if (const auto known = listings_.find(folder); known != listings_.end()) {
    return known->second;
  }
  Listing listing;
  const bool isFolder = kind(folder) == FileKind::Folder;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(
      isFolder ? ::opendir((root_ + "/" + folder).c_str()) : nullptr, ::closedir);
  if (isFolder && !stream) {
    // It must not pass for empty. This stands for what it may hold, and cannot be read either.
    listing["*.cpp"] = {FileKind::File};
  }
  while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
    const std::string name = entry->d_name;
    if (name == "." || name == ".." || name == ".git") {
      continue;
    }
    if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) {
      listing[name] = inspect(folderPrefix(folder) + name);
    } else {
      listing[name] = {entry->d_type == DT_DIR ? FileKind::Folder : FileKind::File};
    }
  }
  return listings_[folder] = std::move(listing);
}

FileKind WorkTree::kind(const std::string& path) const {
  const std::string normal = paths::normalize(path);
  if (normal == ".") {
    return FileKind::Folder;
  }
  if (!paths::isWithin(normal, ".")) {
    return FileKind::Missing;
  }
  const Listing& siblings = listingOf(paths::parent(normal));
  const auto found = siblings.find(paths::baseName(normal));
  return found != siblings.end() ? found->second.kind : FileKind::Missing;
}

Result<std::string> WorkTree::bytes(const std::string& path) const {
  if (kind(path) == FileKind::Missing) {
    return noSuchFile(path);
  }
  auto read = readFile(paths::join(root_, path), fileLimit_);
  if (!read) {
    read.error().file = path;
  }
  return read;
}

std::vector<FolderItem> WorkTree::list(const std::string& folder) const {
  std::vector<FolderItem> items;
  for (const auto& [name, item] : listingOf(paths::normalize(folder))) {
    if (item.kind == FileKind::File || (item.kind == FileKind::Folder && !item.linked)) {
      items.push_back({name, item.kind});
    }
  }
  return items;
}

}  // namespace ascdrift::project
