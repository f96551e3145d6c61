#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ascdrift::project {

/// `specs/layout.yaml`.
struct Layout {
  using Patterns = std::vector<std::string>;
  Patterns units, headers, kernelMarks, kernelFolders, definitionFiles;
  Patterns partFolders, skippedFolders, asideFolders, spareFolders;
  Patterns documentFolders, documents, fallbackDocuments, notDocuments;
};

const Layout& layout();

/// Whether the last part of a path, in any case, matches a pattern.
bool isNamed(std::string_view path, const Layout::Patterns& patterns);

}  // namespace ascdrift::project
