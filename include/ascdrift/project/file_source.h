#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ascdrift/support/result.h"

namespace ascdrift::project {

enum class FileKind : std::uint8_t { Missing, File, Folder };

struct FolderItem {
  std::string name;
  FileKind kind = FileKind::File;
};

/// The one way to audited files. Paths are relative to the root, and never leave it. Every
/// answer may become part of a cache key, so ask for no more than is needed.
class FileSource {
 public:
  FileSource() = default;
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  virtual ~FileSource() = default;

  virtual FileKind kind(const std::string& path) const = 0;
  /// The file as saved.
  virtual Result<std::string> bytes(const std::string& path) const = 0;
  /// Sorted by name; empty if it is no folder.
  virtual std::vector<FolderItem> list(const std::string& folder) const = 0;
  /// The files anywhere under the root whose path ends in these whole parts, sorted.
  virtual std::vector<std::string> findBySuffix(const std::string& suffix) const;

  /// The file in UTF-8, with its lines where they were.
  Result<std::string> text(const std::string& path) const;
  /// Every file at any depth, sorted, but for hidden folders.
  std::vector<std::string> filesUnder(const std::string& folder) const;

 private:
  mutable std::optional<std::map<std::string, std::vector<std::string>, std::less<>>> filesByName_;
};

}  // namespace ascdrift::project
