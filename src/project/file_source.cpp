#include "ascdrift/project/file_source.h"

#include <algorithm>

#include "ascdrift/support/encoding.h"
#include "ascdrift/support/paths.h"

namespace ascdrift::project {

Result<std::string> FileSource::text(const std::string& path) const {
  auto saved = bytes(path);
  if (!saved) {
    return saved;
  }
  auto decoded = decodeText(*saved, path);
  if (decoded) {
    return std::move(decoded->utf8);
  }
  if (saved->find('\0') != std::string::npos) {
    return fail(decoded.error());
  }
  // A comment in a mix of encodings must not cost the code around it.
  return validUtf8(*saved);
}

std::vector<std::string> FileSource::filesUnder(const std::string& folder) const {
  std::vector<std::string> files;
  std::vector<std::string> folders = {folder};
  while (!folders.empty()) {
    const std::string current = std::move(folders.back());
    folders.pop_back();
    for (const FolderItem& item : list(current)) {
      std::string path = current == "." ? item.name : current + "/" + item.name;
      if (item.kind == FileKind::File) {
        files.push_back(std::move(path));
      } else if (!item.name.starts_with('.')) {
        folders.push_back(std::move(path));
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<std::string> FileSource::findBySuffix(const std::string& suffix) const {
  if (!filesByName_) {
    filesByName_.emplace();
    for (std::string& path : filesUnder(".")) {
      (*filesByName_)[std::string(paths::baseName(path))].push_back(std::move(path));
    }
  }
  std::vector<std::string> found;
  if (const auto named = filesByName_->find(paths::baseName(suffix));
      named != filesByName_->end()) {
    const std::string ending = "/" + suffix;
    std::copy_if(named->second.begin(), named->second.end(), std::back_inserter(found),
                 [&](const std::string& path) { return path == suffix || path.ends_with(ending); });
  }
  return found;
}

}  // namespace ascdrift::project
