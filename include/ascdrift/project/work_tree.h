#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"

namespace ascdrift::project {

/// A folder on disk. Links that leave it, and `.git`, do not exist. A linked folder can be read
/// through, but is not listed, so that no walk loops.
class WorkTree final : public FileSource {
 public:
  /// `root` is absolute and holds no link.
  WorkTree(std::string root, std::size_t fileLimit);

  FileKind kind(const std::string& path) const override;
  Result<std::string> bytes(const std::string& path) const override;
  std::vector<FolderItem> list(const std::string& folder) const override;

 private:
  struct Item {
    FileKind kind = FileKind::Missing;
    bool linked = false;
  };
  using Listing = std::map<std::string, Item, std::less<>>;

  const Listing& listingOf(const std::string& folder) const;
  Item inspect(const std::string& path) const;

  std::string root_;
  std::size_t fileLimit_;
  mutable std::map<std::string, Listing> listings_;
};

}  // namespace ascdrift::project
