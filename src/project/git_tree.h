#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/support/process.h"

namespace ascdrift::project {

/// The files of a commit. Links are treated as `WorkTree` treats them.
class GitTree final : public FileSource {
 public:
  /// `listing` is the output of `ls-tree -r -z`; `batchCommand` starts `cat-file --batch`.
  GitTree(std::string_view listing, std::vector<std::string> batchCommand, std::size_t fileLimit);
  ~GitTree() override;

  FileKind kind(const std::string& path) const override;
  Result<std::string> bytes(const std::string& path) const override;
  std::vector<FolderItem> list(const std::string& folder) const override;

 private:
  std::string followLinks(const std::string& path) const;
  Result<std::string> readBlob(const std::string& id, const std::string& path) const;
  void stopReader() const;

  std::map<std::string, std::string> blobs_;
  std::map<std::string, std::string> linkTargets_;
  std::vector<std::string> batchCommand_;
  std::size_t fileLimit_;
  mutable ChildProcess reader_;
  /// A forked worker must not share its parent's reader.
  mutable int readerOwner_ = 0;
};

}  // namespace ascdrift::project
