#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ascdrift/project/file_source.h"

namespace ascdrift::project {

/// Files given as text, by path.
class MemoryTree final : public FileSource {
 public:
  explicit MemoryTree(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  FileKind kind(const std::string& path) const override;
  Result<std::string> bytes(const std::string& path) const override;
  std::vector<FolderItem> list(const std::string& folder) const override;

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace ascdrift::project
