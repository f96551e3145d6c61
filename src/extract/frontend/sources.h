#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/support/result.h"

namespace ascdrift::extract::frontend {

struct SourceText {
  std::string text;
  /// The offset of each launch's `<<<`, and the text between its brackets.
  std::map<std::uint32_t, std::string> launches;
};

/// Overwrites each `<<<...>>>` with spaces, which keeps every offset and line.
SourceText blankLaunches(std::string text);

/// The project's files as they are parsed, each read once.
class Sources {
 public:
  Sources(const project::FileSource& files, std::int64_t fileBytes)
      : files_(files), fileBytes_(fileBytes) {}

  const project::FileSource& files() const { return files_; }
  const Result<SourceText>& read(const std::string& path);
  std::vector<std::string> paths() const;

 private:
  Result<SourceText> load(const std::string& path) const;

  const project::FileSource& files_;
  std::int64_t fileBytes_;
  std::map<std::string, Result<SourceText>> texts_;
};

}  // namespace ascdrift::extract::frontend
