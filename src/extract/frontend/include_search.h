#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/project/file_source.h"

namespace ascdrift::extract::frontend {

/// Whether the header comes with the toolkit or the C++ library, for which the prelude stands in.
bool isToolkitHeader(std::string_view name);

/// Finds headers without a build. Include paths often assume the layout in which operators are
/// installed, which drops folders such as `op_kernel` and puts all operators side by side.
class IncludeSearch {
 public:
  IncludeSearch(const project::FileSource& files, std::string operatorFolder,
                std::vector<std::string> folders)
      : files_(files), operatorFolder_(std::move(operatorFolder)), folders_(std::move(folders)) {}

  /// For a name that is not beside the file that includes it.
  const std::optional<std::string>& find(const std::string& name, const std::string& includer);

 private:
  std::optional<std::string> inFolders(const std::string& name, const std::string& includer) const;
  std::optional<std::string> anywhere(const std::string& name, const std::string& includer) const;

  const project::FileSource& files_;
  std::string operatorFolder_;
  std::vector<std::string> folders_;
  /// By name and the includer's folder.
  std::map<std::pair<std::string, std::string>, std::optional<std::string>> found_;
};

}  // namespace ascdrift::extract::frontend
