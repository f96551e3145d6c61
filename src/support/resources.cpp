#include "ascdrift/support/resources.h"

#include <stdexcept>
#include <string>

#include "ascdrift/support/paths.h"

namespace ascdrift {

std::string_view resource(std::string_view path) {
  for (const Resource& file : allResources()) {
    if (file.path == path) {
      return file.text;
    }
  }
  throw std::logic_error("no built-in file " + std::string(path));
}

std::vector<Resource> resourcesUnder(std::string_view folder) {
  std::vector<Resource> files;
  for (const Resource& file : allResources()) {
    if (paths::isWithin(file.path, folder)) {
      files.push_back(file);
    }
  }
  return files;
}

}  // namespace ascdrift
