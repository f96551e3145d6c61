#include "project/layout.h"

#include "ascdrift/project/discovery.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::project {

const Layout& layout() {
  static const Layout loaded = [] {
    const YAML::Node file = loadResourceYaml("specs/layout.yaml");
    const auto read = [&](const char* key) { return yamlStrings(file[key]); };
    return Layout{.units = read("units"),
                  .headers = read("headers"),
                  .kernelMarks = read("kernel_marks"),
                  .kernelFolders = read("kernel_folders"),
                  .definitionFiles = read("definition_files"),
                  .partFolders = read("part_folders"),
                  .skippedFolders = read("skipped_folders"),
                  .asideFolders = read("aside_folders"),
                  .spareFolders = read("spare_folders"),
                  .documentFolders = read("document_folders"),
                  .documents = read("documents"),
                  .fallbackDocuments = read("fallback_documents"),
                  .notDocuments = read("not_documents")};
  }();
  return loaded;
}

bool isNamed(std::string_view path, const Layout::Patterns& patterns) {
  const std::string name = toLower(paths::baseName(path));
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return pattern.find_first_of("*?") == std::string::npos ? pattern == name
                                                            : matchesGlob(pattern, name);
  });
}

bool isSourceFile(std::string_view path) {
  const std::string extension = paths::extension(path);
  return contains(layout().units, extension) || contains(layout().headers, extension);
}

}  // namespace ascdrift::project
